//! All that is held about a person, as JSON Lines.

use serde::Serialize;
use skippy_protocol::{Result, Role};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use super::archive::MessageLine;
use crate::receipts::named;
use crate::record::{role, timestamp};
use crate::{Person, Record, Scope, Store};

impl Store {
    /// Their personal record with the household's items, then their work record. Whoever is
    /// `within` the work record is given only that.
    pub async fn export(&self, person: &Person, within: Scope) -> Result<String> {
        let mut lines = String::new();
        let personal = (within == Scope::Personal).then_some(Scope::Personal);
        for scope in personal.into_iter().chain([Scope::Work]) {
            let record = self.record_of(person, scope);
            self.attempt("export the record", record.export(scope, &mut lines)).await?;
        }
        Ok(lines)
    }
}

impl Record {
    async fn export(&self, scope: Scope, lines: &mut String) -> sqlx::Result<()> {
        let messages = sqlx::query(
            "SELECT c.client_id, c.closed, m.at, m.author_id, m.text, m.cut_short,
                    t.public_id, t.surface, t.spoken, t.model, t.id <= c.cleared_turn AS cleared,
                    iif(m.id = (SELECT min(id) FROM messages WHERE conversation_id = c.id),
                        c.title, NULL) AS title
             FROM messages m
             CROSS JOIN conversations c ON c.id = m.conversation_id
             CROSS JOIN turns t ON t.id = m.turn_id
             WHERE c.audience_id = ? ORDER BY m.id",
        )
        .bind(self.audience)
        .try_map(|row| line(&message(&row, scope)?))
        .fetch_all(&self.store.readers);
        let messages = messages.await?;
        let items = sqlx::query_scalar::<_, String>(
            "SELECT json_object('kind', kind, 'id', id, 'record', json(?), 'item', json(body))
             FROM items WHERE audience_id IN (?, ?) AND kind <> 'approval' AND body IS NOT NULL
               AND id NOT IN (SELECT item_id FROM mirrors WHERE etag IS NOT NULL)
             ORDER BY place",
        )
        .bind(line(&scope)?)
        .bind(self.audience)
        .bind(self.household)
        .fetch_all(&self.store.readers);
        for line in messages.into_iter().chain(items.await?) {
            lines.extend([&line, "\n"]);
        }
        Ok(())
    }
}

fn message(row: &SqliteRow, scope: Scope) -> sqlx::Result<MessageLine> {
    let role = role(row)?;
    Ok(MessageLine {
        conversation_id: row.try_get("client_id")?,
        at: timestamp(row, "at")?,
        role,
        text: row.try_get("text")?,
        record: Some(scope),
        turn_id: row.try_get("public_id")?,
        surface: Some(named(row, "surface")?),
        model: if role == Role::Assistant { row.try_get("model")? } else { None },
        title: row.try_get("title")?,
        closed: row.try_get("closed")?,
        cleared: row.try_get("cleared")?,
        spoken: row.try_get("spoken")?,
        cut_short: row.try_get("cut_short")?,
    })
}

fn line(value: &impl Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|cause| sqlx::Error::Decode(cause.into()))
}
