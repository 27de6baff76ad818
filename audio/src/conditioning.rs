//! Readies a poor microphone's sound for the voice detector.

use crate::{FRAME, rms};

/// Puts each stage's corner at about 50 Hz.
const KEPT: f32 = 0.98;

/// The level at which the network knows a voice best.
const SPEAKING_LEVEL: f32 = 0.1;
/// With more, it starts to miss the first words in a noisy room.
const MOST_GAIN: f32 = 4.0;
const DECAY_PER_FRAME: f32 = 0.99;

/// Takes out an offset, wind and handling noise, which can be far louder than the voice.
#[derive(Default)]
pub(crate) struct RumbleFilter {
    /// Each stage's last input and output.
    stages: [(f32, f32); 2],
}

impl RumbleFilter {
    pub fn apply(&mut self, frame: &[f32; FRAME]) -> [f32; FRAME] {
        frame.map(|sample| {
            self.stages.iter_mut().fold(sample, |input, (before, output)| {
                let next = KEPT * (input - *before + *output);
                // Subnormal numbers are slow, and silence would decay into them.
                (*before, *output) = (input, if next.abs() < 1e-12 { 0.0 } else { next });
                *output
            })
        })
    }
}

/// Turns a faint sound up.
pub(crate) struct Booster {
    loudest_lately: f32,
}

impl Default for Booster {
    fn default() -> Self {
        Self { loudest_lately: SPEAKING_LEVEL }
    }
}

impl Booster {
    pub fn apply(&mut self, frame: &[f32; FRAME]) -> [f32; FRAME] {
        self.loudest_lately =
            (self.loudest_lately * DECAY_PER_FRAME).max(rms(frame)).max(SPEAKING_LEVEL / MOST_GAIN);
        let gain = (SPEAKING_LEVEL / self.loudest_lately).max(1.0);
        frame.map(|sample| (sample * gain).clamp(-1.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::RATE;

    /// The gain over the last second of a tone of three.
    fn gain(hertz: f32, peak: f32, apply: impl FnMut(&[f32; FRAME]) -> [f32; FRAME]) -> f32 {
        let sample = |at| peak * (TAU * hertz * at as f32 / RATE as f32).cos();
        let tone: Vec<f32> = (0..3 * RATE).map(sample).collect();
        let left: Vec<f32> = tone.as_chunks().0.iter().flat_map(apply).collect();
        rms(&left[2 * RATE as usize..]) / rms(&tone)
    }

    #[test]
    fn rumble_goes_and_a_voice_stays() {
        let [offset, rumble, voice] = [0.0, 8.0, 300.0].map(|hertz| {
            let mut filter = RumbleFilter::default();
            gain(hertz, 0.5, |frame| filter.apply(frame))
        });
        assert!(offset == 0.0 && rumble < 0.03 && voice > 0.9, "{offset} {rumble} {voice}");
    }

    #[test]
    fn only_a_faint_sound_is_turned_up() {
        let gains = [0.001, 0.5].map(|peak| {
            let mut booster = Booster::default();
            gain(300.0, peak, |frame| booster.apply(frame)).round()
        });
        assert_eq!(gains, [MOST_GAIN, 1.0]);
    }
}
