//! What is done daily for the household as a whole, and taking its data out.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use skippy_brain::jobs::Chores;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::{
    Scope,
    backups::{self, Occasion, RECORD},
    files::plain_name,
    jobs::{JobKind, after},
};

use crate::{
    Home,
    household::{Household, WARM},
};

pub(crate) const DAY: SignedDuration = SignedDuration::from_hours(24);
/// After the start: so that the doors have connected, and so that a first call has the disk to itself.
const FIRST_CHECK: SignedDuration = SignedDuration::from_secs(5);
const FIRST_UPKEEP: SignedDuration = SignedDuration::from_mins(2);
const MATTER: &str = "backup";

impl Household {
    pub fn chores(self: Arc<Self>) -> Chores {
        Box::new(move |kind| {
            let (household, now) = (self.clone(), Timestamp::now());
            Box::pin(async move {
                if kind == JobKind::Health {
                    household.check_health(now).await
                } else {
                    household.keep_up(now).await
                }
            })
        })
    }

    pub async fn book_daily_jobs(&self) {
        let book = async {
            let (record, now) = (
                self.store.record_of(&self.store.owner().await?, Scope::Personal),
                Timestamp::now(),
            );
            record.book_job(JobKind::Health, "", after(now, FIRST_CHECK)).await?;
            record.book_job(JobKind::Upkeep, "", after(now, FIRST_UPKEEP)).await?;
            record.book_job(JobKind::Digest, "", now).await
        };
        book.await.unwrap_or_else(|error| tracing::warn!("{error}"));
    }

    /// A backup, with each record beside it as JSON Lines and a list of its files.
    pub async fn export_all(&self, folder: &Path) -> Result<()> {
        self.store.back_up_to(folder).await?;
        for (number, (name, person)) in self.store.all_with_records().await?.into_iter().enumerate()
        {
            let mut files = Vec::new();
            for scope in [Scope::Personal, Scope::Work] {
                let theirs = self
                    .store
                    .record_of(&person, scope)
                    .files(Timestamp::MIN..Timestamp::MAX)
                    .await?;
                files.extend(theirs.into_iter().map(|file| file.info));
            }
            let (stem, lines) = (
                plain_name(&format!("{} {name}", number + 1)),
                self.store.export(&person, Scope::Personal).await?,
            );
            let written = fs::write(folder.join(format!("{stem}.jsonl")), lines).and_then(|()| {
                fs::write(folder.join(format!("{stem} files.json")), json!(files).to_string())
            });
            written.map_err(|cause| Error::io("write the export", &cause))?;
        }
        Ok(())
    }

    /// Nothing is let go on a day when no backup could be made. Says when to come back.
    async fn keep_up(&self, now: Timestamp) -> Result<Timestamp> {
        let daily = backups::list(&self.home.file(RECORD))
            .into_iter()
            .filter(|it| it.occasion == Occasion::Daily);
        let last = daily.map(|backup| backup.at).find(|at| *at <= now);
        if let Some(next) = last.map(|at| after(at, DAY)).filter(|next| *next > now) {
            return Ok(next);
        }
        let owner = self.store.record_of(&self.store.owner().await?, Scope::Personal);
        if let Err(error) = self.store.back_up(Occasion::Daily).await {
            self.mind.raise_doubt(&owner).await;
            owner.tell_once(MATTER, "", "No backup was made", &error.message).await?;
            return Err(error);
        }
        self.health.lock().await.store_sound_at = Some(now);
        owner.settle(MATTER).await?;
        self.store.count_day(now).await?;
        if let Some(days) = self.settings().await.retention_days
            && self.store.purge(days, now).await? > 0
        {
            self.drop_saved_prefix().await;
        }
        Ok(after(now, DAY))
    }
}

/// Without a folder it takes the latest. Gives the backup, and where the record that it replaced now is.
pub async fn restore(home: &Home, backup: Option<PathBuf>) -> Result<(PathBuf, Option<PathBuf>)> {
    let running = || {
        Error::new(ErrorCode::Busy, "Skippy is running. Quit him, and any watchdog, and try again.")
    };
    let (_lock, record) = (home.try_lock("lock")?.ok_or_else(running)?, home.file(RECORD));
    let none =
        || Error::new(ErrorCode::NotFound, "There is no backup here. Name the folder of one.");
    let backup = backup.or_else(|| Some(backups::latest(&record)?.folder)).ok_or_else(none)?;
    let replaced = backups::restore(&record, &backup).await?;
    let _ = fs::remove_dir_all(home.file(WARM));
    Ok((backup, replaced))
}

/// The latest first.
pub fn backups(home: &Home) -> Vec<PathBuf> {
    backups::list(&home.file(RECORD)).into_iter().map(|backup| backup.folder).collect()
}
