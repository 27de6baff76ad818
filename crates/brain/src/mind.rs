//! What all of the household's turns share.

use std::sync::{Arc, PoisonError, RwLock};

use jiff::tz::TimeZone;
use skippy_llm::Provider;
use skippy_protocol::{Ask, Brain, Result, Turn};
use skippy_store::{Person, PersonId, Record, Store};
use tokio::runtime::Handle;

use crate::context::Context;
use crate::line::{Ahead, Line, Place};
use crate::turn;

/// Told the id of a person's conversation after each write to it.
pub type Changed = Arc<dyn Fn(&Person, &str) + Send + Sync>;

#[derive(Clone)]
pub struct Mind(Arc<Shared>);

struct Shared {
    store: Store,
    provider: RwLock<Arc<dyn Provider>>,
    changed: Changed,
    /// A call may begin a turn from a thread of its own.
    runtime: Handle,
    /// Writes that are due and not yet made, by conversation id. Nothing in this line waits for a
    /// person or a model, so it is always safe to wait for.
    writes: Line<(PersonId, String)>,
    /// Turns whose result is not yet written, by client turn id.
    claims: Line<(PersonId, String)>,
}

impl Mind {
    /// Call it inside a Tokio runtime. Its turns run there.
    pub fn new(store: Store, provider: Arc<dyn Provider>, changed: Changed) -> Self {
        // The first look at the time zone searches the disk. The first turn should not pay for it.
        TimeZone::system();
        Self(Arc::new(Shared {
            store,
            provider: RwLock::new(provider),
            changed,
            runtime: Handle::current(),
            writes: Line::new(),
            claims: Line::new(),
        }))
    }

    /// A turn in progress keeps the provider that it began with.
    pub fn set_provider(&self, provider: Arc<dyn Provider>) {
        *self.0.provider.write().unwrap_or_else(PoisonError::into_inner) = provider;
    }

    pub fn brain_for(&self, person: Person) -> Arc<dyn Brain> {
        Arc::new(PersonalBrain { mind: self.clone(), person })
    }

    /// Has the model read all that the conversation's next turn will begin with.
    pub async fn warm(&self, person: &Person, conversation_id: &str) -> Result<()> {
        let thread = self.thread(person, conversation_id);
        let provider = thread.provider();
        provider.warm(thread.context(&*provider).await?.prefix()).await
    }

    /// Waits until every turn that was dropped or has finished is written.
    pub async fn settle(&self) {
        self.0.writes.everyone().gone().await;
    }

    fn thread(&self, person: &Person, conversation_id: &str) -> Thread {
        Thread {
            shared: self.0.clone(),
            record: self.0.store.record_of(person),
            person: person.clone(),
            conversation_id: conversation_id.to_owned(),
        }
    }
}

struct PersonalBrain {
    mind: Mind,
    person: Person,
}

impl Brain for PersonalBrain {
    fn begin(&self, ask: Ask) -> Box<dyn Turn> {
        Box::new(turn::begin(self.mind.thread(&self.person, &ask.conversation_id), ask))
    }
}

/// The mind, as one person's conversation uses it.
#[derive(Clone)]
pub(crate) struct Thread {
    shared: Arc<Shared>,
    pub record: Record,
    person: Person,
    conversation_id: String,
}

impl Thread {
    pub fn provider(&self) -> Arc<dyn Provider> {
        self.shared.provider.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.shared.runtime.spawn(work);
    }

    pub fn claim(&self, client_turn_id: &str) -> (Place, Ahead) {
        self.shared.claims.join((self.person.id, client_turn_id.to_owned()))
    }

    /// Announces a write. Later turns, and `settle`, wait until the place is dropped.
    pub fn promise_write(&self) -> (Place, Ahead) {
        self.shared.writes.join(self.key())
    }

    pub fn writes_due(&self) -> Ahead {
        self.shared.writes.ahead(&self.key())
    }

    /// Makes a write, and tells the screens if it worked.
    pub async fn write(&self, write: impl Future<Output = Result<()>>) -> Result<()> {
        write.await.inspect_err(|error| tracing::warn!(%error, "a turn could not be written"))?;
        (self.shared.changed)(&self.person, &self.conversation_id);
        Ok(())
    }

    /// Readies the model for the next turn, unless one has begun: warming would get in its way.
    pub async fn warm_if_idle(&self) {
        let provider = self.provider();
        let warmed = match self.context(&*provider).await {
            Ok(_) if !self.shared.claims.everyone().is_empty() => return,
            Ok(context) => provider.warm(context.prefix()).await,
            Err(error) => Err(error),
        };
        // The next turn meets the same failure, and reports it.
        if let Err(error) = warmed {
            tracing::debug!(%error, "the model could not be warmed");
        }
    }

    async fn context(&self, provider: &dyn Provider) -> Result<Context> {
        self.writes_due().gone().await;
        Ok(Context::new(self.record.window(&self.conversation_id).await?, provider.is_small()))
    }

    fn key(&self) -> (PersonId, String) {
        (self.person.id, self.conversation_id.clone())
    }
}
