//! Conversations and their messages, as a screen shows them.

use skippy_protocol::{
    Conversation, ConversationChange, Error, ErrorCode, Message, Result, Role, Timing,
};
use sqlx::Row;
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;

use crate::record::{role, timestamp};
use crate::{Record, limits};

const PAGE: u32 = 100;

/// Changes one of the audience's conversations, and returns it. `?3` is the new value, if any.
macro_rules! update {
    ($assignments:literal) => {
        concat!(
            "UPDATE conversations SET ",
            $assignments,
            " WHERE audience_id = ?1 AND client_id = ?2
              RETURNING client_id, title, updated_at, closed"
        )
    };
}

impl Record {
    /// Newest first, closed ones included.
    pub async fn conversations(&self) -> Result<Vec<Conversation>> {
        let conversations = sqlx::query(
            "SELECT client_id, title, updated_at, closed FROM conversations
             WHERE audience_id = ? ORDER BY updated_at DESC, id DESC",
        )
        .bind(self.audience)
        .try_map(conversation)
        .fetch_all(&self.store.readers);
        self.store.attempt("list the conversations", conversations).await
    }

    /// The last page of messages since the last Clear, oldest first. `before` is a message's id.
    pub async fn messages(
        &self,
        conversation_id: &str,
        before: Option<i64>,
    ) -> Result<Vec<Message>> {
        let page = sqlx::query(
            "SELECT m.id, m.author_id, m.text, m.at, m.cut_short,
                    t.public_id, t.spoken, t.model, t.timing, t.topic,
                    iif(m.id = (SELECT max(id) FROM messages WHERE turn_id = t.id), t.failure, NULL)
                        AS failure
             FROM conversations c
             JOIN messages m ON m.conversation_id = c.id
             JOIN turns t ON t.id = m.turn_id
             WHERE c.audience_id = ? AND c.client_id = ?
               AND m.id > c.cleared_message AND m.turn_id > c.cleared_turn AND m.id < ?
             ORDER BY m.id DESC LIMIT ?",
        )
        .bind(self.audience)
        .bind(conversation_id)
        .bind(before.unwrap_or(i64::MAX))
        .bind(PAGE)
        .try_map(message)
        .fetch_all(&self.store.readers);
        let mut messages = self.store.attempt("read the conversation", page).await?;
        let turns: Vec<_> = messages.iter().map(|message| message.turn_id.as_str()).collect();
        let mut receipts = self.receipts_by_turn(&turns).await?;
        let mut files = self.files_sent_in(&turns).await?;
        // The newest come first, so a turn's receipts go to its last message.
        for message in &mut messages {
            message.receipts = receipts.remove(&message.turn_id).unwrap_or_default();
            if message.role == Role::User {
                message.files = files.remove(&message.turn_id).unwrap_or_default();
            }
        }
        messages.reverse();
        Ok(messages)
    }

    pub async fn change_conversation(
        &self,
        conversation_id: &str,
        change: &ConversationChange,
    ) -> Result<Conversation> {
        let query = |sql: &'static str| sqlx::query(sql).bind(self.audience).bind(conversation_id);
        let update = match change {
            ConversationChange::Rename { title } => {
                let title = limits::line("title", title, limits::TITLE)?;
                query(update!("title = ?3")).bind(title)
            }
            ConversationChange::Clear => query(update!(
                "cleared_message = (SELECT coalesce(max(id), 0) FROM messages
                                    WHERE conversation_id = conversations.id),
                 cleared_turn = (SELECT coalesce(max(id), 0) FROM turns
                                 WHERE conversation_id = conversations.id)"
            )),
            ConversationChange::Close => query(update!("closed = TRUE")),
            ConversationChange::Reopen => query(update!("closed = FALSE")),
            _ => {
                let message = "This Skippy cannot make that change. Update it and try again.";
                return Err(Error::new(ErrorCode::Invalid, message));
            }
        };
        if *change == ConversationChange::Clear {
            let notes = query(
                "UPDATE remarks SET body = json_replace(body, '$.handOver', '', '$.checkIn', NULL)
                 WHERE kind IN ('review', 'purpose')
                   AND conversation = (SELECT id FROM conversations WHERE audience_id = ? AND client_id = ?)",
            );
            self.store.attempt("clear the conversation", notes.execute(&self.store.writer)).await?;
        }
        // Read to its end, as a commit that fails is reported only after the row.
        let changed = update.try_map(conversation).fetch_all(&self.store.writer);
        self.store.attempt("change the conversation", changed).await?.pop().ok_or_else(|| {
            let message = "There is no such conversation. Choose one from the list.";
            Error::new(ErrorCode::NotFound, message)
        })
    }
}

fn conversation(row: SqliteRow) -> sqlx::Result<Conversation> {
    Ok(Conversation::new(
        row.try_get("client_id")?,
        row.try_get("title")?,
        rfc_3339(&row, "updated_at")?,
        row.try_get("closed")?,
    ))
}

fn message(row: SqliteRow) -> sqlx::Result<Message> {
    let mut message = Message::new(
        row.try_get("id")?,
        row.try_get("public_id")?,
        role(&row)?,
        row.try_get("text")?,
        rfc_3339(&row, "at")?,
    );
    message.spoken = row.try_get("spoken")?;
    message.cut_short = row.try_get("cut_short")?;
    message.failure = row.try_get::<Option<Json<Error>>, _>("failure")?.map(Json::into_inner);
    message.topic = row.try_get("topic")?;
    if message.role == Role::Assistant {
        message.model = row.try_get("model")?;
        message.timing = row.try_get::<Option<Json<Timing>>, _>("timing")?.map(Json::into_inner);
    }
    Ok(message)
}

fn rfc_3339(row: &SqliteRow, column: &str) -> sqlx::Result<String> {
    Ok(format!("{:.3}", timestamp(row, column)?))
}
