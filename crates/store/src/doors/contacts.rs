//! Whose an address is, and where a person is written to.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use skippy_protocol::app::{Contact, OWNER};
use skippy_protocol::{Error, ErrorCode, Result, Surface};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use super::Destination;
use crate::receipts::named;
use crate::{Person, PersonId, Store};

/// How somebody is reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    pub door: Surface,
    pub connection: String,
    pub destination: Destination,
}

impl Store {
    /// All of them for the owner, and for anybody else their own.
    pub async fn contacts(&self, reader: &Person) -> Result<Vec<Contact>> {
        let contact = |row: SqliteRow| {
            let (address, person) = (row.try_get("address")?, row.try_get("person")?);
            Ok(Contact {
                door: named(&row, "door")?,
                address,
                person,
                preferred: row.try_get("preferred")?,
            })
        };
        let read = sqlx::query(
            "SELECT c.*, coalesce(nullif(p.name, ''), ?) AS person
             FROM contacts c JOIN people p ON p.id = c.person_id
             WHERE ? OR p.id = ? ORDER BY p.id, c.door, c.address",
        );
        let read = read.bind(OWNER).bind(reader.owner).bind(reader.id).try_map(contact);
        self.attempt("read who is who", read.fetch_all(&self.readers)).await
    }

    pub async fn person_at(&self, door: Surface, address: &str) -> Result<Option<Person>> {
        let read = sqlx::query_as(
            "SELECT p.* FROM contacts c JOIN people p ON p.id = c.person_id
             WHERE c.door = ? ->> '$' AND c.address = ?",
        );
        let read = read.bind(Json(door)).bind(address).fetch_optional(&self.readers);
        self.attempt("look up the sender", read).await
    }

    /// `only_by` is the one connection that can reach the address, if no other can.
    pub async fn vouch(
        &self,
        door: Surface,
        address: &str,
        person: PersonId,
        only_by: Option<&str>,
    ) -> Result<()> {
        let write = sqlx::query(
            "INSERT INTO contacts (door, address, person_id, connection) VALUES (?1 ->> '$', ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET person_id = ?3, preferred = preferred AND person_id = ?3",
        );
        let write = write.bind(Json(door)).bind(address).bind(person).bind(only_by);
        self.attempt("save the address", write.execute(&self.writer)).await?;
        self.announce_doors();
        Ok(())
    }

    pub async fn unvouch(&self, door: Surface, address: &str) -> Result<()> {
        let write = sqlx::query("DELETE FROM contacts WHERE door = ? ->> '$' AND address = ?");
        let write = write.bind(Json(door)).bind(address).execute(&self.writer);
        self.attempt("remove the address", write).await.map(drop)
    }

    pub async fn prefer(
        &self,
        person: &Person,
        door: Surface,
        address: &str,
        preferred: bool,
    ) -> Result<()> {
        if self.person_at(door, address).await?.is_none_or(|holder| holder.id != person.id) {
            return Err(Error::new(ErrorCode::NotFound, "That address is not one of yours."));
        }
        let write = sqlx::query(
            "UPDATE contacts SET preferred = ? AND door = ? ->> '$' AND address = ? WHERE person_id = ?",
        );
        let write = write.bind(preferred).bind(Json(door)).bind(address).bind(person.id);
        self.attempt("save the choice", write.execute(&self.writer)).await.map(drop)
    }

    /// The door that a person chose, or the thread in which a group last wrote.
    /// Never by another person's mailbox, whose Sent folder would show it.
    pub async fn way_to(&self, person: PersonId) -> Result<Option<Way>> {
        let way = |row: SqliteRow| {
            let destination = match row.try_get::<Option<Json<Value>>, _>("reply_to")? {
                Some(Json(thread)) => Destination::Thread(thread),
                None => Destination::Person(row.try_get("address")?),
            };
            Ok(Way { door: named(&row, "door")?, connection: row.try_get("id")?, destination })
        };
        let read = sqlx::query(
            "SELECT door, connection AS id, NULL AS address, reply_to, NULL AS holder FROM groups
             WHERE stand_in = ?1 AND connection IS NOT NULL AND company <> 'clients'
             UNION ALL
             SELECT c.door, n.id, c.address, NULL, n.person_id FROM contacts c JOIN connections n USING (door)
             WHERE c.person_id = ?1 AND c.preferred AND coalesce(
                 n.id = c.connection, n.person_id IS NULL OR door = 'mail' AND n.person_id = ?1)
             ORDER BY holder",
        );
        self.attempt(
            "look up their door",
            read.bind(person).try_map(way).fetch_optional(&self.readers),
        )
        .await
    }

    /// Those to whom there may be a way.
    pub async fn listeners(&self) -> Result<Vec<PersonId>> {
        let read = sqlx::query_scalar(
            "SELECT person_id FROM contacts WHERE preferred
             UNION SELECT stand_in FROM groups WHERE stand_in IS NOT NULL",
        );
        self.attempt("look up who has a door", read.fetch_all(&self.readers)).await
    }
}
