//! One reply, from the model's words to sounds in the loudspeaker's queue. Until the person's turn
//! is in the record it is a draft: its opening is voiced, but nothing is played.

use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{StreamExt, future::BoxFuture};
use skippy_audio::{Endpoint, Played, Sound};
use skippy_protocol::{CallEvent, Error, ReplyEvent, Result, Turn};

use super::{
    asides::{apology, speakable},
    playlist::Playlist,
    stopwatch::Stopwatch,
    voicing::{Voiced, Voicing},
    when,
};
use crate::{
    script::{Haste, Script},
    speaking::Synthesiser,
    turn_taker::Event,
};

/// With this much sound in hand, there is time to voice the longest sentence.
const AT_LEISURE: Duration = Duration::from_millis(2_200);
/// With less, whatever words there are must be voiced now.
const RUNNING_DRY: Duration = Duration::from_millis(600);
/// More would be wasted if the person cut in.
const ENOUGH: Duration = Duration::from_secs(6);
/// Bytes that make a phrase of a natural length.
const A_PHRASE: usize = 50;
const WORDS_JUST_SAID: usize = 5;
const WORDS_BEING_SAID: usize = 2;

pub(super) enum News {
    Turn(Event),
    Tell(CallEvent),
    /// A look-up has said what it is doing, so no acknowledgement is needed.
    Progress(Option<CallEvent>),
    Nothing,
}

pub(super) struct Reply {
    /// None when Skippy speaks unasked.
    turn: Option<Box<dyn Turn>>,
    synthesiser: Arc<dyn Synthesiser>,
    asked: String,
    turn_id: Option<String>,
    text: String,
    /// An acknowledgement, a progress line or an apology, until more of the text follows it.
    aside: String,
    state: State,
    script: Script,
    /// How much of the text has gone to be voiced.
    phrased: Option<usize>,
    voicing: Option<Voicing>,
    voiced: Vec<Voiced>,
    acknowledging: Option<BoxFuture<'static, Result<Sound>>>,
    /// A progress line that waits for the words before it to be voiced.
    remark: Option<String>,
    is_remarking: bool,
    playlist: Playlist,
    stopwatch: Stopwatch,
    audible: bool,
    /// The voice failed, so no more can be said. What was asked for is still done.
    mute: bool,
    /// Why, to be told once the turn has run its course.
    untold: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Streaming,
    Written,
    /// The turn failed, and Skippy is saying so.
    Failed,
}

impl Reply {
    pub fn draft(
        turn: Box<dyn Turn>,
        synthesiser: Arc<dyn Synthesiser>,
        asked: String,
        hearing: Range<Instant>,
    ) -> Self {
        let stopwatch = Stopwatch::new(hearing);
        Self { turn: Some(turn), asked, stopwatch, ..Self::empty(synthesiser) }
    }

    /// Words that answer no turn, and are part of no history.
    pub fn unasked(text: String, synthesiser: Arc<dyn Synthesiser>) -> Self {
        let mut script = Script::default();
        script.push(&text);
        script.finish();
        Self { text, script, state: State::Written, ..Self::empty(synthesiser) }
    }

    fn empty(synthesiser: Arc<dyn Synthesiser>) -> Self {
        Self {
            turn: None,
            synthesiser,
            asked: String::new(),
            turn_id: None,
            text: String::new(),
            aside: String::new(),
            state: State::Streaming,
            script: Script::default(),
            phrased: None,
            voicing: None,
            voiced: Vec::new(),
            acknowledging: None,
            remark: None,
            is_remarking: false,
            playlist: Playlist::default(),
            stopwatch: Stopwatch::new(Instant::now()..Instant::now()),
            audible: false,
            mute: false,
            untold: None,
        }
    }

    pub fn commit(&mut self, waiting: Range<Instant>) {
        self.stopwatch.waiting = Some(waiting);
        self.turn.iter_mut().for_each(|turn| turn.commit());
    }

    /// Says these words unless the answer comes first. They are no part of it, or of history.
    pub fn acknowledge(&mut self, words: &'static str) {
        self.aside = words.into();
        self.acknowledging = Some(self.synthesiser.synthesise(words));
    }

    /// Waits for the model or the voice. Safe to cancel.
    pub async fn news(&mut self) -> News {
        let has_run = self.has_run();
        if let Some(error) = self.untold.take_if(|_| has_run) {
            return News::Tell(CallEvent::Failed { error });
        }
        let streaming = self.turn.as_mut().filter(|_| self.state == State::Streaming);
        let sound = when(self.voicing.as_mut().map(Voicing::next));
        tokio::select! {
            biased;
            sound = sound => self.take_sound(sound),
            event = when(streaming.map(StreamExt::next)) => self.take_event(event),
            sound = when(self.acknowledging.as_mut()) => self.take_acknowledgement(sound),
        }
    }

    /// Plays what may be played, and starts on the next phrase if it is time to.
    pub fn keep_up(&mut self, endpoint: &mut Endpoint) {
        let may_play = self.turn.is_none()
            || self.turn_id.is_some()
            || (self.is_committed() && self.state == State::Failed);
        if may_play {
            self.voiced.drain(..).for_each(|voiced| self.playlist.play(voiced, endpoint));
        }
        if self.voicing.is_none()
            && self.voiced.is_empty()
            && let Some(phrase) = self.haste().and_then(|haste| self.script.next(haste))
        {
            self.stopwatch.first_phrase.get_or_insert_with(Instant::now);
            self.phrased = Some(phrase.source.end);
            self.voicing = Some(Voicing::begin(phrase, &*self.synthesiser));
        }
        let has_caught_up =
            self.voicing.is_none() && self.voiced.is_empty() && self.haste().is_some();
        if let Some(line) = self.remark.take_if(|_| has_caught_up) {
            self.aside = speakable(&line);
            (self.acknowledging, self.is_remarking) =
                (Some(self.synthesiser.synthesise(&self.aside)), true);
        }
    }

    pub fn played(&mut self, played: &Played) -> Vec<CallEvent> {
        let Some(onset) = self.playlist.advance(played) else { return Vec::new() };
        let Some(phrase_end) = onset.phrase_end else {
            self.stopwatch.acknowledged.get_or_insert(onset.at);
            return Vec::new();
        };
        if self.state != State::Failed {
            self.aside.clear();
        }
        let first = !std::mem::replace(&mut self.audible, true);
        let Some(turn_id) = self.turn_id.clone().filter(|_| !self.text.is_empty()) else {
            return Vec::new();
        };
        let text = self.text.get(..phrase_end).unwrap_or(&self.text).trim_end().into();
        let mut events = vec![CallEvent::Speaking { turn_id: turn_id.clone(), text }];
        if first && let Some(timing) = self.stopwatch.stop(onset.at) {
            self.turn.iter_mut().for_each(|turn| turn.timed(timing.clone()));
            events.push(CallEvent::Timed { turn_id, timing });
        }
        events
    }

    /// The last few words that have been heard, and the next few.
    pub fn saying(&self) -> String {
        let heard = if self.is_over() { &self.text } else { self.playlist.heard(&self.text) };
        let mut words: Vec<_> = heard.split_whitespace().rev().take(WORDS_JUST_SAID).collect();
        words.reverse();
        let next = self.text[heard.len()..].split_whitespace().take(WORDS_BEING_SAID);
        words.extend(next.filter(|_| self.audible));
        words.extend(self.aside.split_whitespace());
        words.join(" ")
    }

    pub fn is_committed(&self) -> bool {
        self.turn.is_none() || self.stopwatch.waiting.is_some()
    }

    /// False again while it waits for more words, as when a tool is running.
    pub fn is_audible(&self) -> bool {
        self.audible && !(self.state == State::Streaming && self.is_quiet())
    }

    pub fn is_mute(&self) -> bool {
        self.mute
    }

    pub fn is_all_heard(&self) -> bool {
        (self.is_over() && !self.is_mute()) || self.playlist.heard(&self.text) == self.text
    }

    /// True after `keep_up` once there is no more to say.
    pub fn is_over(&self) -> bool {
        self.has_run() && self.is_quiet() && self.untold.is_none()
    }

    /// Ends the turn, leaving in its history the words that were heard.
    pub fn end(mut self) -> Option<CallEvent> {
        let whole = self.is_over() && !self.is_mute();
        let heard = if whole { &self.text } else { self.playlist.heard(&self.text) };
        if !whole {
            self.turn.as_mut()?.heard(heard.len());
        }
        Some(CallEvent::Replied { turn_id: self.turn_id?, text: heard.into() })
    }

    fn has_run(&self) -> bool {
        self.is_committed() && self.state != State::Streaming
    }

    fn is_quiet(&self) -> bool {
        self.voicing.is_none() && self.voiced.is_empty() && self.playlist.is_empty()
    }

    fn haste(&self) -> Option<Haste> {
        let Some(phrased) = self.phrased else { return Some(Haste::Opening) };
        let more_is_coming = self.state == State::Streaming && self.text.len() < phrased + A_PHRASE;
        match self.playlist.unplayed() {
            _ if self.mute => None,
            unplayed if unplayed > ENOUGH => None,
            unplayed if unplayed > AT_LEISURE => Some(Haste::Relaxed),
            unplayed if unplayed > RUNNING_DRY && more_is_coming => None,
            _ => Some(Haste::Urgent),
        }
    }

    fn take_event(&mut self, event: Option<ReplyEvent>) -> News {
        match event {
            Some(ReplyEvent::Recorded { turn_id }) => {
                self.turn_id = Some(turn_id.clone());
                News::Tell(CallEvent::Recorded { turn_id, text: self.asked.clone() })
            }
            // The model has begun, though its first word may have to wait for the commit.
            Some(ReplyEvent::Text { text }) if text.is_empty() => News::Turn(Event::DraftBegan),
            Some(ReplyEvent::Working) => News::Turn(Event::Working),
            Some(ReplyEvent::Progress { text }) => {
                (self.remark, self.acknowledging) = (Some(text.clone()), None);
                News::Progress(
                    self.turn_id.clone().map(|turn_id| CallEvent::Progress { turn_id, text }),
                )
            }
            Some(ReplyEvent::Text { text }) => {
                // An aside that has not begun by now would only delay the answer.
                if !text.trim().is_empty() {
                    (self.remark, self.acknowledging) = (None, None);
                }
                self.text.push_str(&text);
                self.script.push(&text);
                if self.stopwatch.first_word.is_some() {
                    return News::Nothing;
                }
                self.stopwatch.first_word = Some(Instant::now());
                News::Turn(Event::Answering)
            }
            Some(ReplyEvent::Receipt { receipt }) => match self.turn_id.clone() {
                Some(turn_id) => News::Tell(CallEvent::Receipt { turn_id, receipt }),
                None => News::Nothing,
            },
            Some(ReplyEvent::Failed { error }) => {
                (self.state, self.remark, self.acknowledging) = (State::Failed, None, None);
                self.script.push("\n\n");
                self.aside = apology(&error).into();
                self.script.push(&self.aside);
                self.script.finish();
                News::Tell(CallEvent::Failed { error })
            }
            Some(ReplyEvent::Done { .. }) | None => {
                (self.state, self.remark) = (State::Written, None);
                self.script.finish();
                News::Nothing
            }
            Some(_) => News::Nothing,
        }
    }

    /// If the voice has failed, the answer will tell of that.
    fn take_acknowledgement(&mut self, sound: Result<Sound>) -> News {
        self.acknowledging = None;
        if let Ok(sound) = sound
            && (self.is_remarking || self.phrased.is_none())
        {
            self.voiced.push(Voiced::aside(sound));
        }
        News::Nothing
    }

    fn take_sound(&mut self, voiced: Option<Result<Voiced>>) -> News {
        match voiced {
            Some(Ok(voiced)) => {
                self.stopwatch.first_sound.get_or_insert_with(Instant::now);
                self.voiced.push(voiced);
                News::Nothing
            }
            None => {
                self.voicing = None;
                News::Nothing
            }
            Some(Err(error)) => {
                (self.mute, self.untold, self.voicing) = (true, Some(error), None);
                self.voiced.clear();
                News::Nothing
            }
        }
    }
}
