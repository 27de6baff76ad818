//! Work that was handed off, from before "on it" is said until its one result is on its way.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use skippy_protocol::app::{Agent, Band, Task, TaskState, Worker};
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result, Undo};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Row, SqliteConnection};

use crate::jobs::{JobKind, Unasked};
use crate::receipts::{Entry, named};
use crate::record::{now, timestamp};
use crate::{Cause, PersonId, Record, Store, ids};

/// How many that have ended are listed, and are learned from.
const LATEST: u32 = 20;

/// What is fixed when a task is asked for. Later releases must still read its JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Commission {
    pub what: String,
    pub changes: bool,
    /// It spends, touches a credential, destroys or signs, and its owner has tapped for that.
    pub weighty: bool,
    pub worker: Worker,
    /// The project folder as it was then. A task never starts in another.
    pub project: Option<String>,
    /// The model's own guess, in minutes.
    pub guess: u32,
    pub band: Band,
    /// Where to start, and what is known already.
    pub start: String,
    /// Pages that the person has tapped for.
    pub addresses: Vec<String>,
}

/// A task, with all that its worker is briefed from.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub task: Task,
    pub commission: Commission,
    pub asker: PersonId,
    pub turn_id: String,
    /// The person's own.
    pub words: String,
    pub restarts: u32,
}

/// How a task ends, and what the person is told.
pub struct Ending<'a> {
    pub state: TaskState,
    pub heading: &'a str,
    pub text: &'a str,
    /// How many corrections the worker had. With any more, its result is out of date.
    pub corrections: Option<usize>,
}

/// The tasks of the audience `?1`, and those that this person asked for in a group.
macro_rules! select_tasks {
    ($rest:literal) => {
        concat!(
            "SELECT k.*, t.public_id, t.person_id, c.client_id,
                    (SELECT text FROM messages WHERE turn_id = t.id AND author_id NOT NULL) AS words,
                    (SELECT text FROM messages WHERE turn_id = k.ending_id) AS result
             FROM tasks k CROSS JOIN turns t ON t.id = k.turn_id
             CROSS JOIN conversations c ON c.id = t.conversation_id
             WHERE (t.audience_id = ?1
                    OR t.person_id = ?1 AND t.audience_id IN (SELECT stand_in FROM groups)) ",
            $rest
        )
    };
}

impl Record {
    /// Newest first: all that are open, and the latest that have ended.
    pub async fn tasks(&self) -> Result<Vec<Task>> {
        let read = sqlx::query(select_tasks!(
            "ORDER BY k.ended_at NOT NULL, k.place DESC
             LIMIT ?2 + (SELECT count(*) FROM tasks WHERE ended_at IS NULL)"
        ));
        let read = read.bind(self.audience).bind(LATEST).try_map(|row| Ok(assignment(row)?.task));
        self.store.attempt("read the tasks", read.fetch_all(&self.store.readers)).await
    }

    pub async fn task(&self, id: &str) -> Result<Assignment> {
        let read = async { self.task_in(&mut *self.store.readers.acquire().await?, id).await };
        self.store.attempt("read the task", read).await?
    }

    /// `summary` is for its receipt.
    pub async fn hand_off(
        &self,
        cause: &Cause,
        turn_id: &str,
        commission: &Commission,
        deadline: Timestamp,
        summary: String,
    ) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Ok(first));
            }
            let id = ids::item_id();
            let insert = sqlx::query(
                "INSERT INTO tasks (id, turn_id, commission, asked_at, deadline)
                 SELECT ?, id, ?, ?, ? FROM turns WHERE public_id = ? AND audience_id = ?",
            );
            let insert = insert.bind(&id).bind(Json(commission)).bind(now());
            let insert = insert.bind(deadline.as_microsecond()).bind(turn_id).bind(self.audience);
            if insert.execute(&mut *transaction).await?.rows_affected() == 0 {
                let message = "The words that asked for this have been forgotten. Ask again.";
                return Ok(Err(Error::new(ErrorCode::NotFound, message)));
            }
            self.book(&mut transaction, JobKind::Task, &id, Timestamp::now()).await?;
            let receipt =
                self.issue(&mut transaction, cause, entry(Action::Added, id, summary)).await?;
            transaction.commit().await.map(|()| Ok(receipt))
        };
        self.change_tasks(write).await?
    }

    /// Cancels an open task, or with words corrects it. Only whoever asked for it may.
    pub async fn steer_task(
        &self,
        cause: &Cause,
        id: &str,
        words: Option<&str>,
    ) -> Result<Receipt> {
        let write = async {
            let mut transaction = self.store.begin().await?;
            if let Some(first) = self.receipt_for(&mut transaction, cause).await? {
                return Ok(Ok(first));
            }
            let task =
                match self.task_in(&mut transaction, id).await?.and_then(|it| self.steerable(it)) {
                    Ok(task) => task,
                    Err(refusal) => return Ok(Err(refusal)),
                };
            let change = sqlx::query(match words {
                Some(_) => "UPDATE tasks SET corrections = json_insert(corrections, '$[#]', ?3) WHERE id = ?1;
                            UPDATE jobs SET due_at = ?2 WHERE kind = 'task' AND subject = ?1",
                None => "UPDATE tasks SET state = 'cancelled', ended_at = ?2 WHERE id = ?1 AND ?3 IS NULL;
                         UPDATE jobs SET due_at = ?2 WHERE kind = 'task' AND subject = ?1",
            });
            change.bind(&task.id).bind(now()).bind(words).execute(&mut *transaction).await?;
            let Task { id, what, changes, started_at, .. } = task;
            let stays = if changes && started_at.is_some() {
                " What it has changed stays changed."
            } else {
                ""
            };
            let entry = match words {
                Some(words) => entry(
                    Action::Changed,
                    id,
                    format!("Passed \"{words}\" on to the task \"{what}\"."),
                ),
                None => {
                    entry(Action::Removed, id, format!("Cancelled the task \"{what}\".{stays}"))
                }
            };
            let receipt = self.issue(&mut transaction, cause, entry).await?;
            transaction.commit().await.map(|()| Ok(receipt))
        };
        self.change_tasks(write).await?
    }

    /// False if it has ended meanwhile, and so must not start.
    pub async fn start_task(&self, id: &str, at: Timestamp, is_restart: bool) -> Result<bool> {
        let write = sqlx::query(
            "UPDATE tasks SET state = 'running', started_at = coalesce(started_at, ?), restarts = restarts + ?
             WHERE id = ? AND ended_at IS NULL",
        );
        let write = write.bind(at.as_microsecond()).bind(is_restart).bind(id);
        Ok(self.change_tasks(write.execute(&self.store.writer)).await?.rows_affected() > 0)
    }

    pub async fn note_task(&self, id: &str, progress: &str) -> Result<()> {
        let write = sqlx::query("UPDATE tasks SET progress = ? WHERE id = ? AND ended_at IS NULL");
        self.change_tasks(write.bind(progress).bind(id).execute(&self.store.writer)).await.map(drop)
    }

    /// Ends it and puts its result on its way, both or neither. Only the first ending counts.
    pub async fn end_task(&self, of: &Assignment, ending: Ending<'_>, at: Timestamp) -> Result<()> {
        let (Ending { state, heading, text, corrections }, id) = (ending, &of.task.id);
        let write = async {
            let mut transaction = self.store.begin().await?;
            let end = sqlx::query(
                "UPDATE tasks SET state = ? ->> '$', ended_at = ? WHERE id = ? AND ended_at IS NULL
                   AND json_array_length(corrections) = coalesce(?, json_array_length(corrections))",
            );
            let end = end.bind(Json(state)).bind(at.as_microsecond()).bind(id);
            let end = end.bind(corrections.map(|count| count as i64));
            if end.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Ok(false);
            }
            let said = Unasked {
                after_turn: &of.turn_id,
                matter: id,
                news: "ended",
                heading,
                text,
                outside: true,
                lapses: None,
                at,
            };
            let turn = self.speak_up(&mut transaction, said).await?;
            let note = sqlx::query("UPDATE tasks SET ending_id = ? WHERE id = ?");
            note.bind(turn).bind(id).execute(&mut *transaction).await?;
            transaction.commit().await.map(|()| true)
        };
        if self.change_tasks(write).await? {
            self.announce_speech(&of.task.conversation_id);
        }
        Ok(())
    }

    fn steerable(&self, Assignment { task, asker, .. }: Assignment) -> Result<Task> {
        if asker != self.person {
            Err(Error::new(ErrorCode::Forbidden, "Only whoever asked for that task can change it."))
        } else if task.state.is_open() {
            Ok(task)
        } else {
            Err(Error::new(ErrorCode::Invalid, "That task has ended already."))
        }
    }

    async fn task_in(
        &self,
        connection: &mut SqliteConnection,
        id: &str,
    ) -> sqlx::Result<Result<Assignment>> {
        let read = sqlx::query(select_tasks!("AND k.id = ?2")).bind(self.audience).bind(id.trim());
        let missing =
            || Error::new(ErrorCode::NotFound, "No task has that id. Look at the list again.");
        Ok(read.try_map(assignment).fetch_optional(connection).await?.ok_or_else(missing))
    }

    async fn change_tasks<T>(&self, write: impl Future<Output = sqlx::Result<T>>) -> Result<T> {
        let outcome = self.store.attempt("save the task", write).await;
        outcome.inspect(|_| self.store.announce(ItemKind::Task))
    }
}

impl Store {
    /// How many times its guess each of an agent's latest tasks took, from the ask to the result.
    /// One that was stopped at its deadline counts, or the bands would stay too short.
    pub async fn paces(&self, agent: Agent) -> Result<Vec<f64>> {
        let read = sqlx::query_scalar(
            "SELECT (ended_at - asked_at) / 6e7 / (commission ->> 'guess') FROM tasks
             WHERE commission ->> '$.worker.agent' = ? ->> '$' AND started_at NOT NULL
               AND (state = 'done' OR state = 'failed' AND progress NOT NULL
                    AND ended_at - deadline BETWEEN 0 AND 6e7)
             ORDER BY place DESC LIMIT ?",
        );
        let read = read.bind(Json(agent)).bind(LATEST).fetch_all(&self.readers);
        self.attempt("read how long tasks took", read).await
    }
}

fn entry(action: Action, id: String, summary: String) -> Entry {
    Entry { action, kind: ItemKind::Task, item_id: Some(id), summary, undo: Undo::Impossible }
}

fn assignment(row: SqliteRow) -> sqlx::Result<Assignment> {
    let Json::<Commission>(commission) = row.try_get("commission")?;
    let time = |column| {
        let micros: Option<i64> = row.try_get(column)?;
        micros.map(|_| timestamp(&row, column)).transpose()
    };
    let task = Task {
        id: row.try_get("id")?,
        what: commission.what.clone(),
        changes: commission.changes,
        worker: commission.worker,
        conversation_id: row.try_get("client_id")?,
        state: named(&row, "state")?,
        band: commission.band,
        asked_at: timestamp(&row, "asked_at")?,
        started_at: time("started_at")?,
        ended_at: time("ended_at")?,
        deadline: timestamp(&row, "deadline")?,
        progress: row.try_get("progress")?,
        corrections: row.try_get::<Json<_>, _>("corrections")?.0,
        result: row.try_get("result")?,
    };
    Ok(Assignment {
        task,
        commission,
        asker: row.try_get("person_id")?,
        turn_id: row.try_get("public_id")?,
        words: row.try_get::<Option<String>, _>("words")?.unwrap_or_default(),
        restarts: row.try_get("restarts")?,
    })
}
