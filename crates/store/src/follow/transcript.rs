//! A conversation as a background read is given it.

use jiff::Timestamp;
use skippy_protocol::{Receipt, Result};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use crate::record::timestamp;
use crate::{PersonId, Record};

/// How many messages that it has taken in before a read is given again.
const EARLIER: u32 = 6;

/// Each keeps its own place, so that one which fails neither loses messages nor repeats another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum Read {
    Labels,
    Language,
    Items,
    HandOver,
    Audit,
}

/// Oldest first, and nothing from before the last Clear.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub earlier: Vec<Line>,
    pub new: Vec<Line>,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub id: i64,
    pub turn_id: String,
    pub conversation_id: String,
    pub at: Timestamp,
    /// With their name. None is Skippy.
    pub author: Option<(PersonId, String)>,
    pub text: String,
    /// Skippy said it with no question before it.
    pub unasked: bool,
    /// It is a worker's result.
    pub outside: bool,
    pub failed: bool,
    /// On the person's message.
    pub receipts: Vec<Receipt>,
}

/// SQLite seeks by one lower bound only, so any others come after `from` and are joined with it.
/// With one argument `max` would be the aggregate, hence the 0.
macro_rules! select_lines {
    ($(from $bound:expr,)* $rest:literal) => {
        concat!(
            "SELECT m.id, m.at, m.text, m.author_id, m.outside AND m.author_id IS NULL AS outside,
                    t.public_id, t.state = 'failed' AS failed, c.client_id,
                    (SELECT name FROM people WHERE id = m.author_id) AS name,
                    NOT EXISTS (SELECT 1 FROM messages WHERE turn_id = t.id AND author_id NOT NULL) AS unasked
             FROM conversations c CROSS JOIN messages m ON m.conversation_id = c.id
             CROSS JOIN turns t ON t.id = m.turn_id
             WHERE m.id >= max(0, c.cleared_message + 1",
            $(", ", $bound,)*
            ") ",
            $rest
        )
    };
}

/// The id of the first message at or after this time. With none it is null, and selects nothing.
macro_rules! first_since {
    ($time:literal) => {
        concat!(
            "(SELECT min(id) FROM messages INDEXED BY messages_by_time WHERE at >= ",
            $time,
            ")"
        )
    };
}

impl Record {
    /// The first `most` messages that the read has not taken in. It goes back no further than `since`.
    pub async fn unread(
        &self,
        conversation_id: &str,
        read: Read,
        since: Timestamp,
        most: u32,
    ) -> Result<Transcript> {
        let query = |sql: &'static str| sqlx::query(sql).bind(self.audience).bind(conversation_id);
        let new = query(select_lines!(
            from "coalesce(c.read_to ->> ?3, 0) + 1",
            from first_since!("?4"),
            "AND c.audience_id = ?1 AND c.client_id = ?2 AND m.at >= ?4
             AND NOT EXISTS (SELECT 1 FROM turns INDEXED BY running_turns
                             WHERE state = 'running' AND conversation_id = c.id AND id <= t.id)
             ORDER BY m.id LIMIT ?5"
        ));
        let mut new = self.lines(new.bind(read).bind(since.as_microsecond()).bind(most)).await?;
        // A question waits for its reply's batch.
        let is_full = new.len() == most as usize;
        new.pop_if(|last| is_full && last.author.is_some());
        let Some(first) = new.first() else { return Ok(Transcript::default()) };
        let earlier = query(select_lines!(
            "AND c.audience_id = ?1 AND c.client_id = ?2 AND m.id < ?3 ORDER BY m.id DESC LIMIT ?4"
        ));
        Ok(Transcript { earlier: self.lines(earlier.bind(first.id).bind(EARLIER)).await?, new })
    }

    /// The conversation's latest messages, oldest first.
    pub async fn latest_lines(&self, conversation_id: &str, most: u32) -> Result<Vec<Line>> {
        let read = sqlx::query(select_lines!(
            "AND c.audience_id = ?1 AND c.client_id = ?2 ORDER BY m.id DESC LIMIT ?3"
        ));
        self.lines(read.bind(self.audience).bind(conversation_id).bind(most)).await
    }

    /// The latest of all that was said since then, on any door, with what the person wrote in
    /// groups. Oldest first.
    pub async fn lines_since(&self, then: Timestamp, most: u32) -> Result<Vec<Line>> {
        let read = sqlx::query(select_lines!(
            from first_since!("?2"),
            "AND (c.audience_id = ?1 OR m.author_id = ?1 AND c.audience_id IN (SELECT stand_in FROM groups))
             AND c.updated_at > ?2 AND m.at > ?2 ORDER BY m.id DESC LIMIT ?3"
        ));
        self.lines(read.bind(self.audience).bind(then.as_microsecond()).bind(most)).await
    }

    /// When a person last wrote in it, or was last answered.
    pub async fn last_exchange(&self, conversation_id: &str) -> Result<Option<Timestamp>> {
        let read = sqlx::query(
            "SELECT m.at FROM conversations c JOIN messages m ON m.conversation_id = c.id
             WHERE c.audience_id = ? AND c.client_id = ?
               AND EXISTS (SELECT 1 FROM messages WHERE turn_id = m.turn_id AND author_id NOT NULL)
             ORDER BY m.id DESC LIMIT 1",
        );
        let read =
            read.bind(self.audience).bind(conversation_id).try_map(|row| timestamp(&row, "at"));
        self.store.attempt("read the conversation", read.fetch_optional(&self.store.readers)).await
    }

    /// How many turns it has had since its last Clear.
    pub async fn turn_count(&self, conversation_id: &str) -> Result<u32> {
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM conversations c JOIN messages m ON m.conversation_id = c.id
             WHERE c.audience_id = ? AND c.client_id = ? AND m.id > c.cleared_message AND m.author_id NOT NULL",
        );
        let read = read.bind(self.audience).bind(conversation_id).fetch_one(&self.store.readers);
        self.store.attempt("read the conversation", read).await
    }

    async fn lines(
        &self,
        query: sqlx::query::Query<'_, sqlx::Sqlite, sqlx::sqlite::SqliteArguments>,
    ) -> Result<Vec<Line>> {
        let read = query.try_map(line).fetch_all(&self.store.readers);
        let mut lines = self.store.attempt("read the conversation", read).await?;
        lines.sort_by_key(|line| line.id);
        let turns: Vec<_> = lines.iter().map(|line| line.turn_id.as_str()).collect();
        let mut receipts = self.receipts_by_turn(&turns).await?;
        for line in &mut lines {
            line.receipts = receipts.remove(&line.turn_id).unwrap_or_default();
        }
        Ok(lines)
    }
}

fn line(row: SqliteRow) -> sqlx::Result<Line> {
    let (author, name): (Option<_>, Option<_>) = (row.try_get("author_id")?, row.try_get("name")?);
    Ok(Line {
        id: row.try_get("id")?,
        turn_id: row.try_get("public_id")?,
        conversation_id: row.try_get("client_id")?,
        at: timestamp(&row, "at")?,
        author: author.zip(name),
        text: row.try_get("text")?,
        unasked: row.try_get("unasked")?,
        outside: row.try_get("outside")?,
        failed: row.try_get("failed")?,
        receipts: Vec::new(),
    })
}
