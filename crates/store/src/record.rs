//! The handle through which everything that was said is read and written.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use skippy_protocol::app::Notice;
use skippy_protocol::{ItemKind, Role};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use tokio::sync::broadcast;

use crate::{Person, PersonId, Store};

/// The part of the store that one audience may see. Every query on it is bound to that audience.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) store: Store,
    /// Who is speaking. The ids of their turns are theirs alone.
    pub(crate) person: PersonId,
    /// Who may read. The ids of conversations are theirs alone.
    pub(crate) audience: AudienceId,
    /// Where shared items are, if this record reaches them.
    pub(crate) household: Option<AudienceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct AudienceId(pub(crate) i64);

pub(crate) const HOUSEHOLD: AudienceId = AudienceId(2);

/// Which of a person's records. None sees into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Scope {
    /// Their own, and what the household shares.
    Personal,
    Work,
    /// It has stand-ins for the household's lists, so a test turn changes nothing real.
    #[serde(skip_deserializing)]
    Test,
}

impl Store {
    pub fn record_of(&self, person: &Person, scope: Scope) -> Record {
        let (audience, household) = match scope {
            Scope::Personal => (AudienceId(person.id.0), (!person.walled).then_some(HOUSEHOLD)),
            Scope::Work => (person.work_id, None),
            Scope::Test => (person.test_id, Some(person.test_id)),
        };
        let person = person.speaker.as_ref().map_or(person.id, |speaker| speaker.id);
        Record { store: self.clone(), person, audience, household }
    }

    /// Hears of each change once it is committed.
    pub fn changes(&self) -> broadcast::Receiver<Changed> {
        self.changes.subscribe()
    }

    /// Tells one person's screens, or everybody's.
    pub(crate) fn tell(&self, person: Option<PersonId>, notice: Notice) {
        // It fails only when nobody listens.
        let _ = self.changes.send(Changed { person, notice });
    }

    pub(crate) fn announce_everything(&self) {
        self.tell(None, Notice::Connected);
    }

    /// Unlike a record's, it is made for a test turn too, whose jobs must run like any other.
    pub(crate) fn announce(&self, kind: ItemKind) {
        self.tell(None, Notice::ItemsChanged { kind });
    }
}

/// A notice for the screens of those who may see it.
#[derive(Clone, Debug)]
pub struct Changed {
    /// None when it concerns the whole household.
    pub person: Option<PersonId>,
    pub notice: Notice,
}

impl Record {
    pub fn audience(&self) -> AudienceId {
        self.audience
    }

    pub fn is_test(&self) -> bool {
        self.household == Some(self.audience)
    }

    pub(crate) fn reaches(&self, audience: AudienceId) -> bool {
        audience == self.audience || Some(audience) == self.household
    }

    pub(crate) fn announce(&self, notice: Notice) {
        self.tell(Some(self.person), notice);
    }

    /// The notice holds no words, so everyone may have it.
    pub(crate) fn announce_items(&self, kind: ItemKind) {
        self.tell(None, Notice::ItemsChanged { kind });
    }

    fn tell(&self, person: Option<PersonId>, notice: Notice) {
        if !self.is_test() {
            self.store.tell(person, notice);
        }
    }
}

pub(crate) fn now() -> i64 {
    Timestamp::now().as_microsecond()
}

pub(crate) fn timestamp(row: &SqliteRow, column: &str) -> sqlx::Result<Timestamp> {
    Timestamp::from_microsecond(row.try_get(column)?)
        .map_err(|cause| sqlx::Error::Decode(cause.into()))
}

pub(crate) fn role(row: &SqliteRow) -> sqlx::Result<Role> {
    let author: Option<PersonId> = row.try_get("author_id")?;
    Ok(if author.is_some() { Role::User } else { Role::Assistant })
}
