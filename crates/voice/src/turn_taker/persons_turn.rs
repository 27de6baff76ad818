//! The person's turn, from their first sound until it is committed or dropped.

use std::time::{Duration, Instant};

use super::{
    patience::{Habit, Signs},
    words,
};

/// A sound after a pause may be a breath or a click. One that lasts this long is more speech.
const MORE_SPEECH: Duration = Duration::from_millis(350);
/// A sound this soon after the last word is the end of that word.
const SAME_WORD: Duration = Duration::from_millis(200);
/// A sound with no words may yet be the start of some.
const FALSE_START: Duration = Duration::from_millis(400);
/// While the model has nothing to say, the person may as well go on, but not for ever.
const LATEST_COMMIT: Duration = Duration::from_millis(1_500);
/// A draft begun this long before the end of Skippy's patience is ready by then.
const LEAD: Duration = Duration::from_millis(1_000);
const HEARING_STALLED: Duration = Duration::from_secs(20);
/// Even a radio, or a button that is stuck, has to yield in the end.
const LONGEST_TURN: Duration = Duration::from_secs(30 * 60);
/// Skippy falls silent when he hears a voice, so an echo of his own is soon over.
const LONGEST_ECHO: Duration = Duration::from_millis(500);

pub(super) struct PersonsTurn {
    pub voice: Voice,
    pub draft: Option<Draft>,
    /// Drafts that were begun and withdrawn.
    pub wasted: u32,
    /// No more drafts are begun until the turn is over.
    pub thrifty: bool,
    /// Since when the turn has been waiting for any words at all.
    pub unheard_since: Option<Instant>,
    /// Any reply that is under way is waiting for it.
    pub holds_reply: bool,
    /// No pause ends the turn.
    pub held_open: bool,
    /// The turn ends as soon as its words are known.
    pub hurried: bool,
    /// It has gone on for too long, and no more of it is heard.
    pub cut_off: bool,
    pub longest_pause: Duration,
    pub began: Instant,
    /// Skippy's words when it began.
    saying: String,
}

pub(super) enum Voice {
    Sounding {
        since: Instant,
    },
    AwaitingWords {
        ended: Instant,
        level_tone: bool,
    },
    /// `mumbled` if it was speech all the same.
    Wordless {
        ended: Instant,
        mumbled: bool,
    },
    Paused {
        ended: Instant,
        words: String,
        patience: Duration,
    },
}

pub(super) struct Draft {
    pub words: String,
    pub speech_ended: Instant,
    pub begun: bool,
}

impl PersonsTurn {
    pub fn new(began: Instant, saying: String) -> Self {
        Self {
            voice: Voice::Sounding { since: began },
            draft: None,
            wasted: 0,
            thrifty: false,
            unheard_since: None,
            holds_reply: true,
            held_open: false,
            hurried: false,
            cut_off: false,
            longest_pause: Duration::ZERO,
            began,
            saying,
        }
    }

    pub fn voice_began(&mut self, at: Instant) {
        if let Voice::AwaitingWords { ended, .. } | Voice::Paused { ended, .. } = self.voice {
            self.longest_pause = self.longest_pause.max(at.saturating_duration_since(ended));
        }
        self.voice = Voice::Sounding { since: at };
    }

    pub fn voice_ended(&mut self, at: Instant, level_tone: bool) {
        self.unheard_since.get_or_insert(at);
        // Whisper often leaves out an "um", but its tone gives it away.
        if let (Voice::Sounding { since }, Some(draft)) = (&self.voice, &mut self.draft)
            && (level_tone || *since <= draft.speech_ended + SAME_WORD)
        {
            draft.speech_ended = at;
        }
        self.voice = Voice::AwaitingWords { ended: at, level_tone };
    }

    /// Whether these words, which ended at `ended`, are the person taking the floor.
    pub fn takes_the_floor(&self, words: &str, ended: Instant, replying: bool) -> bool {
        let brief = ended.saturating_duration_since(self.began) < LONGEST_ECHO;
        // "Coffee" is a fair answer to "Tea or coffee?"
        let asked = self.saying.ends_with('?');
        let echo = replying && brief && !asked && words::repeat(words, &self.saying);
        !echo && !words::say_nothing(words, &self.saying, replying)
    }

    pub fn patience(
        &self,
        habit: &Habit,
        words: &str,
        ended: Instant,
        level_tone: bool,
    ) -> Duration {
        habit.patience(&Signs {
            close: words::close(words),
            level_tone,
            length: ended.saturating_duration_since(self.began),
            longest_pause: self.longest_pause,
        })
    }

    /// When the pause that began at `ended` is long enough.
    pub fn over_at(&self, ended: Instant, patience: Duration) -> Instant {
        if self.hurried { ended } else { ended + patience }
    }

    pub fn limit(&self) -> Instant {
        self.began + LONGEST_TURN
    }

    pub fn deadline(&self) -> Instant {
        let unless_held = |end: Instant| if self.held_open { self.limit() } else { end };
        let own = match (&self.voice, &self.draft) {
            (Voice::Sounding { since }, Some(_)) => *since + MORE_SPEECH,
            (Voice::Sounding { .. }, None) => self.limit(),
            (Voice::AwaitingWords { ended, .. }, _) => {
                self.unheard_since.unwrap_or(*ended) + HEARING_STALLED
            }
            (Voice::Wordless { ended, mumbled: false }, _) => unless_held(*ended + FALSE_START),
            (Voice::Wordless { ended, mumbled: true }, _) => unless_held(*ended + LATEST_COMMIT),
            (Voice::Paused { ended, patience, .. }, _) if self.thrifty => {
                unless_held(self.over_at(*ended, *patience))
            }
            (Voice::Paused { ended, patience, .. }, None) => {
                self.over_at(*ended, patience.saturating_sub(LEAD))
            }
            (Voice::Paused { ended, patience, .. }, Some(Draft { begun, .. })) => {
                let patience = if *begun { *patience } else { LATEST_COMMIT.max(*patience) };
                unless_held(self.over_at(*ended, patience))
            }
        };
        if self.cut_off { own } else { own.min(self.limit()) }
    }
}
