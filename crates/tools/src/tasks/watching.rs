//! "How's it going?", a correction, and "cancel".

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skippy_protocol::app::{Agent, Task, TaskState, TaskWrite};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::tasks::Assignment;

use super::{LONGEST_TASK, band, needs_a_tap};
use crate::memory::quoting::quoted;
use crate::wording::{self, given};
use crate::{Effect, Outcome, Scene, Tool, approvals, tool};

pub(super) const LIST: &str = "list_tasks";
pub(crate) const CHANGE: &str = "change_task";

/// How many that have ended a model is shown.
const ENDED: usize = 3;
const MOST_CORRECTIONS: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nothing {}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Change {
    /// It may be left out if only one task is open.
    id: Option<String>,
    /// What the person now wants done differently, in their words.
    correction: Option<String>,
    cancel: Option<bool>,
}

pub(super) fn tools() -> [Tool; 2] {
    [
        tool(
            LIST,
            "See how handed-off tasks are going, and the latest results.",
            Effect::Read,
            list,
        )
        .checking("the running tasks"),
        tool(CHANGE, "Correct or cancel a task that was handed off.", Effect::Write, change),
    ]
}

/// A change by hand.
pub async fn write(scene: &Scene, write: TaskWrite) -> Result<Receipt> {
    match write {
        TaskWrite::Cancel { id } => scene.record.steer_task(&scene.cause, &id, None).await,
        TaskWrite::Correct { id, text } => correct(scene, &id, &text).await,
    }
}

/// How an open task stands, to follow its name. The worker's part of it is outside text.
pub fn standing(task: &Task, now: Timestamp) -> String {
    let minutes = now.duration_since(task.asked_at).as_mins().max(0);
    let so_far = format!("{minutes} minute{} in", if minutes == 1 { "" } else { "s" });
    let doing = match (task.state, &task.progress) {
        (TaskState::Waiting, _) => "no worker has taken it yet".into(),
        (_, Some(progress)) => format!("the worker was last {progress}"),
        (_, None) => "the worker has given no sign yet".into(),
    };
    if minutes < task.band.most.into() {
        return format!("{so_far}, and {doing}.");
    }
    let left = task.deadline.duration_since(now).as_mins().max(1);
    format!("{so_far}, which is longer than I said, and {doing}. I stop it in {left} min.")
}

async fn list(_: Nothing, scene: Scene) -> Result<Outcome> {
    let tasks = scene.record.tasks().await?;
    let shown =
        &tasks[..tasks.len().min(tasks.iter().filter(|it| it.state.is_open()).count() + ENDED)];
    let line = |task: &Task| {
        let state = match &task.result {
            _ if task.state.is_open() => {
                format!(
                    "{} Word was promised {}.",
                    standing(task, scene.now.timestamp()),
                    band::in_words(task.band)
                )
            }
            Some(result) => format!("It ended with: {}", quoted(result, usize::MAX)),
            None if task.state == TaskState::Cancelled => "It was cancelled.".into(),
            None => "Its result has been forgotten.".into(),
        };
        format!("{} [id {}] {state}", quoted(&task.what, usize::MAX), task.id)
    };
    let text = match shown {
        [] => "No task has been handed off.".into(),
        shown => shown.iter().map(line).collect::<Vec<_>>().join("\n"),
    };
    let outside = shown.iter().any(|task| task.progress.is_some() || task.result.is_some());
    Ok(Outcome { text, outside, ..Outcome::default() })
}

async fn change(Change { id, correction, cancel }: Change, scene: Scene) -> Result<Receipt> {
    let id = match given(&id) {
        Some(id) => id.to_owned(),
        None => the_open_one(&scene).await?,
    };
    if cancel == Some(true) {
        return scene.record.steer_task(&scene.cause, &id, None).await;
    }
    let words = given(&correction).ok_or_else(wording::nothing_asked)?;
    let Assignment { task, commission, .. } = scene.record.task(&id).await?;
    let steers_an_agent =
        task.worker.agent != Agent::BuiltIn && scene.provenance.outside && scene.person.shared;
    if task.state.is_open()
        && (commission.weighty || task.changes && needs_a_tap(&scene) || steers_an_agent)
    {
        let words = wording::prose("correction", words, LONGEST_TASK)?;
        let summary = format!("Tell the worker on \"{}\": \"{words}\"", task.what);
        let change = Change { id: Some(id), correction: Some(words), cancel: None };
        return approvals::ask(&scene, CHANGE, json!(change), summary).await;
    }
    correct(&scene, &id, words).await
}

/// Does what an approval asked.
pub(crate) async fn correct_approved(scene: &Scene, arguments: Value) -> Result<Receipt> {
    let Change { id, correction, .. } = approvals::arguments(arguments)?;
    correct(scene, &id.unwrap_or_default(), &correction.unwrap_or_default()).await
}

async fn correct(scene: &Scene, id: &str, words: &str) -> Result<Receipt> {
    let words = wording::prose("correction", words, LONGEST_TASK)?;
    if scene.record.task(id).await?.task.corrections.len() >= MOST_CORRECTIONS {
        let message =
            format!("A task takes {MOST_CORRECTIONS} corrections. Cancel it, and ask afresh.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    scene.record.steer_task(&scene.cause, id, Some(&words)).await
}

async fn the_open_one(scene: &Scene) -> Result<String> {
    let mut open = scene.record.tasks().await?.into_iter().filter(|task| task.state.is_open());
    match (open.next(), open.next()) {
        (Some(task), None) => Ok(task.id),
        (None, _) => Err(Error::new(ErrorCode::NotFound, "No task is open.")),
        _ => Err(Error::new(
            ErrorCode::Invalid,
            "Several tasks are open. List them, and give the id.",
        )),
    }
}
