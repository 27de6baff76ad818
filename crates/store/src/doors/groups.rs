//! Channels and chats that more than one person reads.

use serde_json::Value;
use skippy_protocol::app::{Company, Group};
use skippy_protocol::{Error, ErrorCode, Result, Surface};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use crate::people::enrol;
use crate::receipts::named;
use crate::{Person, PersonId, Store};

impl Store {
    pub async fn groups(&self) -> Result<Vec<Group>> {
        let read = sqlx::query("SELECT * FROM groups ORDER BY door, name").try_map(group);
        self.attempt("read the groups", read.fetch_all(&self.readers)).await
    }

    /// Gives the group as it stands. One that is known keeps its company, unless clients have
    /// just been let in.
    pub async fn meet_group(&self, new: Group) -> Result<Group> {
        let read =
            sqlx::query("SELECT * FROM groups WHERE door = ? ->> '$' AND id = ? AND external >= ?");
        let is_external = new.company == Company::Clients;
        let read = read
            .bind(Json(new.door))
            .bind(&new.id)
            .bind(is_external)
            .try_map(group)
            .fetch_optional(&self.readers);
        if let Some(known) =
            self.attempt("read the group", read).await?.filter(|it| it.name == new.name)
        {
            return Ok(known);
        }
        let write = sqlx::query(
            "INSERT INTO groups (door, id, name, company, external)
             VALUES (?1 ->> '$', ?2, ?3, ?4 ->> '$', ?5)
             ON CONFLICT DO UPDATE SET name = ?3, external = max(external, ?5),
                 company = iif(?5 > external, excluded.company, company)
             RETURNING *",
        );
        let write = write
            .bind(Json(new.door))
            .bind(&new.id)
            .bind(&new.name)
            .bind(Json(new.company))
            .bind(is_external);
        let mut saved =
            self.attempt("save the group", write.try_map(group).fetch_all(&self.writer)).await?;
        self.announce_doors();
        saved.pop().ok_or_else(unknown)
    }

    pub async fn mark_group(&self, door: Surface, id: &str, company: Company) -> Result<()> {
        let write = async {
            let mut transaction = self.begin().await?;
            let done = sqlx::query(
                "UPDATE groups SET company = ?3 ->> '$' WHERE door = ?1 ->> '$' AND id = ?2;
                 UPDATE people SET walled = ?3 ->> '$' <> 'family'
                 WHERE id = (SELECT stand_in FROM groups WHERE door = ?1 ->> '$' AND id = ?2)",
            );
            let done = done
                .bind(Json(door))
                .bind(id)
                .bind(Json(company))
                .execute(&mut *transaction)
                .await?;
            transaction.commit().await.map(|()| done.rows_affected() > 0)
        };
        self.attempt("mark the group", write).await?.then_some(()).ok_or_else(unknown)
    }

    /// Its stand-in, who is made the first time. What is said to it unasked goes to `reply_to`.
    pub async fn enter_group(
        &self,
        group: &Group,
        connection: &str,
        reply_to: &Value,
    ) -> Result<Person> {
        let write = async {
            let mut transaction = self.begin().await?;
            let known =
                sqlx::query_scalar("SELECT stand_in FROM groups WHERE door = ? ->> '$' AND id = ?");
            let known: Option<PersonId> =
                known.bind(Json(group.door)).bind(&group.id).fetch_one(&mut *transaction).await?;
            let stand_in = match known {
                Some(id) => id,
                None => enrol(&mut transaction).await?,
            };
            let person = sqlx::query_as(
                "UPDATE groups SET stand_in = ?3, connection = ?4, reply_to = ?5
                 WHERE door = ?1 ->> '$' AND id = ?2;
                 UPDATE people SET shared = TRUE, name = 'A group',
                     walled = (SELECT company <> 'family' FROM groups WHERE stand_in = ?3)
                 WHERE id = ?3 RETURNING *",
            );
            let person =
                person.bind(Json(group.door)).bind(&group.id).bind(stand_in).bind(connection);
            let person = person.bind(Json(reply_to)).fetch_one(&mut *transaction).await?;
            transaction.commit().await?;
            if known.is_none() {
                self.announce_doors();
            }
            Ok(person)
        };
        self.attempt("enter the group", write).await
    }
}

fn group(row: SqliteRow) -> sqlx::Result<Group> {
    let (id, name) = (row.try_get("id")?, row.try_get("name")?);
    Ok(Group { door: named(&row, "door")?, id, name, company: named(&row, "company")? })
}

fn unknown() -> Error {
    Error::new(ErrorCode::NotFound, "Skippy knows no such group.")
}
