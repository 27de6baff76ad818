//! Letting old conversations go, if the owner chooses. A turn must be old by its own date, and must
//! also have been here for that many counted days. So neither an import nor a jump of the clock
//! purges anything.

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::Result;

use super::forget::{DoomedTurn, erase_turns};
use crate::Store;

const DAY: SignedDuration = SignedDuration::from_hours(24);

impl Store {
    /// However far the clock has gone forward, it counts as one day. A clock that goes back counts as none.
    pub async fn count_day(&self, now: Timestamp) -> Result<()> {
        let write = sqlx::query(
            "UPDATE days SET at = ?1 WHERE at > ?1;
             INSERT INTO days (at, last_turn) SELECT ?1, (SELECT coalesce(max(id), 0) FROM turns)
             WHERE NOT EXISTS (SELECT 1 FROM days WHERE at > ?1 - ?2)",
        );
        let write = write.bind(now.as_microsecond()).bind(DAY.as_micros() as i64);
        self.attempt("count the day", write.execute(&self.writer)).await.map(drop)
    }

    /// Erases the turns that are older than `days`, with their files. Facts, lists and accepted
    /// lessons stay. Gives how many went.
    pub async fn purge(&self, days: u32, now: Timestamp) -> Result<usize> {
        let before = now.as_microsecond() - (DAY * days as i32).as_micros() as i64;
        let erase = async {
            let mut transaction = self.begin().await?;
            // One more day is counted, since the latest may be a jump's.
            let old = sqlx::query_as(
                "SELECT id, public_id, conversation_id, FALSE AS running, FALSE AS targeted FROM turns t
                 WHERE id <= (SELECT last_turn FROM days ORDER BY number DESC LIMIT 1 OFFSET ?1 + 1)
                   AND state <> 'running'
                   AND NOT EXISTS (SELECT 1 FROM messages WHERE turn_id = t.id AND at >= ?2)
                   AND NOT EXISTS (SELECT 1 FROM tasks WHERE turn_id = t.id AND ended_at IS NULL)",
            );
            let old: Vec<DoomedTurn> =
                old.bind(days).bind(before).fetch_all(&mut *transaction).await?;
            if old.is_empty() {
                return Ok(0);
            }
            let readings = sqlx::query(
                "DELETE FROM open_items WHERE due < ?1;
                 DELETE FROM remarks WHERE at < ?1 AND body ->> 'state' IS NOT 'accepted'",
            );
            readings.bind(before).execute(&mut *transaction).await?;
            erase_turns(&mut transaction, &old).await?;
            let merge = "INSERT INTO words (words) VALUES ('optimize'); INSERT INTO passages (passages) VALUES ('optimize')";
            sqlx::query(merge).execute(&mut *transaction).await?;
            transaction.commit().await?;
            self.announce_everything();
            self.scrub().await.map(|()| old.len())
        };
        self.attempt("let old conversations go", erase).await
    }
}
