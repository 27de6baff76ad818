//! The jobs that outlive a turn. This driver owns the clock, and tells the scheduler the time.

mod outlets;
mod scheduler;
#[cfg(test)]
mod tests;

use std::time::Duration;

use jiff::Timestamp;
use skippy_protocol::ItemKind;
use skippy_protocol::app::Notice;
use skippy_store::{Changed, Store};
use tokio::sync::broadcast::{Receiver, error::RecvError};
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

pub use self::outlets::{Outlets, Registration};
use self::scheduler::Scheduler;

/// Timers stand still while a laptop sleeps, and know nothing of a clock that is set. So while any
/// job waits, the clock is read this often. The store is not.
const GLANCE: Duration = Duration::from_secs(2);
/// An alert that was just heard must be noted, or it would be said again at the next start.
const LAST_DELIVERIES: Duration = Duration::from_secs(2);

pub async fn run(store: Store, outlets: Outlets, closing: CancellationToken) {
    let mut changes = store.changes();
    let mut scheduler = Scheduler::new(store, outlets.clone(), Timestamp::now());
    loop {
        let now = Timestamp::now();
        let nap = scheduler.tick(now).await.map(|next| {
            Timestamp::now().duration_until(next).try_into().unwrap_or(Duration::ZERO).min(GLANCE)
        });
        tokio::select! {
            () = closing.cancelled() => break,
            () = jobs_changed(&mut changes) => scheduler.look_again(),
            () = outlets.opened() => scheduler.retry_deliveries(),
            Some(()) = scheduler.delivery_ended() => {}
            () = sleep(nap.unwrap_or_default()), if nap.is_some() => {}
        }
    }
    let finish = async { while scheduler.delivery_ended().await.is_some() {} };
    // What is cut off here is still in the outbox.
    let _ = timeout(LAST_DELIVERIES, finish).await;
}

async fn jobs_changed(changes: &mut Receiver<Changed>) {
    loop {
        match changes.recv().await {
            Ok(Changed {
                notice: Notice::ItemsChanged { kind: ItemKind::Reminder } | Notice::InboxChanged,
                ..
            })
            | Err(RecvError::Lagged(_)) => return,
            Ok(_) => {}
            Err(RecvError::Closed) => std::future::pending().await,
        }
    }
}
