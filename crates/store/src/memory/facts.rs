//! Reading some of the lasting facts, of which years leave thousands.

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::Result;
use skippy_protocol::app::{Fact, Item};
use sqlx::types::Json;

use crate::Record;
use crate::items::items_of;

impl Record {
    /// The newest, in the order in which they were added. Times are compared as text, so some may
    /// be from a moment after `until`.
    pub async fn latest_facts(
        &self,
        until: Option<Timestamp>,
        most: usize,
    ) -> Result<Vec<Item<Fact>>> {
        let until = until.and_then(|at| at.checked_add(SignedDuration::from_secs(1)).ok());
        let read = sqlx::query_as(
            "SELECT id, body FROM (
                 SELECT place, id, body FROM items INDEXED BY facts_by_time
                 WHERE audience_id = ? AND kind = 'fact' AND body IS NOT NULL AND body ->> 'at' <= ?
                 ORDER BY body ->> 'at' DESC LIMIT ?)
             ORDER BY place",
        )
        .bind(self.audience)
        .bind(until.unwrap_or(Timestamp::MAX).to_string())
        .bind(i64::try_from(most).unwrap_or(i64::MAX))
        .fetch_all(&self.store.readers);
        self.store.attempt("read the facts", read).await.map(items_of)
    }

    /// The facts that hold most of these words, even within longer ones, or came from these turns.
    /// Of equals, the newer are taken. They come in the order in which they were added.
    pub async fn facts_holding(
        &self,
        words: &[String],
        turns: &[&str],
        most: u32,
    ) -> Result<Vec<Item<Fact>>> {
        let patterns: Vec<_> = words.iter().flat_map(|word| patterns(word)).collect();
        let read = sqlx::query_as(
            "WITH patterns AS MATERIALIZED (SELECT value FROM json_each(?2))
             SELECT id, body FROM items WHERE place IN (
                 SELECT place FROM items INDEXED BY facts_by_time
                 WHERE audience_id = ?1 AND kind = 'fact' AND body IS NOT NULL
                 ORDER BY (SELECT count(*) FROM patterns WHERE body LIKE value)
                          + (body ->> 'turnId' IN (SELECT value FROM json_each(?3)) IS TRUE) DESC,
                          place DESC
                 LIMIT ?4)
             ORDER BY place",
        )
        .bind(self.audience)
        .bind(Json(patterns))
        .bind(Json(turns))
        .bind(most)
        .fetch_all(&self.store.readers);
        self.store.attempt("read the facts", read).await.map(items_of)
    }
}

/// `LIKE` folds the case of ASCII alone, so any other word is tried with capitals too.
fn patterns(word: &str) -> Vec<String> {
    let (initial, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    let forms = [word.to_owned(), initial.to_uppercase() + rest, word.to_uppercase()];
    let mut patterns = Vec::from(forms.map(|form| format!("%{form}%")));
    patterns.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
    patterns
}
