//! `skippy read`.

use std::path::PathBuf;

use skippy_files::Contents;
use skippy_protocol::Result;

use crate::{
    console, input,
    session::Session,
    speech::{self, Transcribe},
};

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
}

pub async fn run(session: &Session, Options { file }: Options) -> Result<()> {
    let bytes = input::just_past(skippy_files::LARGEST, &file).await?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    match skippy_files::read(&name, &bytes).await? {
        Contents::Text(text) => console::print(format_args!("{text}\n")),
        Contents::Recording => speech::transcribe(session, Transcribe { file }).await,
    }
}
