//! To-dos, events, reminders and the like: reading them, and changing them with a receipt.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skippy_protocol::app::Item;
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result, Undo};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::receipts::{Cause, Entry};
use crate::record::AudienceId;
use crate::{Record, ids};

/// The body of an item. It is stored as its JSON, which later releases must still read.
pub trait Thing: Clone + Serialize + DeserializeOwned + Send + Sync + Unpin + 'static {
    const KIND: ItemKind;
    /// What a person calls one, such as "to-do".
    const NOUN: &str;

    /// The whole household may read and change it.
    fn is_shared(&self) -> bool {
        false
    }

    /// When the scheduler must next look at it.
    fn due(&self) -> Option<Timestamp> {
        None
    }
}

/// What to do to items of one kind, and what the receipt will say.
#[derive(Clone, Debug)]
pub struct Edit<T> {
    pub action: Action,
    pub summary: String,
    /// The item that the receipt opens.
    pub item_id: Option<String>,
    /// Each item's id and its new body. No body removes it.
    pub writes: Vec<(String, Option<T>)>,
    pub undoable: bool,
}

impl<T> Edit<T> {
    pub fn add(body: T, summary: String) -> Self {
        Self::put(Action::Added, &ids::item_id(), body, summary)
    }

    pub fn put(action: Action, id: &str, body: T, summary: String) -> Self {
        Self::one(action, id, vec![(id.into(), Some(body))], summary)
    }

    pub fn remove(id: &str, summary: String) -> Self {
        Self::one(Action::Removed, id, vec![(id.into(), None)], summary)
    }

    pub fn unchanged(id: &str, summary: String) -> Self {
        Self::one(Action::Unchanged, id, Vec::new(), summary)
    }

    fn one(action: Action, id: &str, writes: Vec<(String, Option<T>)>, summary: String) -> Self {
        Self { action, summary, item_id: Some(id.into()), writes, undoable: true }
    }
}

/// Which items of a kind to read. What is done or past stays for ever, so a turn reads no more
/// than it needs.
#[derive(Clone, Copy, Debug)]
pub enum Among<'a> {
    All,
    /// The one with this id, if there is one.
    One(&'a str),
    /// To-dos or cards that are not done.
    Unfinished,
    /// Those, and the one with this id.
    UnfinishedAnd(&'a str),
    /// Events whose last day is this one.
    EndingOn(Date),
}

/// Reads the items of the audiences `?1` and `?2`, and of the kind `?3`, that are at these places.
macro_rules! select_items_at {
    ($places:literal) => {
        concat!(
            "SELECT id, body FROM items NOT INDEXED WHERE place IN (",
            $places,
            ") AND audience_id IN (?1, ?2) AND kind = ?3 ->> '$' AND body IS NOT NULL
             ORDER BY place"
        )
    };
}

pub(crate) fn items_of<T>(rows: Vec<(String, Json<T>)>) -> Vec<Item<T>> {
    rows.into_iter().map(|(id, Json(body))| Item { id, body }).collect()
}

/// Somebody else's item is as unknown as an invented one.
pub fn find<'a, T: Thing>(items: &'a [Item<T>], id: &str) -> Result<&'a Item<T>> {
    items.iter().find(|item| item.id == id.trim()).ok_or_else(|| {
        let message = format!("No {} has that id. Look at the list again.", T::NOUN);
        Error::new(ErrorCode::NotFound, message)
    })
}

/// All that is stored of an item at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, sqlx::FromRow)]
pub(crate) struct Snapshot {
    pub audience_id: AudienceId,
    pub body: Option<String>,
    pub due_at: Option<i64>,
}

impl Record {
    /// The audience's own and the household's, oldest first.
    pub async fn items<T: Thing>(&self) -> Result<Vec<Item<T>>> {
        self.items_among(Among::All).await
    }

    pub async fn items_among<T: Thing>(&self, among: Among<'_>) -> Result<Vec<Item<T>>> {
        let read = async { self.items_in(among, &mut *self.store.readers.acquire().await?).await };
        self.store.attempt(&format!("read the {}s", T::NOUN), read).await
    }

    /// Shows `decide` the items as they stand, and commits its edit and the receipt together. A
    /// step of a turn that already has a receipt gives that one, and changes nothing.
    pub async fn change<T: Thing>(
        &self,
        cause: &Cause,
        decide: impl FnOnce(&[Item<T>]) -> Result<Edit<T>> + Send,
    ) -> Result<Receipt> {
        self.change_among(Among::All, cause, decide).await
    }

    /// As `change`, but `decide` is shown only the item with this id, if there is one.
    pub async fn change_one<T: Thing>(
        &self,
        id: &str,
        cause: &Cause,
        decide: impl FnOnce(&[Item<T>]) -> Result<Edit<T>> + Send,
    ) -> Result<Receipt> {
        self.change_among(Among::One(id), cause, decide).await
    }

    /// As `change`, but `decide` is shown only these.
    pub async fn change_among<T: Thing>(
        &self,
        among: Among<'_>,
        cause: &Cause,
        decide: impl FnOnce(&[Item<T>]) -> Result<Edit<T>> + Send,
    ) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Ok(first));
            }
            let edit = match decide(&self.items_in(among, &mut transaction).await?) {
                Ok(edit) => edit,
                Err(refusal) => return Ok(Err(refusal)),
            };
            let receipt = self.apply(&mut transaction, cause, edit).await?;
            if receipt.is_ok() {
                transaction.commit().await?;
                self.announce_items(T::KIND);
            }
            Ok(receipt)
        };
        self.store.attempt(&format!("save the {}", T::NOUN), write).await?
    }

    pub(crate) async fn items_in<T: Thing>(
        &self,
        among: Among<'_>,
        connection: &mut SqliteConnection,
    ) -> sqlx::Result<Vec<Item<T>>> {
        const ALL: &str = "SELECT id, body FROM items
             WHERE audience_id IN (?1, ?2) AND kind = ?3 ->> '$' AND body IS NOT NULL
             ORDER BY place";
        const ONE: &str = select_items_at!("SELECT place FROM items WHERE id = ?4");
        const UNFINISHED: &str = select_items_at!(
            "SELECT place FROM items INDEXED BY unfinished_items
             WHERE audience_id IN (?1, ?2) AND kind = ?3 ->> '$' AND body IS NOT NULL
               AND body ->> 'done' IS NOT TRUE AND body ->> 'column' IS NOT 'done'
             UNION ALL SELECT place FROM items WHERE id = ?4"
        );
        const ENDING: &str = select_items_at!(
            "SELECT place FROM items INDEXED BY events_by_last_day
             WHERE audience_id IN (?1, ?2) AND kind = 'event' AND body IS NOT NULL
               AND body ->> 'lastDay' = ?4"
        );
        let (sql, detail) = match among {
            Among::All => (ALL, None),
            Among::One(id) => (ONE, Some(id.trim().to_owned())),
            Among::Unfinished => (UNFINISHED, Some(String::new())),
            Among::UnfinishedAnd(id) => (UNFINISHED, Some(id.trim().to_owned())),
            Among::EndingOn(day) => (ENDING, Some(day.to_string())),
        };
        let mut read =
            sqlx::query_as(sql).bind(self.audience).bind(self.household).bind(Json(T::KIND));
        if let Some(detail) = detail {
            read = read.bind(detail);
        }
        read.fetch_all(connection).await.map(items_of)
    }

    /// After a refusal, the caller must not commit.
    pub(crate) async fn apply<T: Thing>(
        &self,
        connection: &mut SqliteConnection,
        cause: &Cause,
        edit: Edit<T>,
    ) -> sqlx::Result<Result<Receipt>> {
        let Edit { action, summary, item_id, writes, undoable } = edit;
        let undo = if undoable && !writes.is_empty() { Undo::Possible } else { Undo::Impossible };
        let entry = Entry { action, kind: T::KIND, item_id, summary, undo };
        let receipt = self.issue(connection, cause, entry).await?;
        for (id, body) in writes {
            let absent = Snapshot { audience_id: self.audience, body: None, due_at: None };
            let before = snapshot(connection, &id).await?.unwrap_or(absent);
            if !self.reaches(before.audience_id) {
                let message = format!("The {} could not be saved. Try again.", T::NOUN);
                return Ok(Err(Error::new(ErrorCode::Busy, message)));
            }
            let after = match body.map(|body| self.snapshot_of(&body)).transpose() {
                Ok(after) => after.unwrap_or(Snapshot { body: None, due_at: None, ..before }),
                Err(refusal) => return Ok(Err(refusal)),
            };
            put(connection, T::KIND, &id, &after).await?;
            sqlx::query("INSERT INTO changes VALUES (?, ?, ?, ?)")
                .bind(&receipt.id)
                .bind(&id)
                .bind(Json(before))
                .bind(Json(after))
                .execute(&mut *connection)
                .await?;
        }
        Ok(Ok(receipt))
    }

    pub(crate) fn snapshot_of<T: Thing>(&self, body: &T) -> Result<Snapshot> {
        let audience = if body.is_shared() { self.household } else { Some(self.audience) };
        let audience_id = audience.ok_or_else(|| {
            let message = "This persona or group has no access to what the household shares. \
                           Leave it unshared, or change that in Settings.";
            Error::new(ErrorCode::Forbidden, message)
        })?;
        let json = serde_json::to_string(body)
            .map_err(|cause| Error::io(format_args!("save the {}", T::NOUN), &cause.into()))?;
        let due_at = body.due().map(Timestamp::as_microsecond);
        Ok(Snapshot { audience_id, body: Some(json), due_at })
    }
}

pub(crate) async fn snapshot(
    connection: &mut SqliteConnection,
    id: &str,
) -> sqlx::Result<Option<Snapshot>> {
    sqlx::query_as(
        "SELECT i.audience_id, i.body, j.due_at
         FROM items i LEFT JOIN jobs j ON j.kind = i.kind AND j.subject = i.id WHERE i.id = ?",
    )
    .bind(id)
    .fetch_optional(connection)
    .await
}

/// Writes an item and keeps its job in step. It leaves no receipt.
pub(crate) async fn put(
    connection: &mut SqliteConnection,
    kind: ItemKind,
    id: &str,
    snapshot: &Snapshot,
) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO items (id, kind, audience_id, body) VALUES (?1, ?2 ->> '$', ?3, ?4)
         ON CONFLICT DO UPDATE SET kind = excluded.kind, audience_id = ?3, body = ?4;
         DELETE FROM jobs WHERE kind = ?2 ->> '$' AND subject = ?1;
         INSERT INTO jobs (kind, subject, audience_id, due_at)
         SELECT ?2 ->> '$', ?1, ?3, ?5 WHERE ?5 IS NOT NULL",
    )
    .bind(id)
    .bind(Json(kind))
    .bind(snapshot.audience_id)
    .bind(&snapshot.body)
    .bind(snapshot.due_at)
    .execute(connection)
    .await?;
    Ok(())
}
