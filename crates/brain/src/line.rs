//! Lets work wait for whatever was asked for before it, without a lock held across the wait.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio_util::sync::{CancellationToken, DropGuard};

/// Places are taken synchronously, even in a `drop`, so their order is the order of the calls. A
/// place is only ever behind older ones, so waiting cannot form a cycle.
pub(crate) struct Line<K> {
    places: Mutex<Vec<(K, CancellationToken)>>,
}

/// Dropping it leaves the line.
pub(crate) struct Place {
    _held: DropGuard,
}

/// The places that were held at one moment.
pub(crate) struct Ahead(Vec<CancellationToken>);

impl<K: PartialEq> Line<K> {
    pub fn new() -> Self {
        Self { places: Mutex::default() }
    }

    /// Takes a place behind the others with this key.
    pub fn join(&self, key: K) -> (Place, Ahead) {
        let mut places = self.places();
        let ahead = Ahead::among(&places, |other| *other == key);
        let left = CancellationToken::new();
        places.push((key, left.clone()));
        (Place { _held: left.drop_guard() }, ahead)
    }

    pub fn ahead(&self, key: &K) -> Ahead {
        Ahead::among(&self.places(), |other| other == key)
    }

    pub fn everyone(&self) -> Ahead {
        Ahead::among(&self.places(), |_| true)
    }

    fn places(&self) -> MutexGuard<'_, Vec<(K, CancellationToken)>> {
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        places.retain(|(_, left)| !left.is_cancelled());
        places
    }
}

impl Ahead {
    fn among<K>(places: &[(K, CancellationToken)], counts: impl Fn(&K) -> bool) -> Self {
        Self(places.iter().filter(|(key, _)| counts(key)).map(|(_, left)| left.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub async fn gone(&self) {
        for left in &self.0 {
            left.cancelled().await;
        }
    }
}
