//! The daily spending cap.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::ZonedDateTime;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::Store;
use tokio_util::task::TaskTracker;

#[derive(Clone)]
pub(crate) struct Purse {
    store: Store,
    /// What calls in progress may yet cost. Without it, many at once would all fit under the cap.
    reserved: Arc<Mutex<f64>>,
    writes: TaskTracker,
}

/// One call's claim on the purse. Dropping it pays `cost`, so a withdrawn call counts too.
pub struct Tab {
    purse: Purse,
    estimate: f64,
    pub cost: f64,
}

impl Purse {
    pub fn new(store: Store) -> Self {
        let writes = TaskTracker::new();
        // A closed tracker still takes tasks, and waiting on it ends whenever it is empty.
        writes.close();
        Self { store, reserved: Arc::default(), writes }
    }

    /// Since midnight on this machine's clock.
    pub async fn spent_today(&self) -> Result<f64> {
        let now = ZonedDateTime::now();
        self.store.spent_since(now.start_of_day().unwrap_or(now).timestamp()).await
    }

    pub async fn open_tab(&self, estimate: f64, cap: f64) -> Result<Tab> {
        let reserved = {
            let mut reserved = self.reserved();
            *reserved += estimate;
            *reserved
        };
        let tab = Tab { purse: self.clone(), estimate, cost: 0.0 };
        if estimate > 0.0 && self.spent_today().await? + reserved > cap {
            let message = format!(
                "This would go past today's spending cap of ${cap:.2}. Raise the cap in Settings, \
                 or ask tomorrow."
            );
            return Err(Error::new(ErrorCode::SpendingCap, message));
        }
        Ok(tab)
    }

    pub async fn settle(&self) {
        self.writes.wait().await;
    }

    fn reserved(&self) -> MutexGuard<'_, f64> {
        self.reserved.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        let Self { estimate, cost, .. } = *self;
        let purse = self.purse.clone();
        if cost <= 0.0 {
            *purse.reserved() -= estimate;
            return;
        }
        *purse.reserved() += cost - estimate;
        self.purse.writes.spawn(async move {
            match purse.store.spend(cost).await {
                Ok(()) => *purse.reserved() -= cost,
                Err(error) => tracing::warn!(%error, "a call's cost could not be written"),
            }
        });
    }
}
