//! How a connection is doing. The owner hears of a failure once, however long it lasts.

use std::time::{Duration, Instant};

use skippy_protocol::{
    Result,
    app::{Health, Service},
};
use skippy_services::Fault;
use skippy_store::{Record, Scope, Store, doors::Connection};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

/// A network that is back within this was no failure.
const GRACE: Duration = Duration::from_mins(5);
const LONGEST_WAIT: Duration = Duration::from_mins(1);
/// A password that is tried too often may be locked for good.
pub(crate) const WHEN_LOCKED_OUT: Duration = Duration::from_mins(15);

#[derive(Clone)]
pub(crate) struct Vitals {
    store: Store,
    pub connection: Connection,
    pub health: watch::Sender<Health>,
    /// Why sends are refused. A door that still listens is not well meanwhile.
    refusal: watch::Sender<Option<String>>,
    caught_up: CancellationToken,
}

/// A run of failures.
#[derive(Default)]
pub(super) struct Streak {
    since: Option<Instant>,
    tries: u32,
}

impl Vitals {
    pub fn new(store: Store, connection: Connection) -> Self {
        Self {
            store,
            connection,
            health: watch::Sender::new(Health::Connecting),
            refusal: watch::Sender::new(None),
            caught_up: CancellationToken::new(),
        }
    }

    /// None once a send has worked.
    pub async fn note_sending(&self, refused: Option<&Fault>) {
        let message = refused.map(|fault| self.locked_out(fault));
        let was_refused = self.refusal.send_replace(message.clone()).is_some();
        match message {
            Some(message) => self.raise(message).await,
            None if was_refused => self.report(Health::Connected),
            None => {}
        }
    }

    /// Waits until it has first read what it missed.
    pub async fn caught_up(&self) {
        self.caught_up.cancelled().await;
    }

    pub fn report(&self, health: Health) {
        if health == Health::Connected {
            self.caught_up.cancel();
        }
        let refusal = self.refusal.borrow().clone().filter(|_| health == Health::Connected);
        let health = refusal.map_or(health, |message| Health::Failing { message });
        if self.health.send_if_modified(|now| std::mem::replace(now, health.clone()) != health) {
            self.store.announce_doors();
        }
    }

    pub fn is_well(&self) -> bool {
        *self.health.borrow() == Health::Connected
    }

    /// Gives how long to wait before trying again.
    pub(super) async fn fail(&self, fault: &Fault, streak: &mut Streak) -> Duration {
        if self.is_well() && streak.since.is_none_or(|since| since.elapsed() > GRACE) {
            *streak = Streak::default();
        }
        let lasted = streak.since.get_or_insert_with(Instant::now).elapsed();
        let backoff =
            LONGEST_WAIT.min(Duration::from_millis(250) * 2_u32.pow(streak.tries.min(10)));
        streak.tries += 1;
        let name = self.connection.name();
        let (message, wait) = match fault {
            // Its next try shows a new code.
            Fault::LockedOut(_)
                if matches!(self.connection.service, Service::WhatsappLinked { .. }) =>
            {
                (self.locked_out(fault), backoff)
            }
            Fault::LockedOut(_) => (self.locked_out(fault), WHEN_LOCKED_OUT),
            Fault::Later(_, Some(asked)) => {
                (format!("{name} is busy: {fault}."), backoff.max(*asked).min(WHEN_LOCKED_OUT))
            }
            _ => (format!("{name} is not working: {fault}. Skippy goes on trying."), backoff),
        };
        if matches!(fault, Fault::LockedOut(_)) || lasted >= GRACE {
            self.raise(message).await;
        } else {
            self.report(Health::Failing { message });
        }
        wait
    }

    fn locked_out(&self, fault: &Fault) -> String {
        let name = self.connection.name();
        format!("{name} has locked Skippy out: {fault}. Connect it again in Settings, under Doors.")
    }

    async fn raise(&self, message: String) {
        self.tell_the_owner(&message)
            .await
            .unwrap_or_else(|error| tracing::warn!("{message} {error}"));
        self.report(Health::Failing { message });
    }

    /// Runs for ever. Once it works again, its next failure is news.
    pub(super) async fn note_recoveries(&self) {
        let mut health = self.health.subscribe();
        while health.wait_for(|it| *it == Health::Connected).await.is_ok() {
            self.withdraw().await.unwrap_or_else(|error| tracing::warn!("{error}"));
            let _ = health.wait_for(|it| *it != Health::Connected).await;
        }
    }

    pub(super) async fn withdraw(&self) -> Result<()> {
        self.owners_record().await?.settle(&self.connection.id).await
    }

    async fn tell_the_owner(&self, message: &str) -> Result<()> {
        self.owners_record()
            .await?
            .tell_once(&self.connection.id, "", "A door is shut", message)
            .await
    }

    async fn owners_record(&self) -> Result<Record> {
        Ok(self.store.record_of(&self.store.owner().await?, Scope::Personal))
    }
}
