//! Everything that the process which owns the data folder holds.

use std::{
    io,
    sync::{Arc, Once},
    time::Duration,
};

use skippy_brain::{Faculties, Mind, Personas, indexer, jobs};
use skippy_meaning::Embedder;
use skippy_models::Cache;
use skippy_protocol::{ErrorCode, Receipt, Result, app::Notice};
use skippy_store::{Changed, Person, PersonId, Store, backups};
use skippy_tools::{Toolbox, Workshop, weather};
use tokio::{
    fs,
    sync::{Mutex, OnceCell, broadcast},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Home, attachments,
    call::Line,
    callers::Callers,
    connections::Connections,
    health,
    hub::Hub,
    personas,
    settings::{self, secrets::Secrets},
    setup::Setup,
    speech::Speech,
    thinkers::Source,
    throttle::Throttle,
};

/// The folder in which the built-in model keeps what it has read.
pub(crate) const WARM: &str = "warm";
/// Warming a server only saves a connection, so it is not worth a long wait.
const SERVER_WARMING: Duration = Duration::from_secs(2);
/// On a slower line the embedder's download goes on behind the conversation.
const EMBEDDER_FETCHING: Duration = Duration::from_secs(20);

pub(crate) struct Household {
    pub home: Home,
    pub store: Store,
    pub mind: Mind,
    pub embedder: Embedder,
    pub outlets: jobs::Outlets,
    pub personas: Personas,
    pub weather: weather::Setup,
    pub setup: Mutex<Setup>,
    pub cache: Cache,
    pub speech: Speech,
    pub line: Line,
    pub callers: Callers,
    pub hub: Hub,
    pub health: Mutex<health::Findings>,
    pub connections: Connections,
    /// One is held while a file is read.
    pub readers: attachments::Readers,
    pub throttle: Arc<Throttle>,
    /// What happens outside the store, which has notices of its own.
    pub notices: broadcast::Sender<Changed>,
    /// Ends whatever would otherwise go on for ever.
    pub closing: CancellationToken,
    /// Work that must finish before the store closes.
    pub tasks: TaskTracker,
    jobs_started: Once,
    embedder_awaited: OnceCell<()>,
}

impl Household {
    pub async fn open(home: Home) -> Result<Self> {
        let notices = broadcast::Sender::new(256);
        let screens = notices.clone();
        let cache = Cache::from_env(Arc::new(move |progress| {
            drop(screens.send(Changed { person: None, notice: Notice::Progress { progress } }));
        }))?;

        let (settings, secrets) = (settings::read(&home)?, Secrets::read(&home)?);
        let embedder = Embedder::new(cache.clone());
        let weather = weather::Setup::new(settings.place.clone());
        let toolbox =
            Toolbox::built_in(&Workshop { embedder: embedder.clone(), weather: weather.clone() });
        let personas = personas::load(&home, &toolbox)?;
        let setup = Setup::new(settings, secrets, None, &cache, &home.file(WARM))?;
        let store = Store::open(&home.file(backups::RECORD)).await?;
        let mind = Mind::new(Faculties {
            store: store.clone(),
            tiers: setup.tiers.clone(),
            toolbox,
            personas: personas.clone(),
            embedder: embedder.clone(),
        });
        mind.set_follow_through(setup.settings.follow_through.clone());
        mind.world().bar(home.folder().into());
        mind.world().set_workplace(setup.settings.workplace.clone());
        Ok(Self {
            home,
            store,
            mind,
            embedder,
            outlets: jobs::Outlets::default(),
            personas,
            weather,
            setup: Mutex::new(setup),
            cache,
            speech: Speech::default(),
            line: Line::default(),
            callers: Callers::default(),
            hub: Hub::default(),
            health: Mutex::default(),
            connections: Connections::default(),
            readers: attachments::Readers::default(),
            throttle: Arc::default(),
            notices,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
            jobs_started: Once::new(),
            embedder_awaited: OnceCell::new(),
        })
    }

    /// Starts what goes on between turns. A one-shot command never asks for it.
    pub fn start_jobs(self: Arc<Self>) {
        self.jobs_started.call_once(|| {
            self.mind.world().staff();
            let (store, closing) = (self.store.clone(), self.closing.clone());
            self.tasks.spawn(jobs::run(
                self.mind.clone(),
                self.outlets.clone(),
                self.clone().chores(),
                closing.clone(),
            ));
            self.tasks.spawn(self.clone().run_connections());
            let household = self.clone();
            self.tasks.spawn(async move {
                household.book_daily_jobs().await;
                household.understand().await;
                let (mind, embedder) = (household.mind.clone(), household.embedder.clone());
                indexer::run(mind, store, embedder, closing).await;
            });
        });
    }

    /// Whether a shell that stays has joined.
    pub fn is_resident(&self) -> bool {
        self.jobs_started.is_completed()
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.mind.settle().await;
        self.store.close().await;
    }

    /// Tells one person's screens, or everybody's.
    pub fn announce(&self, person: Option<PersonId>, notice: Notice) {
        // It fails only when no screen is open.
        let _ = self.notices.send(Changed { person, notice });
    }

    /// Fetches and loads the embedder. Skippy can do without it, so only the first try is waited for.
    pub async fn understand(&self) {
        let first_try = async || {
            let loading = timeout(EMBEDDER_FETCHING, self.embedder.load());
            if let Some(Ok(Err(error))) = self.closing.run_until_cancelled(loading).await {
                tracing::warn!("{error} Until then, recall goes by words alone.");
            }
        };
        self.embedder_awaited.get_or_init(first_try).await;
    }

    /// Has the language model ready for the next turn of a conversation.
    pub async fn warm(&self, person: &Person, conversation_id: &str) -> Result<()> {
        let built_in = matches!(self.setup.lock().await.sources, [Source::BuiltIn { .. }, ..]);
        let warming = self.mind.warm(person, conversation_id);
        if built_in {
            warming.await
        } else {
            timeout(SERVER_WARMING, warming).await.unwrap_or(Ok(()))
        }
    }

    pub async fn after_forgetting(&self, outcome: Result<Receipt>) -> Result<Receipt> {
        // Any other failure may come after the rows are gone.
        if !outcome.as_ref().is_err_and(|error| error.code == ErrorCode::NotFound) {
            self.drop_saved_prefix().await;
        }
        outcome
    }

    /// Forgotten words could be read from it. The built-in model's process holds them still, but
    /// cannot save again: only the next one makes the folder anew.
    pub async fn drop_saved_prefix(&self) {
        if let Err(cause) = fs::remove_dir_all(self.home.file(WARM)).await
            && cause.kind() != io::ErrorKind::NotFound
        {
            tracing::warn!(%cause, "the built-in model's saved prefix could not be removed");
        }
    }
}
