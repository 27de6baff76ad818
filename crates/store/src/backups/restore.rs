//! Puts a backup in the record's place. The record that was there is kept, whatever its state.

use std::fs;
use std::path::{Path, PathBuf};

use skippy_protocol::{Error, ErrorCode, Result};

use super::{
    FOLDER, Occasion, RECORD, SHELF, UNFINISHED, bring, furnish, ledger, private_folder, remove,
};
use crate::Store;
use crate::record::now;

/// All that was under way when the backup was made has since been done, or has gone by. To take it
/// up again would send, answer or approve things twice.
const STAND_DOWN: &str = "
    DELETE FROM parcels;
    UPDATE letters SET body = NULL;
    DELETE FROM items WHERE kind = 'approval';
    UPDATE tasks SET state = 'cancelled', ended_at = ?1 WHERE ended_at IS NULL;
    DELETE FROM jobs WHERE kind = 'delivery' OR kind = 'look' AND due_at < ?1;
    UPDATE connections SET since = ?1 + rowid WHERE door NOT NULL;
    DELETE FROM bookmarks WHERE name LIKE 'door %'";

/// Only for the holder of the data folder's lock. Gives where the replaced record now is, if there was one.
pub async fn restore(record: &Path, backup: &Path) -> Result<Option<PathBuf>> {
    if !backup.join(RECORD).is_file() {
        let message = format!(
            "{} is no backup, as it holds no {RECORD}. `skippy backup --list` shows them.",
            backup.display()
        );
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    let stage = record.with_file_name(FOLDER).join("restoring").with_extension(UNFINISHED);
    let _ = remove(&stage);
    let outcome = async {
        prepare(record, backup, &stage).await.and_then(|()| swap(record, &stage).map_err(failed))
    }
    .await;
    remove(&stage).and(outcome)
}

async fn prepare(record: &Path, backup: &Path, stage: &Path) -> Result<()> {
    let copy = stage.join(RECORD);
    private_folder(stage).map_err(failed)?;
    for name in [RECORD.into(), format!("{RECORD}-wal")] {
        bring(&backup.join(&name), &stage.join(&name), false).map_err(failed)?;
    }
    furnish(backup, stage).map_err(failed)?;
    let unusable = |error: Error| {
        Error::new(
            error.code,
            format!(
                "The backup in {} cannot be used, so nothing was changed. {error}",
                backup.display()
            ),
        )
    };
    ledger::replay(record, &copy).await.map_err(unusable)?;
    let store = Store::open_copy(&copy).await?;
    let stand_down = sqlx::query(STAND_DOWN).bind(now()).execute(&store.writer);
    let outcome = store.attempt("ready the backup", stand_down).await.and(store.check().await);
    store.close().await;
    outcome.map_err(unusable)
}

fn swap(record: &Path, stage: &Path) -> std::io::Result<Option<PathBuf>> {
    let (home, aside) = (record.with_file_name(""), Occasion::Replaced.folder(record));
    let had_one = record.exists();
    if had_one {
        private_folder(&aside)?;
    }
    // A log that was left behind would be played into the restored file.
    for name in [format!("{RECORD}-wal"), format!("{RECORD}-shm"), RECORD.into(), SHELF.into()] {
        match (home.join(&name), had_one) {
            (path, true) if path.exists() => fs::rename(path, aside.join(name))?,
            (path, false) if path.is_file() => fs::remove_file(path)?,
            _ => {}
        }
    }
    furnish(stage, &home)?;
    fs::rename(stage.join(RECORD), record).map(|()| had_one.then_some(aside))
}

fn failed(cause: std::io::Error) -> Error {
    Error::io("restore the backup", &cause)
}
