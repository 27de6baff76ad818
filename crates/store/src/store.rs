//! Opening, checking and closing the file.

use std::fs::{self, OpenOptions, Permissions};
use std::io;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;

use skippy_protocol::{Error, Result};
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::types::Json;
use sqlx::{ConnectOptions, Connection, Sqlite, SqlitePool, Transaction};
use tokio::sync::{Mutex, broadcast, watch};

use crate::backups::{self, Occasion};
use crate::{Changed, failure};

static MIGRATOR: Migrator = sqlx::migrate!();

const READERS: u32 = 3;
const OWNER_ONLY: u32 = 0o600;

#[derive(Clone, Debug)]
pub struct Store {
    pub(crate) path: Arc<Path>,
    /// One connection, so that writes queue here and not in SQLite's busy loop.
    pub(crate) writer: SqlitePool,
    /// These never wait for a write to reach the disk.
    pub(crate) readers: SqlitePool,
    pub(crate) changes: broadcast::Sender<Changed>,
    /// Rung when a letter or a parcel comes or goes.
    pub(crate) post_bell: watch::Sender<()>,
    /// Rung when a job is booked that no notice tells of.
    pub(crate) job_bell: watch::Sender<()>,
    /// Held while backups are written or scrubbed, so that none misses a Forget.
    pub(crate) backing_up: Arc<Mutex<()>>,
}

impl Store {
    /// Opens the record, creating or upgrading it as needed. Only the process that owns the data
    /// folder may do so, because any turn that is still running is taken to have crashed.
    pub async fn open(path: &Path) -> Result<Self> {
        let is_gone = fs::metadata(path).map_or(true, |file| file.len() == 0);
        if is_gone && backups::latest(path).is_some() {
            return Err(failure::missing(path));
        }
        Self::open_file(path, true).await
    }

    /// For a backup, which needs none of its own.
    pub(crate) async fn open_copy(path: &Path) -> Result<Self> {
        Self::open_file(path, false).await
    }

    async fn open_file(path: &Path, backs_up: bool) -> Result<Self> {
        create_private(path)
            .map_err(|cause| Error::io(format!("open its record, {}", path.display()), &cause))?;
        let explain = |cause| failure::explain(path, "open its record", &cause);

        let file = SqliteConnectOptions::new().filename(path).disable_statement_logging();
        let durable = file
            .clone()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync stops at the drive's cache.
            .pragma("fullfsync", "ON");
        let writer = pool_of(1).connect_with(durable).await.map_err(explain)?;
        // A new file has no such table.
        let format = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
            .fetch_one(&writer)
            .await;
        let is_old = |format: i64| MIGRATOR.iter().any(|migration| migration.version > format);
        if backs_up && format.is_ok_and(|format: Option<i64>| format.is_some_and(is_old)) {
            backups::rotate_in(&writer, path, Occasion::BeforeUpgrade).await?;
        }
        MIGRATOR.run(&writer).await.map_err(|cause| failure::explain_migration(path, cause))?;
        sqlx::query("UPDATE turns SET state = 'failed', failure = ? WHERE state = 'running'")
            .bind(Json(failure::interrupted()))
            .execute(&writer)
            .await
            .map_err(explain)?;

        let readers = pool_of(READERS).connect_with(file.read_only(true)).await.map_err(explain)?;
        let store = Self {
            path: path.into(),
            writer,
            readers,
            changes: broadcast::Sender::new(256),
            post_bell: watch::Sender::new(()),
            job_bell: watch::Sender::new(()),
            backing_up: Arc::default(),
        };
        // What cannot be deleted now is tried again, and is no reason not to start.
        let _ = store.tidy_shelf().await;
        Ok(store)
    }

    /// Reads the whole file, looking for damage.
    pub async fn check(&self) -> Result<()> {
        let problem = async {
            // FTS5 checks against the layout that a connection last saw, so a used one cries wolf.
            let mut fresh = self.readers.connect_options().connect().await?;
            let problem = sqlx::query_scalar::<_, String>(
                "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
                 UNION ALL
                 SELECT 'a row is missing from ' || parent FROM pragma_foreign_key_check",
            );
            let problem = problem.fetch_optional(&mut fresh).await;
            fresh.close().await.and(problem)
        };
        match self.attempt("check its record", problem).await? {
            Some(problem) => Err(failure::damaged(&self.path, &problem)),
            None => Ok(()),
        }
    }

    /// Waits for queries in progress, and leaves the whole record in its one file.
    pub async fn close(&self) {
        // The last connection to close folds the log into the file, which a reader cannot do.
        self.readers.close().await;
        self.writer.close().await;
    }

    pub(crate) async fn begin(&self) -> sqlx::Result<Transaction<'static, Sqlite>> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
    }

    /// Runs `work`, and words any failure as one to `action`, such as "save the reply".
    pub(crate) async fn attempt<T>(
        &self,
        action: &str,
        work: impl Future<Output = sqlx::Result<T>>,
    ) -> Result<T> {
        work.await.map_err(|cause| failure::explain(&self.path, action, &cause))
    }
}

/// Connections stay open with their statements prepared, since a turn waits on its first read.
fn pool_of(connections: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .min_connections(connections)
        .max_connections(connections)
        .idle_timeout(None)
        .max_lifetime(None)
        .test_before_acquire(false)
}

/// SQLite gives its side files the permissions of the main one.
fn create_private(path: &Path) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // An existing file is not opened: closing it would release every lock this process has on it.
    match OpenOptions::new().write(true).create_new(true).mode(OWNER_ONLY).open(path) {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => Err(cause),
        Err(_) if path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY)),
    }
}

#[cfg(test)]
mod tests {
    use skippy_protocol::{Ask, ErrorCode, Surface};

    use super::*;
    use crate::{NewTurn, Scope};

    #[tokio::test]
    async fn a_full_disk_says_so_and_the_next_write_works_once_there_is_room() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::open(&home.path().join("skippy.db")).await.unwrap();
        let record = store.record_of(&store.owner().await.unwrap(), Scope::Personal);
        let ask = Ask::new("1", "kitchen", Surface::Cli, "word ".repeat(10_000));
        let turn = NewTurn { id: "turn", ask: &ask, note: None, window_from: 0 };

        // SQLite raises a limit that is too low to the file's present size.
        sqlx::query("PRAGMA max_page_count = 1").execute(&store.writer).await.unwrap();
        let error = record.start_turn(turn).await.unwrap_err();
        assert_eq!(error.code, ErrorCode::DiskFull, "{error}");
        assert!(error.message.contains("save your message"), "{error}");
        assert_eq!(record.conversations().await.unwrap(), []);

        sqlx::query("PRAGMA max_page_count = 10000").execute(&store.writer).await.unwrap();
        record.start_turn(turn).await.unwrap();
        assert_eq!(record.messages("kitchen", None).await.unwrap()[0].text, ask.text);
        store.check().await.unwrap();
    }

    #[tokio::test]
    async fn commits_wait_for_the_disk() {
        let home = tempfile::tempdir().unwrap();
        let store = Store::open(&home.path().join("skippy.db")).await.unwrap();
        let modes: (String, i64) =
            sqlx::query_as("SELECT * FROM pragma_journal_mode, pragma_synchronous")
                .fetch_one(&store.writer)
                .await
                .unwrap();
        assert_eq!(modes, ("wal".to_owned(), 2));
    }
}
