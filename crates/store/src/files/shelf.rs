//! The bytes of files, in a folder beside the record. Each is named by its file's id.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use jiff::SignedDuration;
use tokio::fs::{self, DirBuilder, File, OpenOptions};
use tokio::io::AsyncWriteExt;

use super::Contents;
use crate::record::now;
use crate::{Store, ids};

/// A file that was never sent with a message is kept this long, for a phone that is offline.
const UNSENT: SignedDuration = SignedDuration::from_hours(7 * 24);

pub(crate) const BYTES: &str = "";
pub(crate) const PICTURE: &str = ".small.jpg";

impl Store {
    /// Gives the new file's id, once its bytes are on the disk.
    pub(crate) async fn shelve(&self, contents: Contents<'_>) -> io::Result<String> {
        let id = ids::item_id();
        DirBuilder::new().recursive(true).mode(0o700).create(self.shelf()).await?;
        for (part, bytes) in [(BYTES, Some(contents.bytes)), (PICTURE, contents.picture)] {
            let Some(bytes) = bytes else { continue };
            let path = self.shelf().join(id.clone() + part);
            let mut file = OpenOptions::new().write(true).create_new(true).open(&path).await?;
            let written = async {
                file.write_all(bytes).await?;
                file.flush().await?;
                file.sync_all().await
            };
            if let Err(cause) = written.await {
                return self.unshelve(&id).await.and(Err(cause));
            }
        }
        File::open(self.shelf()).await?.sync_all().await.map(|()| id)
    }

    pub(crate) async fn shelved(&self, id: &str, part: &str) -> io::Result<Option<Vec<u8>>> {
        unless_absent(fs::read(self.shelf().join(format!("{id}{part}"))).await)
    }

    /// Drops the files that were never sent, and deletes the bytes of all that are gone.
    pub(crate) async fn tidy_shelf(&self) -> sqlx::Result<()> {
        sqlx::query(
            "DELETE FROM files WHERE at < ? AND place NOT IN (SELECT file FROM attachments)",
        )
        .bind(now() - UNSENT.as_micros() as i64)
        .execute(&self.writer)
        .await?;
        let gone = sqlx::query_scalar::<_, String>("SELECT id FROM discarded");
        for id in gone.fetch_all(&self.writer).await? {
            self.unshelve(&id).await?;
            sqlx::query("DELETE FROM discarded WHERE id = ?")
                .bind(id)
                .execute(&self.writer)
                .await?;
        }
        Ok(())
    }

    async fn unshelve(&self, id: &str) -> io::Result<()> {
        for part in [BYTES, PICTURE] {
            unless_absent(fs::remove_file(self.shelf().join(format!("{id}{part}"))).await)?;
        }
        Ok(())
    }

    fn shelf(&self) -> PathBuf {
        self.path.with_file_name("files")
    }
}

fn unless_absent<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
