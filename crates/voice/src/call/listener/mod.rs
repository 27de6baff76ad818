//! Keeps the words of the person's turn up to date while they speak.

#[cfg(test)]
mod tests;

use std::{collections::VecDeque, future::pending, ops::Range, sync::Arc, time::Instant};

use futures::future::BoxFuture;
use skippy_audio::{Detector, Edge, FRAME, Frame, RATE, duration_of};
use skippy_protocol::{Error, Result};
use tokio::sync::watch;

use crate::{
    hearing::{Hints, Piece, Recogniser, Recording},
    turn_taker::Event,
};

/// Samples of unbroken speech between two updates of the words on screen.
const GLANCE_EVERY: usize = RATE as usize * 3 / 2;
/// A pass that starts in a false pause delays the one that matters, and long sounds make long
/// passes. So each second of sound beyond the first few asks for a slightly longer pause.
const SHORT_SOUND: usize = RATE as usize * 4;
const SOUND_PER_PAUSE: usize = 50;

const UNCLEAR: &str = "[unclear]";

pub(super) struct Words {
    pub text: String,
    /// They run to the last `VoiceEnded`, and nothing has been said since.
    pub complete: bool,
    /// There was speech, and not one word of it could be made out.
    pub mumbled: bool,
    /// Why some of the sound gave no words.
    pub failure: Option<Error>,
    pub took: Range<Instant>,
}

pub(super) struct Listener {
    recogniser: Arc<dyn Recogniser>,
    names: watch::Receiver<Vec<String>>,
    detector: Detector,
    recording: Recording,
    /// The words of the pieces that have been cut from a long turn.
    settled: String,
    unsettled: VecDeque<Piece>,
    /// The last words of the uncut rest, with the stretches of speech that they cover.
    latest: Option<(u64, String)>,
    pass: Option<Pass>,
    need: Need,
}

/// What the uncut sound needs next. The counts are samples.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Glance { unheard: usize },
    Complete { quiet: usize },
}

struct Pass {
    words: BoxFuture<'static, Result<String>>,
    purpose: Purpose,
    stretches: Option<u64>,
    began: Instant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Settle,
    Glance,
    Complete,
}

impl Listener {
    pub fn new(recogniser: Arc<dyn Recogniser>, names: watch::Receiver<Vec<String>>) -> Self {
        Self {
            recogniser,
            names,
            detector: Detector::default(),
            recording: Recording::live(),
            settled: String::new(),
            unsettled: VecDeque::new(),
            latest: None,
            pass: None,
            need: Need::Nothing,
        }
    }

    pub fn hear(&mut self, frame: &Frame, saying: impl FnOnce() -> String) -> Option<Event> {
        let edge = self.detector.hear(&frame.samples);
        if matches!(edge, Some(Edge::Overtook { .. })) && self.recording.is_long() {
            // Someone who raises their voice in mid-story will go on in the old one.
            self.detector.expect_the_person();
        }
        self.follow(frame, edge, saying)
    }

    fn follow(
        &mut self,
        frame: &Frame,
        edge: Option<Edge>,
        saying: impl FnOnce() -> String,
    ) -> Option<Event> {
        let piece = self.recording.push(&frame.samples, edge);
        let time = |ago| {
            let end = frame.at + duration_of(FRAME, RATE);
            end.checked_sub(duration_of(ago, RATE)).unwrap_or(end)
        };
        if let Need::Glance { unheard: count } | Need::Complete { quiet: count } = &mut self.need {
            *count += FRAME;
        }
        let event = edge.map(|edge| match edge {
            Edge::Began { ago } | Edge::Overtook { ago } => {
                self.need = Need::Glance { unheard: ago };
                if let Some(pass) =
                    self.pass.as_mut().filter(|pass| pass.purpose == Purpose::Complete)
                {
                    pass.purpose = Purpose::Glance;
                }
                Event::VoiceBegan { at: time(ago), saying: saying() }
            }
            Edge::Ended { ago } => {
                self.need = Need::Complete { quiet: 0 };
                self.pass.take_if(|pass| pass.purpose == Purpose::Glance);
                let at = time(self.recording.kept_of_last(ago));
                Event::VoiceEnded { at, level_tone: self.recording.ends_level() }
            }
        });
        if let Some(piece) = piece {
            self.settle(piece);
        }
        self.start_pass();
        event
    }

    /// Waits for the words to change. Safe to cancel.
    pub async fn words(&mut self) -> Words {
        let Some(pass) = &mut self.pass else { return pending().await };
        let result = (&mut pass.words).await;
        let (purpose, stretches, took) = (pass.purpose, pass.stretches, pass.began..Instant::now());
        self.pass = None;
        let (words, failure) = (result.clone().unwrap_or_else(|_| UNCLEAR.into()), result.err());
        let mut text = join(&self.settled, &words);
        match purpose {
            Purpose::Settle => self.settled.clone_from(&text),
            Purpose::Glance | Purpose::Complete => {
                self.latest = stretches.map(|stretches| (stretches, words))
            }
        }
        self.start_pass();
        // Alone it is asked for again. Among other words, the model is shown where it was.
        let mumbled = !text.is_empty() && text.split(' ').all(|word| word == UNCLEAR);
        if mumbled {
            text.clear();
        }
        Words { text, complete: purpose == Purpose::Complete, mumbled, failure, took }
    }

    pub fn expect_the_person(&mut self) {
        self.detector.expect_the_person();
    }

    /// The turn is over, so the next sound starts another.
    pub fn forget(&mut self) {
        self.detector.end_turn();
        self.recording.forget();
        self.settled.clear();
        self.unsettled.clear();
        (self.latest, self.pass, self.need) = (None, None, Need::Nothing);
    }

    /// A piece that was cut at a pause has usually been heard already, or is being heard now.
    fn settle(&mut self, piece: Piece) {
        let covers = |stretches: Option<u64>| stretches.is_some() && stretches == piece.stretches;
        let heard = self.latest.take().filter(|(stretches, _)| covers(Some(*stretches)));
        self.pass.take_if(|pass| pass.purpose != Purpose::Settle && !covers(pass.stretches));
        match (heard, &mut self.pass) {
            (_, Some(pass)) if covers(pass.stretches) => pass.purpose = Purpose::Settle,
            (Some((_, words)), _) => self.settled = join(&self.settled, &words),
            (None, _) => self.unsettled.push_back(piece),
        }
    }

    fn start_pass(&mut self) {
        if self.pass.is_some() {
            return;
        }
        let pause = self.recording.len().saturating_sub(SHORT_SOUND) / SOUND_PER_PAUSE;
        let (piece, purpose) = match (self.unsettled.pop_front(), self.need) {
            (Some(piece), _) => (Some(piece), Purpose::Settle),
            (None, Need::Glance { unheard }) if unheard >= GLANCE_EVERY => {
                self.need = Need::Glance { unheard: 0 };
                (self.recording.so_far(), Purpose::Glance)
            }
            (None, Need::Complete { quiet }) if quiet >= pause => {
                self.need = Need::Nothing;
                (self.recording.so_far(), Purpose::Complete)
            }
            (None, _) => return,
        };
        self.pass = piece.map(|Piece { samples, stretches }| {
            let hints = Hints {
                before: self.settled.clone(),
                names: self.names.borrow().clone(),
                provisional: purpose == Purpose::Glance,
            };
            let words = match samples.is_empty() {
                true => Box::pin(async { Ok(String::new()) }),
                false => self.recogniser.recognise(samples, hints),
            };
            Pass { words, purpose, stretches, began: Instant::now() }
        });
    }
}

fn join(before: &str, after: &str) -> String {
    format!("{before} {after}").trim().to_owned()
}
