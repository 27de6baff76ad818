//! All that one read found, which is written whole or not at all.

use jiff::Timestamp;
use serde_json::{Value, json};
use skippy_protocol::Result;
use skippy_protocol::app::ItemStatus;
use sqlx::SqliteConnection;
use sqlx::types::Json;

use super::{Kind, Read};
use crate::jobs::{JobKind, Unasked};
use crate::{PersonId, Record, ids};

#[derive(Debug, Default)]
pub struct Findings {
    /// The messages that it rests on. If any has been forgotten meanwhile, nothing is kept.
    pub grounds: Vec<i64>,
    /// The read, and the last message that it took in.
    pub read_to: Option<(Read, i64)>,
    /// By the turn's id.
    pub topics: Vec<(String, String)>,
    pub opened: Vec<NewItem>,
    pub ended: Vec<(String, ItemStatus)>,
    pub jobs: Vec<(JobKind, String, Timestamp)>,
    /// With any, nothing is kept if the conversation has gone on.
    pub speech: Option<Speech>,
    remarks: Vec<(String, &'static str, Value)>,
}

#[derive(Clone, Debug)]
pub struct NewItem {
    /// None is Skippy.
    pub holder: Option<PersonId>,
    pub owed: String,
    pub due: Timestamp,
    /// When the words that it comes from were said.
    pub opened: Timestamp,
}

#[derive(Clone, Debug)]
pub struct Speech {
    pub item_id: String,
    pub text: String,
    pub lapses: Timestamp,
}

impl Findings {
    /// With an id it replaces that remark. Gives its id.
    pub fn remark<T: Kind>(&mut self, id: Option<&str>, body: &T) -> String {
        let id = id.map_or_else(ids::turn_id, String::from);
        self.remarks.push((id.clone(), T::NAME, json!(body)));
        id
    }
}

impl Record {
    /// False if the record has changed so that they no longer hold.
    pub async fn keep(
        &self,
        conversation_id: &str,
        findings: Findings,
        now: Timestamp,
    ) -> Result<bool> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            let last = findings.grounds.iter().max().filter(|_| findings.speech.is_some());
            let still = sqlx::query_scalar(
                "SELECT id FROM conversations c WHERE audience_id = ?1 AND client_id = ?2
                   AND NOT EXISTS (SELECT 1 FROM json_each(?3) g WHERE NOT EXISTS (SELECT 1 FROM messages WHERE id = g.value))
                   AND NOT EXISTS (SELECT 1 FROM messages WHERE conversation_id = c.id AND id > ?4)",
            );
            let still = still
                .bind(self.audience)
                .bind(conversation_id)
                .bind(Json(&findings.grounds))
                .bind(last);
            let Some(conversation) = still.fetch_optional(&mut *transaction).await? else {
                return Ok(false);
            };
            if !self.say(&mut transaction, conversation, &findings, now).await? {
                return Ok(false);
            }
            self.note(&mut transaction, conversation, &findings, now).await?;
            transaction.commit().await.map(|()| true)
        };
        let is_kept = self.store.attempt("save what was noticed", write).await?;
        self.store.announce_follow_through();
        self.store.job_bell.send_replace(());
        if is_kept && findings.speech.is_some() {
            self.announce_speech(conversation_id);
        }
        Ok(is_kept)
    }

    /// False if the item has been spoken of before.
    async fn say(
        &self,
        connection: &mut SqliteConnection,
        conversation: i64,
        findings: &Findings,
        at: Timestamp,
    ) -> sqlx::Result<bool> {
        let Some(Speech { item_id: matter, text, lapses }) = &findings.speech else {
            return Ok(true);
        };
        let last = sqlx::query_scalar(
            "SELECT public_id FROM turns WHERE conversation_id = ? ORDER BY id DESC",
        );
        let last: String = last.bind(conversation).fetch_one(&mut *connection).await?;
        let said = Unasked {
            after_turn: &last,
            matter,
            news: "nudge",
            heading: "Following up",
            text,
            outside: false,
            lapses: Some(*lapses),
            at,
        };
        Ok(self.speak_up(connection, said).await?.is_some())
    }

    async fn note(
        &self,
        connection: &mut SqliteConnection,
        conversation: i64,
        findings: &Findings,
        now: Timestamp,
    ) -> sqlx::Result<()> {
        let at = now.as_microsecond();
        if let Some((read, last)) = findings.read_to {
            let write = sqlx::query(
                "UPDATE conversations SET read_to = json_set(read_to, '$.' || ?, ?) WHERE id = ?",
            );
            write.bind(read).bind(last).bind(conversation).execute(&mut *connection).await?;
        }
        for (turn, topic) in &findings.topics {
            let write = sqlx::query(
                "UPDATE turns SET topic = ? WHERE public_id = ? AND conversation_id = ?",
            );
            write.bind(topic).bind(turn).bind(conversation).execute(&mut *connection).await?;
        }
        for (id, status) in &findings.ended {
            let write = sqlx::query(
                "UPDATE open_items SET status = ?1 ->> '$' WHERE id = ?2 AND household = ?3 AND status <> 'handled';
                 UPDATE remarks SET body = json_set(body, '$.state', 'withdrawn')
                 WHERE audience_id = ?3 AND kind = 'nudge' AND body ->> 'itemId' = ?2 AND body ->> 'state' = 'held'",
            );
            write.bind(Json(status)).bind(id).bind(self.audience).execute(&mut *connection).await?;
        }
        for NewItem { holder, owed, due, opened } in &findings.opened {
            let (id, write) = (
                ids::item_id(),
                sqlx::query("INSERT INTO open_items VALUES (?, ?, ?, ?, ?, ?, ?, 'open')"),
            );
            let write =
                write.bind(&id).bind(self.audience).bind(conversation).bind(holder).bind(owed);
            write
                .bind(due.as_microsecond())
                .bind(opened.as_microsecond())
                .execute(&mut *connection)
                .await?;
            self.book(connection, JobKind::Look, &id, *due).await?;
        }
        for (id, kind, body) in &findings.remarks {
            let write = sqlx::query(
                "INSERT INTO remarks VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET at = ?5, body = ?6",
            );
            let write = write.bind(id).bind(self.audience).bind(conversation).bind(kind).bind(at);
            write.bind(Json(body)).execute(&mut *connection).await?;
        }
        for (kind, subject, due) in &findings.jobs {
            self.book(connection, *kind, subject, *due).await?;
        }
        Ok(())
    }
}
