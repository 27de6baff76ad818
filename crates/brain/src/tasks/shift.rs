//! One worker's go at a task. Dropping it stops the worker, and all that the worker started.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use skippy_protocol::app::Agent;
use skippy_store::jobs::JobKind;
use skippy_store::tasks::Assignment;
use tokio::sync::watch;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::brief::Brief;
use super::{agent, built_in, report};
use crate::thread::Thread;

/// Each is a write that waits for the disk.
const BETWEEN_NOTES: Duration = Duration::from_secs(1);

/// The worker's report, or why it failed.
pub(super) type Outcome = Result<String, String>;
/// What the worker is doing, such as `reading "quote.txt"`.
pub(super) type Progress = watch::Sender<String>;

pub(super) struct Shift {
    /// How many corrections it was given.
    pub briefed: usize,
    outcome: Arc<OnceLock<Outcome>>,
    work: AbortOnDropHandle<()>,
}

impl Shift {
    pub fn begin(thread: Thread, of: Assignment) -> Self {
        let (briefed, outcome) = (of.task.corrections.len(), Arc::new(OnceLock::new()));
        let result = outcome.clone();
        let work = tokio::spawn(async move {
            let progress = Progress::default();
            let outcome = tokio::select! {
                outcome = AssertUnwindSafe(work(&thread, &of, &progress)).catch_unwind() => outcome.ok(),
                () = note_progress(&thread, &of, progress.subscribe()) => None,
            };
            result.get_or_init(|| outcome.unwrap_or_else(|| Err("The worker crashed.".into())));
            // If this cannot be written, the outcome is found when the next report is due.
            let _ = thread.shared.store.hasten(JobKind::Task, Timestamp::now()).await;
        });
        Self { briefed, outcome, work: AbortOnDropHandle::new(work) }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome.get().cloned()
    }

    pub fn stop(&self) {
        self.work.abort();
    }
}

async fn work(thread: &Thread, of: &Assignment, progress: &Progress) -> Outcome {
    let brief = Brief::prepare(thread, of).await.map_err(|error| error.message)?;
    let report = match of.task.worker.agent {
        Agent::BuiltIn => built_in::work(thread, of, brief, progress).await?,
        Agent::ClaudeCode | Agent::Codex => agent::work(thread, of, &brief, progress).await?,
    };
    Ok(report::condensed(thread, report).await)
}

async fn note_progress(thread: &Thread, of: &Assignment, mut progress: watch::Receiver<String>) {
    while progress.changed().await.is_ok() {
        let doing = progress.borrow_and_update().clone();
        thread
            .record
            .note_task(&of.task.id, &doing)
            .await
            .unwrap_or_else(|error| tracing::warn!("{error}"));
        sleep(BETWEEN_NOTES).await;
    }
}
