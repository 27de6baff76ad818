use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::stream::{self, BoxStream};
use serde_json::Value;
use skippy_brain::{Faculties, Mind, Personas, Tiers};
use skippy_llm::{Call, CallResult, Event, Part, Provider, Request};
use skippy_meaning::Embedder;
use skippy_models::Cache;
use skippy_protocol::app::{Notice, Todo};
use skippy_protocol::{
    Answer, Ask, Brain, Error, ErrorCode, Message, ReplyEvent, Result, Role, Surface, Turn,
};
use skippy_store::{Changed, Person, Record, Store};
use skippy_tools::{Toolbox, Workshop, weather};
use tempfile::TempDir;
use tokio::sync::{broadcast, mpsc};

pub const KITCHEN: &str = "kitchen";

/// Turns a hang into a failure.
pub async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), work).await.expect("it never happened")
}

/// One request to the model. Dropping it ends the reply.
pub struct Thought {
    pub request: Request,
    events: mpsc::UnboundedSender<Result<Event>>,
}

impl Thought {
    pub fn say(&self, text: &str) {
        self.emit(Event::Text(text.into()));
    }

    pub fn emit(&self, event: Event) {
        self.events.send(Ok(event)).unwrap();
    }

    pub fn call(&self, name: &str, arguments: Value) {
        self.call_badly(name, &arguments.to_string());
    }

    pub fn call_badly(&self, name: &str, arguments: &str) {
        let id = format!("call{}", fastrand::u32(..));
        self.emit(Event::Call(Call { id, name: name.into(), arguments: arguments.into() }));
    }

    /// The results in the request's last message.
    pub fn results(&self) -> Vec<&CallResult> {
        let parts = self.request.messages.last().unwrap().parts.iter();
        parts
            .filter_map(|part| if let Part::Result(result) = part { Some(result) } else { None })
            .collect()
    }

    pub fn finish(self, text: &str) -> Request {
        self.say(text);
        self.request
    }

    pub fn finish_with_call(self, name: &str, arguments: Value) -> Request {
        self.call(name, arguments);
        self.request
    }

    pub fn fail(self, code: ErrorCode) {
        self.events.send(Err(Error::new(code, "It broke."))).unwrap();
    }

    pub async fn cancelled(&self) {
        soon(self.events.closed()).await;
    }

    /// Each message's last part.
    pub fn words(&self) -> Vec<&str> {
        self.request.messages.iter().map(|message| words(message.parts.last().unwrap())).collect()
    }
}

pub fn words(part: &Part) -> &str {
    match part {
        Part::Text(text) | Part::Result(CallResult { text, .. }) => text,
        Part::Call(call) => &call.name,
        Part::Thought(_) => "(thought)",
        Part::Picture(_) => "(picture)",
    }
}

pub struct Scripted {
    name: &'static str,
    estimate: f64,
    small: bool,
    steered: AtomicBool,
    thoughts: UnboundedSender<Thought>,
    warmed: UnboundedSender<Request>,
}

#[async_trait]
impl Provider for Scripted {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let (events, mut played) = mpsc::unbounded_channel();
        if !self.name.is_empty() {
            events.send(Ok(Event::Serving { model: self.name.into() })).unwrap();
        }
        self.thoughts.unbounded_send(Thought { request, events }).ok();
        stream::poll_fn(move |context| played.poll_recv(context)).boxed()
    }

    /// Never ends, so anything that waits for it hangs.
    async fn warm(&self, request: Request) -> Result<()> {
        self.warmed.unbounded_send(request).ok();
        std::future::pending().await
    }

    fn is_small(&self) -> bool {
        self.small
    }

    fn can_be_steered(&self) -> bool {
        self.steered.load(Relaxed)
    }

    fn context_tokens(&self) -> usize {
        if self.small { 8_192 } else { 200_000 }
    }

    fn estimate(&self, _: &Request) -> f64 {
        self.estimate
    }
}

pub struct Model {
    pub provider: Arc<Scripted>,
    thoughts: UnboundedReceiver<Thought>,
    pub warmed: UnboundedReceiver<Request>,
}

impl Model {
    /// One with no name sends nothing until it is told to.
    pub fn new(name: &'static str, small: bool, estimate: f64) -> Self {
        let (thoughts, warmed) = (unbounded(), unbounded());
        let provider = Arc::new(Scripted {
            name,
            estimate,
            small,
            steered: false.into(),
            thoughts: thoughts.0,
            warmed: warmed.0,
        });
        Self { provider, thoughts: thoughts.1, warmed: warmed.1 }
    }

    pub async fn asked(&mut self) -> Thought {
        soon(self.thoughts.next()).await.unwrap()
    }

    pub fn was_not_asked(&mut self) -> bool {
        self.thoughts.try_recv().is_err()
    }
}

pub struct Scene {
    pub store: Store,
    pub owner: Person,
    pub record: Record,
    pub mind: Mind,
    pub brain: Arc<dyn Brain>,
    pub model: Model,
    changes: broadcast::Receiver<Changed>,
    home: TempDir,
}

impl Scene {
    pub async fn new() -> Self {
        Self::at(tempfile::tempdir().unwrap()).await
    }

    /// Starts again on the same file, without settling.
    pub async fn restart(self) -> Self {
        self.store.close().await;
        Self::at(self.home).await
    }

    async fn at(home: TempDir) -> Self {
        let store = Store::open(&home.path().join("skippy.db")).await.unwrap();
        let owner = store.owner().await.unwrap();
        let model = Model::new("scripted", false, 0.0);
        // Nothing here loads it, so claims are read by their words alone.
        let embedder = Embedder::new(Cache::from_env(Arc::new(drop)).unwrap());
        let workshop = Workshop { embedder: embedder.clone(), weather: weather::Setup::new(None) };
        let mind = Mind::new(Faculties {
            store: store.clone(),
            tiers: Tiers::one(model.provider.clone()),
            toolbox: Toolbox::built_in(&workshop),
            personas: Personas::load(&home.path().join("personas")).unwrap(),
            embedder,
        });
        let (record, brain) = (mind.record_of(&owner), mind.brain_for(owner.clone()));
        Self { changes: store.changes(), store, owner, record, mind, brain, model, home }
    }

    pub fn use_small_model(&mut self) {
        self.model = Model::new("scripted", true, 0.0);
        self.mind.set_tiers(Tiers::one(self.model.provider.clone()));
    }

    pub fn use_steered_model(&mut self) {
        self.use_small_model();
        self.model.provider.steered.store(true, Relaxed);
    }

    /// The conversations that screens have been told to read again.
    pub fn changes(&mut self) -> Vec<String> {
        let changes = std::iter::from_fn(|| self.changes.try_recv().ok());
        let conversation = |changed: Changed| match changed.notice {
            Notice::ConversationChanged { conversation_id } => Some(conversation_id),
            _ => None,
        };
        changes.filter_map(conversation).collect()
    }

    pub async fn todos(&self) -> Vec<String> {
        let todos = self.record.items::<Todo>().await.unwrap();
        todos.into_iter().map(|todo| todo.body.name).collect()
    }

    /// Begins a spoken turn. The words double as the client turn id, here and in `send`.
    pub fn draft(&self, text: &str) -> Box<dyn Turn> {
        self.brain.begin(Ask::new(text, KITCHEN, Surface::App, text).spoken())
    }

    pub fn send(&self, text: &str) -> Box<dyn Turn> {
        self.commit(Ask::new(text, KITCHEN, Surface::App, text))
    }

    pub fn commit(&self, ask: Ask) -> Box<dyn Turn> {
        let mut turn = self.brain.begin(ask);
        turn.commit();
        turn
    }

    /// A whole typed turn. Gives what the model was sent.
    pub async fn exchange(&mut self, text: &str, reply: &str) -> Request {
        let mut turn = self.send(text);
        let request = self.model.asked().await.finish(reply);
        assert_eq!(ending(&mut turn).await.unwrap().reply, reply);
        request
    }

    /// A spoken turn whose reply is complete and still playing.
    pub async fn playing(&mut self, text: &str, reply: &str) -> Box<dyn Turn> {
        let mut turn = self.draft(text);
        turn.commit();
        self.model.asked().await.finish(reply);
        ending(&mut turn).await.unwrap();
        turn
    }

    pub async fn messages(&self) -> Vec<Message> {
        soon(self.mind.settle()).await;
        self.record.messages(KITCHEN, None).await.unwrap()
    }

    /// The person's words follow `>`, and `|` ends a reply that was cut short.
    pub async fn history(&self) -> Vec<String> {
        let line = |message: Message| {
            let mark = if message.role == Role::User { "> " } else { "" };
            format!("{mark}{}{}", message.text, if message.cut_short { "|" } else { "" })
        };
        self.messages().await.into_iter().map(line).collect()
    }
}

pub async fn next(turn: &mut Box<dyn Turn>) -> ReplyEvent {
    soon(turn.filter(|event| std::future::ready(*event != text(""))).next()).await.unwrap()
}

pub async fn rest(turn: &mut Box<dyn Turn>) -> Vec<ReplyEvent> {
    soon(turn.collect()).await
}

pub async fn ending(turn: &mut Box<dyn Turn>) -> Result<Answer> {
    match rest(turn).await.pop() {
        Some(ReplyEvent::Done { answer }) => Ok(answer),
        Some(ReplyEvent::Failed { error }) => Err(error),
        other => panic!("the turn ended with {other:?}"),
    }
}

pub async fn recorded(turn: &mut Box<dyn Turn>) -> String {
    match next(turn).await {
        ReplyEvent::Recorded { turn_id } => turn_id,
        other => panic!("{other:?} came in place of Recorded"),
    }
}

pub fn text(text: &str) -> ReplyEvent {
    ReplyEvent::Text { text: text.into() }
}
