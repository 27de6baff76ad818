//! SQLite's failures, in words that say what to do.

use std::io;
use std::path::Path;

use jiff::tz::TimeZone;
use skippy_protocol::{Error, ErrorCode};
use sqlx::migrate::MigrateError;

use crate::backups;

// https://sqlite.org/rescode.html
const BUSY: u32 = 5;
const CORRUPT: u32 = 11;
const FULL: u32 = 13;
const NOTADB: u32 = 26;
/// The log's index could not grow, which is how a full disk shows while the file is being opened.
const IOERR_SHMSIZE: u32 = 4874;

pub(crate) fn explain(path: &Path, action: &str, cause: &sqlx::Error) -> Error {
    let file = path.display();
    let code = cause.as_database_error().and_then(|cause| cause.code()?.parse::<u32>().ok());
    match (code.map(|extended| extended & 0xff), cause) {
        (Some(FULL), _) => disk_full(action),
        _ if code == Some(IOERR_SHMSIZE) => disk_full(action),
        (Some(CORRUPT | NOTADB), sqlx::Error::Database(cause)) => damaged(path, cause.message()),
        (Some(BUSY), _) => Error::new(
            ErrorCode::Busy,
            format!(
                "Skippy could not {action}, because another program has locked {file}. \
                 Close that program and try again."
            ),
        ),
        (_, sqlx::Error::Io(cause)) if cause.kind() == io::ErrorKind::StorageFull => {
            disk_full(action)
        }
        (_, sqlx::Error::PoolClosed) => Error::new(
            ErrorCode::Disconnected,
            format!("Skippy is shutting down, so it could not {action}. Start it and try again."),
        ),
        _ => Error::new(
            ErrorCode::Internal,
            format!(
                "Skippy could not {action}: {cause}. Check that {file} and its folder can be \
                 written, then run `skippy doctor`."
            ),
        ),
    }
}

pub(crate) fn explain_migration(path: &Path, cause: MigrateError) -> Error {
    match cause {
        MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => {
            explain(path, "open its record", &cause)
        }
        MigrateError::VersionMissing(_) => Error::new(
            ErrorCode::Internal,
            format!(
                "A newer Skippy wrote the record in {}. Update Skippy to open it. Nothing was changed.{}",
                path.display(),
                offer(path)
            ),
        ),
        cause => damaged(path, &cause.to_string()),
    }
}

pub(crate) fn damaged(path: &Path, problem: &str) -> Error {
    Error::new(
        ErrorCode::Internal,
        format!(
            "Skippy's record, {}, is damaged ({problem}), and has been left as it is.{}",
            path.display(),
            offer(path)
        ),
    )
}

pub(crate) fn missing(path: &Path) -> Error {
    let message =
        format!("Skippy's record, {}, is missing or empty.{}", path.display(), offer(path));
    Error::new(ErrorCode::Internal, message)
}

fn offer(path: &Path) -> String {
    match backups::latest(path) {
        Some(backup) => format!(
            " `skippy restore` goes back to the last backup, of {}. To start afresh, move the whole folder elsewhere.",
            TimeZone::system().to_datetime(backup.at).strftime("%-d %B %Y at %H:%M")
        ),
        None => " There is no backup beside it. `skippy restore FOLDER` takes one from elsewhere."
            .into(),
    }
}

/// The failure of a turn whose ending never reached the record.
pub(crate) fn interrupted() -> Error {
    Error::new(
        ErrorCode::Disconnected,
        "Skippy stopped before this reply was saved. Your message was kept, and so was any change \
         that he had made. Ask again for what is missing.",
    )
}

fn disk_full(action: &str) -> Error {
    Error::io(action, &io::ErrorKind::StorageFull.into())
}
