//! Erasing for good: the rows, every copy that Skippy made of their words, and what SQLite leaves
//! behind in its files.

use std::collections::HashSet;

use skippy_protocol::app::{Forget, Forgettable, Notice};
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result, Undo};
use sqlx::SqliteConnection;
use sqlx::types::Json;

use crate::backups::Erasure;
use crate::follow::DIGEST;
use crate::receipts::Entry;
use crate::turns::opening_words;
use crate::{Cause, Record, Store};

#[derive(sqlx::FromRow)]
pub(crate) struct DoomedTurn {
    pub id: i64,
    pub public_id: String,
    pub conversation_id: i64,
    pub running: bool,
    /// False when it only asked for the forgetting, or followed on what is forgotten.
    pub targeted: bool,
}

impl Record {
    /// A fact takes with it the turns that said it, and a turn its files and what it taught.
    /// The turn that asked to forget goes too, as it tends to repeat the words.
    pub async fn forget(&self, cause: &Cause, target: &Forget) -> Result<Receipt> {
        let erase = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Ok(first));
            }
            let (kind, noun) = match target.what {
                Forgettable::Fact => (ItemKind::Fact, "fact"),
                Forgettable::Turn => (ItemKind::Message, "turn"),
                Forgettable::Conversation => (ItemKind::Message, "conversation"),
            };
            if !self.holds(&mut transaction, target).await? {
                let message = format!("There is no such {noun}. It may be forgotten already.");
                return Ok(Err(Error::new(ErrorCode::NotFound, message)));
            }
            let turns = self.doomed_turns(&mut transaction, target).await?;
            if turns.iter().any(|turn| turn.running) {
                let message =
                    "Skippy is still answering there. Try again when the reply has ended.";
                return Ok(Err(Error::new(ErrorCode::Busy, message)));
            }
            self.store.enter(&Erasure::of(self.audience, target, &turns))?;
            let conversations = self.erase(&mut transaction, target, &turns).await?;

            let summary = format!("Forgot that {noun} for good.");
            let entry = Entry {
                action: Action::Removed,
                kind,
                item_id: None,
                summary,
                undo: Undo::Impossible,
            };
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            transaction.commit().await?;
            for conversation_id in conversations {
                self.announce(Notice::ConversationChanged { conversation_id });
            }
            self.announce_items(ItemKind::Fact);
            self.announce_items(ItemKind::Word);
            self.announce_items(ItemKind::Approval);
            self.announce_items(ItemKind::Task);
            self.store.announce_follow_through();
            Ok(Ok(receipt))
        };
        let receipt = self.store.attempt("forget it", erase).await??;
        self.store.attempt("wipe what it forgot from the disk", self.store.scrub()).await?;
        self.store.scrub_backups().await.map(|()| receipt)
    }

    /// Gives the ids of the conversations that lost a turn.
    pub(crate) async fn erase(
        &self,
        connection: &mut SqliteConnection,
        target: &Forget,
        turns: &[DoomedTurn],
    ) -> sqlx::Result<Vec<String>> {
        // Should the power fail before `scrub`, the rows themselves are overwritten already.
        sqlx::query("PRAGMA secure_delete = ON").execute(&mut *connection).await?;
        let facts = self.erase_facts(connection, target, turns).await?;
        let belongings = doomed_belongings(connection, turns).await?;
        self.erase_readings(connection, turns).await?;
        let conversations = erase_turns(connection, turns).await?;
        let gone = turns
            .iter()
            .map(|turn| turn.public_id.clone())
            .chain(facts)
            .chain(belongings)
            .collect();
        self.erase_copies(connection, target, &gone).await.map(|()| conversations)
    }

    /// There is no telling which words a background read drew on, and a note is passed from one
    /// conversation to the next.
    async fn erase_readings(
        &self,
        connection: &mut SqliteConnection,
        turns: &[DoomedTurn],
    ) -> sqlx::Result<()> {
        let erase = sqlx::query(
            "DELETE FROM outbox WHERE item_id IN (SELECT id FROM open_items WHERE conversation IN (SELECT value FROM json_each(?1)))
                OR item_id LIKE '% ' || ?3 AND (audience_id = ?2 OR ?2 IN (SELECT stand_in FROM groups));
             DELETE FROM open_items WHERE conversation IN (SELECT value FROM json_each(?1));
             DELETE FROM remarks WHERE conversation IN (SELECT value FROM json_each(?1))
                OR audience_id = ?2 AND kind IN ('nudge', 'chain');
             UPDATE remarks SET body = json_set(body, '$.handOver', '', '$.mistakes', json('[]'))
             WHERE audience_id = ?2 AND kind = 'review'",
        );
        let conversations = Vec::from_iter(turns.iter().map(|turn| turn.conversation_id));
        erase
            .bind(Json(conversations))
            .bind(self.audience)
            .bind(DIGEST)
            .execute(connection)
            .await
            .map(drop)
    }

    async fn holds(
        &self,
        connection: &mut SqliteConnection,
        target: &Forget,
    ) -> sqlx::Result<bool> {
        let sql = match target.what {
            Forgettable::Fact => {
                "SELECT count(*) FROM items WHERE audience_id = ? AND id = ? AND kind = 'fact'"
            }
            Forgettable::Turn => {
                "SELECT count(*) FROM turns WHERE audience_id = ? AND public_id = ?"
            }
            Forgettable::Conversation => {
                "SELECT count(*) FROM conversations WHERE audience_id = ? AND client_id = ?"
            }
        };
        sqlx::query_scalar(sql).bind(self.audience).bind(&target.id).fetch_one(connection).await
    }

    async fn doomed_turns(
        &self,
        connection: &mut SqliteConnection,
        target: &Forget,
    ) -> sqlx::Result<Vec<DoomedTurn>> {
        let mut turns: Vec<DoomedTurn> = sqlx::query_as(
            "SELECT id, public_id, conversation_id, state = 'running' AS running,
                    CASE ?2 ->> '$'
                    WHEN 'turn' THEN public_id = ?3
                    WHEN 'conversation' THEN conversation_id =
                        (SELECT id FROM conversations WHERE audience_id = ?1 AND client_id = ?3)
                    ELSE public_id IS (SELECT body ->> 'turnId' FROM items WHERE id = ?3)
                        OR id IN (SELECT turn_id FROM receipts WHERE item_id = ?3)
                    END IS TRUE AS targeted
             FROM turns
             WHERE audience_id = ?1 AND (targeted OR id IN (
                 SELECT r.turn_id FROM items a JOIN receipts r ON r.item_id = a.id
                 WHERE a.audience_id = ?1 AND a.kind = 'approval'
                   AND a.body ->> '$.arguments.id' = ?3))",
        )
        .bind(self.audience)
        .bind(Json(target.what))
        .bind(&target.id)
        .fetch_all(&mut *connection)
        .await?;
        // Their tasks' results repeat them, and so may any nudge in their conversations.
        let sequels = sqlx::query_as(
            "SELECT id, public_id, conversation_id, FALSE AS running, FALSE AS targeted FROM turns
             WHERE id NOT IN (SELECT value FROM json_each(?1))
               AND (id IN (SELECT ending_id FROM tasks WHERE turn_id IN (SELECT value FROM json_each(?1)))
                    OR conversation_id IN (SELECT conversation_id FROM turns WHERE id IN (SELECT value FROM json_each(?1)))
                       AND client_id IN (SELECT 'unasked ' || matter FROM told WHERE news = 'nudge'))",
        );
        let ids = Vec::from_iter(turns.iter().map(|turn| turn.id));
        turns.extend(sequels.bind(Json(ids)).fetch_all(connection).await?);
        Ok(turns)
    }

    /// Gives the ids of the facts and words that it erased, or whose earlier wording it erased.
    async fn erase_facts(
        &self,
        connection: &mut SqliteConnection,
        target: &Forget,
        turns: &[DoomedTurn],
    ) -> sqlx::Result<Vec<String>> {
        // One fact must not take with it another that was said in the same breath.
        let (fact, sources) = match target.what {
            Forgettable::Fact => (Some(&target.id), Vec::new()),
            _ => (
                None,
                turns.iter().filter(|turn| turn.targeted).map(|turn| &turn.public_id).collect(),
            ),
        };
        // The `+` has SQLite start from the turns, and not from all the receipts.
        sqlx::query_scalar(
            "SELECT r.item_id FROM receipts r JOIN turns t ON t.id = r.turn_id
             WHERE +r.audience_id = ?1 AND r.kind IN ('fact', 'word') AND r.item_id IS NOT NULL
               AND t.public_id IN (SELECT value FROM json_each(?3));
             DELETE FROM items WHERE audience_id = ?1 AND kind IN ('fact', 'word')
               AND (id = ?2 OR body ->> 'turnId' IN (SELECT value FROM json_each(?3)))
             RETURNING id",
        )
        .bind(self.audience)
        .bind(fact)
        .bind(Json(sources))
        .fetch_all(connection)
        .await
    }

    /// Receipts, approvals and tool results quote a turn, a fact or a file only beside its id.
    async fn erase_copies(
        &self,
        connection: &mut SqliteConnection,
        target: &Forget,
        gone: &HashSet<String>,
    ) -> sqlx::Result<()> {
        let steps: Vec<(i64, String)> = sqlx::query_as(
            "SELECT id, steps FROM turns WHERE audience_id = ? AND steps IS NOT NULL",
        )
        .bind(self.audience)
        .fetch_all(&mut *connection)
        .await?;
        let quoting = steps.into_iter().filter_map(|(id, steps)| {
            let mut words = steps.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            words.any(|word| gone.contains(word)).then_some(id)
        });
        sqlx::query(
            "UPDATE turns SET steps = NULL WHERE id IN (SELECT value FROM json_each(?4));
             DELETE FROM receipts
             WHERE audience_id = ?1 AND item_id IN (SELECT value FROM json_each(?2));
             DELETE FROM items WHERE audience_id = ?1 AND kind IN ('fact', 'word', 'approval') AND (
                 body IS NULL AND (kind = 'approval' OR id IN (SELECT value FROM json_each(?2)))
                 OR body ->> '$.arguments.id' = ?3
                 OR body ->> '$.arguments.id' IN (SELECT value FROM json_each(?2)))",
        )
        .bind(self.audience)
        .bind(Json(gone))
        .bind(&target.id)
        .bind(Json(quoting.collect::<Vec<_>>()))
        .execute(&mut *connection)
        .await?;
        // Until its segments are merged, the index only marks a word as deleted.
        let merge = "INSERT INTO words (words) VALUES ('optimize');
                     INSERT INTO passages (passages) VALUES ('optimize')";
        sqlx::query(merge).execute(connection).await?;
        Ok(())
    }
}

impl Store {
    /// Writes the file afresh, as any page may hold an old copy of a row, and empties the log.
    pub(crate) async fn scrub(&self) -> sqlx::Result<()> {
        self.tidy_shelf().await?;
        sqlx::query("VACUUM").execute(&self.writer).await?;
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let blocked: bool = checkpoint.fetch_one(&self.writer).await?;
        if blocked {
            let cause = std::io::Error::other("another program is reading the record");
            return Err(cause.into());
        }
        Ok(())
    }
}

/// The ids of their tasks, and of the files that no other turn holds.
async fn doomed_belongings(
    connection: &mut SqliteConnection,
    turns: &[DoomedTurn],
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar(
        "SELECT f.id FROM files f JOIN attachments a ON a.file = f.place
         GROUP BY f.place HAVING min(a.turn_id IN (SELECT value FROM json_each(?1)))
         UNION SELECT id FROM tasks WHERE turn_id IN (SELECT value FROM json_each(?1))",
    )
    .bind(Json(turns.iter().map(|turn| turn.id).collect::<Vec<_>>()))
    .fetch_all(connection)
    .await
}

/// Gives the ids of their conversations. One that is left empty goes too, unless it holds a lesson.
pub(crate) async fn erase_turns(
    connection: &mut SqliteConnection,
    turns: &[DoomedTurn],
) -> sqlx::Result<Vec<String>> {
    let mut before = Vec::new();
    for id in turns.iter().map(|turn| turn.conversation_id).collect::<HashSet<_>>() {
        before.push((id, heading(connection, id).await?));
    }
    sqlx::query(
        "UPDATE tasks SET corrections = (SELECT json_group_array('(Forgotten.)') FROM json_each(corrections))
         WHERE id IN (SELECT item_id FROM receipts WHERE turn_id IN (SELECT value FROM json_each(?1)));
         DELETE FROM items WHERE kind = 'approval'
           AND id IN (SELECT item_id FROM receipts WHERE turn_id IN (SELECT value FROM json_each(?1)));
         DELETE FROM parcels WHERE key IN (SELECT client_id FROM turns WHERE id IN (SELECT value FROM json_each(?1)));
         DELETE FROM receipts WHERE turn_id IN (SELECT value FROM json_each(?1));
         DELETE FROM messages WHERE turn_id IN (SELECT value FROM json_each(?1));
         DELETE FROM turns WHERE id IN (SELECT value FROM json_each(?1))",
    )
    .bind(Json(turns.iter().map(|turn| turn.id).collect::<Vec<_>>()))
    .execute(&mut *connection)
    .await?;

    let mut client_ids = Vec::new();
    for (id, (client_id, title, old_opening)) in before {
        let renamed = old_opening.is_none_or(|text| opening_words(&text) != title);
        let change = match heading(connection, id).await? {
            // Only turns that were taken back can be left.
            (.., None) => sqlx::query(
                "DELETE FROM turns WHERE conversation_id = ?1;
                 UPDATE conversations SET title = 'An earlier conversation' WHERE id = ?1;
                 DELETE FROM conversations WHERE id = ?1
                   AND id NOT IN (SELECT conversation FROM remarks UNION SELECT conversation FROM open_items)",
            ).bind(id),
            (.., Some(text)) => sqlx::query("UPDATE conversations SET title = ? WHERE id = ?")
                .bind(if renamed { title } else { opening_words(&text) })
                .bind(id),
        };
        change.execute(&mut *connection).await?;
        client_ids.push(client_id);
    }
    Ok(client_ids)
}

/// A conversation's client id, title and first message.
async fn heading(
    connection: &mut SqliteConnection,
    id: i64,
) -> sqlx::Result<(String, String, Option<String>)> {
    sqlx::query_as(
        "SELECT client_id, title,
                (SELECT text FROM messages WHERE conversation_id = c.id ORDER BY id LIMIT 1)
         FROM conversations c WHERE id = ?",
    )
    .bind(id)
    .fetch_one(connection)
    .await
}
