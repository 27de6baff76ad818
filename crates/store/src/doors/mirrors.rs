//! Events that also live on a calendar's server, and where the two have parted.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use skippy_protocol::{Action, ItemKind, Receipt, Result};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use super::Connection;
use crate::items::{self, Snapshot};
use crate::receipts::take_back;
use crate::record::HOUSEHOLD;
use crate::{AudienceId, Record, Store, Thing, ids};

/// What a server has at one address.
pub struct Mirror<T> {
    pub href: String,
    /// None if it has nothing there.
    pub etag: Option<String>,
    pub source: String,
    pub event: Option<T>,
}

/// An event that its server does not have as Skippy does.
pub struct Unsynced<T> {
    pub item_id: String,
    /// None if it is cancelled, or has moved to another calendar.
    pub event: Option<T>,
    /// None if it is new.
    pub held: Option<Mirror<()>>,
}

impl Connection {
    fn audience(&self) -> AudienceId {
        self.person.map_or(HOUSEHOLD, |person| AudienceId(person.0))
    }
}

impl Store {
    /// By address.
    pub async fn etags(&self, calendar: &Connection) -> Result<HashMap<String, String>> {
        let read = sqlx::query_as(
            "SELECT href, etag FROM mirrors WHERE connection = ? AND etag IS NOT NULL",
        );
        let all: Vec<_> = self
            .attempt("read the calendar", read.bind(&calendar.id).fetch_all(&self.readers))
            .await?;
        Ok(all.into_iter().collect())
    }

    /// Takes the server's word. Nobody asked, so there is no receipt. Each comes with its `UID`, by
    /// which it takes the place of one that was imported from a file.
    pub async fn adopt<T: Thing>(
        &self,
        calendar: &Connection,
        news: Vec<(Mirror<T>, String)>,
    ) -> Result<()> {
        let write = async {
            let mut transaction = self.begin().await?;
            let imported = sqlx::query_as(
                "SELECT body ->> 'uid', id FROM items
                 WHERE audience_id = ? AND kind = 'event' AND body IS NOT NULL AND body ->> 'uid' IS NOT NULL",
            );
            let imported = imported.bind(calendar.audience()).fetch_all(&mut *transaction).await?;
            let mut imported: HashMap<String, String> = imported.into_iter().collect();
            for (Mirror { href, etag, source, event }, uid) in &news {
                let body = event.as_ref().and_then(|event| serde_json::to_string(event).ok());
                let item_id: String = sqlx::query_scalar(
                    "INSERT INTO mirrors VALUES (?1, ?2, ?3, ?4, coalesce(?7, ?5), ?6)
                     ON CONFLICT (connection, href) DO UPDATE SET etag = ?3, source = ?4, agreed = ?6
                     RETURNING item_id",
                )
                .bind(&calendar.id)
                .bind(href)
                .bind(etag)
                .bind(source)
                .bind(ids::item_id())
                .bind(&body).bind(imported.remove(uid)).fetch_one(&mut *transaction)
                .await?;
                let snapshot = Snapshot { audience_id: calendar.audience(), body, due_at: None };
                items::put(&mut transaction, T::KIND, &item_id, &snapshot).await?;
            }
            transaction.commit().await
        };
        if !news.is_empty() {
            self.attempt("save the calendar", write).await?;
            self.announce(ItemKind::Event);
        }
        Ok(())
    }

    /// With `takes_new`, also those that have been made or changed in Skippy since it was connected,
    /// and are on no server. Those from a file stay where they are.
    pub async fn unsynced<T: DeserializeOwned + Send + Unpin>(
        &self,
        calendar: &Connection,
        takes_new: bool,
    ) -> Result<Vec<Unsynced<T>>> {
        let unsynced = |row: SqliteRow| {
            let (href, etag): (Option<String>, _) = (row.try_get("href")?, row.try_get("etag")?);
            let source = row.try_get::<Option<String>, _>("source")?.unwrap_or_default();
            let event = row.try_get::<Option<Json<T>>, _>("body")?.map(Json::into_inner);
            let held = href.map(|href| Mirror { href, etag, source, event: None });
            Ok(Unsynced { item_id: row.try_get("id")?, event, held })
        };
        let read = sqlx::query(
            "SELECT i.id, iif(i.audience_id = ?2, i.body, NULL) AS body, m.href, m.etag, m.source
             FROM mirrors m JOIN items i ON i.id = m.item_id
             WHERE m.connection = ?1 AND iif(i.audience_id = ?2, i.body, NULL) IS NOT m.agreed
             UNION ALL
             SELECT id, body, NULL, NULL, NULL FROM items i
             WHERE ?3 AND audience_id = ?2 AND kind = 'event' AND body IS NOT NULL AND body ->> 'uid' IS NULL
               AND id NOT IN (SELECT item_id FROM mirrors WHERE etag IS NOT NULL OR connection = ?1)
               AND EXISTS (SELECT 1 FROM changes c JOIN receipts r ON r.id = c.receipt_id
                           WHERE c.item_id = i.id AND r.at >= ?4 AND r.undo <> 'done')",
        );
        let read = read.bind(&calendar.id).bind(calendar.audience()).bind(takes_new);
        let read =
            read.bind(calendar.since.as_microsecond()).try_map(unsynced).fetch_all(&self.readers);
        self.attempt("read the calendar", read).await
    }

    /// The server now has the item as it stands.
    pub async fn agree(&self, calendar: &Connection, item_id: &str, now: Mirror<()>) -> Result<()> {
        let write = sqlx::query(
            "INSERT OR REPLACE INTO mirrors
             SELECT ?1, ?2, ?3, ?4, id, iif(audience_id = ?6, body, NULL) FROM items WHERE id = ?5",
        );
        let write = write.bind(&calendar.id).bind(now.href).bind(now.etag).bind(now.source);
        self.attempt(
            "save the calendar",
            write.bind(item_id).bind(calendar.audience()).execute(&self.writer),
        )
        .await
        .map(drop)
    }
}

impl Record {
    /// A server would not take the change, so it is taken back and its receipt is torn up.
    pub async fn retract(&self, receipt: &Receipt) -> Result<()> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if receipt.action == Action::Undid {
                // The `+` has SQLite start from the item, and not from all the receipts.
                let undone: Option<(String, Json<Snapshot>)> = sqlx::query_as(
                    "SELECT r.id, c.after FROM receipts r JOIN changes c ON c.receipt_id = r.id
                     WHERE c.item_id = ? AND +r.audience_id = ? AND r.undo = 'done' AND ? = 'Undid this: ' || r.summary
                     ORDER BY r.place DESC",
                )
                .bind(&receipt.item_id)
                .bind(self.audience)
                .bind(&receipt.summary)
                .fetch_optional(&mut *transaction)
                .await?;
                if let Some(((id, Json(after)), item_id)) = undone.zip(receipt.item_id.as_ref()) {
                    items::put(&mut transaction, receipt.kind, item_id, &after).await?;
                    sqlx::query("UPDATE receipts SET undo = 'possible' WHERE id = ?")
                        .bind(id)
                        .execute(&mut *transaction)
                        .await?;
                }
            } else {
                take_back(self, &mut transaction, receipt).await?;
            }
            sqlx::query("DELETE FROM receipts WHERE id = ?")
                .bind(&receipt.id)
                .execute(&mut *transaction)
                .await?;
            transaction.commit().await
        };
        self.store.attempt("take back the change", write).await?;
        self.announce_items(receipt.kind);
        Ok(())
    }
}
