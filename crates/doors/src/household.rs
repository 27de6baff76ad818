//! Everything that the process which owns the data folder holds.

use std::{sync::Arc, time::Duration};

use skippy_brain::Mind;
use skippy_models::Cache;
use skippy_protocol::{
    Result,
    app::{Notice, SettingsChange, SettingsView},
};
use skippy_store::{Person, PersonId, Store};
use tokio::{
    sync::{Mutex, broadcast},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    Home, Preferences,
    call::Line,
    preferences::{Key, Secrets},
    speech::Speech,
    thinker::{Thinker, url_from_environment},
};

/// Warming a server only saves a connection, so it is not worth a long wait.
const SERVER_WARMING: Duration = Duration::from_secs(2);

/// A notice, and the one person who may see it if it is private.
pub(crate) type Addressed = (Option<PersonId>, Notice);

pub(crate) struct Household {
    pub store: Store,
    pub mind: Mind,
    pub cache: Cache,
    pub speech: Speech,
    pub line: Line,
    pub notices: broadcast::Sender<Addressed>,
    /// Ends whatever would otherwise go on for ever.
    pub closing: CancellationToken,
    /// Work that must finish before the store closes.
    pub tasks: TaskTracker,
    home: Home,
    setup: Mutex<Setup>,
}

#[derive(Clone)]
pub(crate) struct Setup {
    pub preferences: Preferences,
    pub secrets: Secrets,
    thinker: Thinker,
}

impl Household {
    pub async fn open(home: Home) -> Result<Self> {
        let notices = broadcast::Sender::<Addressed>::new(256);
        let (progress, changes) = (notices.clone(), notices.clone());
        let cache = Cache::from_env(Arc::new(move |step| {
            drop(progress.send((None, Notice::Progress { progress: step })))
        }))?;

        let (preferences, secrets) = (Preferences::read(&home)?, Secrets::read(&home)?);
        let thinker = Thinker::choose(&preferences, &secrets)?;
        let provider = thinker.provider(&cache, &home)?;
        let store = Store::open(&home.file("skippy.db")).await?;
        let changed = move |person: &Person, id: &str| {
            drop(changes.send((
                Some(person.id),
                Notice::ConversationChanged { conversation_id: id.into() },
            )));
        };
        Ok(Self {
            mind: Mind::new(store.clone(), provider, Arc::new(changed)),
            store,
            cache,
            speech: Speech::default(),
            line: Line::default(),
            notices,
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
            home,
            setup: Mutex::new(Setup { preferences, secrets, thinker }),
        })
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        self.mind.settle().await;
        self.store.close().await;
    }

    pub fn announce(&self, audience: Option<PersonId>, notice: Notice) {
        // It fails only when no screen is open.
        let _ = self.notices.send((audience, notice));
    }

    pub async fn setup(&self) -> Setup {
        self.setup.lock().await.clone()
    }

    /// Has the language model ready for the next turn of a conversation.
    pub async fn warm(&self, person: &Person, conversation_id: &str) -> Result<()> {
        let warming = self.mind.warm(person, conversation_id);
        match self.setup().await.thinker {
            Thinker::BuiltIn(_) => warming.await,
            Thinker::Server { .. } => timeout(SERVER_WARMING, warming).await.unwrap_or(Ok(())),
        }
    }

    pub async fn settings(&self, name: String) -> SettingsView {
        let Setup { preferences, secrets, .. } = self.setup().await;
        SettingsView {
            settings: preferences.into_settings(name),
            has_key: secrets.model_key.is_some(),
            server_from_environment: url_from_environment(),
        }
    }

    pub async fn change_settings(
        &self,
        person: &Person,
        change: SettingsChange,
    ) -> Result<SettingsView> {
        let mut setup = self.setup.lock().await;
        let (preferences, name) = Preferences::from_settings(change.settings);
        preferences.check()?;
        let model_key = preferences.server.as_ref().and_then(|server| {
            let key = change.key.or_else(|| setup.secrets.key_for(&server.url))?.trim().to_owned();
            (!key.is_empty()).then(|| Key { url: server.url.clone(), key })
        });
        let secrets = Secrets { model_key };
        let thinker = Thinker::choose(&preferences, &secrets)?;
        let provider = thinker.provider(&self.cache, &self.home)?;
        // A server that the environment overrides today must still work tomorrow.
        if let Some(server) = &preferences.server {
            skippy_llm::OpenAi::new(server, secrets.key_for(&server.url))?;
        }

        let name = name.trim();
        if name != person.name {
            self.store.rename_person(person, name).await?;
        }
        if secrets != setup.secrets {
            secrets.save(&self.home)?;
        }
        preferences.save(&self.home)?;
        if thinker != setup.thinker {
            self.mind.set_provider(provider);
        }
        *setup = Setup { preferences, secrets, thinker };
        drop(setup);
        self.announce(None, Notice::SettingsChanged);
        Ok(self.settings(name.into()).await)
    }
}
