//! The handle through which everything that was said is read and written.

use jiff::Timestamp;
use skippy_protocol::Role;
use sqlx::Row;
use sqlx::sqlite::SqliteRow;

use crate::{Person, PersonId, Store};

/// The part of the store that one audience may see. Every query on it is bound to that audience.
#[derive(Clone, Debug)]
pub struct Record {
    pub(crate) store: Store,
    /// Who is speaking. The ids of their turns are theirs alone.
    pub(crate) person: PersonId,
    /// Who may read. The ids of conversations are theirs alone.
    pub(crate) audience: AudienceId,
}

#[derive(Clone, Copy, Debug, sqlx::Type)]
#[sqlx(transparent)]
pub(crate) struct AudienceId(i64);

impl Store {
    /// A person's private conversations.
    pub fn record_of(&self, person: &Person) -> Record {
        Record { store: self.clone(), person: person.id, audience: AudienceId(person.id.0) }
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
