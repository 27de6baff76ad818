//! Words to sound.

mod kokoro;
mod phonemes;
mod piper;

use std::{pin::pin, time::Duration};

use futures::{
    FutureExt, Stream, StreamExt, TryFutureExt, TryStreamExt,
    channel::mpsc,
    future::BoxFuture,
    stream::{self, BoxStream},
};
use skippy_audio::{Endpoint, Report, Sound};
use skippy_models::{Cache, Model};
use skippy_protocol::Result;

use self::{kokoro::Kokoro, piper::Piper};
use crate::{
    engine::Engine,
    script::{Ending, Haste, Script},
};

pub trait Synthesiser: Send + Sync {
    /// The sound starts with its first word. Dropping the future skips work that has not begun.
    fn synthesise(&self, words: &str) -> BoxFuture<'static, Result<Sound>>;

    /// The same sound in stretches, for a voice that can give the first before it has the rest.
    fn stretches(&self, words: &str) -> BoxStream<'static, Result<Stretch>> {
        self.synthesise(words).map_ok(Stretch::whole).into_stream().boxed()
    }
}

pub struct Stretch {
    pub sound: Sound,
    /// The share of the phrase that has been said at its end. It is 1 in the last stretch.
    pub reaches: f32,
}

impl Stretch {
    pub(crate) fn whole(sound: Sound) -> Self {
        Self { sound, reaches: 1.0 }
    }
}

/// A voice that runs on this machine.
#[derive(Clone)]
pub struct Voice {
    engine: Engine<Speaker>,
    rate: u32,
    speed: f32,
}

enum Speaker {
    Piper(Piper),
    Kokoro(Kokoro),
}

impl Voice {
    pub async fn load(cache: &Cache, model: &'static Model) -> Result<Self> {
        let engine = Engine::load(cache, model, |path| match model.kokoro_voice() {
            Some(voice) => Kokoro::load(&path, voice).map(Speaker::Kokoro),
            None => Piper::load(&path).map(Speaker::Piper),
        })
        .await?;
        let rate = engine.run(|speaker, _| {
            // The first script compiles the rules, which the first reply should not wait for.
            Script::default().push("Hello");
            Ok(match speaker {
                Speaker::Piper(piper) => piper.rate(),
                Speaker::Kokoro(_) => kokoro::RATE,
            })
        });
        Ok(Self { rate: rate.await?, engine, speed: 1.0 })
    }

    #[must_use]
    pub fn at_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }
}

impl Synthesiser for Voice {
    fn synthesise(&self, words: &str) -> BoxFuture<'static, Result<Sound>> {
        let (words, speed) = (words.to_owned(), self.speed);
        self.engine.run(move |speaker, _| match speaker {
            Speaker::Piper(piper) => piper.synthesise(&words, speed),
            Speaker::Kokoro(kokoro) => kokoro.synthesise(&words, speed),
        })
    }

    fn stretches(&self, words: &str) -> BoxStream<'static, Result<Stretch>> {
        let (words, speed) = (words.to_owned(), self.speed);
        let (sender, stretches) = mpsc::unbounded();
        let work = self.engine.run(move |speaker, unwanted| {
            let give = |stretch| drop(sender.unbounded_send(Ok(stretch)));
            match speaker {
                Speaker::Kokoro(kokoro) => give(Stretch::whole(kokoro.synthesise(&words, speed)?)),
                Speaker::Piper(piper) => {
                    let mut plan = piper.plan(&words, speed)?;
                    while !plan.is_voiced() && !unwanted.is_cancelled() {
                        give(piper.next_stretch(&mut plan)?);
                    }
                }
            }
            Ok(())
        });
        stretches.chain(work.into_stream().filter_map(async |done| done.err().map(Err))).boxed()
    }
}

/// The breath that a speaker takes after a phrase.
pub(crate) fn pause_after(ending: Ending) -> Duration {
    Duration::from_millis(match ending {
        Ending::Open => 0,
        Ending::Clause => 90,
        Ending::Sentence => 240,
    })
}

/// A whole text, a sentence at a time.
pub fn recite<'a>(
    voice: &'a dyn Synthesiser,
    text: &str,
) -> impl Stream<Item = Result<Sound>> + Send + use<'a> {
    let mut script = Script::default();
    script.push(text);
    script.finish();
    stream::iter(std::iter::from_fn(move || script.next(Haste::Relaxed))).then(
        move |phrase| async move {
            let mut sound = voice.synthesise(&phrase.words).await?;
            sound.pause(pause_after(phrase.ending));
            Ok(sound)
        },
    )
}

/// Plays sounds to their end, making each while the one before it plays.
pub async fn play(sounds: impl Stream<Item = Result<Sound>>, mut endpoint: Endpoint) -> Result<()> {
    let mut sounds = pin!(sounds);
    let (mut unfinished, mut more) = (0, true);
    while more || unfinished > 0 {
        tokio::select! {
            sound = sounds.try_next(), if more && unfinished < 3 => match sound? {
                Some(sound) => {
                    endpoint.play(sound);
                    unfinished += 1;
                }
                None => more = false,
            },
            report = endpoint.report() => match report {
                Some(Report::Played(played)) if played.finished => unfinished -= 1,
                Some(Report::Failed(error)) => return Err(error),
                Some(_) => {}
                None => break,
            },
        }
    }
    endpoint.close().await
}
