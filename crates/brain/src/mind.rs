//! What all of the household's turns share.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use jiff::Timestamp;
use jiff::tz::TimeZone;
use skippy_meaning::Embedder;
use skippy_meaning::reading::Reader;
use skippy_protocol::app::{FollowSettings, LastWrite, Tier};
use skippy_protocol::{Ask, Brain, Error, ErrorCode, Result, Turn, TurnState};
use skippy_store::jobs::JobKind;
use skippy_store::{AudienceId, Cause, Person, Record, Scope, Store};
use skippy_tools::calendar::Calendars;
use skippy_tools::{Scene, Toolbox, World};
use tokio::runtime::Handle;

use crate::attention::Attention;
use crate::context::Reminiscence;
use crate::line::Line;
use crate::purse::{Purse, Tab};
use crate::thread::Thread;
use crate::{Persona, Personas, Tiers, turn};

/// What a mind is made of.
pub struct Faculties {
    pub store: Store,
    pub tiers: Tiers,
    pub toolbox: Toolbox,
    pub personas: Personas,
    pub embedder: Embedder,
}

#[derive(Clone)]
pub struct Mind(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub store: Store,
    pub tiers: RwLock<Tiers>,
    pub toolbox: Toolbox,
    pub personas: Personas,
    pub embedder: Embedder,
    pub calendars: Calendars,
    pub world: World,
    pub follow: RwLock<FollowSettings>,
    pub attention: Attention,
    /// Held through a read by a model that is free, and so likely to serve one request at a time.
    pub reading: tokio::sync::Mutex<()>,
    /// Held from the check of a budget until its nudge is written.
    pub nudging: tokio::sync::Mutex<()>,
    /// The reads of each conversation, which take turns.
    pub reads: Line<(AudienceId, String)>,
    pub last_writes: Mutex<HashMap<AudienceId, LastWrite>>,
    /// Something has failed since the last health check.
    has_doubt: AtomicBool,
    pub reader: Reader,
    pub purse: Purse,
    /// What each tier's last request cost, as its provider told it.
    pub last_costs: Mutex<[Option<f64>; 3]>,
    pub reminiscence: Reminiscence,
    /// By the goal's text.
    pub goal_vectors: tokio::sync::Mutex<HashMap<String, Vec<f32>>>,
    /// A call may begin a turn from a thread of its own.
    pub runtime: Handle,
    /// Writes that are due and not yet made, by conversation id. Nothing in this line waits for a
    /// person or a model, so it is always safe to wait for.
    pub writes: Line<(AudienceId, String)>,
    /// Turns whose result is not yet written, by client turn id.
    pub claims: Line<(AudienceId, String)>,
    /// Tasks that are open, by conversation id.
    pub at_work: Line<(AudienceId, String)>,
}

impl Mind {
    /// Call it inside a Tokio runtime. Its turns run there.
    pub fn new(Faculties { store, tiers, toolbox, personas, embedder }: Faculties) -> Self {
        // The first look at the time zone searches the disk. The first turn should not pay for it.
        TimeZone::system();
        Self(Arc::new(Shared {
            purse: Purse::new(store.clone()),
            reader: Reader::new(embedder.clone()),
            calendars: Calendars::default(),
            world: World::default(),
            follow: RwLock::default(),
            attention: Attention::default(),
            reading: Default::default(),
            nudging: Default::default(),
            reads: Line::new(),
            last_writes: Mutex::default(),
            has_doubt: AtomicBool::new(false),
            last_costs: Mutex::default(),
            reminiscence: Reminiscence::default(),
            goal_vectors: Default::default(),
            store,
            tiers: RwLock::new(tiers),
            toolbox,
            personas,
            embedder,
            runtime: Handle::current(),
            writes: Line::new(),
            claims: Line::new(),
            at_work: Line::new(),
        }))
    }

    /// A turn in progress keeps the tiers that it began with.
    pub fn set_tiers(&self, tiers: Tiers) {
        *self.0.tiers.write().unwrap_or_else(PoisonError::into_inner) = tiers;
    }

    /// Those on a server, which a change to an event must reach.
    pub fn calendars(&self) -> &Calendars {
        &self.0.calendars
    }

    pub fn set_follow_through(&self, settings: FollowSettings) {
        *self.0.follow.write().unwrap_or_else(PoisonError::into_inner) = settings;
    }

    /// What became of the latest thing that their turns wrote.
    pub fn last_write(&self, person: &Person) -> Option<LastWrite> {
        let last_writes = self.0.last_writes.lock().unwrap_or_else(PoisonError::into_inner);
        last_writes.get(&self.record_of(person).audience()).copied()
    }

    /// Something has failed, so the health check should not wait for its day.
    pub async fn raise_doubt(&self, record: &Record) {
        self.0.has_doubt.store(true, Relaxed);
        let booked = record.book_job(JobKind::Health, "", Timestamp::now()).await;
        booked.unwrap_or_else(|error| tracing::warn!("{error}"));
    }

    /// Whether one has been raised since this was last asked.
    pub fn take_doubt(&self) -> bool {
        self.0.has_doubt.swap(false, Relaxed)
    }

    pub fn world(&self) -> &World {
        &self.0.world
    }

    pub fn brain_for(&self, person: Person) -> Arc<dyn Brain> {
        Arc::new(PersonalBrain { mind: self.clone(), person })
    }

    /// The record that the person's persona works from.
    pub fn record_of(&self, person: &Person) -> Record {
        self.0.store.record_of(person, self.0.personas.of(person).memory)
    }

    /// The record that an ask of theirs goes to.
    pub fn record_for(&self, person: &Person, test_turn: bool) -> Record {
        self.thread(person, "", test_turn).record
    }

    /// For a change that the person makes by hand.
    pub fn scene(&self, person: &Person) -> Scene {
        self.thread(person, "", false).scene(Cause::Hand)
    }

    pub async fn turn_state(&self, person: &Person, client_turn_id: &str) -> Result<TurnState> {
        for record in [self.record_of(person), self.0.store.record_of(person, Scope::Test)] {
            let key = (record.audience(), client_turn_id.to_owned());
            let running = || !self.0.claims.ahead(&key).is_empty();
            // Looking on both sides of the read catches a turn that begins or ends during it.
            let was_running = running();
            let outcome = record.outcome(client_turn_id).await?;
            if was_running || running() {
                return Ok(TurnState::Running);
            }
            if let Some(outcome) = outcome {
                let (turn_id, receipts) = (outcome.turn_id.clone(), outcome.receipts.clone());
                let failed = |error| TurnState::Failed { turn_id, error, receipts };
                return Ok(outcome.answer().map_or_else(failed, TurnState::Done));
            }
        }
        Err(Error::new(ErrorCode::NotFound, "No turn has that id. Send the message again."))
    }

    /// In US dollars.
    pub async fn spent_today(&self) -> Result<f64> {
        self.0.purse.settle().await;
        self.0.purse.spent_today().await
    }

    /// For a paid call outside a turn. It is refused if it would pass the daily cap.
    pub async fn open_tab(&self, estimate: f64) -> Result<Tab> {
        self.0.purse.open_tab(estimate, self.tiers().daily_cap).await
    }

    /// Has the model read all that the conversation's next turn will begin with.
    pub async fn warm(&self, person: &Person, conversation_id: &str) -> Result<()> {
        let (thread, _attention) =
            (self.thread(person, conversation_id, false), self.0.attention.hold());
        thread.writes_due().gone().await;
        thread.tiers.everyday.warm(thread.context(Tier::Everyday, None).await?.prefix()).await
    }

    /// Waits until no turn is running.
    pub async fn idle(&self) {
        while !self.0.claims.everyone().is_empty() {
            self.0.claims.everyone().gone().await;
        }
    }

    /// Waits until every turn that was dropped or has finished is written.
    pub async fn settle(&self) {
        // One write may promise another.
        while !self.0.writes.everyone().is_empty() {
            self.0.writes.everyone().gone().await;
        }
        self.0.purse.settle().await;
    }

    fn tiers(&self) -> Tiers {
        self.0.tiers.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// For a job, which works on the record that it was booked in whatever the persona is now, and
    /// only with the tools of a persona that belongs there.
    pub(crate) fn thread_on(
        &self,
        person: &Person,
        record: Record,
        conversation_id: &str,
    ) -> Thread {
        let thread = self.thread(person, conversation_id, record.is_test());
        let is_its = |persona: &Persona| {
            self.0.store.record_of(person, persona.memory).audience() == record.audience()
        };
        let persona = self.0.personas.all().find(|it| !is_its(&thread.persona) && is_its(it));
        Thread {
            persona: persona.map_or(thread.persona.clone(), |it| Arc::new(it.clone())),
            record,
            ..thread
        }
    }

    pub(crate) fn thread(&self, person: &Person, conversation_id: &str, test: bool) -> Thread {
        let persona = self.0.personas.of(person);
        Thread {
            record: self.0.store.record_of(person, if test { Scope::Test } else { persona.memory }),
            tiers: self.tiers(),
            shared: self.0.clone(),
            person: person.clone(),
            persona,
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
        let thread = self.mind.thread(&self.person, &ask.conversation_id, ask.test_turn);
        Box::new(turn::begin(thread, ask))
    }

    fn is_paid(&self) -> bool {
        self.mind.tiers().is_paid()
    }

    fn attend(&self) -> Box<dyn Send> {
        Box::new(self.mind.0.attention.hold())
    }

    fn is_at_work(&self, conversation_id: &str) -> bool {
        let key = (self.mind.record_of(&self.person).audience(), conversation_id.to_owned());
        !self.mind.0.at_work.ahead(&key).is_empty()
    }
}
