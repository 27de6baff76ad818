//! Work on one model, as its caller sees it: progress comes out, and a request to stop goes in.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use skippy_protocol::app::{Progress, Step};
use tokio_util::sync::CancellationToken;

use crate::Model;

/// Receives progress, on any thread. It should return at once.
pub type Report = Arc<dyn Fn(Progress) + Send + Sync>;

const REPORT_EVERY: Duration = Duration::from_millis(200);

/// Reports `Finished` when dropped, unless there was never anything to report.
pub(crate) struct Job {
    pub model: &'static Model,
    pub abandoned: CancellationToken,
    report: Report,
    last_report: Option<(Step, Instant)>,
}

impl Job {
    pub fn new(model: &'static Model, report: Report) -> Self {
        Self { model, abandoned: CancellationToken::new(), report, last_report: None }
    }

    /// Fails once nobody wants the result, so that every loop that shows progress can be stopped.
    pub fn advance(&mut self, step: Step, done: u64, total: u64) -> io::Result<()> {
        self.still_wanted()?;
        let just_told = |(last, at): (Step, Instant)| last == step && at.elapsed() < REPORT_EVERY;
        if done == total || !self.last_report.is_some_and(just_told) {
            self.tell(step, done, total);
        }
        Ok(())
    }

    pub fn still_wanted(&self) -> io::Result<()> {
        if self.abandoned.is_cancelled() { Err(abandoned()) } else { Ok(()) }
    }

    fn tell(&mut self, step: Step, done: u64, total: u64) {
        self.last_report = Some((step, Instant::now()));
        (self.report)(Progress { model: self.model.name.to_owned(), step, done, total });
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if self.last_report.is_some() {
            self.tell(Step::Finished, 0, 0);
        }
    }
}

pub(crate) fn abandoned() -> io::Error {
    io::Error::other("it is no longer wanted")
}

/// Shows a model as loading until it is dropped.
#[must_use = "the model shows as loading only while this is held"]
pub struct Loading {
    _job: Job,
}

impl Loading {
    pub(crate) fn begin(mut job: Job) -> Self {
        job.tell(Step::Loading, 0, 0);
        Self { _job: job }
    }
}
