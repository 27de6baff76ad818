//! Stands in for a microphone that is away, so that an open turn can end.

use std::time::{Duration, Instant};

use crate::{FRAME, Frame, RATE, duration_of};

/// Silence keeps this far behind the clock, so that the next microphone's frames come after it.
const LAG: Duration = Duration::from_millis(100);
/// More than this is missing only if the whole process was stopped.
const MOST: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Silence {
    /// None until a microphone has been live, since a frame says that one is.
    next: Option<Instant>,
}

impl Silence {
    pub fn follow(&mut self, heard: &Frame) {
        self.next = Some(heard.at + duration_of(FRAME, RATE));
    }

    /// The frames that are missing since the last one.
    pub fn until(&mut self, now: Instant) -> Vec<Frame> {
        let mut frames = Vec::new();
        self.next = self.next.map(|next| next.max(now.checked_sub(MOST).unwrap_or(next)));
        while let Some(at) = self.next.filter(|&next| next + LAG <= now) {
            let frame = Frame { samples: [0.0; FRAME], at };
            self.follow(&frame);
            frames.push(frame);
        }
        frames
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_carries_on_the_microphones_clock_but_never_starts_it() {
        let (mut silence, start) = (Silence::default(), Instant::now());
        let after = |millis| start + Duration::from_millis(millis);
        assert!(silence.until(after(1_000)).is_empty());

        silence.follow(&Frame { samples: [0.1; FRAME], at: start });
        let frames = [1_500, 1_503, 2_100].map(|millis| silence.until(after(millis))).concat();
        let stamps: Vec<_> = frames.iter().map(|frame| frame.at).collect();
        assert_eq!(stamps, (1..=200).map(|frame| after(frame * 10)).collect::<Vec<_>>());
        assert!(silence.until(after(3_600_000)).len() <= 300);
    }
}
