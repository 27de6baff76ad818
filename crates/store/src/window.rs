//! A conversation as the model is given it.

use jiff::Timestamp;
use skippy_protocol::{Error, Result, Role};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use crate::record::{role, timestamp};
use crate::{Record, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the person is called now. Empty until they say.
    pub name: String,
    /// Oldest first, from the last Clear or the furthest `NewTurn::window_from`, whichever is later.
    pub messages: Vec<Said>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Said {
    pub id: i64,
    pub turn_id: String,
    pub role: Role,
    pub at: Timestamp,
    /// What the model was told just before these words.
    pub note: Option<String>,
    pub text: String,
    /// Why its turn failed.
    pub failure: Option<Error>,
    /// On the person's message, the tool calls that followed it.
    pub steps: Vec<Step>,
}

impl Record {
    /// Reads only the window's own rows, however long the conversation has been.
    pub async fn window(&self, conversation_id: &str) -> Result<Window> {
        let read = async {
            let mut reader = self.store.readers.acquire().await?;
            let name = sqlx::query_scalar("SELECT name FROM people WHERE id = ?")
                .bind(self.person)
                .fetch_one(&mut *reader)
                .await?;
            let messages = sqlx::query(
                "SELECT m.id, m.author_id, m.at, m.note, m.text, t.public_id, t.failure,
                        iif(m.author_id IS NULL, NULL, t.steps) AS steps
                 FROM conversations c
                 JOIN messages m ON m.conversation_id = c.id
                 JOIN turns t ON t.id = m.turn_id
                 WHERE c.audience_id = ? AND c.client_id = ?
                   AND m.id >= max(c.window_from, c.cleared_message + 1)
                   AND m.turn_id > c.cleared_turn
                 ORDER BY m.id",
            )
            .bind(self.audience)
            .bind(conversation_id)
            .try_map(said)
            .fetch_all(&mut *reader)
            .await?;
            Ok(Window { name, messages })
        };
        self.store.attempt("read the conversation", read).await
    }
}

fn said(row: SqliteRow) -> sqlx::Result<Said> {
    let failure: Option<Json<Error>> = row.try_get("failure")?;
    let steps: Option<Json<Vec<Step>>> = row.try_get("steps")?;
    Ok(Said {
        id: row.try_get("id")?,
        turn_id: row.try_get("public_id")?,
        role: role(&row)?,
        at: timestamp(&row, "at")?,
        note: row.try_get("note")?,
        text: row.try_get("text")?,
        failure: failure.map(Json::into_inner),
        steps: steps.map(Json::into_inner).unwrap_or_default(),
    })
}
