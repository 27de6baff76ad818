//! A conversation as the model is given it.

use jiff::Timestamp;
use skippy_protocol::{Error, Result, Role};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use crate::record::{role, timestamp};
use crate::{Record, Step};

/// More than any budget of tokens has room for.
const MOST_MESSAGES: u32 = 600;

/// Nothing in it is from before the last Clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// What the person is called now. Empty until they say.
    pub name: String,
    /// The furthest `NewTurn::window_from` so far.
    pub from: i64,
    /// The conversation's first turn, whether or not `messages` reaches back to it.
    pub first: Vec<Said>,
    /// The latest ones, oldest first.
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
    pub spoken: bool,
    /// Its note or its text holds words from outside the household.
    pub outside: bool,
    /// Why its turn failed.
    pub failure: Option<Error>,
    /// The person cut its turn off before the model had finished.
    pub stopped: bool,
    /// On the person's message, the tool calls that followed it.
    pub steps: Vec<Step>,
}

/// Reads messages of the audience `?1`'s conversation `?2`.
macro_rules! select_said {
    ($rest:literal) => {
        concat!(
            "SELECT m.id, m.author_id, m.at, m.note, m.text, m.outside,
                    t.public_id, t.failure, t.spoken,
                    t.state = 'stopped' AS stopped,
                    iif(m.author_id IS NULL, NULL, t.steps) AS steps
             FROM conversations c
             JOIN messages m ON m.conversation_id = c.id
             JOIN turns t ON t.id = m.turn_id
             WHERE c.audience_id = ?1 AND c.client_id = ?2 ",
            $rest
        )
    };
}

impl Record {
    /// Reads only its latest messages and its first turn, however long the conversation is.
    pub async fn window(&self, conversation_id: &str) -> Result<Window> {
        let query = |sql: &'static str| sqlx::query(sql).bind(self.audience).bind(conversation_id);
        let read = async {
            let mut reader = self.store.readers.acquire().await?;
            let (name, from, first_turn): (String, Option<i64>, Option<i64>) = sqlx::query_as(
                "SELECT p.name, c.window_from,
                        (SELECT t.id FROM turns t
                         WHERE t.conversation_id = c.id AND t.id > c.cleared_turn
                           AND EXISTS (SELECT 1 FROM messages WHERE turn_id = t.id)
                         ORDER BY t.id LIMIT 1)
                 FROM people p LEFT JOIN conversations c ON c.audience_id = ? AND c.client_id = ?
                 WHERE p.id = ?",
            )
            .bind(self.audience)
            .bind(conversation_id)
            .bind(self.person)
            .fetch_one(&mut *reader)
            .await?;
            let mut messages = query(select_said!(
                "AND m.id > c.cleared_message AND m.turn_id > c.cleared_turn
                 ORDER BY m.id DESC LIMIT ?3"
            ))
            .bind(MOST_MESSAGES)
            .try_map(said)
            .fetch_all(&mut *reader)
            .await?;
            messages.reverse();
            // Given `m.turn_id = ?3`, SQLite would look for it through the whole conversation.
            let first = select_said!(
                "AND m.id IN (SELECT id FROM messages WHERE turn_id = ?3) ORDER BY m.id"
            );
            let first = query(first).bind(first_turn).try_map(said).fetch_all(&mut *reader).await?;
            Ok(Window { name, from: from.unwrap_or(0), first, messages })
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
        spoken: row.try_get("spoken")?,
        outside: row.try_get("outside")?,
        failure: failure.map(Json::into_inner),
        stopped: row.try_get("stopped")?,
        steps: steps.map(Json::into_inner).unwrap_or_default(),
    })
}
