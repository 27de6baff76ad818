//! What reaches beyond one conversation: lasting facts, search, forgetting, export and import.

mod archive;
mod export;
mod facts;
pub(crate) mod forget;
mod import;
mod meanings;
mod query;
mod retention;
mod search;
mod spellings;

use std::ops::RangeInclusive;

use jiff::Timestamp;
use skippy_protocol::app::{Fact, Recalled};
use skippy_protocol::{Error, ErrorCode, ItemKind, Result};
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::types::Json;
use sqlx::{Row, Sqlite};

pub use self::meanings::Unindexed;
pub use self::query::telling_words;
pub use self::search::Search;
use crate::record::{role, timestamp};
use crate::{Record, Thing};

impl Thing for Fact {
    const KIND: ItemKind = ItemKind::Fact;
    const NOUN: &str = "fact";
}

/// Whatever their case and punctuation.
pub fn same_subject(one: &str, other: &str) -> bool {
    let letters =
        |subject: &str| subject.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(one) == letters(other)
}

/// Reads messages of the audience `?1`. The cross joins make SQLite begin with the messages.
macro_rules! select_recalled {
    ($rest:literal) => {
        concat!(
            "SELECT m.id, m.author_id, m.at, m.text, t.public_id, c.client_id
             FROM messages m
             CROSS JOIN conversations c ON c.id = m.conversation_id
             CROSS JOIN turns t ON t.id = m.turn_id
             WHERE c.audience_id = ?1 ",
            $rest
        )
    };
}
use select_recalled;

macro_rules! select_elsewhere {
    () => {
        select_recalled!(
            "AND c.client_id <> ?2 AND m.turn_id > c.cleared_turn AND m.at BETWEEN ?3 AND ?4
               AND NOT (m.outside AND m.author_id IS NULL)
             ORDER BY m.at DESC, m.id DESC LIMIT ?5"
        )
    };
}

/// A stretch of the conversations other than this one.
pub struct Elsewhere<'a> {
    pub conversation_id: &'a str,
    pub during: RangeInclusive<Timestamp>,
    /// How many messages.
    pub most: usize,
}

impl Record {
    /// The latest messages of other conversations, newest first, but for those that were cleared,
    /// and a worker's results, which would bring outside text into every turn.
    pub async fn said_elsewhere(&self, reach: &Elsewhere<'_>) -> Result<Vec<Recalled>> {
        let read = self.query_elsewhere(select_elsewhere!(), reach).try_map(recalled);
        self.store.attempt("read the record", read.fetch_all(&self.store.readers)).await
    }

    /// It changes whenever `said_elsewhere` does, and is much less work. Ids are never used again,
    /// and a message's text is only ever cut shorter.
    pub async fn stamp_elsewhere(&self, reach: &Elsewhere<'_>) -> Result<String> {
        let sql = concat!(
            "SELECT concat_ws(' ', count(*), sum(id), sum(length(text))) FROM (",
            select_elsewhere!(),
            ")"
        );
        let read = self.query_elsewhere(sql, reach).try_map(|row: SqliteRow| row.try_get(0));
        self.store.attempt("read the record", read.fetch_one(&self.store.readers)).await
    }

    fn query_elsewhere(
        &self,
        sql: &'static str,
        Elsewhere { conversation_id, during, most }: &Elsewhere<'_>,
    ) -> Query<'static, Sqlite, SqliteArguments> {
        sqlx::query(sql)
            .bind(self.audience)
            .bind(*conversation_id)
            .bind(during.start().as_microsecond())
            .bind(during.end().as_microsecond())
            .bind(i64::try_from(*most).unwrap_or(i64::MAX))
    }

    /// The person's words, and then the reply if there was one.
    pub async fn turn_words(&self, turn_id: &str) -> Result<Vec<Recalled>> {
        let read = sqlx::query(select_recalled!(
            "AND m.turn_id = (SELECT id FROM turns WHERE public_id = ?2) ORDER BY m.id"
        ))
        .bind(self.audience)
        .bind(turn_id.trim())
        .try_map(recalled)
        .fetch_all(&self.store.readers);
        let words = self.store.attempt("read the record", read).await?;
        if words.is_empty() {
            let message = "No turn has that id. Search for its words to find the right one.";
            return Err(Error::new(ErrorCode::NotFound, message));
        }
        Ok(words)
    }

    /// Whether any of these messages is a worker's result.
    pub async fn has_outside_words(&self, messages: &[i64]) -> Result<bool> {
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM messages
             WHERE id IN (SELECT value FROM json_each(?)) AND outside AND author_id IS NULL",
        );
        self.store
            .attempt("read the record", read.bind(Json(messages)).fetch_one(&self.store.readers))
            .await
    }

    /// The id of the turn before this one in its conversation.
    pub async fn turn_before(&self, turn_id: &str) -> Result<Option<String>> {
        let read = sqlx::query_scalar(
            "SELECT earlier.public_id FROM turns t
             JOIN turns earlier ON earlier.conversation_id = t.conversation_id AND earlier.id < t.id
             WHERE t.audience_id = ? AND t.public_id = ?
               AND EXISTS (SELECT 1 FROM messages WHERE turn_id = earlier.id)
             ORDER BY earlier.id DESC LIMIT 1",
        )
        .bind(self.audience)
        .bind(turn_id)
        .fetch_optional(&self.store.readers);
        self.store.attempt("read the record", read).await
    }
}

fn recalled(row: SqliteRow) -> sqlx::Result<Recalled> {
    Ok(Recalled {
        id: row.try_get("id")?,
        turn_id: row.try_get("public_id")?,
        conversation_id: row.try_get("client_id")?,
        at: timestamp(&row, "at")?,
        role: role(&row)?,
        text: row.try_get("text")?,
    })
}
