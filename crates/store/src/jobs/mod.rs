//! What must happen later, what Skippy has to say unasked, and what waits for a tap.

mod approvals;
mod outbox;
mod unasked;

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{Notice, Reminder};
use skippy_protocol::{Alert, ItemKind, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row, SqliteConnection};
use tokio::sync::watch;

pub(crate) use self::unasked::Unasked;
use crate::items::{self, Snapshot};
use crate::record::timestamp;
use crate::{AudienceId, Person, Record, Scope, Store, Thing};

impl Thing for Reminder {
    const KIND: ItemKind = ItemKind::Reminder;
    const NOUN: &str = "reminder";

    /// One that is over is kept for a day, so that it can be snoozed.
    fn due(&self) -> Option<Timestamp> {
        match self.rang_at.filter(|_| !self.is_to_come()) {
            Some(rang_at) => rang_at.checked_add(SignedDuration::from_hours(24)).ok(),
            None => Some(self.at),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Job {
    pub kind: JobKind,
    /// The id of what it is about.
    pub subject: String,
    pub due: Timestamp,
    pub attempts: u32,
    pub person: Person,
    /// The one of that person's records that holds its subject.
    pub record: Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum JobKind {
    Reminder,
    Delivery,
    Task,
    /// A conversation has gone quiet, or has been quiet for long.
    Quiet,
    Closing,
    /// An open item is due.
    Look,
    /// A chain's next link is expected.
    Chain,
    Digest,
    Health,
    /// The day's backup, and retention.
    Upkeep,
    /// It does nothing, and shows a watchdog that jobs are being done.
    Pulse,
}

/// How long a conversation is quiet before it is read, and before it counts as closed.
pub const QUIET: SignedDuration = SignedDuration::from_secs(10);
pub const LONG_QUIET: SignedDuration = SignedDuration::from_mins(30);

/// It stops at either end of time.
pub fn after(time: Timestamp, wait: SignedDuration) -> Timestamp {
    // Only a span of calendar days can fail.
    time.saturating_add(wait).unwrap_or(time)
}

impl Job {
    /// For a job about a conversation.
    pub fn conversation_id(&self) -> &str {
        self.subject.split_once(' ').map_or("", |(_, id)| id)
    }
}

/// What a job makes of its item.
#[derive(Clone, Debug)]
pub struct Advance<T> {
    /// None removes it.
    pub body: Option<T>,
    pub alert: Option<Alert>,
}

impl Store {
    /// Everyone's, earliest first. They hold no words: those are reached through each one's record.
    pub async fn jobs_due_by(&self, time: Timestamp) -> Result<Vec<Job>> {
        let read = sqlx::query(
            "SELECT p.*, j.kind, j.subject, j.audience_id, j.due_at, j.attempts
             FROM jobs j JOIN people p ON j.audience_id IN (p.id, p.work_id, p.test_id)
             WHERE j.due_at <= ? ORDER BY j.due_at, j.id",
        )
        .bind(time.as_microsecond())
        .try_map(|row| self.job(&row))
        .fetch_all(&self.readers);
        self.attempt("read what is due", read).await
    }

    pub async fn next_job_after(&self, time: Timestamp) -> Result<Option<Timestamp>> {
        let read = sqlx::query("SELECT due_at FROM jobs WHERE due_at > ? ORDER BY due_at LIMIT 1")
            .bind(time.as_microsecond())
            .try_map(|row| timestamp(&row, "due_at"))
            .fetch_optional(&self.readers);
        self.attempt("read what is due", read).await
    }

    /// Books a job's next turn, or with None ends it. One that has been booked anew since it was
    /// read is left alone, and false says so.
    pub async fn move_job(
        &self,
        job: &Job,
        next: Option<Timestamp>,
        attempts: u32,
    ) -> Result<bool> {
        let write = sqlx::query(match next {
            Some(_) => {
                "UPDATE jobs SET due_at = ?4, attempts = ?5 WHERE kind = ?1 AND subject = ?2 AND due_at = ?3"
            }
            None => "DELETE FROM jobs WHERE kind = ?1 AND subject = ?2 AND due_at = ?3",
        });
        let write = write.bind(job.kind).bind(&job.subject).bind(job.due.as_microsecond());
        let write = write.bind(next.map(Timestamp::as_microsecond)).bind(attempts);
        Ok(self.attempt("book a job", write.execute(&self.writer)).await?.rows_affected() > 0)
    }

    /// Makes every job of a kind due. One that is being done will be done again.
    pub async fn hasten(&self, kind: JobKind, now: Timestamp) -> Result<()> {
        let write = sqlx::query("UPDATE jobs SET due_at = min(?, due_at - 1) WHERE kind = ?");
        let write = write.bind(now.as_microsecond()).bind(kind).execute(&self.writer);
        self.attempt("book a job", write).await.map(|_| self.job_bell.send_replace(()))
    }

    pub fn job_bell(&self) -> watch::Receiver<()> {
        self.job_bell.subscribe()
    }

    fn job(&self, row: &SqliteRow) -> sqlx::Result<Job> {
        let person = Person::from_row(row)?;
        let scope = match row.try_get::<AudienceId, _>("audience_id")? {
            audience if audience == person.work_id => Scope::Work,
            audience if audience == person.test_id => Scope::Test,
            _ => Scope::Personal,
        };
        Ok(Job {
            kind: row.try_get("kind")?,
            subject: row.try_get("subject")?,
            due: timestamp(row, "due_at")?,
            attempts: row.try_get("attempts")?,
            record: self.record_of(&person, scope),
            person,
        })
    }
}

impl Record {
    /// It takes the place of any of that kind and subject.
    pub async fn book_job(&self, kind: JobKind, subject: &str, due: Timestamp) -> Result<()> {
        let write =
            async { self.book(&mut *self.store.writer.acquire().await?, kind, subject, due).await };
        self.store.attempt("book a job", write).await.map(|()| self.store.job_bell.send_replace(()))
    }

    /// A job's subject. The ids of conversations are each audience's own.
    pub fn subject_of(&self, conversation_id: &str) -> String {
        format!("{} {conversation_id}", self.audience.0)
    }

    /// Each new turn puts both off again.
    pub(crate) async fn book_reads(
        &self,
        connection: &mut SqliteConnection,
        conversation_id: &str,
    ) -> sqlx::Result<()> {
        for (kind, wait) in [(JobKind::Quiet, QUIET), (JobKind::Closing, LONG_QUIET)] {
            let due = after(Timestamp::now(), wait);
            self.book(connection, kind, &self.subject_of(conversation_id), due).await?;
        }
        Ok(())
    }

    pub(crate) async fn book(
        &self,
        connection: &mut SqliteConnection,
        kind: JobKind,
        subject: &str,
        due: Timestamp,
    ) -> sqlx::Result<()> {
        let write = sqlx::query(
            "INSERT OR REPLACE INTO jobs (kind, subject, audience_id, due_at) VALUES (?, ?, ?, ?)",
        );
        let write = write.bind(kind).bind(subject).bind(self.audience).bind(due.as_microsecond());
        write.execute(connection).await.map(drop)
    }

    /// Shows `decide` an item as it stands, which may not be as it stood when its job was read, and
    /// commits the item, its next job and its alert together. Nobody asked, so there is no receipt.
    pub async fn advance<T: Thing>(
        &self,
        id: &str,
        decide: impl FnOnce(T) -> Option<Advance<T>> + Send,
    ) -> Result<()> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            let stands: Option<Json<T>> = sqlx::query_scalar(
                "SELECT body FROM items WHERE id = ? AND audience_id = ? AND body IS NOT NULL",
            )
            .bind(id)
            .bind(self.audience)
            .fetch_optional(&mut *transaction)
            .await?;
            let Some(Advance { body, alert }) = stands.and_then(|Json(body)| decide(body)) else {
                return Ok(Ok(()));
            };
            let gone = Snapshot { audience_id: self.audience, body: None, due_at: None };
            match body.map_or(Ok(gone), |body| self.snapshot_of(&body)) {
                Ok(after) => items::put(&mut transaction, T::KIND, id, &after).await?,
                Err(refusal) => return Ok(Err(refusal)),
            }
            let alert = alert.filter(|_| !self.is_test());
            if let Some(alert) = &alert {
                self.post(&mut transaction, alert).await?;
            }
            transaction.commit().await?;
            self.announce_items(T::KIND);
            if alert.is_some() {
                self.announce(Notice::InboxChanged);
            }
            Ok(Ok(()))
        };
        self.store.attempt(&format!("update the {}", T::NOUN), write).await?
    }
}
