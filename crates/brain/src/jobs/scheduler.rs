//! Runs what is due. It is told the time, so its tests run on a simulated clock.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::BoxFuture;
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use skippy_protocol::{Error, ErrorCode, Medium, Result};
use skippy_store::Store;
use skippy_store::jobs::{Job, JobKind, after};
use skippy_tools::reminders::rules;
use tokio::task::{self, JoinSet};
use tokio::time::sleep;

use super::Outlets;

/// The wait doubles with each try that reaches nobody.
const FIRST_RETRY: SignedDuration = SignedDuration::from_secs(15);
const LONGEST_RETRY: SignedDuration = SignedDuration::from_hours(1);
/// Such as a full disk.
const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_secs(10);

/// How many failures in a row, or how long a single try, shows that a job is not succeeding.
const FAILING: u32 = 3;
const STUCK: Duration = Duration::from_mins(5);

/// Does a job that may take its time, and says when that job is next due, if ever.
pub(super) type Duty =
    dyn Fn(Job, Timestamp) -> BoxFuture<'static, Result<Option<Timestamp>>> + Send + Sync;

pub(super) struct Scheduler {
    store: Store,
    outlets: Outlets,
    duty: Arc<Duty>,
    /// What came due before this was missed.
    since: Timestamp,
    last_tick: Timestamp,
    /// The store need not be read before this.
    next: Option<Timestamp>,
    must_rewind: bool,
    must_retry: bool,
    /// Deliveries and duties run apart, so that one that is stuck stalls no other.
    errands: JoinSet<()>,
    /// The job that each of them is on, and since when.
    carrying: HashMap<task::Id, (JobKind, String, Instant)>,
}

impl Scheduler {
    pub fn new(store: Store, outlets: Outlets, duty: Arc<Duty>, now: Timestamp) -> Self {
        Self {
            store,
            outlets,
            duty,
            since: now,
            last_tick: now,
            next: Some(Timestamp::MIN),
            // The clock may have been set back while Skippy was not running.
            must_rewind: true,
            must_retry: true,
            errands: JoinSet::new(),
            carrying: HashMap::new(),
        }
    }

    /// Does whatever is due, and says when something next will be.
    pub async fn tick(&mut self, now: Timestamp) -> Option<Timestamp> {
        if now < std::mem::replace(&mut self.last_tick, now) {
            self.since = self.since.min(now);
            self.must_rewind = true;
            self.retry_deliveries();
        }
        if self.next.is_some_and(|next| next <= now) {
            self.next = self.pass(now).await.unwrap_or_else(|error| {
                tracing::warn!("{error}");
                now.checked_add(AFTER_A_FAILURE).ok()
            });
        }
        self.next
    }

    pub fn look_again(&mut self) {
        self.next = Some(Timestamp::MIN);
    }

    pub fn retry_deliveries(&mut self) {
        self.must_retry = true;
        self.look_again();
    }

    /// None if none is under way. Safe to cancel.
    pub async fn errand_ended(&mut self) -> Option<()> {
        let ended = self.errands.join_next_with_id().await?;
        self.carrying.remove(&ended.map_or_else(|crash| crash.id(), |(id, ())| id));
        self.look_again();
        Some(())
    }

    async fn pass(&mut self, now: Timestamp) -> Result<Option<Timestamp>> {
        // One job that fails must not hold up the others.
        let mut outcome = self.recover(now).await;
        for job in self.jobs(JobKind::Reminder, now).await? {
            let (id, now) = (&job.subject, on_their_clock(&job, now));
            let ring = |reminder| rules::ring(id, reminder, &now, self.since);
            outcome = outcome.and(job.record.advance(id, ring).await);
        }
        let mut due = self.store.jobs_due_by(now).await?;
        due.retain(|job| {
            !self.carrying.values().any(|(kind, id, _)| (*kind, id) == (job.kind, &job.subject))
        });
        let (pulses, others): (Vec<_>, _) =
            due.into_iter().partition(|job| job.kind == JobKind::Pulse);
        for job in others {
            match job.kind {
                JobKind::Reminder => {}
                JobKind::Delivery => outcome = outcome.and(self.deliver(job, now).await),
                _ => self.send_on_duty(job, now),
            }
        }
        if outcome.is_ok() && !pulses.is_empty() && self.tasks_succeed().await? {
            for pulse in &pulses {
                self.store.move_job(pulse, None, 0).await?;
            }
        }
        let next = self.store.next_job_after(now).await?;
        let Err(error) = outcome else { return Ok(next) };
        tracing::warn!("{error}");
        Ok(next.into_iter().chain(now.checked_add(AFTER_A_FAILURE)).min())
    }

    /// A watchdog is answered only while this is so, and only by a pass in which nothing failed.
    async fn tasks_succeed(&self) -> Result<bool> {
        let is_stuck = |(kind, _, since): &(JobKind, String, Instant)| {
            *kind == JobKind::Task && since.elapsed() > STUCK
        };
        let failing = self
            .jobs(JobKind::Task, Timestamp::MAX)
            .await?
            .iter()
            .any(|job| job.attempts >= FAILING);
        Ok(!failing && !self.carrying.values().any(is_stuck))
    }

    async fn recover(&mut self, now: Timestamp) -> Result<()> {
        if self.must_retry {
            self.store.hasten_deliveries(now).await?;
            self.must_retry = false;
        }
        if self.must_rewind {
            for job in self.jobs(JobKind::Reminder, Timestamp::MAX).await? {
                let now = on_their_clock(&job, now);
                job.record.advance(&job.subject, |reminder| rules::rewind(reminder, &now)).await?;
            }
            // Their workers went with the last process, and a clock that was set back would hide them.
            self.store.hasten(JobKind::Task, now).await?;
            self.must_rewind = false;
        }
        Ok(())
    }

    async fn deliver(&mut self, job: Job, now: Timestamp) -> Result<()> {
        let next_try = next_try(&job, now);
        let Some(mut alert) = job.record.start_delivery(&job.subject, next_try).await? else {
            return Ok(());
        };
        let now = on_their_clock(&job, now);
        alert.late |= rules::is_late(alert.due, &now);
        let alert = rules::worded(alert, &now);

        let (outlets, id) = (self.outlets.clone(), (job.kind, job.subject.clone(), Instant::now()));
        let delivery = self.errands.spawn(async move {
            let noted = match outlets.deliver(job.person.id, alert, Medium::Message).await {
                Some(Medium::Speech) => job.record.dismiss(&job.subject).await,
                Some(_) => job.record.end_delivery(&job.subject).await,
                None => Ok(()),
            };
            noted.unwrap_or_else(|error| tracing::warn!("{error}"));
        });
        self.carrying.insert(delivery.id(), id);
        Ok(())
    }

    /// The job stays due until it is done, so a kill in the middle loses nothing.
    fn send_on_duty(&mut self, job: Job, now: Timestamp) {
        let (store, doing, id) = (
            self.store.clone(),
            (self.duty)(job.clone(), now),
            (job.kind, job.subject.clone(), Instant::now()),
        );
        let errand = self.errands.spawn(async move {
            let outcome = AssertUnwindSafe(doing).catch_unwind().await.ok();
            let (next, attempts) = match outcome.and_then(|it| it.inspect_err(warn).ok()) {
                Some(next) => (next, 0),
                None => (Some(next_try(&job, now)), job.attempts + 1),
            };
            if let Err(error) = store.move_job(&job, next, attempts).await {
                tracing::warn!("{error}");
                sleep(AFTER_A_FAILURE.unsigned_abs()).await;
            }
        });
        self.carrying.insert(errand.id(), id);
    }

    async fn jobs(&self, kind: JobKind, due_by: Timestamp) -> Result<Vec<Job>> {
        let mut jobs = self.store.jobs_due_by(due_by).await?;
        jobs.retain(|job| job.kind == kind);
        Ok(jobs)
    }
}

fn next_try(job: &Job, now: Timestamp) -> Timestamp {
    let wait = FIRST_RETRY.saturating_mul(2_i32.saturating_pow(job.attempts));
    after(now, wait.min(LONGEST_RETRY))
}

fn on_their_clock(job: &Job, now: Timestamp) -> ZonedDateTime {
    now.to_zoned_datetime(job.person.time_zone())
}

/// That a read made no sense is no news for whoever runs Skippy.
fn warn(error: &Error) {
    if error.code != ErrorCode::ModelEmpty {
        tracing::warn!("{error}");
    }
}
