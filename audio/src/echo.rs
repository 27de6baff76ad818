use sonora::{AudioProcessing, Config, StreamConfig, config};

use crate::{FRAME, Frame, RATE, duration_of};

/// The canceller works in overlapping blocks, which delays what it hears by this many samples.
const DELAY: usize = 128;

/// Takes Skippy's own voice out of what the microphone hears, so that he does not interrupt himself.
pub(crate) struct EchoCanceller(AudioProcessing);

impl EchoCanceller {
    pub fn new() -> Self {
        let mono = StreamConfig::new(RATE, 1);
        let config =
            Config { echo_canceller: Some(config::EchoCanceller::default()), ..Config::default() };
        Self(
            AudioProcessing::builder()
                .config(config)
                .capture_config(mono)
                .render_config(mono)
                .build(),
        )
    }

    /// Notes a frame that went to the loudspeaker.
    pub fn learn(&mut self, played: &Frame) {
        // It fails only on a format, and ours is fixed.
        let _ = self.0.process_render_f32(&[&played.samples], &mut [&mut [0.0; FRAME]]);
    }

    pub fn cancel(&mut self, heard: Frame) -> Frame {
        let mut samples = [0.0; FRAME];
        match self.0.process_capture_f32(&[&heard.samples], &mut [&mut samples]) {
            Ok(()) => Frame {
                samples,
                at: heard.at.checked_sub(duration_of(DELAY, RATE)).unwrap_or(heard.at),
            },
            Err(_) => heard,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::rms;

    fn frames(samples: &[f32], start: Instant) -> impl Iterator<Item = Frame> {
        let stamp = move |(index, &samples)| Frame {
            samples,
            at: start + duration_of(index * FRAME, RATE),
        };
        samples.as_chunks().0.iter().enumerate().map(stamp)
    }

    fn noise(length: usize) -> Vec<f32> {
        let mut random = fastrand::Rng::with_seed(3);
        (0..length).map(|_| (random.f32() - 0.5) * 0.4).collect()
    }

    #[test]
    fn an_echo_is_removed() {
        let played = noise(64_000);
        let echo: Vec<f32> = [0.0; 960].iter().chain(&played).map(|sample| sample * 0.3).collect();
        let (mut canceller, start) = (EchoCanceller::new(), Instant::now());
        let mut left = Vec::new();
        for (played, heard) in frames(&played, start).zip(frames(&echo, start)) {
            canceller.learn(&played);
            left.extend(canceller.cancel(heard).samples);
        }
        assert!(rms(&left[32_000..]) < rms(&echo) / 30.0);
    }

    #[test]
    fn a_sound_in_a_quiet_room_keeps_its_time() {
        let heard = [vec![0.0; 16_000], noise(1_600)].concat();
        let (mut canceller, start) =
            (EchoCanceller::new(), Instant::now() + Duration::from_secs(1));
        let onset = frames(&heard, start).find_map(|frame| {
            canceller.learn(&Frame { samples: [0.0; FRAME], at: frame.at });
            let frame = canceller.cancel(frame);
            Some(
                frame.at
                    + duration_of(
                        frame.samples.iter().position(|sample| sample.abs() > 0.05)?,
                        RATE,
                    ),
            )
        });
        let error = (onset.unwrap() - start).abs_diff(Duration::from_secs(1));
        assert!(error < Duration::from_millis(1), "{error:?}");
    }
}
