//! `transcribe` and `say`. They keep nothing, so they need the household only to pay for Cedar.

use std::{path::PathBuf, pin::pin, sync::Arc};

use futures::{Stream, StreamExt, TryStreamExt, future::ready, stream};
use skippy_audio::{AudioFile, Sound, WavFile, devices, resample};
use skippy_doors::settings::{
    self,
    voices::{self, CEDAR},
};
use skippy_models::{Cache, find};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{ModelKind, Recital, RecitalEvent},
};
use skippy_voice::{Hearing, Voice, hosted, play, recite, transcribe_file};

use crate::{
    console::{self, Downloads},
    session::{Session, show_downloads},
};

#[derive(clap::Args)]
pub struct Transcribe {
    file: PathBuf,
}

#[derive(clap::Args)]
pub struct Say {
    #[arg(required = true, allow_negative_numbers = true)]
    text: Vec<String>,
    /// Write a WAV file and play nothing
    #[arg(long, value_name = "OUT.wav")]
    out: Option<PathBuf>,
    /// A voice other than the one in Settings
    #[arg(long)]
    voice: Option<String>,
    /// From 0.5 to 2
    #[arg(long)]
    speed: Option<f32>,
}

pub async fn transcribe(session: &Session, Transcribe { file }: Transcribe) -> Result<()> {
    let file = AudioFile::open(&file)?;
    let print = |words: &str| console::print(format_args!("{words}\n"));
    transcribe_file(&hearing(session).await?, file, print).await
}

pub async fn hearing(session: &Session) -> Result<Hearing> {
    let model = find(ModelKind::Hearing, &settings::read(&session.home)?.hearing)?;
    Hearing::load(&cache()?, model).await
}

pub async fn say(session: &Session, Say { text, out, voice, speed }: Say) -> Result<()> {
    let mut settings = settings::read(&session.home)?;
    settings.voice = voice.or(settings.voice);
    settings.speed = speed.unwrap_or(settings.speed);
    settings::check(&settings)?;
    let text = text.join(" ");
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::new(ErrorCode::Invalid, "There is nothing to say. Give some words."));
    }

    let id = voices::read(&session.home, &settings)?;
    if id == CEDAR {
        let sounds = cedar(session, Recital { text, speed: settings.speed }).await?;
        return deliver(sounds, hosted::RATE, out, settings.loudspeaker).await;
    }
    let voice = Voice::load(&cache()?, voices::local_model(id)?).await?.at_speed(settings.speed);
    deliver(recite(&voice, &text), voice.rate(), out, settings.loudspeaker).await
}

async fn cedar(session: &Session, recital: Recital) -> Result<impl Stream<Item = Result<Sound>>> {
    let client = session.client().await?;
    let _downloads = show_downloads(&client).await?;
    let events = client.post_events("/api/say", &recital).await?;
    let cut_off = Error::new(ErrorCode::Disconnected, "Skippy stopped part way. Try again.");
    Ok((events.chain(stream::iter([Err(cut_off)])))
        .try_take_while(|event| ready(Ok(*event != RecitalEvent::Ended { error: None })))
        .try_filter_map(|event| {
            ready(match event {
                RecitalEvent::Sound { samples, rate } => Ok(Some(Sound { samples, rate })),
                RecitalEvent::FellBack { cause } => {
                    console::complain(&cause);
                    Ok(None)
                }
                RecitalEvent::Ended { error } => error.map_or(Ok(None), Err),
            })
        }))
}

/// Plays the sounds, or writes them at `rate`.
async fn deliver(
    sounds: impl Stream<Item = Result<Sound>>,
    rate: u32,
    out: Option<PathBuf>,
    loudspeaker: Option<String>,
) -> Result<()> {
    let Some(out) = out else { return play(sounds, devices::open_loudspeaker(loudspeaker)?).await };
    let (mut sounds, mut file) = (pin!(sounds), WavFile::create(&out, rate)?);
    while let Some(sound) = sounds.try_next().await? {
        file.write(&resample(&sound.samples, sound.rate, rate)?)?;
    }
    file.finish()
}

pub fn cache() -> Result<Cache> {
    let downloads = Downloads::default();
    Cache::from_env(Arc::new(move |progress| downloads.show(progress)))
}
