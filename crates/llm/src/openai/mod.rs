//! Any server that speaks OpenAI's chat completions protocol.

mod calls;
mod reading;
mod request;

use std::{sync::Arc, time::Duration};

use async_stream::try_stream;
use async_trait::async_trait;
use futures::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use serde_json::Value;
use skippy_protocol::{Result, app::Server};
use tokio::{sync::watch, time::Instant};

use self::reading::Reading;
use crate::{
    Event, Provider, Request,
    price::{Price, Tokens, tokens_in, tokens_of},
    remote::{Dialect, Fault, Frame, Remote, count, filled},
};

const DIALECT: Dialect = Dialect {
    headers: &[],
    pasted_endings: &["/chat/completions"],
    server: "an OpenAI-compatible server",
    address: "its address, which usually ends in /v1",
};
/// For a server that does not say.
const USUAL_CONTEXT: usize = 128_000;
/// The protocol sets no limit, and a model may reason at length.
const LIKELY_OUTPUT: u32 = 2_000;
/// The count of tokens follows the reply at once, or never.
const COUNT_WAIT: Duration = Duration::from_millis(250);

/// A reply that comes whole is silent until its end, so it gets this many times the usual patience.
const WHOLE_PATIENCE: u32 = 10;

#[derive(Clone)]
pub struct OpenAi {
    remote: Remote,
    chosen: Option<String>,
    streams: bool,
    /// The server's models, once it has been asked. Empty if it has no such route.
    listing: Arc<watch::Sender<Option<Vec<Listed>>>>,
}

#[derive(Clone)]
struct Listed {
    id: String,
    context: Option<u32>,
}

impl OpenAi {
    /// Checks the URL, the key and `SKIPPY_MODEL_TIMEOUT`. It makes no connection.
    pub fn new(server: &Server, key: Option<String>) -> Result<Self> {
        let chosen = server.model.as_deref().map(str::trim).filter(|model| !model.is_empty());
        Ok(Self {
            remote: Remote::new(&DIALECT, &server.url, key)?,
            chosen: chosen.map(str::to_owned),
            streams: true,
            listing: Arc::new(watch::Sender::new(None)),
        })
    }

    /// Sets how long the model may stay silent, before its reply or within it.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.remote.patience = patience;
        self
    }

    /// The ids of the server's models, in its own order.
    pub async fn models(&self) -> Result<Vec<String>> {
        let models = self.remote.get("models").await.and_then(listed);
        let models = models.map_err(|fault| self.remote.explain(&fault))?;
        Ok(models.into_iter().map(|model| model.id).collect())
    }

    /// A failure here is left for the completion to report, since that may still work.
    async fn discover(&self) {
        let listing = match self.remote.try_to_get("models").await.and_then(listed) {
            Ok(models) => (!models.is_empty()).then_some(models),
            Err(Fault::Status { status, .. }) if matches!(status.as_u16(), 404 | 405 | 501) => {
                Some(Vec::new())
            }
            Err(Fault::Foreign | Fault::Empty) => Some(Vec::new()),
            Err(_) => return,
        };
        self.listing.send_replace(listing);
    }

    /// The chosen model's entry, or else the first.
    fn entry(&self) -> Option<Listed> {
        let is_wanted = |model: &&Listed| self.chosen.as_ref().is_none_or(|id| *id == model.id);
        self.listing.borrow().iter().flatten().find(is_wanted).cloned()
    }

    fn model(&self) -> Option<String> {
        self.chosen.clone().or_else(|| Some(self.entry()?.id))
    }

    fn price(&self, model: &str) -> Price {
        if self.remote.is_private() { Price::FREE } else { Price::of(model) }
    }

    fn attempt(
        self,
        request: Arc<Request>,
        deadline: Instant,
    ) -> impl Stream<Item = Result<Event, Fault>> {
        try_stream! {
            if self.chosen.is_none() && self.listing.borrow().is_none() {
                self.discover().await;
            }
            let asked = self.model();
            let body = request::body(&request, asked.as_deref(), self.streams);
            let mut listener = self.remote.post("chat/completions", &body, deadline).await?;
            let served = |reading: &Reading| {
                reading.model.as_deref().or(asked.as_deref()).unwrap_or("unnamed").to_owned()
            };
            let plain = tokens_of(&request);
            let usage = |reading: &Reading| {
                let output = tokens_in(reading.output_bytes);
                let tokens = reading.counted.unwrap_or(Tokens { plain, output, ..Tokens::default() });
                Event::Usage(self.price(&served(reading)).charge(tokens))
            };

            let mut reading = Reading::default();
            while reading.ending.is_none() {
                let before = reading.output_bytes;
                let text = match listener.next().await {
                    Ok(frame) => reading.push(frame),
                    Err(fault) => {
                        reading.ending = Some(Err(fault));
                        None
                    }
                };
                if reading.output_bytes > before {
                    listener.allow(self.remote.patience);
                    if before == 0 {
                        yield Event::Serving { model: served(&reading) };
                        // A reply that is dropped from here on has still been paid for.
                        yield usage(&reading);
                    }
                }
                if let Some(text) = text {
                    yield Event::Text(text);
                }
            }
            listener.allow(COUNT_WAIT);
            while reading.counted.is_none() && let Ok(Some(Frame::Data(chunk))) = listener.next().await {
                reading.count(&chunk);
            }
            if matches!(reading.ending, Some(Ok(()))) {
                listener.finish();
            }
            if reading.output_bytes == 0 && reading.counted.is_some() {
                yield Event::Serving { model: served(&reading) };
            }
            if reading.output_bytes > 0 || reading.counted.is_some() {
                yield usage(&reading);
            }
            for (index, mut call) in reading.finish()?.into_iter().enumerate() {
                if call.id.is_empty() {
                    call.id = request.call_id(index);
                }
                yield Event::Call(call);
            }
        }
    }
}

#[async_trait]
impl Provider for OpenAi {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let (server, request) = (self.clone(), Arc::new(request));
        self.remote.persist(move |deadline| {
            let listing = server.listing.clone();
            let forget_models = move |fault: &Fault| {
                // They may have changed.
                if matches!(fault, Fault::Status { .. }) {
                    listing.send_replace(None);
                }
            };
            server.clone().attempt(request.clone(), deadline).inspect_err(forget_models).boxed()
        })
    }

    fn in_background(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let whole = Self { streams: false, ..self.clone() };
        whole.with_patience(self.remote.patience * WHOLE_PATIENCE).stream(request)
    }

    /// Opens a connection and learns about the model. Trouble is left for the reply to report.
    async fn warm(&self, _: Request) -> Result<()> {
        self.discover().await;
        Ok(())
    }

    fn is_small(&self) -> bool {
        false
    }

    fn context_tokens(&self) -> usize {
        self.entry().and_then(|model| model.context).map_or(USUAL_CONTEXT, |tokens| tokens as usize)
    }

    fn estimate(&self, request: &Request) -> f64 {
        self.price(&self.model().unwrap_or_default()).estimate(request, LIKELY_OUTPUT)
    }
}

/// Reads an answer to `GET /models`.
fn listed(answer: Value) -> Result<Vec<Listed>, Fault> {
    // Ollama sends null while it has no models.
    let models = answer.get("data").ok_or(Fault::Foreign)?.as_array().into_iter().flatten();
    let entry = |model: &Value| {
        // As vLLM, OpenRouter and llama-server name it.
        let sizes = [&model["max_model_len"], &model["context_length"], &model["meta"]["n_ctx"]];
        let context = sizes.into_iter().filter_map(count).find(|&tokens| tokens > 0);
        Some(Listed { id: filled(&model["id"])?.to_owned(), context })
    };
    Ok(models.filter_map(entry).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hosted_server_costs_money() {
        let request = Request { system: "Be brief.".into(), ..Request::default() };
        let estimate = |url: &str, model: &str| {
            let server = Server { url: url.into(), model: Some(model.into()) };
            OpenAi::new(&server, None).unwrap().estimate(&request)
        };
        assert_eq!(estimate("http://localhost:1/v1", "gpt-4.1"), 0.0);
        let known = estimate("https://example.com/v1", "gpt-4.1");
        assert!(known > 0.0 && estimate("https://example.com/v1", "new") > known);
    }
}
