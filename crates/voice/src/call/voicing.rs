//! A phrase on its way from words to sounds.

use std::{ops::Range, time::Duration};

use futures::{StreamExt, stream::BoxStream};
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::time::{Instant, timeout_at};

use crate::{
    script::{Ending, Phrase},
    speaking::{Stretch, Synthesiser, pause_after},
};

/// No phrase takes this long, even when a hosted voice fails and the local one takes over.
const STALLED: Duration = Duration::from_secs(60);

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
    deadline: Instant,
}

impl Voicing {
    pub fn begin(phrase: Phrase, voice: &dyn Synthesiser) -> Self {
        let (stretches, deadline) = (voice.stretches(&phrase.words), Instant::now() + STALLED);
        Self { stretches, deadline, reached: phrase.source.start, phrase }
    }

    /// None once the phrase is whole. Safe to cancel.
    pub async fn next(&mut self) -> Option<Result<Voiced>> {
        let Phrase { source, ending, .. } = &self.phrase;
        let Ok(stretch) = timeout_at(self.deadline, self.stretches.next()).await else {
            let message = "Skippy's voice has stalled. Choose another in Settings, or restart him.";
            return Some(Err(Error::new(ErrorCode::Internal, message)));
        };
        Some(stretch?.map(|Stretch { mut sound, reaches }| {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_voice_that_hangs_is_given_up_on() {
        let mut voicing = Voicing {
            phrase: Phrase { words: "Hello.".into(), source: 0..6, ending: Ending::Sentence },
            stretches: futures::stream::pending().boxed(),
            reached: 0,
            deadline: Instant::now(),
        };
        assert!(
            matches!(voicing.next().await, Some(Err(error)) if error.message.contains("stalled"))
        );
    }
}
