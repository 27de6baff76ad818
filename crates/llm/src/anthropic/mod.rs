//! Anthropic's Messages API.

mod limits;
mod reading;
mod request;

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use async_stream::try_stream;
use async_trait::async_trait;
use futures::{Stream, StreamExt, stream::BoxStream};
use serde_json::{Value, json};
use skippy_protocol::{Error, ErrorCode, Result, Role, app::Tier};
use tokio::time::Instant;

use self::{
    limits::Limits,
    reading::{Ending, Reading},
    request::Prompt,
};
use crate::{
    Event, Provider, Request, Usage,
    price::Price,
    remote::{Dialect, Fault, Frame, Remote},
};

pub const ANTHROPIC_URL: &str = "https://api.anthropic.com";

const DIALECT: Dialect = Dialect {
    headers: &[("anthropic-version", "2026-10-21")],
    pasted_endings: &["/messages", "/v1"],
    server: "Anthropic's service",
    address: "ANTHROPIC_BASE_URL",
};
/// Thinking counts against these.
const MOST_OUTPUT: u32 = 4_096;
const MOST_DEEP_OUTPUT: u32 = 16_384;
/// A deep model thinks in silence, so it gets this many times the usual patience for that.
const THINKING_PATIENCE: u32 = 10;
const MOST_PAUSES: usize = 3;

/// The model that serves a tier unless the owner chooses another.
pub fn anthropic_model(tier: Tier) -> &'static str {
    match tier {
        Tier::Everyday => "claude-sonnet-5-6",
        Tier::Deep => "claude-opus-5-6",
        Tier::SuperDeep => "claude-fable-5-2",
    }
}

#[derive(Clone)]
pub struct Anthropic {
    remote: Remote,
    model: String,
    deep: bool,
    limits: Arc<OnceLock<Limits>>,
    asked_for_limits: Arc<AtomicBool>,
}

impl Anthropic {
    /// Checks its arguments and `SKIPPY_MODEL_TIMEOUT`. It makes no connection.
    pub fn new(base_url: &str, key: String, model: &str) -> Result<Self> {
        let invalid = |message| Err(Error::new(ErrorCode::Invalid, message));
        let model = model.trim();
        if key.trim().is_empty() {
            return invalid(
                "Anthropic needs an API key. Give one in Settings or ANTHROPIC_API_KEY.",
            );
        }
        if model.is_empty() {
            return invalid("Anthropic needs a model's name, such as claude-sonnet-5-6.");
        }
        Ok(Self {
            remote: Remote::new(&DIALECT, base_url, Some(key))?,
            model: model.to_owned(),
            deep: false,
            limits: Arc::default(),
            asked_for_limits: Arc::default(),
        })
    }

    /// A voice waits for the everyday tier, so only the others may think at length.
    pub fn for_tier(self, tier: Tier) -> Self {
        Self { deep: tier != Tier::Everyday, ..self }
    }

    /// Sets how long the model may stay silent, before its reply or within it.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.remote.patience = patience;
        self
    }

    /// Finds out, at no cost, whether the service takes the key and knows the model.
    pub async fn check(&self) -> Result<()> {
        let model = self.remote.get(&self.route()).await;
        model.map(drop).map_err(|fault| self.remote.explain(&fault))
    }

    fn route(&self) -> String {
        format!("v1/models/{}", self.model)
    }

    fn limits(&self) -> Limits {
        self.limits.get().copied().unwrap_or_else(|| Limits::assumed(&self.model))
    }

    /// A failure is left for a reply to report, since that may still work.
    async fn learn_limits(self) {
        self.asked_for_limits.store(true, Ordering::Relaxed);
        if let Ok(model) = self.remote.try_to_get(&self.route()).await {
            self.limits.get_or_init(|| Limits::assumed(&self.model).updated(&model));
        }
    }

    fn most_output(&self) -> u32 {
        self.limits().output_tokens.min(if self.deep { MOST_DEEP_OUTPUT } else { MOST_OUTPUT })
    }

    fn body(&self, prompt: &Prompt) -> Value {
        let (mut body, limits) = (prompt.body(), self.limits());
        body["model"] = json!(self.model);
        body["max_tokens"] = json!(self.most_output());
        body["stream"] = json!(true);
        if self.deep && limits.adaptive_thinking {
            body["thinking"] = json!({ "type": "adaptive" });
        }
        if !self.deep && limits.low_effort {
            body["output_config"] = json!({ "effort": "low" });
        }
        body
    }

    fn attempt(
        self,
        request: Arc<Request>,
        mut deadline: Instant,
    ) -> impl Stream<Item = Result<Event, Fault>> {
        try_stream! {
            if !self.asked_for_limits.swap(true, Ordering::Relaxed) {
                tokio::spawn(self.clone().learn_limits());
            }
            let mut prompt = Prompt::new(&request, &self.model);
            let (seal, patience) = (prompt.seal(), self.remote.patience);
            let (mut before_pause, mut answered) = (Usage::default(), false);
            for pauses in 0.. {
                let mut listener = self.remote.post("v1/messages", &self.body(&prompt), deadline).await?;
                let mut reading = Reading::new(&self.model, seal);
                while reading.ending.is_none() {
                    let data = match listener.next().await? {
                        Some(Frame::Data(data)) => data,
                        Some(Frame::Done) => Err(Fault::Foreign)?,
                        None => Err(Fault::Dropped)?,
                    };
                    let events = reading.push(&data)?;
                    if data["type"] != "ping" {
                        let thinks = self.deep && reading.may_be_thinking();
                        listener.allow(if thinks { patience * THINKING_PATIENCE } else { patience });
                    }
                    for event in events {
                        answered |= is_answer(&event);
                        yield match event {
                            Event::Usage(usage) => Event::Usage(before_pause + usage),
                            other => other,
                        };
                    }
                }
                listener.finish();
                match reading.ending {
                    Some(Ending::Paused) if pauses == MOST_PAUSES => Err(Fault::TooLong)?,
                    Some(Ending::Paused) => {}
                    _ if answered => break,
                    _ => Err(Fault::Empty)?,
                }
                (before_pause, deadline) = (before_pause + reading.usage(), Instant::now() + patience);
                prompt.push(Role::Assistant, reading.content);
            }
        }
    }
}

#[async_trait]
impl Provider for Anthropic {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let (client, request) = (self.clone(), Arc::new(request));
        self.remote
            .persist(move |deadline| client.clone().attempt(request.clone(), deadline).boxed())
    }

    /// Opens a connection and learns the model's limits. Filling the cache would cost money.
    async fn warm(&self, _: Request) -> Result<()> {
        self.clone().learn_limits().await;
        Ok(())
    }

    fn is_known_to_see(&self) -> bool {
        true
    }

    fn is_small(&self) -> bool {
        false
    }

    fn context_tokens(&self) -> usize {
        self.limits().input_tokens as usize
    }

    /// Few replies come near their limit.
    fn estimate(&self, request: &Request) -> f64 {
        Price::of(&self.model).estimate(request, self.most_output() / 4)
    }
}

fn is_answer(event: &Event) -> bool {
    match event {
        Event::Text(text) => !text.trim().is_empty(),
        other => matches!(other, Event::Call(_)),
    }
}
