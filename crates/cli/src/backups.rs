use std::path::{self, PathBuf};

use skippy_protocol::{Error, Result, app::BackupRequest};

use crate::{console, session::Session};

#[derive(clap::Args)]
pub struct Backup {
    /// Write it to a new folder, as on another disk [default: among the others]
    #[arg(long, value_name = "FOLDER")]
    to: Option<PathBuf>,
    /// Print each one's folder, the latest first
    #[arg(long, conflicts_with = "to")]
    list: bool,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A backup, or an export of the household [default: the latest backup]
    folder: Option<PathBuf>,
}

pub async fn back_up(session: &Session, Backup { to, list }: Backup) -> Result<()> {
    if list {
        return skippy_doors::backups(&session.home).into_iter().try_for_each(show);
    }
    let request = to
        .map(whole)
        .transpose()?
        .map_or(BackupRequest::Here, |folder| BackupRequest::To { folder });
    show(session.post("/api/backup", &request).await?)
}

pub async fn export(session: &Session, folder: PathBuf) -> Result<()> {
    show(session.post("/api/backup", &BackupRequest::Export { folder: whole(folder)? }).await?)
}

pub async fn restore(session: &Session, Restore { folder }: Restore) -> Result<()> {
    let (backup, replaced) = skippy_doors::restore(&session.home, folder).await?;
    let kept =
        replaced.map(|folder| format!(" The record that it replaced is in {}.", folder.display()));
    console::print(format_args!("Restored {}.{}\n", backup.display(), kept.unwrap_or_default()))
}

/// The household may be another process, in another folder.
fn whole(folder: PathBuf) -> Result<PathBuf> {
    path::absolute(folder).map_err(|cause| Error::io("find that folder", &cause))
}

fn show(folder: PathBuf) -> Result<()> {
    console::print(format_args!("{}\n", folder.display()))
}
