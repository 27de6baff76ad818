//! What no call or open app took goes out by the door that its person chose.

use std::collections::HashMap;

use futures::future::BoxFuture;
use skippy_protocol::{Alert, Medium, Outlet, app::Notice};
use skippy_store::{PersonId, Store, doors::NewParcel};

use crate::household::Household;

/// How the key of an alert's parcel begins.
pub(super) const KEY: &str = "alert ";
/// How the subject of an alert about a parcel begins. It stays in the Inbox.
pub(super) const UNSENT: &str = "unsent ";

struct ChosenDoor {
    store: Store,
    person: PersonId,
}

impl Outlet for ChosenDoor {
    fn medium(&self) -> Medium {
        Medium::Message
    }

    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool> {
        let (store, person) = (self.store.clone(), self.person);
        Box::pin(async move {
            let Ok(Some(way)) = store.way_to(person).await else { return false };
            // Word that a door has failed cannot go by that door.
            if alert.item_id.starts_with(UNSENT) || alert.item_id == way.connection {
                return true;
            }
            let (key, text) = (format!("{KEY}{}", alert.id), alert.in_words());
            store.post(NewParcel { key, way, person, text, files: Vec::new() }).await.is_ok()
        })
    }
}

/// Runs for ever.
pub(crate) async fn carry_alerts(Household { store, outlets, .. }: &Household) {
    let (mut changes, mut open) = (store.changes(), HashMap::new());
    loop {
        for person in store.listeners().await.unwrap_or_default() {
            open.entry(person).or_insert_with(|| {
                outlets.register(person, ChosenDoor { store: store.clone(), person })
            });
        }
        // An error means that some changes were missed.
        while changes.recv().await.is_ok_and(|it| it.notice != Notice::DoorsChanged) {}
    }
}
