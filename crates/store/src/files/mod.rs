//! Files that people sent and that Skippy made. Each stays for as long as a turn holds it.

mod name;
mod passages;
pub(crate) mod shelf;

use std::collections::HashMap;
use std::ops::Range;

use jiff::Timestamp;
use skippy_protocol::{Action, Error, ErrorCode, FileInfo, ItemKind, Receipt, Result, Undo};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Row, SqliteConnection};

pub use self::name::{names, plain_name};
pub use self::passages::Passage;
use crate::receipts::Entry;
use crate::record::{now, timestamp};
use crate::{Cause, Record};

/// So many passages are indexed at a time, so that a turn's write never waits for a whole book.
const BATCH: usize = 500;

#[derive(Clone, Copy)]
pub struct Contents<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    pub text: &'a str,
    /// A small JPEG, for a model that can see.
    pub picture: Option<&'a [u8]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub info: FileInfo,
    pub at: Timestamp,
    /// How many its text has.
    pub passages: u32,
    place: i64,
}

/// Reads files of the audience `?1`.
macro_rules! select_files {
    ($more:literal, $rest:literal) => {
        concat!("SELECT f.place, f.id, f.name, f.at, f.passages, f.size", $more, " FROM ", $rest)
    };
}
use select_files;

impl Record {
    /// Keeps a file for an ask to name.
    pub async fn add_file(&self, contents: Contents<'_>) -> Result<FileInfo> {
        let passages = passages::split(contents.text)?;
        let write = async {
            self.store.tidy_shelf().await?;
            let id = self.store.shelve(contents).await?;
            let mut transaction = self.store.begin().await?;
            let file = self.insert_file(&mut transaction, &id, contents, passages.len()).await?;
            transaction.commit().await?;
            for (batch, texts) in passages.chunks(BATCH).enumerate() {
                let mut transaction = self.store.begin().await?;
                passages::index(&mut transaction, &file, batch * BATCH, texts).await?;
                transaction.commit().await?;
            }
            Ok(file.info)
        };
        self.store.attempt("save the file", write).await
    }

    /// Keeps a file that Skippy has made in a turn, and gives the receipt that opens it.
    pub async fn hand_over_new(&self, cause: &Cause, contents: Contents<'_>) -> Result<Receipt> {
        let passages = passages::split(contents.text)?;
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(first);
            }
            let id = self.store.shelve(contents).await?;
            let file = self.insert_file(&mut transaction, &id, contents, passages.len()).await?;
            passages::index(&mut transaction, &file, 0, &passages).await?;
            if let Cause::Turn { id, .. } = cause {
                self.attach(&mut transaction, id, std::slice::from_ref(&file.info.id), false)
                    .await?;
            }
            let receipt = self.issue(&mut transaction, cause, handing(file.info)).await?;
            transaction.commit().await.map(|()| receipt)
        };
        self.store.attempt("save the file", write).await
    }

    /// Gives a receipt that opens a file which is held already.
    pub async fn hand_over(&self, cause: &Cause, id: &str) -> Result<Receipt> {
        let entry = handing(self.file(id).await?.info);
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(first);
            }
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            transaction.commit().await.map(|()| receipt)
        };
        self.store.attempt("hand over the file", write).await
    }

    /// Somebody else's file is as unknown as an invented one.
    pub async fn file(&self, id: &str) -> Result<File> {
        let read = sqlx::query(select_files!("", "files f WHERE f.audience_id = ? AND f.id = ?"))
            .bind(self.audience)
            .bind(id.trim())
            .try_map(|row| file(&row))
            .fetch_optional(&self.store.readers);
        self.store.attempt("look up the file", read).await?.ok_or_else(unknown)
    }

    pub async fn files_named(&self, ids: &[String]) -> Result<Vec<File>> {
        futures::future::try_join_all(ids.iter().map(|id| self.file(id))).await
    }

    /// Those that a turn holds, newest first.
    pub async fn files(&self, during: Range<Timestamp>) -> Result<Vec<File>> {
        let read = sqlx::query(select_files!(
            "",
            "files f WHERE f.audience_id = ? AND f.at >= ? AND f.at < ?
               AND f.place IN (SELECT file FROM attachments) ORDER BY f.place DESC"
        ))
        .bind(self.audience)
        .bind(during.start.as_microsecond())
        .bind(during.end.as_microsecond())
        .try_map(|row| file(&row))
        .fetch_all(&self.store.readers);
        self.store.attempt("list the files", read).await
    }

    pub async fn bytes_of(&self, File { info, .. }: &File) -> Result<Vec<u8>> {
        let read = self.store.shelved(&info.id, shelf::BYTES).await;
        read.map_err(|cause| Error::io("read the file", &cause))?.ok_or_else(|| {
            let message =
                format!("{} is missing from the folder `files`, beside the record.", info.name);
            Error::new(ErrorCode::NotFound, message)
        })
    }

    pub async fn picture_of(&self, file: &File) -> Result<Option<Vec<u8>>> {
        let read = self.store.shelved(&file.info.id, shelf::PICTURE).await;
        read.map_err(|cause| Error::io("read the picture", &cause))
    }

    /// Takes back a file that was picked and not sent. One that a turn holds stays.
    pub async fn discard_file(&self, id: &str) -> Result<()> {
        let file = self.file(id).await?;
        let write = async {
            sqlx::query(
                "DELETE FROM files WHERE place = ? AND place NOT IN (SELECT file FROM attachments)",
            )
            .bind(file.place)
            .execute(&self.store.writer)
            .await?;
            self.store.tidy_shelf().await
        };
        self.store.attempt("remove the file", write).await
    }

    /// By the id of their turn.
    pub(crate) async fn files_sent_in(
        &self,
        turn_ids: &[&str],
    ) -> Result<HashMap<String, Vec<FileInfo>>> {
        let read = sqlx::query(select_files!(
            ", t.public_id",
            "turns t CROSS JOIN attachments a ON a.turn_id = t.id CROSS JOIN files f ON f.place = a.file
             WHERE t.audience_id = ? AND t.public_id IN (SELECT value FROM json_each(?)) AND a.sent
             ORDER BY a.rowid"
        ))
        .bind(self.audience)
        .bind(Json(turn_ids))
        .try_map(|row: SqliteRow| Ok((row.try_get("public_id")?, file(&row)?.info)))
        .fetch_all(&self.store.readers);
        let mut by_turn = HashMap::<String, Vec<FileInfo>>::new();
        for (turn_id, file) in self.store.attempt("list the files", read).await? {
            by_turn.entry(turn_id).or_default().push(file);
        }
        Ok(by_turn)
    }

    pub(crate) async fn attach(
        &self,
        connection: &mut SqliteConnection,
        turn_id: &str,
        file_ids: &[String],
        sent: bool,
    ) -> sqlx::Result<()> {
        for id in file_ids {
            sqlx::query(
                "INSERT OR IGNORE INTO attachments
                 SELECT t.id, f.place, ? FROM turns t JOIN files f USING (audience_id)
                 WHERE audience_id = ? AND t.public_id = ? AND f.id = ?",
            )
            .bind(sent)
            .bind(self.audience)
            .bind(turn_id)
            .bind(id.trim())
            .execute(&mut *connection)
            .await?;
            // A turn that was taken back can never be forgotten, so it must not keep the file.
            sqlx::query(
                "DELETE FROM attachments
                 WHERE file = (SELECT place FROM files WHERE audience_id = ? AND id = ?)
                   AND turn_id NOT IN (SELECT id FROM turns WHERE public_id = ?)
                   AND NOT EXISTS (SELECT 1 FROM messages WHERE turn_id = attachments.turn_id)",
            )
            .bind(self.audience)
            .bind(id.trim())
            .bind(turn_id)
            .execute(&mut *connection)
            .await?;
        }
        Ok(())
    }

    async fn insert_file(
        &self,
        connection: &mut SqliteConnection,
        id: &str,
        Contents { name, bytes, .. }: Contents<'_>,
        passages: usize,
    ) -> sqlx::Result<File> {
        sqlx::query(
            "INSERT INTO files (id, audience_id, name, at, passages, size)
             VALUES (?, ?, ?, ?, ?, ?)
             RETURNING place, id, name, at, passages, size",
        )
        .bind(id)
        .bind(self.audience)
        .bind(plain_name(name))
        .bind(now())
        .bind(passages as i64)
        .bind(bytes.len() as i64)
        .try_map(|row| file(&row))
        .fetch_one(connection)
        .await
    }
}

fn handing(FileInfo { id, name, .. }: FileInfo) -> Entry {
    Entry {
        action: Action::Added,
        kind: ItemKind::File,
        item_id: Some(id),
        summary: format!("Attached the file \"{name}\"."),
        undo: Undo::Impossible,
    }
}

fn file(row: &SqliteRow) -> sqlx::Result<File> {
    let at = timestamp(row, "at")?;
    let (id, name, size) = (row.try_get("id")?, row.try_get("name")?, row.try_get("size")?);
    let info = FileInfo::new(id, name, size, format!("{at:.0}"));
    Ok(File { info, at, passages: row.try_get("passages")?, place: row.try_get("place")? })
}

fn unknown() -> Error {
    Error::new(ErrorCode::NotFound, "There is no such file. It may have been forgotten.")
}
