use std::sync::{Arc, Once};

use futures::{
    FutureExt, StreamExt,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{Hints, Recogniser, Stretch, Synthesiser};

/// A hosted voice or hearing, and the local one that does whatever it fails to.
pub struct Fallback<H, L> {
    hosted: H,
    stand_in: Arc<StandIn<L>>,
}

struct StandIn<L> {
    local: L,
    tell: Box<dyn Fn(Error) + Send + Sync>,
    told: Once,
}

impl<H, L> Fallback<H, L> {
    /// `tell` is given the first failure, and no other.
    pub fn new(hosted: H, local: L, tell: impl Fn(Error) + Send + Sync + 'static) -> Self {
        let stand_in = StandIn { local, tell: Box::new(tell), told: Once::new() };
        Self { hosted, stand_in: Arc::new(stand_in) }
    }
}

impl<L> StandIn<L> {
    fn take_over(&self, what: &str, cause: &Error) -> &L {
        let message = || format!("Skippy is using this computer's {what} for now. {cause}");
        self.told.call_once(|| (self.tell)(Error::new(ErrorCode::FellBack, message())));
        &self.local
    }
}

impl<H: Synthesiser, L: Synthesiser + 'static> Synthesiser for Fallback<H, L> {
    fn synthesise(&self, words: &str) -> BoxFuture<'static, Result<Sound>> {
        let hosted = self.hosted.synthesise(words);
        let (stand_in, words) = (self.stand_in.clone(), words.to_owned());
        Box::pin(async move {
            match hosted.await {
                Ok(sound) => Ok(sound),
                Err(cause) => stand_in.take_over("voice", &cause).synthesise(&words).await,
            }
        })
    }

    fn stretches(&self, words: &str) -> BoxStream<'static, Result<Stretch>> {
        let (stand_in, local_words) = (self.stand_in.clone(), words.to_owned());
        let stretches = self.hosted.synthesise(words).map(move |hosted| match hosted {
            Ok(sound) => stream::iter([Ok(Stretch::whole(sound))]).boxed(),
            Err(cause) => stand_in.take_over("voice", &cause).stretches(&local_words),
        });
        stretches.flatten_stream().boxed()
    }
}

impl<H: Recogniser, L: Recogniser + 'static> Recogniser for Fallback<H, L> {
    fn recognise(&self, samples: Vec<f32>, hints: Hints) -> BoxFuture<'static, Result<String>> {
        // Words that will be replaced are not worth paying for.
        if hints.provisional {
            return self.stand_in.local.recognise(samples, hints);
        }
        let hosted = self.hosted.recognise(samples.clone(), hints.clone());
        let stand_in = self.stand_in.clone();
        Box::pin(async move {
            match hosted.await {
                Ok(words) => Ok(words),
                Err(cause) => stand_in.take_over("hearing", &cause).recognise(samples, hints).await,
            }
        })
    }
}
