//! `skippy read`.

use std::path::PathBuf;

use skippy_files::Contents;
use skippy_protocol::Result;
use skippy_voice::transcribe_file;

use crate::{console, input, session::Session, speech};

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
}

pub async fn run(session: &Session, Options { file }: Options) -> Result<()> {
    let bytes = input::just_past(skippy_files::LARGEST, &file).await?;
    let text = match skippy_files::read(&input::name_of(&file), &bytes).await? {
        Contents::Text { text, .. } => text,
        Contents::Recording(sound) => {
            let mut words = Vec::new();
            let keep = |piece: &str| {
                words.push(piece.to_owned());
                Ok(())
            };
            transcribe_file(&speech::hearing(session).await?, *sound, keep).await?;
            skippy_files::transcript(&words)
        }
    };
    console::print(text + "\n")
}
