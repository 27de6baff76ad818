//! One reply, from the model's words to sounds in the loudspeaker's queue. Until the person's turn
//! is in the record it is a draft: its opening is voiced, but nothing is played.

use std::{
    ops::Range,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{StreamExt, future::BoxFuture};
use skippy_audio::{Endpoint, Played, Sound};
use skippy_protocol::{CallEvent, Error, ErrorCode, ReplyEvent, Result, Turn};

use super::{
    playlist::{Playlist, Voiced},
    stopwatch::Stopwatch,
    when,
};
use crate::{
    script::{Haste, Phrase, Script},
    speaking::{Synthesiser, pause_after},
};

/// With this much sound in hand, there is time to voice the longest sentence.
const AT_LEISURE: Duration = Duration::from_millis(2_200);
/// With less, whatever words there are must be voiced now.
const RUNNING_DRY: Duration = Duration::from_millis(600);
/// More would be wasted if the person cut in.
const ENOUGH: Duration = Duration::from_secs(6);
/// Bytes that make a phrase of a natural length.
const A_PHRASE: usize = 50;

pub(super) enum News {
    DraftBegan,
    Tell(CallEvent),
    Nothing,
}

pub(super) struct Reply {
    /// None when Skippy speaks unasked.
    turn: Option<Box<dyn Turn>>,
    synthesiser: Arc<dyn Synthesiser>,
    asked: String,
    turn_id: Option<String>,
    text: String,
    state: State,
    script: Script,
    /// How much of the text has gone to be voiced.
    phrased: Option<usize>,
    voicing: Option<(Phrase, BoxFuture<'static, Result<Sound>>)>,
    voiced: Option<Voiced>,
    playlist: Playlist,
    stopwatch: Stopwatch,
    audible: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Streaming,
    Written,
    /// The turn failed, and Skippy is saying so.
    Failed,
    /// The voice failed, so no more can be said.
    Mute,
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
            state: State::Streaming,
            script: Script::default(),
            phrased: None,
            voicing: None,
            voiced: None,
            playlist: Playlist::default(),
            stopwatch: Stopwatch::new(Instant::now()..Instant::now()),
            audible: false,
        }
    }

    pub fn commit(&mut self, waiting: Range<Instant>) {
        self.stopwatch.waiting = Some(waiting);
        self.turn.iter_mut().for_each(|turn| turn.commit());
    }

    /// Waits for the model or the voice. Safe to cancel.
    pub async fn news(&mut self) -> News {
        let streaming = self.turn.as_mut().filter(|_| self.state == State::Streaming);
        let sound = when(self.voicing.as_mut().map(|(_, sound)| sound));
        tokio::select! {
            biased;
            sound = sound => self.take_sound(sound),
            event = when(streaming.map(StreamExt::next)) => self.take_event(event),
        }
    }

    /// Plays what may be played, and starts on the next phrase if it is time to.
    pub fn keep_up(&mut self, endpoint: &mut Endpoint) {
        let may_play = self.turn.is_none()
            || self.turn_id.is_some()
            || (self.is_committed() && self.state == State::Failed);
        if let Some(voiced) = self.voiced.take_if(|_| may_play) {
            self.playlist.play(voiced, endpoint);
        }
        if self.voicing.is_none()
            && self.voiced.is_none()
            && let Some(phrase) = self.haste().and_then(|haste| self.script.next(haste))
        {
            self.stopwatch.first_phrase.get_or_insert_with(Instant::now);
            self.phrased = Some(phrase.source.end);
            let sound = self.synthesiser.synthesise(&phrase.words);
            self.voicing = Some((phrase, sound));
        }
    }

    pub fn played(&mut self, played: &Played) -> Vec<CallEvent> {
        let Some(onset) = self.playlist.advance(played) else { return Vec::new() };
        let first = !std::mem::replace(&mut self.audible, true);
        let Some(turn_id) = self.turn_id.clone().filter(|_| !self.text.is_empty()) else {
            return Vec::new();
        };
        let text = self.text.get(..onset.source.end).unwrap_or(&self.text).trim_end().into();
        let mut events = vec![CallEvent::Speaking { turn_id: turn_id.clone(), text }];
        if first && let Some(timing) = self.stopwatch.stop(onset.at) {
            self.turn.iter_mut().for_each(|turn| turn.timed(timing.clone()));
            events.push(CallEvent::Timed { turn_id, timing });
        }
        events
    }

    pub fn is_committed(&self) -> bool {
        self.turn.is_none() || self.stopwatch.waiting.is_some()
    }

    /// False again while it waits for more words, as when a tool is running.
    pub fn is_audible(&self) -> bool {
        self.audible && !(self.state == State::Streaming && self.is_quiet())
    }

    pub fn is_mute(&self) -> bool {
        self.state == State::Mute
    }

    pub fn is_all_heard(&self) -> bool {
        (self.is_over() && !self.is_mute()) || self.playlist.heard(&self.text) == self.text
    }

    /// True after `keep_up` once there is no more to say.
    pub fn is_over(&self) -> bool {
        self.is_committed() && self.state != State::Streaming && self.is_quiet()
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

    fn is_quiet(&self) -> bool {
        self.voicing.is_none() && self.voiced.is_none() && self.playlist.is_empty()
    }

    fn haste(&self) -> Option<Haste> {
        let Some(phrased) = self.phrased else { return Some(Haste::Opening) };
        let more_is_coming = self.state == State::Streaming && self.text.len() < phrased + A_PHRASE;
        match self.playlist.unplayed() {
            _ if self.state == State::Mute => None,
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
            Some(ReplyEvent::Text { text }) if text.is_empty() => News::DraftBegan,
            Some(ReplyEvent::Text { text }) => {
                self.text.push_str(&text);
                self.script.push(&text);
                if self.stopwatch.first_word.is_some() {
                    return News::Nothing;
                }
                self.stopwatch.first_word = Some(Instant::now());
                News::DraftBegan
            }
            Some(ReplyEvent::Receipt { receipt }) => match self.turn_id.clone() {
                Some(turn_id) => News::Tell(CallEvent::Receipt { turn_id, receipt }),
                None => News::Nothing,
            },
            Some(ReplyEvent::Failed { error }) => {
                self.state = State::Failed;
                self.script.push("\n\n");
                self.script.push(apology(&error));
                self.script.finish();
                News::Tell(CallEvent::Failed { error })
            }
            Some(ReplyEvent::Done { .. }) | None => {
                self.state = State::Written;
                self.script.finish();
                News::Nothing
            }
            Some(_) => News::Nothing,
        }
    }

    fn take_sound(&mut self, sound: Result<Sound>) -> News {
        let Some((phrase, _)) = self.voicing.take() else { return News::Nothing };
        match sound {
            Ok(mut sound) => {
                self.stopwatch.first_sound.get_or_insert_with(Instant::now);
                let speech = sound.duration();
                sound.pause(pause_after(phrase.ending));
                self.voiced = Some(Voiced { sound, source: phrase.source, speech });
                News::Nothing
            }
            Err(error) => {
                self.state = State::Mute;
                News::Tell(CallEvent::Failed { error })
            }
        }
    }
}

/// Someone who is talking may have no screen to read the failure on.
fn apology(error: &Error) -> &'static str {
    match error.code {
        ErrorCode::ModelUnreachable => {
            "Sorry, I can't reach my model server. Check that it's running."
        }
        ErrorCode::ModelRefused => "Sorry, my model server refused that. Check its settings.",
        ErrorCode::ModelTimedOut => "Sorry, my model took too long. Please ask again.",
        ErrorCode::ModelCutOff => "Sorry, my model stopped part way. Please ask again.",
        ErrorCode::ModelEmpty => "Sorry, my model gave no answer. Please ask again.",
        ErrorCode::SpendingCap => "Sorry, today's spending cap is reached. Raise it in Settings.",
        ErrorCode::DiskFull => {
            "Sorry, the disk is full, so I couldn't keep that. Please free some space."
        }
        _ => "Sorry, something went wrong, and I couldn't answer that.",
    }
}
