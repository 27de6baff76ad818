//! Keeps each outside service connected. Each runs by itself, so that one's failure stops no other.

mod client;
mod editing;
mod health;
mod keychain;
mod offering;

use std::{
    collections::HashMap,
    convert::Infallible,
    future::pending,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use skippy_protocol::app::{Health, Stranger};
use skippy_services::{
    Fault,
    calendars::{Calendar, Google},
};
use skippy_store::doors::Connection;
use tokio::time::sleep;
use tokio_util::sync::DropGuard;

pub(crate) use self::health::{Vitals, WHEN_LOCKED_OUT};
use self::{
    client::{Client, GRANT},
    health::Streak,
};
use crate::{household::Household, post};

const MOST_STRANGERS: usize = 10;

#[derive(Default)]
pub(crate) struct Connections {
    running: Mutex<HashMap<String, Running>>,
    /// The latest last.
    strangers: Mutex<Vec<Stranger>>,
    /// One change at a time.
    editing: tokio::sync::Mutex<()>,
}

struct Running {
    vitals: Vitals,
    client: Option<Client>,
    _stop: DropGuard,
}

impl Connections {
    /// Says whether they are new.
    pub fn note_stranger(&self, stranger: Stranger) -> bool {
        let mut strangers = lock(&self.strangers);
        let is_new =
            strangers.iter().all(|it| (it.door, &it.address) != (stranger.door, &stranger.address));
        if is_new {
            strangers.push(stranger);
            let extra = strangers.len().saturating_sub(MOST_STRANGERS);
            strangers.drain(..extra);
        }
        is_new
    }
}

impl Household {
    /// Runs until Skippy stops.
    pub async fn run_connections(self: Arc<Self>) {
        let editing = self.connections.editing.lock().await;
        match self.store.connections().await {
            Ok(all) => all.into_iter().for_each(|connection| self.start_connection(connection)),
            Err(error) => tracing::warn!("{error}"),
        }
        drop(editing);
        self.closing.run_until_cancelled(post::carry_alerts(&self)).await;
    }

    /// It takes the place of any with that id.
    fn start_connection(self: &Arc<Self>, connection: Connection) {
        let (stop, id) = (self.closing.child_token(), connection.id.clone());
        let vitals = Vitals::new(self.store.clone(), connection);
        let running =
            Running { vitals: vitals.clone(), client: None, _stop: stop.clone().drop_guard() };
        lock(&self.connections.running).insert(id, running);
        let household = self.clone();
        self.tasks.spawn(stop.run_until_cancelled_owned(async move {
            tokio::join!(household.keep_connected(&vitals), vitals.note_recoveries())
        }));
    }

    async fn keep_connected(self: &Arc<Self>, vitals: &Vitals) {
        let mut streak = Streak::default();
        loop {
            let outcome = match self.client_for(&vitals.connection).await {
                Ok(client) => self.use_client(client, vitals, &mut streak).await,
                Err(fault) => Err(fault),
            };
            if let Err(fault) = outcome {
                sleep(vitals.fail(&fault, &mut streak).await).await;
            }
        }
    }

    /// Returns only when the client must be made again.
    async fn use_client(
        self: &Arc<Self>,
        client: Client,
        vitals: &Vitals,
        streak: &mut Streak,
    ) -> Result<(), Fault> {
        if let Some(running) = lock(&self.connections.running).get_mut(&vitals.connection.id) {
            running.client = Some(client.clone());
        }
        self.offer(&vitals.connection, &client).await?;
        match client {
            Client::Google(google) => self.sign_in(&google, vitals).await,
            Client::Calendar(calendar) => self.follow_calendar(&*calendar, vitals, streak).await,
            Client::Mcp(server) => self.follow_mcp(&server, vitals, streak).await,
            // A search may be paid for, so none is made just to see.
            Client::Search(_) => {
                vitals.report(Health::Connected);
                pending().await
            }
            Client::Door(door) => {
                let porter = post::Porter::new(self.clone(), door.clone(), vitals.clone());
                let listening = async {
                    loop {
                        let Err::<Infallible, _>(fault) = door.listen(porter.clone()).await;
                        sleep(vitals.fail(&fault, streak).await).await;
                    }
                };
                tokio::join!(listening, porter.send_all(), porter.answer_all()).0
            }
        }
    }

    async fn follow_calendar(
        &self,
        calendar: &dyn Calendar,
        vitals: &Vitals,
        streak: &mut Streak,
    ) -> Result<(), Fault> {
        loop {
            let fault =
                match self.mind.calendars().sync(&self.store, &vitals.connection, calendar).await {
                    Ok(_) => {
                        vitals.report(Health::Connected);
                        sleep(calendar.interval()).await;
                        continue;
                    }
                    Err(fault) => fault,
                };
            let wait = vitals.fail(&fault, streak).await;
            let mut secrets = keychain::read(&self.home, &vitals.connection.id).await?;
            if matches!(fault, Fault::LockedOut(_)) && secrets.remove(GRANT).is_some() {
                return Ok(keychain::write(&self.home, &vitals.connection.id, Some(secrets)).await?);
            }
            sleep(wait).await;
        }
    }

    async fn sign_in(&self, google: &Google, vitals: &Vitals) -> Result<(), Fault> {
        let grant = google.sign_in(|url| vitals.report(Health::SignIn { url })).await?;
        let mut secrets = keychain::read(&self.home, &vitals.connection.id).await?;
        secrets.insert(GRANT.into(), grant);
        vitals.report(Health::Connecting);
        Ok(keychain::write(&self.home, &vitals.connection.id, Some(secrets)).await?)
    }

    async fn client_for(&self, connection: &Connection) -> Result<Client, Fault> {
        Client::new(&self.home, connection, &keychain::read(&self.home, &connection.id).await?)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
