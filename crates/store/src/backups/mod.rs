//! Backups. Each is a folder that holds all that the data folder does, but for its keys.

mod ledger;
mod restore;

use std::fs::{self, DirBuilder, File};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::SqlitePool;
use tokio::task::spawn_blocking;

pub(crate) use self::ledger::Erasure;
pub use self::restore::restore;
use crate::{Store, failure};

/// The record's name, in the data folder and in a backup.
pub const RECORD: &str = "skippy.db";

const FOLDER: &str = "backups";
/// Its files never change, so a backup on the same disk shares them and takes no more room.
const SHELF: &str = "files";
const SETTINGS: [&str; 2] = ["settings.json", "personas"];
const STAMP: &str = "%Y-%m-%dT%H%M%S%.3fZ";
/// How the name of one that is not yet whole ends.
const UNFINISHED: &str = "part";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Daily,
    Asked,
    BeforeUpgrade,
    /// The record that a restore put aside, as it was.
    Replaced,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub folder: PathBuf,
    pub at: Timestamp,
    pub occasion: Occasion,
}

impl Occasion {
    const ALL: [Self; 4] = [Self::Daily, Self::Asked, Self::BeforeUpgrade, Self::Replaced];

    fn name(self) -> &'static str {
        match self {
            Self::Daily => "daily",
            Self::Asked => "asked",
            Self::BeforeUpgrade => "before-upgrade",
            Self::Replaced => "replaced",
        }
    }

    fn kept(self) -> usize {
        if self == Self::Daily { 7 } else { 2 }
    }

    fn folder(self, record: &Path) -> PathBuf {
        record.with_file_name(FOLDER).join(format!(
            "{}_{}",
            Timestamp::now().strftime(STAMP),
            self.name()
        ))
    }
}

/// Those beside the record at that path, the latest first.
pub fn list(record: &Path) -> Vec<Backup> {
    let backup = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let (stamp, occasion) = name.split_once('_')?;
        let at = Offset::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?).ok()?;
        Some(Backup {
            folder: entry.path(),
            at,
            occasion: *Occasion::ALL.iter().find(|it| it.name() == occasion)?,
        })
    };
    let mut all: Vec<_> = fs::read_dir(record.with_file_name(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(backup)
        .collect();
    all.sort_by_key(|backup| std::cmp::Reverse(backup.at));
    all
}

/// The latest that Skippy made of a sound record.
pub fn latest(record: &Path) -> Option<Backup> {
    list(record).into_iter().find(|backup| backup.occasion != Occasion::Replaced)
}

impl Store {
    /// The record is checked first, so that a damaged one never pushes a good backup out.
    pub async fn back_up(&self, occasion: Occasion) -> Result<PathBuf> {
        self.check().await?;
        let _alone = self.backing_up.lock().await;
        rotate_in(&self.readers, &self.path, occasion).await
    }

    /// Into a new folder anywhere. Forgetting does not reach it until it is restored.
    pub async fn back_up_to(&self, folder: &Path) -> Result<()> {
        self.check().await?;
        if folder.exists() {
            return Err(Error::new(
                ErrorCode::Invalid,
                format!("{} is there already. Name a new folder.", folder.display()),
            ));
        }
        let _alone = self.backing_up.lock().await;
        write(&self.readers, &self.path, folder).await
    }

    /// Takes out of each backup what has been forgotten since it was made.
    pub(crate) async fn scrub_backups(&self) -> Result<()> {
        let _alone = self.backing_up.lock().await;
        for Backup { folder, occasion, .. } in list(&self.path) {
            match ledger::replay(&self.path, &folder.join(RECORD)).await {
                // It was put aside for being damaged, so there is no other way to rid it of the words.
                Err(_) if occasion == Occasion::Replaced => remove(&folder)?,
                outcome => outcome?,
            }
        }
        Ok(())
    }
}

pub(crate) async fn rotate_in(
    pool: &SqlitePool,
    record: &Path,
    occasion: Occasion,
) -> Result<PathBuf> {
    let folder = occasion.folder(record);
    let leftovers = fs::read_dir(record.with_file_name(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    leftovers
        .filter(|path| path.extension() == Some(UNFINISHED.as_ref()))
        .try_for_each(|path| remove(&path))?;
    write(pool, record, &folder).await?;
    // The new one stays even if a wrong clock dated the others later.
    let others = list(record)
        .into_iter()
        .filter(|backup| backup.occasion == occasion && backup.folder != folder);
    others.skip(occasion.kept() - 1).try_for_each(|backup| remove(&backup.folder)).map(|()| folder)
}

/// It appears whole or not at all.
async fn write(pool: &SqlitePool, record: &Path, folder: &Path) -> Result<()> {
    let (part, failed) =
        (folder.with_added_extension(UNFINISHED), |cause| Error::io("write a backup", &cause));
    let writing = async {
        private_folder(&part).map_err(failed)?;
        let copy = sqlx::query("VACUUM INTO ?")
            .bind(part.join(RECORD).to_string_lossy().into_owned())
            .execute(pool)
            .await;
        copy.map_err(|cause| failure::explain(record, "write a backup", &cause))?;
        let (home, part, folder) = (record.with_file_name(""), part.clone(), folder.to_owned());
        let rest = spawn_blocking(move || {
            File::open(part.join(RECORD))?.sync_all()?;
            furnish(&home, &part)?;
            fs::rename(&part, folder)
        });
        rest.await.map_err(io::Error::from).flatten().map_err(failed)
    };
    writing.await.inspect_err(|_| drop(remove(&part)))
}

/// Gives `to` the files and settings of `from` that it lacks.
fn furnish(from: &Path, to: &Path) -> io::Result<()> {
    bring(&from.join(SHELF), &to.join(SHELF), true)?;
    SETTINGS.iter().try_for_each(|name| bring(&from.join(name), &to.join(name), false))
}

fn bring(from: &Path, to: &Path, may_share: bool) -> io::Result<()> {
    if from.is_dir() {
        private_folder(to)?;
        fs::read_dir(from)?
            .flatten()
            .try_for_each(|entry| bring(&entry.path(), &to.join(entry.file_name()), may_share))
    } else if !from.exists() || to.exists() || may_share && fs::hard_link(from, to).is_ok() {
        Ok(())
    } else {
        fs::copy(from, to).and_then(|_| File::open(to)?.sync_all())
    }
}

fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

fn remove(folder: &Path) -> Result<()> {
    fs::remove_dir_all(folder)
        .map_err(|cause| Error::io(format_args!("remove {}", folder.display()), &cause))
}
