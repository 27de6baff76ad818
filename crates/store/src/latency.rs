//! How long spoken replies took to begin.

use skippy_protocol::app::{Latency, Notice};
use skippy_protocol::{Result, Timing};
use sqlx::types::Json;

use crate::Record;

const RECENT_TURNS: u32 = 100;

impl Record {
    /// Does nothing if the person has no such turn.
    pub async fn time_turn(&self, turn_id: &str, timing: &Timing) -> Result<()> {
        let update = sqlx::query_scalar(
            "UPDATE turns SET timing = ? WHERE person_id = ? AND public_id = ?
             RETURNING (SELECT client_id FROM conversations c WHERE c.id = conversation_id)",
        )
        .bind(Json(timing))
        .bind(self.person)
        .bind(turn_id)
        .fetch_all(&self.store.writer);
        for conversation_id in self.store.attempt("save the reply's timing", update).await? {
            self.announce(Notice::ConversationChanged { conversation_id });
        }
        Ok(())
    }

    pub async fn latency(&self) -> Result<Latency> {
        let recent = sqlx::query_scalar(
            "SELECT timing ->> 'totalMs' FROM turns
             WHERE person_id = ? AND timing IS NOT NULL ORDER BY id DESC LIMIT ?",
        )
        .bind(self.person)
        .bind(RECENT_TURNS)
        .fetch_all(&self.store.readers);
        Ok(summarise(self.store.attempt("read the timings", recent).await?))
    }
}

fn summarise(mut waits: Vec<u32>) -> Latency {
    let count = waits.len();
    if count == 0 {
        return Latency::default();
    }
    waits.sort_unstable();
    Latency {
        turns: count as u32,
        median_ms: Some(waits[(count - 1) / 2].midpoint(waits[count / 2])),
        p90_ms: Some(waits[(count * 9).div_ceil(10) - 1]),
    }
}
