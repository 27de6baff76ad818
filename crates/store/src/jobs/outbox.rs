//! Alerts, from the moment that they fire until they are heard or dismissed.

use jiff::Timestamp;
use skippy_protocol::app::Notice;
use skippy_protocol::{Alert, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::{Row, SqliteConnection};

use crate::record::timestamp;
use crate::{Record, Store, ids};

impl Store {
    /// No nudge or digest that is still on its way is sent.
    pub async fn recall_nudges(&self) -> Result<()> {
        let write = sqlx::query(
            "UPDATE outbox SET lapses_at = 0 WHERE lapses_at NOT NULL;
             UPDATE parcels SET lapses_at = 0 WHERE lapses_at NOT NULL",
        );
        self.attempt("hold its nudges back", write.execute(&self.writer)).await.map(drop)
    }

    /// Makes every alert that no outlet has taken due again.
    pub async fn hasten_deliveries(&self, now: Timestamp) -> Result<()> {
        let write =
            sqlx::query("UPDATE jobs SET due_at = ?1 WHERE kind = 'delivery' AND due_at > ?1")
                .bind(now.as_microsecond());
        self.attempt("retry its alerts", write.execute(&self.writer)).await?;
        Ok(())
    }
}

impl Record {
    /// Oldest first.
    pub async fn alerts(&self) -> Result<Vec<Alert>> {
        let read = sqlx::query("SELECT * FROM outbox WHERE audience_id = ? ORDER BY due_at")
            .bind(self.audience)
            .try_map(alert)
            .fetch_all(&self.store.readers);
        self.store.attempt("read the Inbox", read).await
    }

    /// Gives an alert to deliver, unless it is gone or has lapsed. The next try is booked first, so a kill in the
    /// middle of this one loses nothing.
    pub async fn start_delivery(&self, id: &str, next_try: Timestamp) -> Result<Option<Alert>> {
        let write = sqlx::query(
            "UPDATE jobs SET due_at = ?3, attempts = attempts + 1
             WHERE kind = 'delivery' AND subject = ?1 AND audience_id = ?2;
             DELETE FROM jobs WHERE kind = 'delivery' AND subject IN (SELECT id FROM outbox WHERE id = ?1 AND lapses_at <= ?4);
             SELECT * FROM outbox WHERE id = ?1 AND audience_id = ?2 AND (lapses_at <= ?4) IS NOT TRUE",
        )
        .bind(id)
        .bind(self.audience)
        .bind(next_try.as_microsecond()).bind(crate::record::now())
        .try_map(alert)
        .fetch_optional(&self.store.writer);
        self.store.attempt("send an alert", write).await
    }

    /// The alert is tried no more, and stays in the Inbox.
    pub async fn end_delivery(&self, id: &str) -> Result<()> {
        let write = sqlx::query(
            "DELETE FROM jobs WHERE kind = 'delivery' AND subject = ? AND audience_id = ?",
        )
        .bind(id)
        .bind(self.audience);
        self.store
            .attempt("note that an alert was sent", write.execute(&self.store.writer))
            .await?;
        Ok(())
    }

    /// Takes the id of an alert, or of the item that it is about. It may be gone already.
    pub async fn dismiss(&self, id: &str) -> Result<()> {
        let write = sqlx::query("DELETE FROM outbox WHERE ? IN (id, item_id) AND audience_id = ?")
            .bind(id)
            .bind(self.audience);
        let done =
            self.store.attempt("dismiss the alert", write.execute(&self.store.writer)).await?;
        if done.rows_affected() > 0 {
            self.announce(Notice::InboxChanged);
        }
        Ok(())
    }

    /// Puts a word of Skippy's own in the Inbox, in place of any earlier one on that matter. Nothing
    /// happens if they have had that `news` of it already, by any path.
    pub async fn tell_once(
        &self,
        matter: &str,
        news: &str,
        heading: &str,
        text: &str,
    ) -> Result<()> {
        self.tell_until(Timestamp::MAX, matter, news, heading, text).await
    }

    /// As `tell_once`, but once it `lapses` it only stays in the Inbox.
    pub async fn tell_until(
        &self,
        lapses: Timestamp,
        matter: &str,
        news: &str,
        heading: &str,
        text: &str,
    ) -> Result<()> {
        let (item_id, heading, text) = (matter.into(), heading.into(), text.into());
        let alert = Alert::new(ids::turn_id(), item_id, heading, text, Timestamp::now());
        let write = async {
            let mut transaction = self.store.begin().await?;
            if self.is_news(&mut transaction, matter, news, alert.due).await? {
                self.post(&mut transaction, &alert).await?;
                let limit = sqlx::query("UPDATE outbox SET lapses_at = ? WHERE id = ?");
                let lapses = (lapses < Timestamp::MAX).then(|| lapses.as_microsecond());
                limit.bind(lapses).bind(&alert.id).execute(&mut *transaction).await?;
                transaction.commit().await?;
                self.announce(Notice::InboxChanged);
            }
            Ok(())
        };
        self.store.attempt("write to the Inbox", write).await
    }

    /// The matter is over, so its alert goes, and its next trouble is news.
    pub async fn settle(&self, matter: &str) -> Result<()> {
        let write = sqlx::query("DELETE FROM told WHERE audience_id = ? AND matter = ?");
        let write = write.bind(self.audience).bind(matter).execute(&self.store.writer);
        let was_told = self.store.attempt("write to the Inbox", write).await?.rows_affected() > 0;
        if was_told { self.dismiss(matter).await } else { Ok(()) }
    }

    /// If so, it is marked as told.
    pub(super) async fn is_news(
        &self,
        connection: &mut SqliteConnection,
        matter: &str,
        news: &str,
        at: Timestamp,
    ) -> sqlx::Result<bool> {
        let mark = sqlx::query(
            "INSERT INTO told VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET news = ?3, at = ?4 WHERE news <> ?3",
        );
        let mark = mark.bind(self.audience).bind(matter).bind(news).bind(at.as_microsecond());
        Ok(mark.execute(connection).await?.rows_affected() > 0)
    }

    pub(super) async fn post(
        &self,
        connection: &mut SqliteConnection,
        alert: &Alert,
    ) -> sqlx::Result<()> {
        sqlx::query(
            "DELETE FROM outbox WHERE item_id = ?3 AND audience_id = ?2;
             INSERT INTO outbox (id, audience_id, item_id, heading, text, due_at, late)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7);
             INSERT INTO jobs (kind, subject, audience_id, due_at) VALUES ('delivery', ?1, ?2, ?6)",
        )
        .bind(&alert.id)
        .bind(self.audience)
        .bind(&alert.item_id)
        .bind(&alert.heading)
        .bind(&alert.text)
        .bind(alert.due.as_microsecond())
        .bind(alert.late)
        .execute(connection)
        .await?;
        Ok(())
    }
}

fn alert(row: SqliteRow) -> sqlx::Result<Alert> {
    let mut alert = Alert::new(
        row.try_get("id")?,
        row.try_get("item_id")?,
        row.try_get("heading")?,
        row.try_get("text")?,
        timestamp(&row, "due_at")?,
    );
    alert.late = row.try_get("late")?;
    Ok(alert)
}
