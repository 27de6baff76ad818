//! What every model behind HTTP shares: the connection, patience with silence, and retries.

mod address;
mod fault;
pub(crate) mod history;
mod http;
mod listener;

use std::{env, time::Duration};

use async_stream::stream;
use futures::{StreamExt, stream::BoxStream};
use serde_json::Value;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use self::{address::Address, http::Http};
pub(crate) use self::{fault::Fault, http::Frame, listener::Listener};
use crate::{Event, Usage};

const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_PATIENCE_S: f64 = 86_400.0;
/// For what is only tried: asking about models, and reading to the end of a finished reply.
const ERRAND_LIMIT: Duration = Duration::from_secs(5);

/// How one protocol's servers are addressed, and spoken of.
pub(crate) struct Dialect {
    pub headers: &'static [(&'static str, &'static str)],
    pub pasted_endings: &'static [&'static str],
    /// Completes "It did not answer as … does."
    pub server: &'static str,
    /// Completes "Check …".
    pub address: &'static str,
}

/// One try at a reply.
pub(crate) type Attempt = BoxStream<'static, Result<Event, Fault>>;

#[derive(Clone)]
pub(crate) struct Remote {
    http: Http,
    /// How long the model may stay silent, before its reply or within it.
    pub patience: Duration,
}

impl Remote {
    /// Checks the URL, the key and `SKIPPY_MODEL_TIMEOUT`. It makes no connection.
    pub fn new(dialect: &'static Dialect, url: &str, key: Option<String>) -> Result<Self> {
        Ok(Self {
            http: Http::new(dialect, url, key)?,
            patience: patience(&env::var("SKIPPY_MODEL_TIMEOUT").unwrap_or_default())?,
        })
    }

    pub fn is_private(&self) -> bool {
        self.http.address.is_private()
    }

    pub fn explain(&self, fault: &Fault) -> Error {
        self.http.explain(fault)
    }

    pub async fn get(&self, route: &str) -> Result<Value, Fault> {
        self.get_within(self.patience, route).await
    }

    /// Gives up soon, for an answer that a reply can do without.
    pub async fn try_to_get(&self, route: &str) -> Result<Value, Fault> {
        self.get_within(ERRAND_LIMIT.min(self.patience / 2), route).await
    }

    async fn get_within(&self, limit: Duration, route: &str) -> Result<Value, Fault> {
        timeout(limit, self.http.get(route)).await.unwrap_or(Err(Fault::Silent(limit)))
    }

    pub async fn post(&self, route: &str, body: &Value, by: Instant) -> Result<Listener, Fault> {
        let frames = timeout_at(by, self.http.stream(route, body)).await;
        let frames = frames.unwrap_or(Err(Fault::Silent(self.patience)))?;
        Ok(Listener::new(frames, by, self.patience))
    }

    /// Makes attempts until one succeeds, shows some of its reply, or fails for good. Each is given
    /// the deadline for its first sign of life.
    pub fn persist(
        &self,
        attempt: impl Fn(Instant) -> Attempt + Send + 'static,
    ) -> BoxStream<'static, Result<Event>> {
        let remote = self.clone();
        Box::pin(stream! {
            // Retries share one deadline, because the person has been waiting through all of them.
            let deadline = Instant::now() + remote.patience;
            let (mut named, mut used) = (false, Usage::default());
            for retries in 0.. {
                let (mut events, wasted, mut begun) = (attempt(deadline), used, false);
                let fault = loop {
                    match events.next().await {
                        Some(Ok(Event::Serving { .. })) if named => {}
                        Some(Ok(Event::Usage(usage))) => {
                            used = wasted + usage;
                            yield Ok(Event::Usage(used));
                        }
                        Some(Ok(event)) => {
                            named = true;
                            begun |= !matches!(event, Event::Serving { .. });
                            yield Ok(event);
                        }
                        Some(Err(fault)) => break fault,
                        None => return,
                    }
                };
                let error = remote.explain(&fault);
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
}

/// Servers send null, an empty string or nothing, and mean the same.
pub(crate) fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

pub(crate) fn count(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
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
