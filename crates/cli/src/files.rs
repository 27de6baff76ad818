//! `skippy files`, and sending a file with `chat`.

use std::path::{Path, PathBuf};

use skippy_protocol::{FileInfo, NewFile, Result};

use crate::{
    console, input,
    session::{Session, show_downloads},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each file's id, date, size and name, newest first
    List,
    /// Save files under their own names, and print each path. Nothing is overwritten
    Save {
        /// The files' ids [default: all of them]
        ids: Vec<String>,
        #[arg(long, value_name = "FOLDER", default_value = ".")]
        to: PathBuf,
    },
}

pub async fn run(session: &Session, command: Command) -> Result<()> {
    let all = async || session.get::<Vec<FileInfo>>("/api/files").await;
    match command {
        Command::List => {
            all().await?.iter().try_for_each(|FileInfo { id, at, size, name, .. }| {
                console::print(format_args!("{id}\t{at}\t{size}\t{name}\n"))
            })
        }
        Command::Save { mut ids, to } => {
            if ids.is_empty() {
                ids = all().await?.into_iter().map(|file| file.id).collect();
            }
            for id in ids {
                let save =
                    async || skippy_remote::save_file(&session.client().await?, &id, &to).await;
                console::print(format_args!("{}\n", session.rejoining(save).await?.display()))?;
            }
            Ok(())
        }
    }
}

/// Gives the id by which an ask names it.
pub async fn send(session: &Session, path: &Path, test_turn: bool) -> Result<String> {
    let bytes = input::just_past(skippy_files::LARGEST, path).await?;
    let mut file = NewFile::new(input::name_of(path), &bytes);
    file.test_turn = test_turn;
    let send = async || {
        let client = session.client().await?;
        let _downloads = show_downloads(&client).await?;
        client.post::<FileInfo>("/api/files", &file).await
    };
    Ok(session.rejoining(send).await?.id)
}
