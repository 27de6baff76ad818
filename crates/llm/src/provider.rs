//! What every language model looks like to the rest of Skippy.

use async_trait::async_trait;
use futures::stream::BoxStream;
use serde::{Deserialize, Serialize};
use skippy_protocol::{Result, Role};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub system: String,
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    /// The speaker's own words are the last part. Notes for the model, such as the time, go first.
    pub parts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Comes once, before any text.
    Serving { model: String },
    /// The next piece of the reply. It is never empty.
    Text(String),
}

#[async_trait]
pub trait Provider: Send + Sync {
    /// Streams the reply. Dropping the stream cancels the work at once. An error is the last item,
    /// and a stream that ends without one has given some text.
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>>;

    /// Does ahead of time whatever shortens the wait for a reply that continues `request`.
    async fn warm(&self, request: Request) -> Result<()>;

    /// The model reads slowly and holds little, so it needs a short prompt that only ever grows.
    fn is_small(&self) -> bool;
}
