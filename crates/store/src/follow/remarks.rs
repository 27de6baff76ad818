//! Reading remarks, and changing one by hand.

use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde::de::DeserializeOwned;
use skippy_protocol::app::{Chain, Lesson, Nudge, Purpose, Remark, Review};
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use super::is_theirs;
use crate::record::{now, timestamp};
use crate::{AudienceId, Person, Record, Scope};

/// More than a screen or a model is given of any kind.
const MOST: u32 = 200;
/// An older hand-over note would mislead.
const NOTE_LASTS: SignedDuration = SignedDuration::from_hours(14 * 24);

/// The body of a remark. It is stored as its JSON, which later releases must still read.
pub trait Kind: Serialize + DeserializeOwned + Send + Unpin + 'static {
    const NAME: &str;
}

macro_rules! kinds {
    ($($kind:ty = $name:literal),*) => {
        $(impl Kind for $kind {
            const NAME: &str = $name;
        })*
    };
}
kinds!(Nudge = "nudge", Review = "review", Lesson = "lesson", Purpose = "purpose", Chain = "chain");

/// What a turn is given of the remarks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Guidance {
    /// Those that the owner accepted, oldest first.
    pub lessons: Vec<String>,
    pub hand_over: Option<String>,
    /// This is the reply that asks whether to go back to the conversation's purpose.
    pub checks_in: bool,
}

macro_rules! select_remarks {
    ($($which:tt)*) => {
        concat!(
            "SELECT r.*, c.client_id, c.title, c.audience_id <> ?1 AND NOT ", is_theirs!(), " AS passed_on
             FROM remarks r CROSS JOIN conversations c ON c.id = r.conversation
             WHERE r.kind = ?2 AND ", $($which)*, " ORDER BY r.at DESC LIMIT ?3"
        )
    };
}

impl Record {
    /// This record's alone, the latest first.
    pub async fn remarks<T: Kind>(&self) -> Result<Vec<Remark<T>>> {
        self.select(select_remarks!("r.audience_id = ?1")).await
    }

    /// For a screen: with those of the groups that the person has written in.
    pub async fn remarks_shown<T: Kind>(&self) -> Result<Vec<Remark<T>>> {
        self.select(select_remarks!(is_theirs!())).await
    }

    /// For the owner: also those of other records that were put to them, with no word of where from.
    pub async fn lessons_for_the_owner(&self) -> Result<Vec<Remark<Lesson>>> {
        self.select(select_remarks!(
            "(",
            is_theirs!(),
            " OR r.body ->> 'state' IN ('proposed', 'accepted')
               AND NOT EXISTS (SELECT 1 FROM people WHERE owner AND r.audience_id IN (id, work_id)))"
        ))
        .await
    }

    /// The record that holds a remark which this one is shown, and whose record that is.
    pub async fn holder_of(&self, remark_id: &str) -> Result<(Person, Record)> {
        let read = sqlx::query_as(concat!(
            "SELECT p.* FROM remarks r JOIN conversations c ON c.id = r.conversation
             JOIN people p ON r.audience_id IN (p.id, p.work_id) WHERE r.id = ?2 AND ",
            is_theirs!()
        ));
        let read = read.bind(self.audience).bind(remark_id).fetch_optional(&self.store.readers);
        let person: Person = self.store.attempt("read the card", read).await?.ok_or_else(gone)?;
        let is_own = person.id == self.person;
        let record = if is_own {
            self.clone()
        } else {
            Record { person: self.person, ..self.store.record_of(&person, Scope::Personal) }
        };
        Ok((person, record))
    }

    /// It keeps its time. The caller has found it among those that the person is shown.
    pub async fn amend<T: Kind>(&self, remark: &Remark<T>) -> Result<()> {
        let write = sqlx::query("UPDATE remarks SET body = ? WHERE id = ? AND kind = ?");
        let write = write.bind(Json(&remark.body)).bind(&remark.id).bind(T::NAME);
        let done = self.store.attempt("save the card", write.execute(&self.store.writer)).await?;
        self.store.announce_follow_through();
        (done.rows_affected() > 0).then_some(()).ok_or_else(gone)
    }

    /// How many were rated right, and how many were rated.
    pub async fn right_calls(&self) -> Result<(u32, u32)> {
        let read = sqlx::query_as(concat!(
            "SELECT count(nullif(r.body ->> 'right', 0)), count(r.body ->> 'right')
             FROM remarks r CROSS JOIN conversations c ON c.id = r.conversation WHERE r.kind = 'nudge' AND ",
            is_theirs!()
        ));
        self.store
            .attempt("read the ratings", read.bind(self.audience).fetch_one(&self.store.readers))
            .await
    }

    /// In all of the person's records. Forgetting a nudge does not give its place back.
    pub async fn nudges_since(&self, person: &Person, then: Timestamp) -> Result<u32> {
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM told WHERE audience_id IN (?, ?) AND news = 'nudge' AND at >= ?",
        );
        let read =
            read.bind(AudienceId(person.id.0)).bind(person.work_id).bind(then.as_microsecond());
        self.store.attempt("count the nudges", read.fetch_one(&self.store.readers)).await
    }

    /// `present` is the turn that is being answered, which may be in the record already.
    pub async fn guidance(&self, conversation_id: &str, present: Option<&str>) -> Result<Guidance> {
        let read = sqlx::query_as(
            "SELECT (SELECT json_group_array(body ->> 'text' ORDER BY at) FROM remarks
                     WHERE audience_id = ?1 AND kind = 'lesson' AND body ->> 'state' = 'accepted'),
                    (SELECT body ->> 'handOver' FROM remarks
                     WHERE audience_id = ?1 AND kind = 'review' AND at > ?4 AND body ->> 'handOver' <> ''
                     ORDER BY at DESC LIMIT 1),
                    (SELECT count(*) FROM conversations c JOIN remarks r ON r.conversation = c.id
                     WHERE c.audience_id = ?1 AND c.client_id = ?2 AND r.kind = 'purpose' AND r.body ->> 'checkIn' NOT NULL
                       AND NOT EXISTS (SELECT 1 FROM messages m JOIN turns t ON t.id = m.turn_id
                                       WHERE m.conversation_id = c.id AND m.author_id NOT NULL AND t.public_id IS NOT ?3
                                         AND m.at > unixepoch(r.body ->> 'checkIn', 'subsec') * 1e6))",
        );
        let read = read
            .bind(self.audience)
            .bind(conversation_id)
            .bind(present)
            .bind(now() - NOTE_LASTS.as_micros() as i64)
            .fetch_one(&self.store.readers);
        let (Json(lessons), hand_over, checks_in) =
            self.store.attempt("read its notes", read).await?;
        Ok(Guidance { lessons, hand_over, checks_in })
    }

    async fn select<T: Kind>(&self, sql: &'static str) -> Result<Vec<Remark<T>>> {
        let read = sqlx::query(sql).bind(self.audience).bind(T::NAME).bind(MOST).try_map(remark);
        self.store.attempt("read its notes", read.fetch_all(&self.store.readers)).await
    }
}

fn remark<T: Kind>(row: SqliteRow) -> sqlx::Result<Remark<T>> {
    let is_passed_on: bool = row.try_get("passed_on")?;
    let place = |column| if is_passed_on { Ok(String::new()) } else { row.try_get(column) };
    Ok(Remark {
        id: row.try_get("id")?,
        conversation_id: place("client_id")?,
        title: place("title")?,
        at: timestamp(&row, "at")?,
        body: row.try_get::<Json<T>, _>("body")?.0,
    })
}

fn gone() -> Error {
    Error::new(ErrorCode::NotFound, "That card is gone. Look at the Inbox again.")
}
