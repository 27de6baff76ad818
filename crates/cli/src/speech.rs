//! `transcribe` and `say`. They keep nothing, so they need the settings but not the household.

use std::{path::PathBuf, pin::pin, sync::Arc};

use futures::TryStreamExt;
use skippy_audio::{AudioFile, WavFile, devices};
use skippy_doors::settings;
use skippy_models::{Cache, find};
use skippy_protocol::{Error, ErrorCode, Result, app::ModelKind};
use skippy_voice::{Hearing, Voice, play, recite, transcribe_file};

use crate::{
    console::{self, Downloads},
    session::Session,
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
    let model = find(ModelKind::Hearing, &settings::read(&session.home)?.hearing)?;
    let hearing = Hearing::load(&cache()?, model).await?;
    transcribe_file(&hearing, file, |words| console::print(format_args!("{words}\n"))).await
}

pub async fn say(session: &Session, Say { text, out, voice, speed }: Say) -> Result<()> {
    let mut settings = settings::read(&session.home)?;
    settings.voice = voice.unwrap_or(settings.voice);
    settings.speed = speed.unwrap_or(settings.speed);
    settings::check(&settings)?;
    let text = text.join(" ");
    if !text.contains(char::is_alphanumeric) {
        return Err(Error::new(ErrorCode::Invalid, "There is nothing to say. Give some words."));
    }

    let model = find(ModelKind::Voice, &settings.voice)?;
    let voice = Voice::load(&cache()?, model).await?.at_speed(settings.speed);
    let mut sounds = pin!(recite(&voice, &text));
    let Some(out) = out else {
        return play(sounds, devices::open_loudspeaker(settings.loudspeaker)?).await;
    };
    let mut file = WavFile::create(&out, voice.rate())?;
    while let Some(sound) = sounds.try_next().await? {
        file.write(&sound.samples)?;
    }
    file.finish()
}

pub fn cache() -> Result<Cache> {
    let downloads = Downloads::default();
    Cache::from_env(Arc::new(move |progress| downloads.show(progress)))
}
