//! A phrase on its way from words to sounds.

use std::{ops::Range, time::Duration};

use futures::{StreamExt, stream::BoxStream};
use skippy_audio::Sound;
use skippy_protocol::Result;

use crate::{
    script::{Ending, Phrase},
    speaking::{Stretch, Synthesiser, pause_after},
};

/// A stretch of a phrase, ready to play.
pub(super) struct Voiced {
    pub sound: Sound,
    /// The sound's length without the pause after it.
    pub speech: Duration,
    /// The bytes of the reply that it says, taking the phrase's letters to be evenly spread.
    pub source: Range<usize>,
    /// Where its phrase ends in the reply. None if it is no part of the reply.
    pub phrase_end: Option<usize>,
}

impl Voiced {
    pub fn aside(mut sound: Sound) -> Self {
        let speech = sound.duration();
        sound.pause(pause_after(Ending::Sentence));
        Self { sound, speech, source: 0..0, phrase_end: None }
    }
}

pub(super) struct Voicing {
    phrase: Phrase,
    stretches: BoxStream<'static, Result<Stretch>>,
    reached: usize,
}

impl Voicing {
    pub fn begin(phrase: Phrase, voice: &dyn Synthesiser) -> Self {
        Self { stretches: voice.stretches(&phrase.words), reached: phrase.source.start, phrase }
    }

    /// None once the phrase is whole. Safe to cancel.
    pub async fn next(&mut self) -> Option<Result<Voiced>> {
        let Phrase { source, ending, .. } = &self.phrase;
        Some(self.stretches.next().await?.map(|Stretch { mut sound, reaches }| {
            let speech = sound.duration();
            if reaches >= 1.0 {
                sound.pause(pause_after(*ending));
            }
            let end = source.start + (source.len() as f32 * reaches) as usize;
            let start = std::mem::replace(&mut self.reached, end);
            Voiced { sound, speech, source: start..end, phrase_end: Some(source.end) }
        }))
    }
}
