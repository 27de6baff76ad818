//! Reading open items.

use jiff::Timestamp;
use skippy_protocol::app::{ItemStatus, OWNER, OpenItem};
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::is_theirs;
use crate::Record;
use crate::receipts::named;
use crate::record::timestamp;

macro_rules! select_items {
    ($($rest:tt)*) => {
        concat!(
            "SELECT i.*, c.client_id, (SELECT name FROM people WHERE id = i.holder) AS name
             FROM open_items i CROSS JOIN conversations c ON c.id = i.conversation WHERE ",
            $($rest)*
        )
    };
}

impl Record {
    /// Those that are due after `since`, the latest first, as they stand `now`.
    pub async fn open_items(&self, since: Timestamp, now: Timestamp) -> Result<Vec<OpenItem>> {
        let read =
            sqlx::query(select_items!("i.due > ?2 AND ", is_theirs!(), " ORDER BY i.opened DESC"));
        let read = read.bind(self.audience).bind(since.as_microsecond()).try_map(item);
        let mut items =
            self.store.attempt("read what is open", read.fetch_all(&self.store.readers)).await?;
        for item in items.iter_mut().filter(|it| it.status == ItemStatus::Open && it.due <= now) {
            item.status = ItemStatus::Expired;
        }
        Ok(items)
    }

    /// For its job. None once it has been looked at, handled or forgotten.
    pub async fn item_to_look_at(&self, id: &str) -> Result<Option<OpenItem>> {
        let read = sqlx::query(select_items!("i.household = ? AND i.id = ? AND i.status = 'open'"));
        let read =
            read.bind(self.audience).bind(id).try_map(item).fetch_optional(&self.store.readers);
        self.store.attempt("read what is open", read).await
    }

    pub async fn handle_item(&self, id: &str) -> Result<()> {
        let write = sqlx::query(concat!(
            "UPDATE open_items SET status = 'handled' WHERE id = ?2
               AND conversation IN (SELECT id FROM conversations c WHERE ",
            is_theirs!(),
            ");
             UPDATE remarks SET body = json_set(body, '$.state', 'withdrawn')
             WHERE kind = 'nudge' AND body ->> 'itemId' = ?2 AND body ->> 'state' = 'held' AND changes() > 0"
        ));
        let write = write.bind(self.audience).bind(id).execute(&self.store.writer);
        let done = self.store.attempt("close the item", write).await?;
        self.store.announce_follow_through();
        (done.rows_affected() > 0)
            .then_some(())
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such item."))
    }

    pub fn holds_item(&self, item: &OpenItem) -> bool {
        item.household == self.audience.0
    }
}

fn item(row: SqliteRow) -> sqlx::Result<OpenItem> {
    let name: Option<String> = row.try_get("name")?;
    Ok(OpenItem {
        id: row.try_get("id")?,
        household: row.try_get("household")?,
        conversation_id: row.try_get("client_id")?,
        holder: name.map(|name| if name.is_empty() { OWNER.into() } else { name }),
        owed: row.try_get("owed")?,
        due: timestamp(&row, "due")?,
        opened: timestamp(&row, "opened")?,
        status: named(&row, "status")?,
    })
}
