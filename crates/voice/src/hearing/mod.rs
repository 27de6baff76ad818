//! Speech to words.

mod level;
mod names;
mod recording;
mod tokens;
mod whisper;

use futures::future::BoxFuture;
use skippy_audio::{AudioFile, Detector};
use skippy_models::{Cache, Model};
use skippy_protocol::{ErrorCode, Result};

pub(crate) use self::recording::{Piece, Recording};
use self::whisper::{Whisper, Window};
use crate::engine::Engine;

pub trait Recogniser: Send + Sync {
    /// The words in at most thirty seconds of sound. Speech that cannot be made out is a `NotCaught`
    /// error, and any other sound has no words. Dropping the future stops the work.
    fn recognise(&self, samples: Vec<f32>, hints: Hints) -> BoxFuture<'static, Result<String>>;
}

/// What is known of some speech before it is heard.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The words that it follows.
    pub before: String,
    /// The household's own words, the likeliest first.
    pub names: Vec<String>,
    /// The person is still talking, and this hearing will be replaced by a later one.
    pub provisional: bool,
}

/// Local Whisper.
#[derive(Clone)]
pub struct Hearing(Engine<Whisper>);

impl Hearing {
    pub async fn load(cache: &Cache, model: &'static Model) -> Result<Self> {
        Engine::load(cache, model, |path| Whisper::load(&path)).await.map(Self)
    }

    fn transcribe(
        &self,
        samples: Vec<f32>,
        hints: Hints,
        window: Window,
    ) -> BoxFuture<'static, Result<String>> {
        self.0.run(move |whisper, unwanted| whisper.transcribe(&samples, &hints, window, unwanted))
    }
}

impl Recogniser for Hearing {
    fn recognise(&self, samples: Vec<f32>, hints: Hints) -> BoxFuture<'static, Result<String>> {
        self.transcribe(samples, hints, Window::Tight)
    }
}

/// Gives a recording's words piece by piece. Nobody is waiting for an answer, so Whisper gets long
/// pieces and its whole window.
pub async fn transcribe_file(
    hearing: &Hearing,
    file: AudioFile,
    mut heard: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let mut frames = level::levelled(file);
    let (mut detector, mut recording) = (Detector::for_every_voice(), Recording::unhurried());
    let mut before = String::new();
    loop {
        let frame = frames.next().transpose()?;
        let piece = match &frame {
            Some(frame) => recording.push(frame, detector.hear(frame)),
            None => recording.so_far(),
        };
        if let Some(piece) = piece {
            let hints = Hints { before: before.clone(), ..Hints::default() };
            let words = match hearing.transcribe(piece.samples, hints, Window::Whole).await {
                Err(error) if error.code == ErrorCode::NotCaught => String::new(),
                words => words?,
            };
            if !words.is_empty() {
                heard(&words)?;
                before = words;
            }
        }
        if frame.is_none() {
            return Ok(());
        }
    }
}
