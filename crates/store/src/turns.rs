//! Writing a turn: the person's words first, and the reply when it ends.

use serde::{Deserialize, Serialize};
use skippy_protocol::app::{Notice, Trace};
use skippy_protocol::{Answer, Ask, Error, ErrorCode, Receipt, Result};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::record::now;
use crate::{Record, failure, limits, summaries};

const OPENING_CHARACTERS: usize = 60;

#[derive(Clone, Copy, Debug)]
pub struct NewTurn<'a> {
    pub id: &'a str,
    pub ask: &'a Ask,
    /// What the model is told just before the person's words.
    pub note: Option<&'a str>,
    /// Messages with a lower id leave the window for good.
    pub window_from: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply {
    /// A blank reply leaves no message.
    pub text: String,
    pub model: Option<String>,
    pub cut_short: bool,
    /// The person cut in before the model had finished, so some of their ask may be undone.
    pub stopped: bool,
    pub failure: Option<Error>,
}

/// The tool calls of one model reply, as later turns show them to the model.
pub type Step = Vec<StepCall>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepCall {
    pub id: String,
    pub tool: String,
    /// JSON, as the model wrote it.
    pub arguments: String,
    pub result: String,
}

/// How a recorded turn ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub turn_id: String,
    pub reply: Reply,
    pub receipts: Vec<Receipt>,
}

impl Outcome {
    pub fn answer(self) -> Result<Answer> {
        let Self { turn_id, reply: Reply { text, model, failure, .. }, receipts } = self;
        // A reply that was stopped before its first word must still tell of its changes.
        let reply = if text.is_empty() { summaries(&receipts) } else { text };
        failure.map_or(Ok(Answer::new(turn_id, reply, receipts, model.unwrap_or_default())), Err)
    }
}

impl Record {
    /// Records the person's words, starting or reopening their conversation.
    pub async fn start_turn(&self, turn: NewTurn<'_>) -> Result<()> {
        let NewTurn { id, ask, note, window_from } = turn;
        limits::check_ask(ask)?;
        let write = async {
            let mut transaction = self.store.begin().await?;
            let at = now();
            let conversation: i64 = sqlx::query_scalar(
                "INSERT INTO conversations (audience_id, client_id, title, updated_at)
                 VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT DO UPDATE
                 SET updated_at = ?4, closed = FALSE, window_from = max(window_from, ?5)
                 RETURNING id",
            )
            .bind(self.audience)
            .bind(&ask.conversation_id)
            .bind(opening_words(&ask.text))
            .bind(at)
            .bind(window_from)
            .fetch_one(&mut *transaction)
            .await?;
            let turn = sqlx::query(
                "INSERT INTO turns
                     (public_id, conversation_id, audience_id, person_id, client_id,
                      surface, spoken, way_back, state)
                 VALUES (?, ?, ?, ?, ?, ? ->> '$', ?, ?, 'running')",
            )
            .bind(id)
            .bind(conversation)
            .bind(self.audience)
            .bind(self.person)
            .bind(&ask.client_turn_id)
            .bind(Json(ask.surface))
            .bind(ask.spoken)
            .bind(&ask.way_back)
            .execute(&mut *transaction)
            .await?;
            sqlx::query(
                "INSERT INTO messages (conversation_id, turn_id, author_id, at, text, note, outside)
                 VALUES (?, ?, ?, ?, ?, ?, ?)",
            )
            .bind(conversation)
            .bind(turn.last_insert_rowid())
            .bind(self.person)
            .bind(at)
            .bind(&ask.text)
            .bind(note).bind(ask.has_outside_text())
            .execute(&mut *transaction)
            .await?;
            self.attach(&mut transaction, id, &ask.files, true).await?;
            transaction.commit().await
        };
        self.store.attempt("save your message", write).await?;
        self.announce(Notice::ConversationChanged { conversation_id: ask.conversation_id.clone() });
        Ok(())
    }

    /// Empties the turn that `ask` began, which is about to be taken again under another id. Its
    /// row stays, so that a repeat of this id still runs nothing.
    pub async fn take_back(&self, ask: &Ask) -> Result<()> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            let turn: i64 = sqlx::query_scalar(
                "UPDATE turns SET steps = NULL, trace = NULL
                 WHERE person_id = ? AND audience_id = ? AND client_id = ? RETURNING id",
            )
            .bind(self.person)
            .bind(self.audience)
            .bind(&ask.client_turn_id)
            .fetch_one(&mut *transaction)
            .await?;
            // A file goes with its last turn, so those that the next try needs stay attached.
            sqlx::query(
                "DELETE FROM messages WHERE turn_id = ?1;
                 DELETE FROM attachments WHERE turn_id = ?1 AND file NOT IN
                     (SELECT place FROM files WHERE id IN (SELECT value FROM json_each(?2)))",
            )
            .bind(turn)
            .bind(Json(&ask.files))
            .execute(&mut *transaction)
            .await?;
            transaction.commit().await
        };
        self.store.attempt("save your message", write).await
    }

    pub async fn save_steps(&self, turn_id: &str, steps: &[Step]) -> Result<()> {
        let write = sqlx::query("UPDATE turns SET steps = ? WHERE person_id = ? AND public_id = ?")
            .bind(Json(steps))
            .bind(self.person)
            .bind(turn_id);
        self.store.attempt("save the reply", write.execute(&self.store.writer)).await?;
        Ok(())
    }

    /// Records how a turn ended. A second call replaces the reply, which keeps its place.
    pub async fn end_turn(&self, turn_id: &str, reply: &Reply, trace: &Trace) -> Result<()> {
        let state = match reply {
            Reply { failure: Some(_), .. } => "failed",
            Reply { stopped: true, .. } => "stopped",
            _ => "done",
        };
        let write = async {
            let mut transaction = self.store.begin().await?;
            let (turn, conversation, conversation_id): (_, _, String) = sqlx::query_as(
                "UPDATE turns SET state = ?, model = ?, failure = ?, trace = ?
                 WHERE person_id = ? AND public_id = ?
                 RETURNING id, conversation_id,
                     (SELECT client_id FROM conversations c WHERE c.id = conversation_id)",
            )
            .bind(state)
            .bind(&reply.model)
            .bind(reply.failure.as_ref().map(Json))
            .bind(Json(trace))
            .bind(self.person)
            .bind(turn_id)
            .fetch_one(&mut *transaction)
            .await?;
            put_reply(&mut transaction, conversation, turn, reply).await?;
            if !self.is_test() {
                self.book_reads(&mut transaction, &conversation_id).await?;
            }
            transaction.commit().await.map(|()| conversation_id)
        };
        let conversation_id = self.store.attempt("save the reply", write).await?;
        self.store.job_bell.send_replace(());
        self.announce(Notice::ConversationChanged { conversation_id });
        Ok(())
    }

    pub async fn save_trace(&self, turn_id: &str, trace: &Trace) -> Result<()> {
        let write = sqlx::query("UPDATE turns SET trace = ? WHERE person_id = ? AND public_id = ?")
            .bind(Json(trace))
            .bind(self.person)
            .bind(turn_id);
        self.store.attempt("save the trace", write.execute(&self.store.writer)).await?;
        Ok(())
    }

    pub async fn trace(&self, turn_id: &str) -> Result<Trace> {
        let read = sqlx::query_scalar(
            "SELECT trace FROM turns WHERE audience_id = ? AND public_id = ? AND trace IS NOT NULL",
        )
        .bind(self.audience)
        .bind(turn_id)
        .fetch_optional(&self.store.readers);
        let missing = || Error::new(ErrorCode::NotFound, "No trace was kept for that turn.");
        self.store.attempt("read the trace", read).await?.map(Json::into_inner).ok_or_else(missing)
    }

    /// How the person's turn with this client id ended, if they have one. Ask only once no such
    /// turn is running: one without an ending counts as interrupted.
    pub async fn outcome(&self, client_turn_id: &str) -> Result<Option<Outcome>> {
        type Row = (String, String, Option<String>, Option<Json<Error>>, String, bool);
        let read = sqlx::query_as::<_, Row>(
            "SELECT t.public_id, t.state, t.model, t.failure,
                    coalesce(m.text, ''), coalesce(m.cut_short, FALSE)
             FROM turns t LEFT JOIN messages m ON m.turn_id = t.id AND m.author_id IS NULL
             WHERE t.audience_id = ? AND t.person_id = ? AND t.client_id = ?",
        )
        .bind(self.audience)
        .bind(self.person)
        .bind(client_turn_id)
        .fetch_optional(&self.store.readers);
        let row = self.store.attempt("read the conversation", read).await?;
        let Some((turn_id, state, model, failure, text, cut_short)) = row else {
            return Ok(None);
        };
        let failure =
            failure.map(Json::into_inner).or((state == "running").then(failure::interrupted));
        let receipts = self.receipts_of(&turn_id).await?;
        let reply = Reply { text, model, cut_short, stopped: state == "stopped", failure };
        Ok(Some(Outcome { turn_id, reply, receipts }))
    }
}

async fn put_reply(
    connection: &mut SqliteConnection,
    conversation: i64,
    turn: i64,
    reply: &Reply,
) -> sqlx::Result<()> {
    if reply.text.trim().is_empty() {
        sqlx::query("DELETE FROM messages WHERE turn_id = ? AND author_id IS NULL")
            .bind(turn)
            .execute(connection)
            .await?;
        return Ok(());
    }
    sqlx::query(
        "INSERT INTO messages (id, conversation_id, turn_id, at, text, cut_short)
         VALUES ((SELECT id FROM messages WHERE turn_id = ?2 AND author_id IS NULL),
                 ?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET text = ?4, cut_short = ?5",
    )
    .bind(conversation)
    .bind(turn)
    .bind(now())
    .bind(&reply.text)
    .bind(reply.cut_short)
    .execute(connection)
    .await?;
    Ok(())
}

/// A conversation's title until it is renamed.
pub(crate) fn opening_words(text: &str) -> String {
    let line = limits::one_line(text);
    let Some((end, _)) = line.char_indices().nth(OPENING_CHARACTERS) else { return line };
    let whole_words = line[..end].rsplit_once(' ').map_or(&line[..end], |(words, _)| words);
    format!("{whole_words}…")
}
