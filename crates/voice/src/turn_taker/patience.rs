//! How long a pause must last to end a turn.

use std::time::{Duration, Instant};

use super::words;

const AFTER_A_REQUEST: Duration = Duration::from_millis(450);
const MID_SENTENCE: Duration = Duration::from_millis(1_500);
/// A turn longer than this is a story, and stories have pauses between their sentences.
const A_REQUEST_LASTS: Duration = Duration::from_secs(4);
const AFTER_A_STORY: Duration = Duration::from_millis(1_100);

/// How this turn has gone so far.
pub(super) struct Pace {
    began: Instant,
    longest_pause: Duration,
}

impl Pace {
    pub fn new(began: Instant) -> Self {
        Self { began, longest_pause: Duration::ZERO }
    }

    pub fn paused(&mut self, length: Duration) {
        self.longest_pause = self.longest_pause.max(length);
    }

    pub fn patience(&self, words: &str, ended: Instant) -> Duration {
        if words::trail_off(words) {
            return MID_SENTENCE;
        }
        let beyond_a_request =
            ended.saturating_duration_since(self.began).saturating_sub(A_REQUEST_LASTS);
        let for_length = (AFTER_A_REQUEST + beyond_a_request / 8).min(AFTER_A_STORY);
        let for_habit = self.longest_pause.mul_f32(1.2).min(MID_SENTENCE);
        for_length.max(for_habit)
    }
}
