//! Decides whose turn it is. It does no I/O and is told the time, so its tests run on a simulated
//! clock.
//!
//! The reply is drafted at every pause, and committed only once the pause has outlasted Skippy's
//! patience. Being patient therefore costs nothing until it takes longer than thinking does.

mod patience;
#[cfg(test)]
mod tests;
mod words;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use self::patience::Pace;

/// A sound after a pause may be a breath or a click. One that lasts this long is more speech.
const MORE_SPEECH: Duration = Duration::from_millis(350);
/// A sound this soon after the last word is the end of that word.
const SAME_WORD: Duration = Duration::from_millis(200);
/// A sound with no words may yet be the start of some.
const FALSE_START: Duration = Duration::from_millis(400);
/// While the model has nothing to say, the person may as well go on, but not for ever.
const LATEST_COMMIT: Duration = Duration::from_millis(1_500);
/// A silence this long is a lull, and no longer someone drawing breath to answer.
const LULL: Duration = Duration::from_secs(2);
const HEARING_STALLED: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    VoiceBegan {
        at: Instant,
    },
    VoiceEnded {
        at: Instant,
    },
    /// All the words of the person's turn, up to the last `VoiceEnded`.
    Heard(String),
    /// The model has begun on the draft, with a word or with a tool.
    DraftBegan,
    /// Skippy has something to say unasked.
    WantsAWord,
    ReplyEnded,
    /// A tap.
    Hush,
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Draft(String),
    Withdraw,
    /// The person's turn is over, and the draft is the reply.
    Commit {
        speech_ended: Instant,
        judged_over: Instant,
    },
    /// The sound was not a turn.
    Ignore,
    /// The sound's words never came.
    GiveUp,
    /// Someone may be cutting in.
    Hold,
    Resume,
    Abandon,
    /// There is a lull. What Skippy says in it gives way to the person as a reply does.
    SpeakUp,
}

#[derive(Default)]
pub(crate) struct TurnTaker {
    person: Option<PersonsTurn>,
    /// Held for as long as the person has a turn.
    replying: bool,
    wants_a_word: bool,
    idle_since: Option<Instant>,
    actions: VecDeque<Action>,
}

struct PersonsTurn {
    voice: Voice,
    pace: Pace,
    draft: Option<Draft>,
}

#[derive(Clone, Copy)]
enum Voice {
    Sounding { since: Instant },
    AwaitingWords { ended: Instant },
    Wordless { ended: Instant },
    Paused { ended: Instant, patience: Duration },
}

struct Draft {
    words: String,
    speech_ended: Instant,
    begun: bool,
}

impl TurnTaker {
    pub fn feed(&mut self, now: Instant, event: Event) {
        match event {
            Event::VoiceBegan { at } => self.voice_began(at),
            Event::VoiceEnded { at } => self.voice_ended(at),
            Event::Heard(words) => self.heard(words),
            Event::DraftBegan => self
                .person
                .iter_mut()
                .flat_map(|turn| &mut turn.draft)
                .for_each(|draft| draft.begun = true),
            Event::WantsAWord => self.wants_a_word = true,
            Event::ReplyEnded => self.replying = false,
            Event::Hush => self.abandon(),
            Event::Tick => {}
        }
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.expire();
        }
        self.idle_since = self.is_idle().then(|| self.idle_since.unwrap_or(now));
    }

    /// Call until `None` after every `feed`.
    pub fn poll(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    /// When to feed `Tick` if nothing else happens.
    pub fn deadline(&self) -> Option<Instant> {
        let Some(turn) = &self.person else {
            return self.idle_since.filter(|_| self.wants_a_word).map(|since| since + LULL);
        };
        match (turn.voice, &turn.draft) {
            (Voice::Sounding { since }, draft) => draft.as_ref().map(|_| since + MORE_SPEECH),
            (Voice::AwaitingWords { ended }, _) => Some(ended + HEARING_STALLED),
            (Voice::Wordless { ended }, _) => Some(ended + FALSE_START),
            (Voice::Paused { ended, patience }, Some(Draft { begun: true, .. })) => {
                Some(ended + patience)
            }
            (Voice::Paused { ended, patience }, _) => Some(ended + patience.max(LATEST_COMMIT)),
        }
    }

    /// Nobody is speaking, and nothing is left to answer.
    pub fn is_idle(&self) -> bool {
        self.person.is_none() && !self.replying
    }

    fn voice_began(&mut self, at: Instant) {
        if self.replying && self.person.is_none() {
            self.actions.push_back(Action::Hold);
        }
        let voice = Voice::Sounding { since: at };
        let turn =
            self.person.get_or_insert(PersonsTurn { voice, pace: Pace::new(at), draft: None });
        if let Voice::AwaitingWords { ended }
        | Voice::Wordless { ended }
        | Voice::Paused { ended, .. } = turn.voice
        {
            turn.pace.paused(at.saturating_duration_since(ended));
        }
        turn.voice = voice;
    }

    fn voice_ended(&mut self, at: Instant) {
        let Some(turn) = &mut self.person else { return };
        if let (Voice::Sounding { since }, Some(draft)) = (turn.voice, &mut turn.draft)
            && since <= draft.speech_ended + SAME_WORD
        {
            draft.speech_ended = at;
        }
        turn.voice = Voice::AwaitingWords { ended: at };
    }

    fn heard(&mut self, words: String) {
        let Some(mut turn) =
            self.person.take_if(|turn| matches!(turn.voice, Voice::AwaitingWords { .. }))
        else {
            return;
        };
        if turn.draft.take_if(|draft| !words::same(&draft.words, &words)).is_some() {
            self.actions.push_back(Action::Withdraw);
        }
        if let Voice::AwaitingWords { ended } = turn.voice {
            if words.is_empty() || (self.replying && words::only_murmurs(&words)) {
                turn.voice = Voice::Wordless { ended };
            } else {
                self.abandon();
                let patience = turn.pace.patience(&words, ended);
                let draft = turn.draft.get_or_insert_with(|| {
                    self.actions.push_back(Action::Draft(words.clone()));
                    Draft { words, speech_ended: ended, begun: false }
                });
                turn.voice = Voice::Paused { ended: draft.speech_ended, patience };
            }
        }
        self.person = Some(turn);
    }

    fn abandon(&mut self) {
        if std::mem::take(&mut self.replying) {
            self.actions.push_back(Action::Abandon);
        }
    }

    fn expire(&mut self) {
        let Some(mut turn) = self.person.take() else {
            (self.replying, self.wants_a_word) = (true, false);
            return self.actions.push_back(Action::SpeakUp);
        };
        match turn.voice {
            Voice::Sounding { .. } => {
                turn.draft = None;
                self.actions.push_back(Action::Withdraw);
                self.person = Some(turn);
            }
            Voice::Paused { ended, patience } => {
                self.replying = true;
                self.actions.push_back(Action::Commit {
                    speech_ended: ended,
                    judged_over: ended + patience,
                });
            }
            Voice::Wordless { .. } => self.drop_turn(turn, Action::Ignore),
            Voice::AwaitingWords { .. } => self.drop_turn(turn, Action::GiveUp),
        }
    }

    fn drop_turn(&mut self, turn: PersonsTurn, why: Action) {
        self.actions.extend(turn.draft.map(|_| Action::Withdraw));
        self.actions.push_back(why);
        self.actions.extend(self.replying.then_some(Action::Resume));
    }
}
