//! What has arrived by a door, from before it is acknowledged until its reply is on its way.

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde::de::DeserializeOwned;
use skippy_protocol::Result;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use super::{Connection, NewParcel};
use crate::Store;
use crate::record::{now, timestamp};

/// A follow-up in an older one is still answered as it comes, but is not looked for after an absence.
const THREADS_FOLLOWED: u32 = 30;

pub struct Arrival<'a, T> {
    pub id: &'a str,
    pub thread: &'a str,
    pub at: Timestamp,
    pub body: &'a T,
}

pub struct ThreadSoFar {
    pub first: Timestamp,
    pub in_the_last_hour: u32,
}

impl Store {
    /// One that has come before is not kept again.
    pub async fn keep_letter<T: Serialize>(
        &self,
        by: &Connection,
        letter: Arrival<'_, T>,
    ) -> Result<()> {
        let write = sqlx::query(
            "INSERT INTO letters (connection, door, id, thread, at, body)
             VALUES (?, ? ->> '$', ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        );
        let write = write.bind(&by.id).bind(Json(by.door())).bind(letter.id).bind(letter.thread);
        let write = write.bind(letter.at.as_microsecond()).bind(Json(letter.body));
        self.attempt("save the message", write.execute(&self.writer)).await?;
        self.ring();
        Ok(())
    }

    /// Each one's place and thread, in the order in which they were written.
    pub async fn unanswered(&self, connection: &str) -> Result<Vec<(i64, String)>> {
        let read = sqlx::query_as(
            "SELECT place, thread FROM letters WHERE connection = ? AND body IS NOT NULL ORDER BY at, place",
        );
        self.attempt("read what is unanswered", read.bind(connection).fetch_all(&self.readers))
            .await
    }

    /// With the time of the last one in its thread that was answered.
    pub async fn letter<T: DeserializeOwned + Send + Unpin>(
        &self,
        place: i64,
    ) -> Result<(T, Option<Timestamp>)> {
        let letter = |row: SqliteRow| {
            Ok((
                row.try_get::<Json<T>, _>("body")?.0,
                timestamp(&row, "after").ok().filter(|it| it.as_microsecond() > 0),
            ))
        };
        let read = sqlx::query(
            "SELECT body, (SELECT coalesce(max(at), 0) FROM letters
                           WHERE door = l.door AND thread = l.thread AND body IS NULL) AS after
             FROM letters l WHERE place = ?",
        );
        self.attempt("read the message", read.bind(place).try_map(letter).fetch_one(&self.readers))
            .await
    }

    /// Its words go in the same transaction in which its reply is put in the post.
    pub async fn answer_letter(&self, place: i64, reply: Option<NewParcel>) -> Result<()> {
        let write = async {
            let mut transaction = self.begin().await?;
            let close =
                sqlx::query("UPDATE letters SET body = NULL WHERE place = ? AND body IS NOT NULL");
            let was_open = close.bind(place).execute(&mut *transaction).await?.rows_affected() > 0;
            if let Some(reply) = reply.filter(|_| was_open) {
                reply.insert(&mut transaction, None).await?;
            }
            transaction.commit().await
        };
        self.attempt("save the reply", write).await?;
        self.ring();
        Ok(())
    }

    pub async fn thread_so_far(
        &self,
        by: &Connection,
        thread: &str,
    ) -> Result<Option<ThreadSoFar>> {
        let so_far = |row: SqliteRow| {
            Ok(ThreadSoFar {
                first: timestamp(&row, "first")?,
                in_the_last_hour: row.try_get("lately")?,
            })
        };
        let read = sqlx::query(
            "SELECT min(at) AS first, sum(at > ?) AS lately FROM letters
             WHERE door = ? ->> '$' AND thread = ? GROUP BY thread",
        );
        let read = read.bind(now() - SignedDuration::from_hours(1).as_micros() as i64);
        let read = read.bind(Json(by.door())).bind(thread).try_map(so_far);
        self.attempt("read the thread", read.fetch_optional(&self.readers)).await
    }

    pub async fn latest_threads(&self, by: &Connection) -> Result<Vec<String>> {
        let read = sqlx::query_scalar(
            "SELECT thread FROM letters WHERE door = ? ->> '$' GROUP BY thread ORDER BY max(at) DESC LIMIT ?",
        );
        let read = read.bind(Json(by.door())).bind(THREADS_FOLLOWED).fetch_all(&self.readers);
        self.attempt("read the threads", read).await
    }
}
