//! What was changed, and how to take it back.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result, Undo};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Row, SqliteConnection};

use crate::items::{self, Snapshot};
use crate::record::{now, timestamp};
use crate::{Record, ids};

/// Why a change is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Hand,
    /// One tool call of a recorded turn. It can change things only once.
    Turn {
        id: String,
        step: u32,
    },
    /// An answer to an approval. Only the first has any effect.
    Tap {
        approval_id: String,
    },
}

/// A receipt before it is stored.
pub(crate) struct Entry {
    pub action: Action,
    pub kind: ItemKind,
    pub item_id: Option<String>,
    pub summary: String,
    pub undo: Undo,
}

/// What was changed, in words for a person.
pub fn summaries(receipts: &[Receipt]) -> String {
    receipts.iter().map(|receipt| receipt.summary.as_str()).collect::<Vec<_>>().join(" ")
}

impl Record {
    /// The audience's latest receipts, oldest first.
    pub async fn recent_receipts(&self, limit: u32) -> Result<Vec<Receipt>> {
        let read = sqlx::query(
            "SELECT * FROM (SELECT * FROM receipts WHERE audience_id = ? ORDER BY place DESC LIMIT ?)
             ORDER BY place",
        )
        .bind(self.audience)
        .bind(limit)
        .try_map(receipt)
        .fetch_all(&self.store.readers);
        self.store.attempt("read the receipts", read).await
    }

    pub async fn receipts_of(&self, turn_id: &str) -> Result<Vec<Receipt>> {
        Ok(self.receipts_by_turn(&[turn_id]).await?.remove(turn_id).unwrap_or_default())
    }

    pub(crate) async fn receipts_by_turn(
        &self,
        turn_ids: &[&str],
    ) -> Result<HashMap<String, Vec<Receipt>>> {
        // The `+` keeps SQLite from reading all of the audience's receipts for each turn.
        let read = sqlx::query(
            "SELECT t.public_id, r.* FROM turns t CROSS JOIN receipts r ON r.turn_id = t.id
             WHERE t.public_id IN (SELECT value FROM json_each(?)) AND +r.audience_id = ?
             ORDER BY r.place",
        )
        .bind(Json(turn_ids))
        .bind(self.audience)
        .try_map(|row: SqliteRow| Ok((row.try_get("public_id")?, receipt(row)?)))
        .fetch_all(&self.store.readers);
        let mut by_turn = HashMap::<String, Vec<Receipt>>::new();
        for (turn_id, receipt) in self.store.attempt("read the receipts", read).await? {
            by_turn.entry(turn_id).or_default().push(receipt);
        }
        Ok(by_turn)
    }

    /// Takes back one receipt's change, or the latest that can be. It is refused if an item has
    /// changed since, because that later change would be lost.
    pub async fn undo(&self, cause: &Cause, receipt_id: Option<&str>) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Ok(first));
            }
            let undone = sqlx::query(
                "SELECT * FROM receipts r WHERE audience_id = ?1
                   AND (id = ?2 OR ?2 IS NULL AND undo <> 'done' AND action <> 'undid'
                        AND (action <> 'unchanged' OR NOT EXISTS (
                          SELECT 1 FROM receipts WHERE turn_id = r.turn_id AND action <> 'unchanged')))
                 ORDER BY place DESC LIMIT 1",
            )
            .bind(self.audience)
            .bind(receipt_id)
            .try_map(receipt)
            .fetch_optional(&mut *transaction)
            .await?;
            let Some(undone) = undone else {
                return Ok(Err(Error::new(ErrorCode::NotFound, "There is nothing to undo.")));
            };
            if let Some(reason) = take_back(self, &mut transaction, &undone).await? {
                let message = format!("This cannot be undone, as {reason}: {}", undone.summary);
                return Ok(Err(Error::new(ErrorCode::Invalid, message)));
            }
            let Receipt { kind, item_id, summary, .. } = undone;
            let summary = format!("Undid this: {summary}");
            let entry =
                Entry { action: Action::Undid, kind, item_id, summary, undo: Undo::Impossible };
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            transaction.commit().await?;
            self.announce_items(kind);
            Ok(Ok(receipt))
        };
        self.store.attempt("undo the change", write).await?
    }

    pub(crate) async fn receipt_for(
        &self,
        connection: &mut SqliteConnection,
        cause: &Cause,
    ) -> sqlx::Result<Option<Receipt>> {
        let (id, step) = match cause {
            Cause::Hand => return Ok(None),
            Cause::Tap { approval_id } => return self.answer_in(connection, approval_id).await,
            Cause::Turn { id, step } => (id, step),
        };
        sqlx::query(
            "SELECT r.* FROM turns t JOIN receipts r ON r.turn_id = t.id
             WHERE t.public_id = ? AND r.step = ? AND r.audience_id = ?",
        )
        .bind(id)
        .bind(step)
        .bind(self.audience)
        .try_map(receipt)
        .fetch_optional(connection)
        .await
    }

    /// Stores a receipt, and reads it back.
    pub(crate) async fn issue(
        &self,
        connection: &mut SqliteConnection,
        cause: &Cause,
        entry: Entry,
    ) -> sqlx::Result<Receipt> {
        let (turn, step, approval) = match cause {
            Cause::Hand => (None, None, None),
            Cause::Turn { id, step } => (Some(id), Some(step), None),
            Cause::Tap { approval_id } => (None, None, Some(approval_id)),
        };
        sqlx::query(
            "INSERT INTO receipts
                 (id, audience_id, turn_id, step, approval_id, at,
                  action, kind, item_id, summary, undo)
             VALUES (?, ?, (SELECT id FROM turns WHERE public_id = ?), ?, ?, ?,
                     ? ->> '$', ? ->> '$', ?, ?, ? ->> '$')
             RETURNING *",
        )
        .bind(ids::turn_id())
        .bind(self.audience)
        .bind(turn)
        .bind(step)
        .bind(approval)
        .bind(now())
        .bind(Json(entry.action))
        .bind(Json(entry.kind))
        .bind(entry.item_id)
        .bind(entry.summary)
        .bind(Json(entry.undo))
        .try_map(receipt)
        .fetch_one(connection)
        .await
    }
}

/// Gives the reason if it cannot be done, and then the caller must not commit.
pub(crate) async fn take_back(
    record: &Record,
    connection: &mut SqliteConnection,
    receipt: &Receipt,
) -> sqlx::Result<Option<&'static str>> {
    match receipt.undo {
        Undo::Possible => {}
        Undo::Done => return Ok(Some("it is undone already")),
        _ if receipt.action == Action::Unchanged => {
            return Ok(Some("it changed nothing"));
        }
        _ => return Ok(Some("it is final")),
    }
    let changes: Vec<(String, Json<Snapshot>, Json<Snapshot>)> =
        sqlx::query_as("SELECT item_id, before, after FROM changes WHERE receipt_id = ?")
            .bind(&receipt.id)
            .fetch_all(&mut *connection)
            .await?;
    for (id, Json(before), Json(after)) in changes {
        let stands = items::snapshot(connection, &id).await?;
        if stands.is_none_or(|now| (now.audience_id, now.body) != (after.audience_id, after.body)) {
            return Ok(Some("it has been changed since"));
        }
        if receipt.kind == ItemKind::Todo && record.would_twin(connection, &id, &before).await? {
            return Ok(Some("the same to-do is open on that list"));
        }
        items::put(connection, receipt.kind, &id, &before).await?;
    }
    sqlx::query("UPDATE receipts SET undo = 'done' WHERE id = ?")
        .bind(&receipt.id)
        .execute(connection)
        .await?;
    Ok(None)
}

pub(crate) fn receipt(row: SqliteRow) -> sqlx::Result<Receipt> {
    let mut receipt = Receipt::new(
        row.try_get("id")?,
        named(&row, "action")?,
        named(&row, "kind")?,
        row.try_get("summary")?,
        timestamp(&row, "at")?.to_string(),
    );
    receipt.item_id = row.try_get("item_id")?;
    receipt.undo = named(&row, "undo")?;
    Ok(receipt)
}

/// An enum's variant, stored under its name on the wire.
pub(crate) fn named<T: DeserializeOwned>(row: &SqliteRow, column: &str) -> sqlx::Result<T> {
    serde_json::from_value(row.try_get::<String, _>(column)?.into())
        .map_err(|cause| sqlx::Error::Decode(cause.into()))
}
