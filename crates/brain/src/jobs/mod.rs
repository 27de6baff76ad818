//! The jobs that outlive a turn. This driver owns the clock, and tells the scheduler the time.

mod outlets;
mod scheduler;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use futures::TryFutureExt;
use futures::future::BoxFuture;
use jiff::Timestamp;
use skippy_protocol::app::Notice;
use skippy_protocol::{ItemKind, Result};
use skippy_store::jobs::JobKind;
use skippy_store::{Changed, Scope, Store};
use tokio::sync::broadcast::{Receiver, error::RecvError};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

pub use self::outlets::{Outlets, Registration};
use self::scheduler::{Duty, Scheduler};
use crate::tasks::Crew;
use crate::{Mind, follow};

/// Timers stand still while a laptop sleeps, and know nothing of a clock that is set. So while any
/// job waits, the clock is read this often. The store is not.
const GLANCE: Duration = Duration::from_secs(2);
const PULSE_GLANCE: Duration = Duration::from_millis(50);
/// An alert that was just heard must be noted, or it would be said again at the next start.
const LAST_DELIVERIES: Duration = Duration::from_secs(2);

/// Checks the household's health or sees to its upkeep, and says when to do so again.
pub type Chores = Box<dyn Fn(JobKind) -> BoxFuture<'static, Result<Timestamp>> + Send + Sync>;

pub async fn run(mind: Mind, outlets: Outlets, chores: Chores, closing: CancellationToken) {
    drive(mind.0.store.clone(), outlets.clone(), duty(mind, outlets, chores), closing).await;
}

async fn drive(store: Store, outlets: Outlets, duty: Arc<Duty>, closing: CancellationToken) {
    let (mut changes, mut bell) = (store.changes(), store.job_bell());
    let mut scheduler = Scheduler::new(store, outlets.clone(), duty, Timestamp::now());
    loop {
        let now = Timestamp::now();
        let nap = scheduler.tick(now).await.map(|next| {
            Timestamp::now().duration_until(next).try_into().unwrap_or(Duration::ZERO).min(GLANCE)
        });
        tokio::select! {
            () = closing.cancelled() => break,
            () = jobs_changed(&mut changes) => scheduler.look_again(),
            _ = bell.changed() => scheduler.look_again(),
            () = outlets.opened() => scheduler.retry_deliveries(),
            Some(()) = scheduler.errand_ended() => {}
            () = sleep(nap.unwrap_or_default()), if nap.is_some() => {}
        }
    }
    let finish = async { while scheduler.errand_ended().await.is_some() {} };
    // What is cut off here is still in the outbox.
    let _ = timeout(LAST_DELIVERIES, finish).await;
}

/// Books a job that does nothing, and returns once the scheduler has done it.
pub async fn pulse(mind: &Mind) -> Result<()> {
    let (store, now) = (&mind.0.store, Timestamp::now());
    store
        .record_of(&store.owner().await?, Scope::Personal)
        .book_job(JobKind::Pulse, "", now)
        .await?;
    while store.jobs_due_by(now).await?.iter().any(|job| job.kind == JobKind::Pulse) {
        sleep(PULSE_GLANCE).await;
    }
    Ok(())
}

fn duty(mind: Mind, outlets: Outlets, chores: Chores) -> Arc<Duty> {
    let crew = Arc::new(Crew::new(mind.clone(), outlets));
    Arc::new(move |job, now| {
        let (mind, crew) = (mind.clone(), crew.clone());
        match job.kind {
            JobKind::Task => Box::pin(async move { crew.attend(&job, now).await }),
            JobKind::Health | JobKind::Upkeep => Box::pin(chores(job.kind).map_ok(Some)),
            _ => Box::pin(async move { follow::attend(&mind, &job, now).await }),
        }
    })
}

async fn jobs_changed(changes: &mut Receiver<Changed>) {
    loop {
        match changes.recv().await {
            Ok(Changed {
                notice:
                    Notice::ItemsChanged { kind: ItemKind::Reminder | ItemKind::Task }
                    | Notice::InboxChanged,
                ..
            })
            | Err(RecvError::Lagged(_)) => return,
            Ok(_) => {}
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }
}
