//! Speaking and hearing by OpenAI's Realtime service, and falling back from them.

mod cedar;
mod fallback;
mod line;
mod socket;
#[cfg(test)]
mod tests;
mod transcriber;

use std::{sync::Arc, time::Duration};

use futures::future::BoxFuture;
use skippy_protocol::Result;
use tokio_util::task::TaskTracker;

pub use self::{cedar::Cedar, fallback::Fallback, socket::Account, transcriber::Transcriber};

/// The rate of the service's sound, both ways.
pub const RATE: u32 = 24_000;

/// The daily spending cap.
pub trait Purse: Send + Sync {
    /// Fails if `estimate` more dollars would go past the cap.
    fn open_tab(&self, estimate: f64) -> BoxFuture<'_, Result<Box<dyn Tab>>>;
}

/// Dropping it pays the last cost that was set.
pub trait Tab: Send {
    fn set_cost(&mut self, dollars: f64);
}

/// All that it takes to use the service.
#[derive(Clone)]
pub struct Hosting {
    account: Account,
    purse: Arc<dyn Purse>,
    tasks: TaskTracker,
    /// How long the shortest request may take.
    patience: Duration,
    /// How long the service is left alone after a failure. It doubles with each one in a row.
    rest: Duration,
}

impl Hosting {
    /// Connections are kept by `tasks`, and have paid all they owe once those have ended.
    pub fn new(account: Account, purse: Arc<dyn Purse>, tasks: TaskTracker) -> Self {
        Self {
            account,
            purse,
            tasks,
            patience: Duration::from_secs(3),
            rest: Duration::from_secs(15),
        }
    }
}
