use std::time::Duration;

use crate::duration_of;

/// Mono samples between -1 and 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sound {
    pub samples: Vec<f32>,
    pub rate: u32,
}

/// -45 dBFS, the level that latency figures count as sound.
const AUDIBLE: f32 = 0.005_6;

impl Sound {
    pub fn duration(&self) -> Duration {
        duration_of(self.samples.len(), self.rate)
    }

    /// When the first audible five milliseconds begin.
    pub fn onset(&self) -> Option<Duration> {
        let first = self.samples.chunks(self.window()).position(is_audible)?;
        Some(duration_of(first * self.window(), self.rate))
    }

    /// Cuts the quiet from both ends.
    pub fn trim(&mut self) {
        self.trim_start();
        self.trim_end();
    }

    pub fn trim_start(&mut self) {
        let window = self.window();
        let first = self.samples.chunks(window).position(is_audible);
        self.samples
            .drain(..first.map_or(self.samples.len(), |first| first.saturating_sub(1) * window));
        fade_in(self.samples.iter_mut(), window);
    }

    pub fn trim_end(&mut self) {
        let window = self.window();
        let end = self.samples.chunks(window).rposition(is_audible).map_or(1, |last| last + 3);
        self.samples.truncate(end * window);
        fade_in(self.samples.iter_mut().rev(), window);
    }

    /// Cuts each silence down to `longest`. `quiet` is the silence that came just before this sound,
    /// and becomes that at its end.
    pub fn tighten(&mut self, longest: Duration, quiet: &mut Duration) {
        let windows = self.samples.chunks(self.window()).filter(|window| {
            let length = duration_of(window.len(), self.rate);
            *quiet = if is_audible(window) { Duration::ZERO } else { *quiet + length };
            *quiet <= longest
        });
        self.samples = windows.flatten().copied().collect();
    }

    pub fn pause(&mut self, length: Duration) {
        self.samples.resize(self.samples.len() + self.count(length), 0.0);
    }

    fn window(&self) -> usize {
        self.count(Duration::from_millis(5)).max(1)
    }

    fn count(&self, length: Duration) -> usize {
        (length.as_secs_f64() * f64::from(self.rate)) as usize
    }
}

fn is_audible(samples: &[f32]) -> bool {
    rms(samples) > AUDIBLE
}

/// So that a cut does not click.
fn fade_in<'a>(samples: impl Iterator<Item = &'a mut f32>, length: usize) {
    samples.zip(0..length).for_each(|(sample, step)| *sample *= step as f32 / length as f32);
}

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len().max(1) as f32).sqrt()
}

/// One frame's channels as one sample. Devices and files can hold any bits, even NaN.
pub(crate) fn mix_down(channels: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = channels.len() as f32;
    let mean = channels.sum::<f32>() / count;
    if mean.is_finite() { mean.clamp(-1.0, 1.0) } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded_tone() -> Sound {
        Sound {
            samples: [vec![0.001; 800], vec![0.5; 1600], vec![0.001; 800]].concat(),
            rate: 16_000,
        }
    }

    #[test]
    fn the_onset_is_the_first_audible_sample() {
        assert_eq!(padded_tone().onset(), Some(Duration::from_millis(50)));
    }

    #[test]
    fn trimming_keeps_all_that_is_audible() {
        let mut sound = padded_tone();
        sound.trim();
        assert_eq!(sound.onset(), Some(Duration::from_millis(5)));
        assert_eq!(sound.samples.iter().filter(|&&sample| sample == 0.5).count(), 1600);
        assert_eq!(sound.duration(), Duration::from_millis(115));
    }

    #[test]
    fn a_silence_is_shortened_even_across_two_sounds() {
        let (mut first, mut second, mut quiet) = (padded_tone(), padded_tone(), Duration::ZERO);
        first.tighten(Duration::from_millis(70), &mut quiet);
        second.tighten(Duration::from_millis(70), &mut quiet);
        assert_eq!(first, padded_tone());
        assert_eq!(second.onset(), Some(Duration::from_millis(20)));
    }

    #[test]
    fn silence_trims_to_nothing() {
        let mut sound = Sound { samples: vec![0.0; 500], rate: 16_000 };
        sound.trim();
        assert!(sound.samples.is_empty());
    }

    #[test]
    fn impossible_samples_become_possible() {
        assert_eq!(mix_down([f32::NAN, 0.5].into_iter()), 0.0);
        assert_eq!(mix_down([9.0, 1.0].into_iter()), 1.0);
    }
}
