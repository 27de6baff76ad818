mod coupling;

use sonora::{AudioProcessing, Config, StreamConfig, config};

use self::coupling::Coupling;
use crate::{FRAME, Frame, RATE, duration_of, rms};

/// The canceller works in overlapping blocks, which delays what it hears by this many samples.
const DELAY: usize = 128;

/// Frames of silence after which no room still rings, and the canceller rests.
const RINGING: usize = 300;
/// The two devices' buffers keep their counts this near each other. Any more is drift.
const MOST_JITTER: isize = 4;

/// Takes Skippy's own voice out of what the microphone hears, so that he does not interrupt himself.
pub(crate) struct EchoCanceller {
    filter: AudioProcessing,
    coupling: Coupling,
    silent_frames: usize,
    /// Played frames less heard ones, of those that passed while it rested.
    lead: isize,
}

impl EchoCanceller {
    pub fn new() -> Self {
        Self { filter: filter(), coupling: Coupling::default(), silent_frames: 0, lead: 0 }
    }

    /// Notes a frame that went to the loudspeaker.
    pub fn learn(&mut self, played: &Frame) {
        self.tell_coupling(|coupling| coupling.played(rms(&played.samples)));
        let silent = played.samples.iter().all(|&sample| sample == 0.0);
        self.silent_frames = if silent { self.silent_frames.saturating_add(1) } else { 0 };
        if self.is_resting() {
            self.lead += 1;
            return;
        }
        // The echo's delay was learnt as a count of frames, so the rest must not change the count.
        let lead = std::mem::take(&mut self.lead).clamp(-MOST_JITTER, MOST_JITTER);
        (0..lead).for_each(|_| self.render(&[0.0; FRAME]));
        (lead..0).for_each(|_| _ = self.capture(&[0.0; FRAME]));
        self.render(&played.samples);
    }

    pub fn cancel(&mut self, heard: Frame) -> Frame {
        self.tell_coupling(|coupling| coupling.heard(rms(&heard.samples)));
        if self.is_resting() {
            self.lead -= 1;
            return heard;
        }
        let at = heard.at.checked_sub(duration_of(DELAY, RATE)).unwrap_or(heard.at);
        self.capture(&heard.samples).map_or(heard, |samples| Frame { samples, at })
    }

    fn tell_coupling(&mut self, tell: impl FnOnce(&mut Coupling)) {
        let was_absent = self.coupling.is_absent();
        tell(&mut self.coupling);
        if was_absent && !self.coupling.is_absent() {
            // One that has learnt to expect no echo would let the next one through.
            self.filter = filter();
        }
    }

    fn is_resting(&self) -> bool {
        self.silent_frames > RINGING || self.coupling.is_absent()
    }

    fn render(&mut self, samples: &[f32; FRAME]) {
        // It fails only on a format, and ours is fixed.
        let _ = self.filter.process_render_f32(&[&stirred(*samples)], &mut [&mut [0.0; FRAME]]);
    }

    fn capture(&mut self, samples: &[f32; FRAME]) -> Option<[f32; FRAME]> {
        let mut left = [0.0; FRAME];
        self.filter.process_capture_f32(&[&stirred(*samples)], &mut [&mut left]).ok()?;
        Some(left)
    }
}

fn filter() -> AudioProcessing {
    let mono = StreamConfig::new(RATE, 1);
    let config =
        Config { echo_canceller: Some(config::EchoCanceller::default()), ..Config::default() };
    AudioProcessing::builder().config(config).capture_config(mono).render_config(mono).build()
}

/// In pure silence the canceller's filters decay into subnormal numbers, which take a processor
/// twenty times as long. One inaudible tick a frame keeps them out of that range.
fn stirred(mut samples: [f32; FRAME]) -> [f32; FRAME] {
    samples[0] += 1e-7;
    samples
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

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
    fn an_echo_is_still_removed_after_a_rest() {
        let played = [noise(64_000), vec![0.0; 80_000], noise(16_000)].concat();
        let echo: Vec<f32> = [0.0; 960].iter().chain(&played).map(|sample| sample * 0.3).collect();
        let (mut canceller, start) = (EchoCanceller::new(), Instant::now());
        let (mut left, mut rested) = (Vec::new(), false);
        for (played, heard) in frames(&played, start).zip(frames(&echo, start)) {
            canceller.learn(&played);
            left.extend(canceller.cancel(heard).samples);
            rested |= canceller.is_resting();
        }
        assert!(rested && rms(&left[144_000..]) < rms(&echo[144_000..]) / 30.0);
    }

    #[test]
    fn with_no_echo_someone_who_cuts_into_the_first_reply_is_heard_whole() {
        let played = noise(32_000);
        let person = played.iter().rev().take(16_000).map(|sample| sample * 0.2);
        let heard: Vec<f32> = [0.0; 16_000].into_iter().chain(person).collect();
        let (mut canceller, start) = (EchoCanceller::new(), Instant::now());
        let mut left = Vec::new();
        for (played, heard) in frames(&played, start).zip(frames(&heard, start)) {
            canceller.learn(&played);
            left.extend(canceller.cancel(heard).samples);
        }
        assert!(left[16_000..] == heard[16_000..]);
    }

    #[test]
    fn an_echo_that_comes_only_with_the_second_reply_is_removed() {
        let played = [noise(160_000), vec![0.0; 32_000], noise(16_000)].concat();
        let echo = played[192_000..].iter().map(|sample| sample * 0.3);
        let heard: Vec<f32> = vec![0.0; 192_960].into_iter().chain(echo).collect();
        let (mut canceller, start) = (EchoCanceller::new(), Instant::now());
        let mut left = Vec::new();
        for (played, heard) in frames(&played, start).zip(frames(&heard, start)) {
            canceller.learn(&played);
            left.extend(canceller.cancel(heard).samples);
        }
        assert!(rms(&left[192_000..]) < rms(&heard[192_000..]) / 10.0);
    }

    #[test]
    fn an_echo_that_a_noise_hid_at_first_is_removed() {
        for seconds_of_noise in [2, 20] {
            let (second, reply) = (RATE as usize, seconds_of_noise * RATE as usize);
            let played = [vec![0.0; reply], noise(2 * second), vec![0.0; 3_200], noise(second)];
            let played = played.concat();
            let din = noise(played.len()).into_iter().rev().take(reply + 2 * second);
            let din = [0.0; 1_600].into_iter().chain(din).chain(std::iter::repeat(0.0));
            let echo = [0.0; 960].iter().chain(&played);
            let heard: Vec<f32> = echo.zip(din).map(|(echo, din)| (echo + din) * 0.2).collect();
            let (mut canceller, start) = (EchoCanceller::new(), Instant::now());
            let mut left = Vec::new();
            for (played, heard) in frames(&played, start).zip(frames(&heard, start)) {
                canceller.learn(&played);
                left.extend(canceller.cancel(heard).samples);
            }
            let last = left.len() - second / 2..left.len();
            assert!(rms(&left[last.clone()]) < rms(&heard[last]) / 10.0, "{seconds_of_noise} s");
        }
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
