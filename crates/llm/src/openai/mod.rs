//! Any server that speaks OpenAI's chat completions protocol.

mod address;
mod fault;
mod http;
mod wire;

use std::{env, pin::pin, sync::Arc, time::Duration};

use async_stream::{stream, try_stream};
use async_trait::async_trait;
use futures::{Stream, StreamExt, stream::BoxStream};
use skippy_protocol::{Error, ErrorCode, Result, app::Server};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout, timeout_at},
};

use self::{
    fault::Fault,
    http::{Frame, Frames, Http},
};
use crate::{Event, Provider, Request, reply::Reply};

const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_PATIENCE_S: f64 = 86_400.0;
/// For what is only tried: finding a model's name, and reading to the end of a finished reply.
const ERRAND_LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct OpenAi {
    http: Http,
    chosen: Option<String>,
    listing: Arc<watch::Sender<Listing>>,
    patience: Duration,
}

/// What the server said when it was last asked for its models.
#[derive(Clone)]
enum Listing {
    Unknown,
    First(String),
    /// It has no such route, so requests name no model.
    Absent,
}

impl OpenAi {
    /// Checks the URL, the key and `SKIPPY_MODEL_TIMEOUT`. It makes no connection.
    pub fn new(server: &Server, key: Option<String>) -> Result<Self> {
        let chosen = server.model.as_deref().map(str::trim).filter(|model| !model.is_empty());
        Ok(Self {
            http: Http::new(&server.url, key)?,
            chosen: chosen.map(str::to_owned),
            listing: Arc::new(watch::Sender::new(Listing::Unknown)),
            patience: patience(&env::var("SKIPPY_MODEL_TIMEOUT").unwrap_or_default())?,
        })
    }

    /// Sets how long the model may stay silent, before its reply or within it.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// The ids of the server's models, in its own order.
    pub async fn models(&self) -> Result<Vec<String>> {
        let listed = timeout(self.patience, self.http.models()).await;
        listed
            .unwrap_or(Err(Fault::Silent(self.patience)))
            .map_err(|fault| self.http.explain(&fault))
    }

    /// A failure here is left for the completion to report, since that may still work.
    async fn discover(&self) {
        let limit = ERRAND_LIMIT.min(self.patience / 2);
        let listing = match timeout(limit, self.http.models()).await {
            Ok(Ok(models)) => models.into_iter().next().map_or(Listing::Unknown, Listing::First),
            Ok(Err(Fault::Status { status, .. })) if matches!(status.as_u16(), 404 | 405 | 501) => {
                Listing::Absent
            }
            Ok(Err(Fault::Foreign | Fault::Empty)) => Listing::Absent,
            _ => return,
        };
        self.listing.send_replace(listing);
    }

    async fn model(&self) -> Option<String> {
        if self.chosen.is_some() {
            return self.chosen.clone();
        }
        if matches!(*self.listing.borrow(), Listing::Unknown) {
            self.discover().await;
        }
        match &*self.listing.borrow() {
            Listing::First(model) => Some(model.clone()),
            Listing::Unknown | Listing::Absent => None,
        }
    }

    /// One try at a reply. It yields nothing until there is text, so that it can be repeated unseen.
    fn attempt(
        &self,
        request: &Request,
        mut deadline: Instant,
    ) -> impl Stream<Item = Result<Event, Fault>> {
        try_stream! {
            let silent = |_| Fault::Silent(self.patience);
            let asked = self.model().await;
            let body = wire::body(request, asked.as_deref());
            let mut frames = timeout_at(deadline, self.http.complete(&body)).await.map_err(silent)??;
            let mut serving = Some(asked.unwrap_or_else(|| "unnamed".into()));
            let mut reply = Reply::default();
            let mut ending = None;
            while ending.is_none() {
                let mut alive = false;
                let mut text = String::new();
                match timeout_at(deadline, frames.next()).await.map_err(silent)?.transpose()? {
                    Some(Frame::Chunk(chunk)) if chunk.is_error() => Err(Fault::Reported(chunk))?,
                    Some(Frame::Chunk(chunk)) => {
                        if let (Some(serving), Some(model)) = (&mut serving, chunk.model()) {
                            model.clone_into(serving);
                        }
                        alive = chunk.text().is_some() || chunk.is_reasoning();
                        text.extend(chunk.text().and_then(|piece| reply.push(piece)));
                        ending = chunk.finish_reason().map(outcome);
                    }
                    Some(Frame::Done) => ending = Some(Ok(())),
                    None => ending = Some(Err(if reply.has_begun() { Fault::Dropped } else { Fault::Empty })),
                }
                if matches!(ending, Some(Ok(()))) {
                    text.extend(reply.finish());
                }
                if !text.is_empty() {
                    if let Some(model) = serving.take() {
                        yield Event::Serving { model };
                    }
                    yield Event::Text(text);
                }
                if alive {
                    deadline = Instant::now() + self.patience;
                }
            }
            drain(frames);
            ending.transpose()?;
            if !reply.has_begun() {
                Err(Fault::Empty)?;
            }
        }
    }
}

#[async_trait]
impl Provider for OpenAi {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let server = self.clone();
        Box::pin(stream! {
            // Retries share one deadline, because the person has been waiting through all of them.
            let deadline = Instant::now() + server.patience;
            for retries in 0.. {
                let mut events = pin!(server.attempt(&request, deadline));
                let mut begun = false;
                let fault = loop {
                    match events.next().await {
                        Some(Ok(event)) => yield Ok(event),
                        Some(Err(fault)) => break fault,
                        None => return,
                    }
                    begun = true;
                };
                if matches!(fault, Fault::Status { .. }) {
                    // The server's models may have changed.
                    server.listing.send_replace(Listing::Unknown);
                }
                let error = server.http.explain(&fault);
                let time_left = deadline.saturating_duration_since(Instant::now());
                let Some(wait) = fault.retry_after(retries).filter(|&wait| !begun && wait < time_left) else {
                    yield Err(error);
                    return;
                };
                tracing::debug!(%error, ?wait, "trying the model server again");
                sleep(wait).await;
            }
        })
    }

    /// Opens a connection and learns the model's name. Trouble is left for the reply to report.
    async fn warm(&self, _: Request) -> Result<()> {
        self.discover().await;
        Ok(())
    }

    fn is_small(&self) -> bool {
        false
    }
}

fn outcome(finish_reason: &str) -> Result<(), Fault> {
    match finish_reason {
        "length" => Err(Fault::TooLong),
        "content_filter" => Err(Fault::Filtered),
        "abort" => Err(Fault::Dropped),
        _ => Ok(()),
    }
}

/// A connection is used again only if its last body was read to the end.
fn drain(frames: Frames) {
    tokio::spawn(timeout(
        ERRAND_LIMIT,
        frames.take_while(|frame| std::future::ready(frame.is_ok())).count(),
    ));
}

fn patience(setting: &str) -> Result<Duration> {
    match setting.trim().parse() {
        _ if setting.trim().is_empty() => Ok(PATIENCE),
        Ok(seconds) if seconds > 0.0 && seconds <= LONGEST_PATIENCE_S => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(Error::new(
            ErrorCode::Invalid,
            format!(
                "SKIPPY_MODEL_TIMEOUT is “{setting}”. Set it to a number of seconds above 0 and up to {LONGEST_PATIENCE_S}."
            ),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_timeout_setting_is_a_number_of_seconds() {
        assert_eq!(patience(""), Ok(PATIENCE));
        assert_eq!(patience(" 1.5 "), Ok(Duration::from_millis(1500)));
        for setting in ["0", "-1", "NaN", "inf", "30s"] {
            assert_eq!(patience(setting).unwrap_err().code, ErrorCode::Invalid);
        }
    }
}
