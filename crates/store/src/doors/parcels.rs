//! What is to leave by a door. Each step of a send is on the disk before it is taken.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skippy_protocol::app::Notice;
use skippy_protocol::{Action, Error, ItemKind, Receipt, Result, Undo};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Row, SqliteConnection};

use super::Way;
use crate::files::shelf;
use crate::receipts::{Entry, receipt};
use crate::record::{now, timestamp};
use crate::{Cause, PersonId, Record, Store};

/// How a receipt begins until its message has left.
const QUEUED: &str = "Queued";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Destination {
    /// In the door's own terms.
    Thread(Value),
    Person(String),
}

pub struct NewParcel {
    /// One with a key that is in the post already is not posted again.
    pub key: String,
    pub way: Way,
    /// Who is told if it does not arrive.
    pub person: PersonId,
    pub text: String,
    /// Their ids.
    pub files: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Parcel {
    pub key: String,
    pub person: PersonId,
    pub destination: Destination,
    pub text: String,
    pub parts_sent: u32,
    /// When the next part was begun, if its outcome is not known.
    pub in_doubt: Option<Timestamp>,
    pub attempts: u32,
    pub due: Timestamp,
    /// It is too late to begin on it.
    pub has_lapsed: bool,
    files: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Sent,
    Failed,
    Unknown,
}

impl NewParcel {
    pub(crate) async fn insert(
        &self,
        connection: &mut SqliteConnection,
        receipt: Option<&str>,
    ) -> sqlx::Result<()> {
        let insert = sqlx::query(
            "INSERT INTO parcels (key, connection, person_id, destination, text, files, receipt_id, due_at, lapses_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, (SELECT lapses_at FROM outbox WHERE 'alert ' || id = ?1))
             ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(&self.key).bind(&self.way.connection).bind(self.person);
        let insert =
            insert.bind(Json(&self.way.destination)).bind(&self.text).bind(Json(&self.files));
        insert.bind(receipt).bind(now()).execute(connection).await.map(drop)
    }
}

impl Record {
    /// Posts a message to another person. `what` ends the receipt, such as "a message to Rosa."
    pub async fn post_message(
        &self,
        cause: &Cause,
        way: Way,
        text: String,
        what: &str,
    ) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(first);
            }
            let (action, kind, summary) =
                (Action::Queued, ItemKind::Message, format!("{QUEUED} {what}"));
            let entry = Entry { action, kind, item_id: None, summary, undo: Undo::Impossible };
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            let parcel = NewParcel {
                key: receipt.id.clone(),
                way,
                person: self.person,
                text,
                files: Vec::new(),
            };
            parcel.insert(&mut transaction, Some(&receipt.id)).await?;
            transaction.commit().await.map(|()| receipt)
        };
        self.store.attempt("save the message", write).await.inspect(|_| self.store.ring())
    }

    pub async fn receipt(&self, id: &str) -> Result<Receipt> {
        let read = sqlx::query("SELECT * FROM receipts WHERE id = ? AND audience_id = ?");
        let read =
            read.bind(id).bind(self.audience).try_map(receipt).fetch_one(&self.store.readers);
        self.store.attempt("read the receipt", read).await
    }
}

impl Store {
    pub async fn post(&self, parcel: NewParcel) -> Result<()> {
        let write = async { parcel.insert(&mut *self.writer.acquire().await?, None).await };
        self.attempt("save the message", write).await.inspect(|()| self.ring())
    }

    /// For a line that would be stale if it had to wait: it is left out if anything else is waiting
    /// to go to that place.
    pub async fn post_in_passing(&self, parcel: NewParcel) -> Result<()> {
        let Way { connection, destination, .. } = &parcel.way;
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM parcels WHERE connection = ? AND destination = ?",
        );
        let read = read.bind(connection).bind(Json(destination)).fetch_one(&self.readers);
        if self.attempt("read the post", read).await? { Ok(()) } else { self.post(parcel).await }
    }

    pub async fn hasten_parcels(&self, connection: &str) -> Result<()> {
        let write =
            sqlx::query("UPDATE parcels SET due_at = ?1 WHERE connection = ?2 AND due_at > ?1");
        self.attempt("retry the post", write.bind(now()).bind(connection).execute(&self.writer))
            .await
            .map(drop)
    }

    /// The one that is due soonest. None overtakes another to the same place.
    pub async fn next_parcel(&self, connection: &str) -> Result<Option<Parcel>> {
        let read = sqlx::query(
            "SELECT * FROM parcels WHERE place IN
                 (SELECT min(place) FROM parcels WHERE connection = ? GROUP BY destination)
             ORDER BY due_at, place LIMIT 1",
        );
        self.attempt(
            "read the post",
            read.bind(connection).try_map(parcel).fetch_optional(&self.readers),
        )
        .await
    }

    /// Names and bytes. One that has been forgotten since is left out.
    pub async fn files_in(&self, parcel: &Parcel) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = Vec::new();
        for id in &parcel.files {
            let name = sqlx::query_scalar("SELECT name FROM files WHERE id = ?").bind(id);
            let name = self.attempt("read the file", name.fetch_optional(&self.readers)).await?;
            let bytes = self.shelved(id, shelf::BYTES).await;
            files.extend(name.zip(bytes.map_err(|cause| Error::io("read the file", &cause))?));
        }
        Ok(files)
    }

    pub async fn note_progress(&self, parcel: &Parcel) -> Result<()> {
        let write = sqlx::query(
            "UPDATE parcels SET parts_sent = ?, in_doubt = ?, attempts = ?, due_at = ? WHERE key = ?",
        );
        let write =
            write.bind(parcel.parts_sent).bind(parcel.in_doubt.map(Timestamp::as_microsecond));
        let write = write.bind(parcel.attempts).bind(parcel.due.as_microsecond()).bind(&parcel.key);
        self.attempt("note what was sent", write.execute(&self.writer)).await.map(drop)
    }

    /// Takes it out of the post, and has its receipt say how it ended.
    pub async fn end_parcel(&self, parcel: &Parcel, fate: Fate) -> Result<()> {
        let (action, verb) = match fate {
            Fate::Sent => (Action::Sent, "Sent"),
            Fate::Failed => (Action::Unchanged, "Could not send"),
            Fate::Unknown => (Action::Queued, "Could not confirm"),
        };
        let write = async {
            let mut transaction = self.begin().await?;
            let done = sqlx::query(
                "UPDATE receipts SET action = ?2 ->> '$', summary = ?3 || substr(summary, length(?4) + 1)
                 WHERE id = (SELECT receipt_id FROM parcels WHERE key = ?1);
                 DELETE FROM parcels WHERE key = ?1",
            );
            let done = done.bind(&parcel.key).bind(Json(action)).bind(verb).bind(QUEUED);
            let had_receipt = done.execute(&mut *transaction).await?.rows_affected() > 1;
            transaction.commit().await.map(|()| had_receipt)
        };
        if self.attempt("note what was sent", write).await? {
            let notice = Notice::ItemsChanged { kind: ItemKind::Message };
            self.tell(Some(parcel.person), notice);
        }
        self.ring();
        Ok(())
    }
}

fn parcel(row: SqliteRow) -> sqlx::Result<Parcel> {
    let in_doubt: Option<i64> = row.try_get("in_doubt")?;
    Ok(Parcel {
        key: row.try_get("key")?,
        person: row.try_get("person_id")?,
        destination: row.try_get::<Json<_>, _>("destination")?.0,
        text: row.try_get("text")?,
        files: row.try_get::<Json<_>, _>("files")?.0,
        parts_sent: row.try_get("parts_sent")?,
        in_doubt: in_doubt.and_then(|at| Timestamp::from_microsecond(at).ok()),
        attempts: row.try_get("attempts")?,
        due: timestamp(&row, "due_at")?,
        has_lapsed: row.try_get::<Option<i64>, _>("lapses_at")?.is_some_and(|at| at <= now()),
    })
}
