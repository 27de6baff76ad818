//! What every language model looks like to the rest of Skippy.

use std::sync::Arc;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use futures::stream::BoxStream;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skippy_protocol::{Result, Role};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub system: String,
    pub tools: Vec<ToolSpec>,
    pub messages: Vec<Message>,
    /// Heeded only by a provider that `can_be_steered`.
    #[serde(skip)]
    pub steer: Steer,
}

/// What a reply has to be. The prompt stays the same, so none of it is read again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Steer {
    #[default]
    Free,
    /// Words alone, which go on from these.
    Words { lead: String },
    /// One call, to this narrower form of an offered tool.
    Call(ToolSpec),
}

impl Request {
    pub fn pictures(&self) -> usize {
        let parts = self.messages.iter().flat_map(|message| &message.parts);
        parts.filter(|part| matches!(part, Part::Picture(_))).count()
    }

    /// An id for the call at `index` in the reply, if the model gives none.
    pub(crate) fn call_id(&self, index: usize) -> String {
        format!("call_{}", self.messages.iter().flat_map(Message::calls).count() + index)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolSpec {
    pub name: String,
    /// Its first sentence is all that a small model is given.
    pub description: String,
    /// The JSON Schema of an object.
    pub parameters: Value,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    /// The speaker's own words are the last part. Notes for the model, such as the time, go first,
    /// and the results of calls go before those.
    pub parts: Vec<Part>,
}

impl Message {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text(text) => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.parts.iter().filter_map(|part| match part {
            Part::Call(call) => Some(call),
            _ => None,
        })
    }

    pub fn results(&self) -> impl Iterator<Item = &CallResult> {
        self.parts.iter().filter_map(|part| match part {
            Part::Result(result) => Some(result),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Text(String),
    /// In the person's message. A model that cannot see refuses it or passes it over.
    Picture(Picture),
    /// In the model's message.
    Call(Call),
    /// In the message after its call.
    Result(CallResult),
    /// A provider's signed reasoning, which goes back unchanged within one turn.
    Thought(Value),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// A request's JSON is for measuring it, and a picture's cost does not go by its bytes.
    #[serde(skip)]
    base64: Arc<str>,
}

impl Picture {
    pub(crate) const MEDIA_TYPE: &str = "image/jpeg";

    pub fn from_jpeg(bytes: &[u8]) -> Self {
        Self { base64: BASE64_STANDARD.encode(bytes).into() }
    }

    pub(crate) fn base64(&self) -> &str {
        &self.base64
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub id: String,
    pub name: String,
    /// As the model wrote them, so not always JSON.
    pub arguments: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallResult {
    pub id: String,
    pub text: String,
    pub failed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Comes once, before anything else.
    Serving {
        model: String,
    },
    /// The next piece of the reply. It is never empty.
    Text(String),
    /// A whole call. It may be run only if the stream ends without an error.
    Call(Call),
    Thought(Value),
    /// What the request has used so far. A later one replaces an earlier one.
    Usage(Usage),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// Cached ones included.
    pub input_tokens: u32,
    pub cached_tokens: u32,
    pub output_tokens: u32,
    /// US dollars.
    pub cost: f64,
}

#[async_trait]
pub trait Provider: Send + Sync {
    /// Streams the reply. Dropping the stream cancels the work at once. An error is the last item,
    /// and a stream that ends without one has given some text or a call.
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>>;

    /// As `stream`, for a reply that nobody reads as it comes, and that may take its time.
    fn in_background(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        self.stream(request)
    }

    /// Does ahead of time whatever shortens the wait for a reply that continues `request`.
    async fn warm(&self, request: Request) -> Result<()>;

    /// The model reads slowly and holds little, so it needs a short prompt that only ever grows.
    fn is_small(&self) -> bool;

    fn can_be_steered(&self) -> bool {
        false
    }

    /// If so, a refusal is never put down to a picture.
    fn is_known_to_see(&self) -> bool {
        false
    }

    /// How many tokens a request and its reply may hold together.
    fn context_tokens(&self) -> usize;

    /// The most that `request` is likely to cost, in US dollars. Zero for a model that is free.
    fn estimate(&self, request: &Request) -> f64;
}
