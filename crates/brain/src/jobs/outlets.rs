//! The ways in which each person can be reached just now.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use skippy_protocol::{Alert, Medium, Outlet};
use skippy_store::PersonId;
use tokio::sync::Notify;
use tokio::time::timeout;

/// A call may never come to a pause, as when a television is on.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Outlets(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Newest first.
    open: Mutex<Vec<(PersonId, Weak<dyn Outlet>)>>,
    opened: Notify,
}

/// The outlet is used until this is dropped.
#[must_use]
pub struct Registration {
    _outlet: Arc<dyn Outlet>,
}

impl Outlets {
    /// The outlet is at once offered what has been waiting for the person.
    pub fn register(&self, person: PersonId, outlet: impl Outlet + 'static) -> Registration {
        let outlet: Arc<dyn Outlet> = Arc::new(outlet);
        self.open().insert(0, (person, Arc::downgrade(&outlet)));
        self.0.opened.notify_one();
        Registration { _outlet: outlet }
    }

    pub(super) async fn opened(&self) {
        self.0.opened.notified().await;
    }

    /// Tries the person's outlets until one takes the alert. A notification goes to all, as there is
    /// no telling which screen they are near. None after `furthest` is tried.
    pub(crate) async fn deliver(
        &self,
        person: PersonId,
        alert: Alert,
        furthest: Medium,
    ) -> Option<Medium> {
        let mut theirs: Vec<_> = self
            .open()
            .iter()
            .filter(|(owner, _)| *owner == person)
            .filter_map(|(_, outlet)| Some((outlet.upgrade()?.medium(), outlet.clone())))
            .filter(|(medium, _)| *medium <= furthest)
            .collect();
        theirs.sort_by_key(|(medium, _)| *medium);
        let mut taken = None;
        for (medium, outlet) in theirs {
            if taken.is_some_and(|taken| (taken, medium) != (Medium::Notification, taken)) {
                break;
            }
            let Some(delivery) = outlet.upgrade().map(|outlet| outlet.deliver(alert.clone()))
            else {
                continue;
            };
            if timeout(PATIENCE, delivery).await == Ok(true) {
                taken = Some(medium);
            }
        }
        taken
    }

    fn open(&self) -> MutexGuard<'_, Vec<(PersonId, Weak<dyn Outlet>)>> {
        let mut open = self.0.open.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|(_, outlet)| outlet.strong_count() > 0);
        open
    }
}
