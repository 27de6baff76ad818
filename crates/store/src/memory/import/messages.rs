//! Making conversations and turns of an archive's messages.

use std::collections::{HashMap, HashSet};

use skippy_protocol::{Role, Surface};
use sqlx::types::Json;
use sqlx::{QueryBuilder, SqliteConnection};

use super::TurnIds;
use crate::memory::archive::MessageLine;
use crate::record::now;
use crate::turns::opening_words;
use crate::{Record, ids};

const ROWS_A_STATEMENT: usize = 1_000;

struct Conversation {
    id: i64,
    /// The time of its latest message before this import.
    held_until: Option<i64>,
}

struct Turn<'a> {
    id: i64,
    public_id: String,
    conversation: i64,
    opening: &'a MessageLine,
    model: Option<&'a str>,
}

impl Record {
    /// Gives how many were new.
    pub(super) async fn import_messages(
        &self,
        connection: &mut SqliteConnection,
        lines: Vec<&MessageLine>,
        turn_ids: &mut TurnIds,
    ) -> sqlx::Result<u32> {
        let mut lines = self.not_held(connection, lines).await?;
        lines.sort_by_key(|line| line.at);
        let conversations = self.open_conversations(connection, &lines).await?;
        let mut taken = taken_ids(connection, &lines).await?;
        let (mut lowest, mut highest): (i64, i64) = sqlx::query_as(
            "SELECT min(0, coalesce((SELECT min(id) FROM turns), 0)),
                    coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'turns'), 0)",
        )
        .fetch_one(&mut *connection)
        .await?;

        let (mut turns, mut messages) = (Vec::<Turn>::new(), Vec::new());
        let mut unanswered = HashMap::new();
        for line in lines {
            let conversation = &conversations[line.conversation_id.as_str()];
            // A turn with an id below zero lies behind every Clear: it can be recalled, but is on
            // no screen and in no window, where an old message would come after newer ones.
            let behind = line.cleared || Some(line.at.as_microsecond()) < conversation.held_until;
            let key = (conversation.id, &line.turn_id, behind);
            let answered = unanswered.remove(&key).filter(|_| line.role == Role::Assistant);
            let index = answered.unwrap_or(turns.len());
            if answered.is_none() {
                let id = if behind { &mut lowest } else { &mut highest };
                *id += if behind { -1 } else { 1 };
                let given = line.turn_id.clone().filter(|id| taken.insert(id.clone()));
                let public_id = given.unwrap_or_else(ids::turn_id);
                turn_ids.extend(line.turn_id.clone().map(|id| (id, public_id.clone())));
                let conversation = conversation.id;
                turns.push(Turn { id: *id, public_id, conversation, opening: line, model: None });
            }
            match line.role {
                Role::User => _ = unanswered.insert(key, index),
                Role::Assistant => turns[index].model = line.model.as_deref(),
            }
            messages.push((conversation.id, turns[index].id, line));
        }
        self.insert(connection, &turns, &messages).await?;
        Ok(messages.len() as u32)
    }

    /// Words said twice at one moment count twice, so each held message accounts for one line.
    async fn not_held<'a>(
        &self,
        connection: &mut SqliteConnection,
        mut lines: Vec<&'a MessageLine>,
    ) -> sqlx::Result<Vec<&'a MessageLine>> {
        let named: HashSet<_> = lines.iter().map(|line| &line.conversation_id).collect();
        let rows: Vec<(String, i64, bool, String)> = sqlx::query_as(
            "SELECT c.client_id, m.at, m.author_id IS NULL, m.text
             FROM conversations c JOIN messages m ON m.conversation_id = c.id
             WHERE c.audience_id = ? AND c.client_id IN (SELECT value FROM json_each(?))",
        )
        .bind(self.audience)
        .bind(Json(named))
        .fetch_all(connection)
        .await?;
        let mut held = HashMap::<_, u32>::new();
        for (conversation, at, is_reply, text) in &rows {
            *held.entry((conversation.as_str(), *at, *is_reply, text.as_str())).or_default() += 1;
        }
        lines.retain(|&MessageLine { conversation_id, at, role, text, .. }| {
            let key = (&**conversation_id, at.as_microsecond(), *role == Role::Assistant, &**text);
            held.get_mut(&key).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        });
        Ok(lines)
    }

    /// One that exists keeps its title, and stays open or closed.
    async fn open_conversations<'a>(
        &self,
        connection: &mut SqliteConnection,
        lines: &[&'a MessageLine],
    ) -> sqlx::Result<HashMap<&'a str, Conversation>> {
        let mut spans = HashMap::new();
        for &line in lines {
            spans.entry(line.conversation_id.as_str()).or_insert((line, line)).1 = line;
        }
        let mut conversations = HashMap::new();
        for (client_id, (first, last)) in spans {
            let (id, held_until) = sqlx::query_as(
                "INSERT INTO conversations (audience_id, client_id, title, updated_at, closed)
                 VALUES (?1, ?2, ?3, ?4, ?5)
                 ON CONFLICT DO UPDATE SET updated_at = max(updated_at, ?4)
                 RETURNING id, (SELECT max(+at) FROM messages
                                WHERE conversation_id = conversations.id)",
            )
            .bind(self.audience)
            .bind(client_id)
            .bind(first.title.clone().unwrap_or_else(|| opening_words(&first.text)))
            .bind(last.at.as_microsecond().min(now()))
            .bind(last.closed)
            .fetch_one(&mut *connection)
            .await?;
            conversations.insert(client_id, Conversation { id, held_until });
        }
        Ok(conversations)
    }

    async fn insert(
        &self,
        connection: &mut SqliteConnection,
        turns: &[Turn<'_>],
        messages: &[(i64, i64, &MessageLine)],
    ) -> sqlx::Result<()> {
        for turns in turns.chunks(ROWS_A_STATEMENT) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO turns (id, public_id, conversation_id, audience_id, person_id,
                                    client_id, surface, spoken, model, state) ",
            );
            insert.push_values(turns, |mut row, turn| {
                row.push_bind(turn.id).push_bind(&turn.public_id).push_bind(turn.conversation);
                row.push_bind(self.audience).push_bind(self.person);
                row.push_bind(format!("imported-{}", turn.public_id));
                row.push_bind(Json(turn.opening.surface.unwrap_or(Surface::Cli)));
                row.push_unseparated(" ->> '$'");
                row.push_bind(turn.opening.spoken).push_bind(turn.model).push("'done'");
            });
            insert.build().execute(&mut *connection).await?;
        }
        for messages in messages.chunks(ROWS_A_STATEMENT) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO messages (conversation_id, turn_id, author_id, at, text, cut_short) ",
            );
            insert.push_values(messages, |mut row, &(conversation, turn, line)| {
                row.push_bind(conversation).push_bind(turn);
                row.push_bind((line.role == Role::User).then_some(self.person));
                row.push_bind(line.at.as_microsecond()).push_bind(&line.text);
                row.push_bind(line.cut_short);
            });
            insert.build().execute(&mut *connection).await?;
        }
        Ok(())
    }
}

async fn taken_ids(
    connection: &mut SqliteConnection,
    lines: &[&MessageLine],
) -> sqlx::Result<HashSet<String>> {
    let wanted: Vec<_> = lines.iter().filter_map(|line| line.turn_id.as_ref()).collect();
    let taken = sqlx::query_scalar::<_, String>(
        "SELECT public_id FROM turns WHERE public_id IN (SELECT value FROM json_each(?))",
    );
    Ok(taken.bind(Json(wanted)).fetch_all(connection).await?.into_iter().collect())
}
