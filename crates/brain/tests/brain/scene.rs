use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use futures::stream::{self, BoxStream};
use skippy_brain::Mind;
use skippy_llm::{Event, Provider, Request};
use skippy_protocol::{
    Answer, Ask, Brain, Error, ErrorCode, Message, ReplyEvent, Result, Role, Surface, Turn,
};
use skippy_store::{Person, Record, Store};
use tempfile::TempDir;
use tokio::sync::mpsc;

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
        self.events.send(Ok(Event::Text(text.into()))).unwrap();
    }

    pub fn finish(self, text: &str) -> Request {
        self.say(text);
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
        self.request.messages.iter().map(|m| m.parts.last().unwrap().as_str()).collect()
    }
}

struct Scripted {
    small: bool,
    thoughts: UnboundedSender<Thought>,
    warmed: UnboundedSender<Request>,
}

#[async_trait]
impl Provider for Scripted {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let (events, mut played) = mpsc::unbounded_channel();
        events.send(Ok(Event::Serving { model: "scripted".into() })).unwrap();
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
}

pub struct Model {
    provider: Arc<Scripted>,
    thoughts: UnboundedReceiver<Thought>,
    pub warmed: UnboundedReceiver<Request>,
}

impl Model {
    fn new(small: bool) -> Self {
        let (thoughts, warmed) = (unbounded(), unbounded());
        let provider = Arc::new(Scripted { small, thoughts: thoughts.0, warmed: warmed.0 });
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
    pub changes: Arc<Mutex<Vec<String>>>,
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
        let model = Model::new(false);
        let changes = Arc::<Mutex<Vec<String>>>::default();
        let log = changes.clone();
        let changed = Arc::new(move |_: &Person, id: &str| log.lock().unwrap().push(id.into()));
        let mind = Mind::new(store.clone(), model.provider.clone(), changed);
        let (record, brain) = (store.record_of(&owner), mind.brain_for(owner.clone()));
        Self { store, owner, record, mind, brain, model, changes, home }
    }

    pub fn use_small_model(&mut self) {
        self.model = Model::new(true);
        self.mind.set_provider(self.model.provider.clone());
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
    soon(turn.next()).await.unwrap()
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
