//! Calendars on a server are mirrored in the store, so that reading them waits for no network. A
//! change stands only once its server has been read and agrees.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::OptionFuture;
use skippy_protocol::app::Service;
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result};
use skippy_services::Fault;
use skippy_services::calendars::Calendar;
use skippy_store::Store;
use skippy_store::doors::Connection;
use tokio::time::timeout;

use super::mirrored::Mirrored;
use crate::Scene;

/// A first sync reads years of events.
const SYNCING: Duration = Duration::from_mins(5);

#[derive(Clone, Default)]
pub struct Calendars(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// By their connection's id.
    clients: Mutex<HashMap<String, Arc<dyn Calendar>>>,
    /// Held from a change until its server has answered, so that no sync sees it half made.
    changing: tokio::sync::Mutex<()>,
}

impl Calendars {
    /// None removes it.
    pub fn set(&self, connection: &Connection, calendar: Option<Arc<dyn Calendar>>) {
        let mut clients = self.clients();
        clients.remove(&connection.id);
        clients.extend(calendar.map(|calendar| (connection.id.clone(), calendar)));
    }

    /// Sends what a kill left unsent, takes what has changed there, and says how it stands.
    pub async fn sync(
        &self,
        store: &Store,
        connection: &Connection,
        calendar: &dyn Calendar,
    ) -> Result<String, Fault> {
        let mirrored = Mirrored::new(store, connection, calendar).await?;
        let _changing = OptionFuture::from(calendar.desk().map(|_| self.0.changing.lock())).await;
        let sync = async {
            let mut refused = Vec::new();
            for unsynced in
                store.unsynced(connection, takes_new(connection, &connected(store).await?)).await?
            {
                let href = unsynced.held.as_ref().map(|held| held.href.clone());
                match mirrored.push(unsynced).await {
                    Err(Fault::Rejected(_)) => refused.extend(href),
                    outcome => outcome?,
                }
            }
            mirrored.pull(&refused).await
        };
        timeout(SYNCING, sync).await.map_err(|_| Fault::later("it is too slow"))?
    }

    /// Makes a change, which stands only if the server of the event that it touched takes it.
    pub(crate) async fn confirming<T: Borrow<Receipt>>(
        &self,
        scene: &Scene,
        change: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let (store, all) = (&scene.store, connected(&scene.store).await?);
        if all.is_empty() || scene.record.is_test() {
            return change.await;
        }
        let _changing = self.0.changing.lock().await;
        let made = change.await?;
        let receipt = made.borrow();
        if receipt.kind != ItemKind::Event || receipt.action == Action::Unchanged {
            return Ok(made);
        }
        // Twice over, as an event that moves must leave one calendar before it enters another.
        for connection in all.iter().chain(&all) {
            let unsynced = store.unsynced(connection, takes_new(connection, &all)).await?;
            let Some(own) =
                unsynced.into_iter().find(|it| Some(&it.item_id) == receipt.item_id.as_ref())
            else {
                continue;
            };
            let client = self.clients().get(&connection.id).cloned();
            let mirrored = match &client {
                Some(client) => Mirrored::new(store, connection, &**client).await,
                None => Err(Fault::later("Skippy is not signed in to it")),
            };
            let pushing = async { mirrored.as_ref().map_err(Fault::clone)?.push(own).await };
            let Err(fault) = pushing.await else { continue };
            scene.record.retract(receipt).await?;
            if let (Fault::Rejected(_), Ok(mirrored)) = (&fault, mirrored) {
                mirrored.pull(&[]).await.ok();
            }
            let outcome = match fault {
                Fault::Unknown(_) => {
                    "It may or may not have been changed there. Look again in a few minutes"
                }
                _ => "Nothing was changed",
            };
            let message = format!("{} did not confirm it: {fault}. {outcome}.", connection.name());
            return Err(Error::new(ErrorCode::ServiceFailed, message));
        }
        Ok(made)
    }

    fn clients(&self) -> MutexGuard<'_, HashMap<String, Arc<dyn Calendar>>> {
        self.0.clients.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn connected(store: &Store) -> Result<Vec<Connection>> {
    Ok(store.connections().await?.into_iter().filter(Connection::is_calendar).collect())
}

/// A new event goes to the first of its person's calendars that can be written.
fn takes_new(connection: &Connection, all: &[Connection]) -> bool {
    let is_theirs = |it: &&Connection| {
        it.person == connection.person && !matches!(it.service, Service::Subscription { .. })
    };
    all.iter().find(is_theirs).is_some_and(|first| first.id == connection.id)
}
