//! How long a pause must last to end a turn.

use std::{collections::VecDeque, time::Duration};

use super::words::Close;

const AFTER_A_QUESTION: Duration = Duration::from_millis(400);
const AFTER_A_STATEMENT: Duration = Duration::from_millis(500);
const MID_SENTENCE: Duration = Duration::from_millis(1_700);
const AFTER_A_HESITATION: Duration = Duration::from_millis(2_500);
/// A pitch that neither falls nor rises says that more is coming.
const FOR_A_LEVEL_TONE: Duration = Duration::from_millis(250);
/// A turn longer than this is a story, and stories have pauses between their sentences.
const A_REQUEST_LASTS: Duration = Duration::from_secs(3);
const AFTER_A_STORY: Duration = Duration::from_millis(1_300);
const LONGEST_ALLOWED_FOR: Duration = Duration::from_millis(1_600);
/// Shorter silences are inside words and between them.
const A_PAUSE: Duration = Duration::from_millis(250);
const TURNS_REMEMBERED: usize = 5;

/// All that is known when the person falls silent.
pub(super) struct Signs {
    pub close: Close,
    pub level_tone: bool,
    pub length: Duration,
    pub longest_pause: Duration,
}

/// The longest pause in each of this speaker's latest turns.
#[derive(Default)]
pub(super) struct Habit(VecDeque<Duration>);

impl Habit {
    pub fn turn_ended(&mut self, longest_pause: Duration) {
        self.0.push_front(longest_pause);
        self.0.truncate(TURNS_REMEMBERED);
    }

    /// The person went on after this pause, which had been taken for the end of their turn.
    pub fn was_cut_off(&mut self, pause: Duration) {
        self.turn_ended(pause);
        self.turn_ended(pause);
    }

    pub fn patience(&self, signs: &Signs) -> Duration {
        let for_words = match signs.close {
            Close::Hesitation => return AFTER_A_HESITATION,
            Close::MidSentence => return MID_SENTENCE,
            Close::Question => AFTER_A_QUESTION,
            Close::Statement => AFTER_A_STATEMENT,
        };
        let for_length = signs.length.saturating_sub(A_REQUEST_LASTS) / 6;
        let for_tone = if signs.level_tone { FOR_A_LEVEL_TONE } else { Duration::ZERO };
        let pause = match signs.close {
            Close::Question => signs.longest_pause,
            _ => signs.longest_pause.max(self.usual_pause()),
        };
        let for_habit = if pause < A_PAUSE { Duration::ZERO } else { pause.mul_f32(1.2) };
        ((for_words + for_length).min(AFTER_A_STORY) + for_tone)
            .max(for_habit.min(LONGEST_ALLOWED_FOR))
    }

    /// The second longest, as one long pause is not a habit.
    fn usual_pause(&self) -> Duration {
        let mut pauses = Vec::from(self.0.clone());
        pauses.sort_unstable_by(|one, other| other.cmp(one));
        pauses.get(1).copied().unwrap_or_default()
    }
}
