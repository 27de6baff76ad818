//! A tool is a run-time value, so that built-in and outside tools look alike.

use std::borrow::Borrow;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use jiff::ZonedDateTime;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Cause, Person, Record, Store};

use crate::calendar::Calendars;
use crate::{Provenance, Source, World};

/// Who is acting, on which record, when and why.
#[derive(Clone)]
pub struct Scene {
    pub store: Store,
    pub record: Record,
    pub person: Person,
    /// In the person's zone.
    pub now: ZonedDateTime,
    pub cause: Cause,
    pub calendars: Calendars,
    pub world: World,
    pub provenance: Provenance,
}

impl Scene {
    /// For a change that may touch an event on a calendar's server.
    pub async fn confirming<T: Borrow<Receipt>>(
        &self,
        change: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.calendars.confirming(self, change).await
    }

    /// Whether a thing is to be the household's, if that is known. On a shared device or in the
    /// family's group it must be, as no person could see it otherwise.
    pub(crate) fn for_all(&self, asked: Option<bool>) -> Result<Option<bool>> {
        let message = "Nothing here is one person's. Share it, or use your own device or chat.";
        match (self.person.shared && !self.person.walled, asked) {
            (true, Some(false)) => Err(Error::new(ErrorCode::Forbidden, message)),
            (true, _) => Ok(Some(true)),
            (false, _) => Ok(asked),
        }
    }

    pub(crate) fn asking_turn(&self) -> Option<&str> {
        match &self.cause {
            Cause::Turn { id, .. } => Some(id),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It may run while the person is still speaking.
    Read,
    /// It runs only once their turn is recorded.
    Write,
    /// A read of outside text. It may be slow and leave the machine, so it too waits for the record.
    LookUp,
    /// A write that an outside service makes, and answers in its own words.
    Remote,
}

impl Effect {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Remote)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// What the model is told.
    pub text: String,
    pub receipt: Option<Receipt>,
    /// The messages that it quotes, by id, for the trace.
    pub messages: Vec<i64>,
    /// A JPEG for the model to look at.
    pub picture: Option<Vec<u8>>,
    /// It quotes words from outside the household. A look-up's and a remote write's always count so.
    pub outside: bool,
    pub sources: Vec<Source>,
    /// Those that a search found, which may now be fetched.
    pub addresses: Vec<String>,
}

impl From<String> for Outcome {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<Receipt> for Outcome {
    fn from(receipt: Receipt) -> Self {
        let text = match receipt.item_id.as_ref().filter(|_| receipt.action != Action::Asked) {
            Some(id) => format!("{} [id {id}]", receipt.summary),
            None => receipt.summary.clone(),
        };
        Self { text, receipt: Some(receipt), ..Self::default() }
    }
}

type Run = dyn Fn(Value, Scene) -> BoxFuture<'static, Result<Outcome>> + Send + Sync;

type Doing = dyn Fn(&Value, &Scene) -> Option<String> + Send + Sync;

#[derive(Clone)]
pub struct Tool {
    pub name: String,
    /// Its first sentence is all that a small model is given.
    pub description: String,
    /// The JSON Schema of its arguments.
    pub parameters: Value,
    pub effect: Effect,
    run: Arc<Run>,
    doing: Option<Arc<Doing>>,
}

impl Tool {
    /// Says in words what a call does, such as `searching your mail for "quote"`.
    #[must_use]
    pub fn told_as(
        self,
        doing: impl Fn(&Value, &Scene) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        Self { doing: Some(Arc::new(doing)), ..self }
    }

    #[must_use]
    pub fn checking(self, place: &'static str) -> Self {
        self.told_as(move |_, _| Some(format!("checking {place}")))
    }

    pub fn doing(&self, arguments: &str, scene: &Scene) -> Option<String> {
        self.doing.as_ref()?(&serde_json::from_str(arguments).unwrap_or_default(), scene)
    }

    /// An error is for the model to read and put right.
    pub async fn run(&self, arguments: &str, scene: Scene) -> Result<Outcome> {
        let arguments = if arguments.trim().is_empty() { "{}" } else { arguments };
        (self.run)(serde_json::from_str(arguments).map_err(malformed)?, scene).await
    }
}

/// Makes a tool of a function. The schema comes from its arguments' type and doc comments.
pub fn tool<A, O, F>(
    name: &str,
    description: &str,
    effect: Effect,
    run: impl Fn(A, Scene) -> F + Send + Sync + 'static,
) -> Tool
where
    A: DeserializeOwned + JsonSchema,
    O: Into<Outcome>,
    F: Future<Output = Result<O>> + Send + 'static,
{
    let run = move |arguments, scene| {
        let running = serde_json::from_value(arguments).map(|arguments| run(arguments, scene));
        async move { running.map_err(malformed)?.await.map(Into::into) }.boxed()
    };
    Tool {
        name: name.into(),
        description: description.into(),
        parameters: schema::<A>(),
        effect,
        run: Arc::new(run),
        doing: None,
    }
}

/// Self-contained, since not every server follows a reference.
pub fn schema<A: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<A>();
    schema.remove("title");
    schema.ensure_object().entry("properties").or_insert(Value::Object(Default::default()));
    schema.to_value()
}

fn malformed(cause: serde_json::Error) -> Error {
    Error::new(ErrorCode::Invalid, format!("The arguments are wrong: {cause}."))
}
