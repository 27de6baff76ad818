//! Decides whose turn it is. It does no I/O and is told the time, so its tests run on a simulated
//! clock.
//!
//! The reply is drafted at each likely end, and committed only once the pause has outlasted Skippy's
//! patience. Being patient therefore costs nothing until it takes longer than thinking does.

mod microphone;
mod patience;
mod persons_turn;
mod signals;
#[cfg(test)]
mod tests;
mod words;

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use skippy_protocol::app::CallControl;

pub(crate) use self::signals::{Action, Event, Terms};
use self::{
    microphone::{Button, Microphone},
    patience::Habit,
    persons_turn::{Draft, PersonsTurn, Voice},
};

/// After this many withdrawn drafts in a turn, a paid model is asked only once the turn is over.
const MOST_PAID_WASTE: u32 = 2;
/// Words that resume this soon after the last were the same turn, and Skippy cut it short.
const SAME_BREATH: Duration = Duration::from_millis(1_500);
/// A wait for a tool or a deep model that is worth a word.
const LONG_WAIT: Duration = Duration::from_millis(1_600);
/// A silence this long is a lull, and no longer someone drawing breath to answer.
const LULL: Duration = Duration::from_secs(2);
/// A sound that has held a reply for this long without a word is music or the like.
const LONGEST_WORDLESS_HOLD: Duration = Duration::from_millis(2_500);
const IDLE_CALL: Duration = Duration::from_secs(120);

pub(crate) struct TurnTaker {
    terms: Terms,
    microphone: Microphone,
    habit: Habit,
    person: Option<PersonsTurn>,
    replying: bool,
    wait: Wait,
    wants_a_word: bool,
    /// When the speech of the last committed turn ended.
    last_word: Option<Instant>,
    quiet_since: Option<Instant>,
    /// Unlike quiet, this is not broken by a noise.
    last_exchange: Instant,
    actions: VecDeque<Action>,
}

/// How the wait for the draft's or the reply's first words is going.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Usual,
    Long { since: Instant },
    Over,
}

impl TurnTaker {
    pub fn new(now: Instant, terms: Terms) -> Self {
        Self {
            terms,
            microphone: Microphone::default(),
            habit: Habit::default(),
            person: None,
            replying: false,
            wait: Wait::Over,
            wants_a_word: false,
            last_word: None,
            quiet_since: Some(now),
            last_exchange: now,
            actions: VecDeque::new(),
        }
    }

    pub fn feed(&mut self, now: Instant, event: Event) {
        if self.replying || matches!(event, Event::Control(_)) {
            self.last_exchange = now;
        }
        match event {
            Event::VoiceBegan { at, saying } => self.voice_began(at, saying),
            Event::VoiceEnded { at, level_tone } => {
                self.person.iter_mut().for_each(|turn| turn.voice_ended(at, level_tone));
            }
            Event::Heard(words) => {
                self.judge_hold(now, words.is_empty());
                self.heard(Some(words));
            }
            Event::HeardPart { wordless } => self.heard_part(now, wordless),
            Event::Mumbled => self.heard(None),
            Event::DraftBegan => self.draft_began(),
            Event::Working if self.wait == Wait::Usual => self.wait = Wait::Long { since: now },
            Event::Answering => {
                self.draft_began();
                self.wait = Wait::Over;
            }
            Event::WantsAWord => self.wants_a_word = true,
            Event::ReplyEnded => self.replying = false,
            Event::StaysOpen => (self.terms.ends_when_idle, self.last_exchange) = (true, now),
            Event::Control(control) => self.control(now, control),
            Event::Working | Event::Tick => {}
        }
        self.quiet_since = self.is_idle().then(|| self.quiet_since.unwrap_or(now));
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.expire(now);
            self.feed(now, Event::Tick);
        }
    }

    /// Call until `None` after every `feed`.
    pub fn poll(&mut self) -> Option<Action> {
        self.actions.pop_front()
    }

    /// When to feed `Tick` if nothing else happens. There is none only while a reply is under way,
    /// or an endless call is idle.
    pub fn deadline(&self) -> Option<Instant> {
        match (&self.person, self.wait) {
            (Some(turn), _) => Some(turn.deadline()),
            (None, Wait::Long { since }) if self.replying => Some(since + LONG_WAIT),
            (None, _) if self.replying => None,
            (None, _) if self.wants_a_word && self.microphone.button != Button::Down => {
                self.quiet_since.map(|since| since + LULL)
            }
            (None, _) => self.terms.ends_when_idle.then_some(self.last_exchange + IDLE_CALL),
        }
    }

    /// Nobody is speaking, and nothing is left to answer.
    pub fn is_idle(&self) -> bool {
        self.person.is_none() && !self.replying
    }

    /// Whether what reached the microphone `at` that moment is to be listened to.
    pub fn hears(&self, at: Instant) -> bool {
        self.microphone.hears(at) && !self.person.as_ref().is_some_and(|turn| turn.cut_off)
    }

    fn control(&mut self, now: Instant, control: CallControl) {
        match control {
            CallControl::Hush => self.abandon(),
            CallControl::Mute => self.microphone.muted = true,
            CallControl::Unmute => self.microphone.muted = false,
            CallControl::Press => {
                self.abandon();
                self.microphone.button = Button::Down;
            }
            CallControl::Release if self.microphone.button == Button::Down => {
                self.microphone.button = Button::Released(now)
            }
            CallControl::Release => return,
        }
        if let Some(turn) = self.person.as_mut().filter(|turn| !turn.cut_off) {
            turn.held_open = self.microphone.button == Button::Down;
            turn.hurried = !turn.held_open && (control == CallControl::Release || turn.hurried);
        }
    }

    fn voice_began(&mut self, at: Instant, saying: String) {
        if self.replying && self.person.is_none() {
            self.actions.push_back(Action::Hold);
        }
        let turn = self.person.get_or_insert_with(|| {
            let mut turn = PersonsTurn::new(at, saying);
            turn.held_open = self.microphone.button == Button::Down;
            turn
        });
        if !turn.cut_off {
            turn.voice_began(at);
        }
    }

    fn heard_part(&mut self, now: Instant, wordless: bool) {
        if let Some(turn) = &mut self.person {
            turn.unheard_since = matches!(turn.voice, Voice::AwaitingWords { .. }).then_some(now);
        }
        self.judge_hold(now, wordless);
    }

    /// A reply goes on over a long sound that has no words, and gives way again if some come.
    fn judge_hold(&mut self, now: Instant, wordless: bool) {
        let Some(turn) = self.person.as_mut().filter(|_| self.replying) else { return };
        let holds = !wordless || now < turn.began + LONGEST_WORDLESS_HOLD;
        if std::mem::replace(&mut turn.holds_reply, holds) != holds {
            self.actions.push_back(if holds { Action::Hold } else { Action::Resume });
        }
    }

    /// None for speech whose words could not be made out.
    fn heard(&mut self, words: Option<String>) {
        let Some(mut turn) = self.person.take() else { return };
        if let Voice::AwaitingWords { ended, level_tone } = turn.voice {
            turn.unheard_since = None;
            let mumbled = words.is_none() && !self.replying;
            let words = words.filter(|words| turn.takes_the_floor(words, ended, self.replying));
            if !words
                .as_ref()
                .zip(turn.draft.as_ref())
                .is_some_and(|(words, draft)| words::same(words, &draft.words))
            {
                self.withdraw(&mut turn);
            }
            turn.thrifty = self.terms.paid && turn.wasted >= MOST_PAID_WASTE;
            turn.voice = match words {
                Some(words) => self.pause(&turn, words, ended, level_tone),
                None => Voice::Wordless { ended, mumbled },
            };
        }
        self.person = Some(turn);
    }

    fn pause(
        &mut self,
        turn: &PersonsTurn,
        words: String,
        ended: Instant,
        level_tone: bool,
    ) -> Voice {
        let since_last_word =
            self.last_word.take().map(|at| turn.began.saturating_duration_since(at));
        if let Some(pause) = since_last_word.filter(|pause| *pause < SAME_BREATH) {
            self.habit.was_cut_off(pause);
        }
        self.abandon();
        Voice::Paused {
            ended: turn.draft.as_ref().map_or(ended, |draft| draft.speech_ended),
            patience: turn.patience(&self.habit, &words, ended, level_tone),
            words,
        }
    }

    fn draft_began(&mut self) {
        self.person
            .iter_mut()
            .flat_map(|turn| &mut turn.draft)
            .for_each(|draft| draft.begun = true);
    }

    fn withdraw(&mut self, turn: &mut PersonsTurn) {
        if turn.draft.take().is_some() {
            turn.wasted += 1;
            self.actions.push_back(Action::Withdraw);
        }
    }

    fn abandon(&mut self) {
        if std::mem::take(&mut self.replying) {
            self.actions.push_back(Action::Abandon);
        }
    }

    fn expire(&mut self, now: Instant) {
        if let Some(turn) = self.person.take() {
            self.person = self.expire_turn(now, turn);
        } else if self.replying {
            self.wait = Wait::Over;
            self.actions.push_back(Action::Acknowledge);
        } else if self.microphone.button != Button::Down && std::mem::take(&mut self.wants_a_word) {
            self.speak(Action::SpeakUp);
        } else {
            self.terms.ends_when_idle = false;
            self.actions.push_back(Action::HangUp);
        }
    }

    /// Gives the turn back if it goes on.
    fn expire_turn(&mut self, now: Instant, mut turn: PersonsTurn) -> Option<PersonsTurn> {
        if !turn.cut_off && now >= turn.limit() {
            (turn.cut_off, turn.hurried, turn.held_open) = (true, true, false);
            if let Voice::Sounding { .. } = turn.voice {
                turn.voice_ended(now, false);
            }
            return Some(turn);
        }
        match turn.voice {
            Voice::Sounding { .. } => self.withdraw(&mut turn),
            Voice::Paused { ended, ref words, .. } if turn.draft.is_none() => {
                self.wait = Wait::Usual;
                self.actions.push_back(Action::Draft(words.clone()));
                turn.draft =
                    Some(Draft { words: words.clone(), speech_ended: ended, begun: false });
            }
            Voice::Paused { ended, patience, .. } => {
                self.habit.turn_ended(turn.longest_pause);
                (self.replying, self.last_word) = (true, Some(ended));
                let judged_over = turn.over_at(ended, patience);
                self.actions.push_back(Action::Commit { speech_ended: ended, judged_over });
                return None;
            }
            Voice::Wordless { mumbled: false, .. } => {
                self.actions.push_back(Action::Ignore);
                self.actions.extend((self.replying && turn.holds_reply).then_some(Action::Resume));
                return None;
            }
            Voice::Wordless { mumbled: true, .. } | Voice::AwaitingWords { .. } => {
                self.withdraw(&mut turn);
                self.abandon();
                self.speak(Action::AskAgain {
                    stalled: matches!(turn.voice, Voice::AwaitingWords { .. }),
                });
                return None;
            }
        }
        Some(turn)
    }

    fn speak(&mut self, unasked: Action) {
        (self.replying, self.wait) = (true, Wait::Over);
        self.actions.push_back(unasked);
    }
}
