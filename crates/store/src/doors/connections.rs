//! Accounts on outside services, and how far each has read.

use jiff::Timestamp;
use skippy_protocol::app::Service;
use skippy_protocol::{ItemKind, Result, Surface};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use crate::record::timestamp;
use crate::{PersonId, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    pub id: String,
    pub service: Service,
    pub person: Option<PersonId>,
    pub since: Timestamp,
}

impl Connection {
    /// To begin a sentence.
    pub fn name(&self) -> String {
        match &self.service {
            Service::Slack { .. } => "Slack".into(),
            Service::WhatsappAgent { .. } | Service::WhatsappLinked { .. } => "WhatsApp".into(),
            Service::Mail { address, .. } => format!("The mailbox {address}"),
            Service::GoogleCalendar { .. } => "Google Calendar".into(),
            Service::Subscription { name } => format!("The calendar \"{name}\""),
            Service::BraveSearch { .. } | Service::Searxng { .. } => "Web search".into(),
            Service::McpProgram { name, .. } | Service::McpHttp { name, .. } => name.clone(),
            _ => "The calendar's server".into(),
        }
    }

    pub fn is_calendar(&self) -> bool {
        matches!(
            self.service,
            Service::Caldav { .. } | Service::GoogleCalendar { .. } | Service::Subscription { .. }
        )
    }

    /// None for a service that nobody writes to Skippy by.
    pub fn door(&self) -> Option<Surface> {
        match self.service {
            Service::Slack { .. } => Some(Surface::Slack),
            Service::WhatsappAgent { .. } | Service::WhatsappLinked { .. } => {
                Some(Surface::Whatsapp)
            }
            Service::Mail { .. } => Some(Surface::Mail),
            _ => None,
        }
    }
}

impl Store {
    /// Oldest first.
    pub async fn connections(&self) -> Result<Vec<Connection>> {
        let connection = |row: SqliteRow| {
            Ok(Connection {
                id: row.try_get("id")?,
                service: row.try_get::<Json<Service>, _>("service")?.0,
                person: row.try_get("person_id")?,
                since: timestamp(&row, "since")?,
            })
        };
        let read = sqlx::query("SELECT * FROM connections ORDER BY since").try_map(connection);
        self.attempt("read its connections", read.fetch_all(&self.readers)).await
    }

    pub async fn put_connection(&self, connection: &Connection) -> Result<()> {
        let write = sqlx::query(
            "INSERT INTO connections VALUES (?, ? ->> '$', ?, ?, ?)
             ON CONFLICT DO UPDATE SET service = excluded.service",
        )
        .bind(&connection.id)
        .bind(Json(connection.door()))
        .bind(Json(&connection.service))
        .bind(connection.person)
        .bind(connection.since.as_microsecond());
        self.attempt("save the connection", write.execute(&self.writer)).await.map(drop)
    }

    /// What was waiting to come or go by it is dropped, and a calendar's events go with it.
    pub async fn remove_connection(&self, id: &str) -> Result<()> {
        let write = async {
            let mut transaction = self.begin().await?;
            sqlx::query(
                "UPDATE items SET body = NULL
                 WHERE (id, body) IN (SELECT item_id, agreed FROM mirrors WHERE connection = ?1);
                 DELETE FROM connections WHERE id = ?1",
            )
            .bind(id)
            .execute(&mut *transaction)
            .await?;
            transaction.commit().await
        };
        self.attempt("remove the connection", write).await?;
        self.announce(ItemKind::Event);
        Ok(())
    }

    pub async fn bookmark(&self, connection: &str, name: &str) -> Result<Option<String>> {
        let read =
            sqlx::query_scalar("SELECT value FROM bookmarks WHERE connection = ? AND name = ?");
        let read = read.bind(connection).bind(name).fetch_optional(&self.readers);
        self.attempt("read how far it had come", read).await
    }

    /// None removes it.
    pub async fn set_bookmark(
        &self,
        connection: &str,
        name: &str,
        value: Option<&str>,
    ) -> Result<()> {
        let write = sqlx::query(match value {
            Some(_) => "INSERT OR REPLACE INTO bookmarks VALUES (?1, ?2, ?3)",
            None => "DELETE FROM bookmarks WHERE connection = ?1 AND name = ?2 AND ?3 IS NULL",
        });
        let write = write.bind(connection).bind(name).bind(value).execute(&self.writer);
        self.attempt("note how far it has come", write).await.map(drop)
    }
}
