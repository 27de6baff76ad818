//! What must happen later, what Skippy has to say unasked, and what waits for a tap.

mod approvals;
mod outbox;

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{Notice, Reminder};
use skippy_protocol::{Alert, ItemKind, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{FromRow, Row};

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
    /// The id of the reminder or the alert.
    pub subject: String,
    pub due: Timestamp,
    pub attempts: u32,
    pub person: Person,
    /// The one of that person's records that holds its subject.
    pub record: Record,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "lowercase")]
pub enum JobKind {
    Reminder,
    Delivery,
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
