//! What can go wrong with a model server, whether to try again, and what to tell the person.

use std::{error::Error as _, iter, time::Duration};

use reqwest::{StatusCode, header::HeaderMap};
use serde_json::Value;
use skippy_protocol::{Error, ErrorCode};

use super::{Address, Dialect, filled};

const RETRIES: u32 = 2;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// How much of a server's own explanation is passed on.
const QUOTE_CHARACTERS: usize = 300;

pub(crate) enum Fault {
    Unreachable(reqwest::Error),
    Status {
        status: StatusCode,
        headers: HeaderMap,
        /// Null if it is not JSON.
        body: Value,
    },
    /// An error under a successful status.
    Reported(Value),
    Filtered,
    /// The reply did not have the form that was asked for.
    Misshapen,
    /// The answer is not in this protocol.
    Foreign,
    Silent(Duration),
    Dropped,
    TooLong,
    Empty,
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        if error.is_connect() { Self::Unreachable(error.without_url()) } else { Self::Dropped }
    }
}

impl Fault {
    /// How long to wait before another try, if one could help.
    pub fn retry_after(&self, retries_made: u32) -> Option<Duration> {
        if retries_made >= RETRIES {
            return None;
        }
        let backoff = (FIRST_BACKOFF * 2u32.pow(retries_made)).mul_f64(1.0 - fastrand::f64() / 4.0);
        match self {
            Self::Unreachable(_) | Self::Dropped => Some(backoff),
            Self::Reported(body) if is_overloaded(body) => Some(backoff),
            Self::Status { status, headers, body } => {
                let header = |name: &str| headers.get(name)?.to_str().ok();
                let wait = |name, unit: f64| {
                    Duration::try_from_secs_f64(header(name)?.parse::<f64>().ok()? * unit).ok()
                };
                let passing = match header("x-should-retry") {
                    Some("true") => true,
                    Some("false") => false,
                    _ if is_out_of_credit(body) => false,
                    _ => matches!(status.as_u16(), 408 | 409 | 429 | 500..),
                };
                passing.then(|| {
                    wait("retry-after-ms", 0.001).or(wait("retry-after", 1.0)).unwrap_or(backoff)
                })
            }
            _ => None,
        }
    }

    pub fn explain(&self, address: &Address, dialect: &Dialect, key: Option<&str>) -> Error {
        let quote = |body| quote(message(body), key);
        let (code, what) = match self {
            Self::Unreachable(error) => {
                let cause = iter::successors(error.source(), |&cause| cause.source()).last();
                let cause = cause.map_or_else(|| error.to_string(), ToString::to_string);
                let advice = "Check that it is running and that its address is right.";
                (ErrorCode::ModelUnreachable, format!("cannot be reached: {cause}. {advice}"))
            }
            Self::Status { status, body, .. }
                if *status == StatusCode::PAYLOAD_TOO_LARGE
                    || is_past_the_context(body) =>
            {
                let advice = "Send a shorter message, or start a new conversation.";
                (ErrorCode::TooLarge, format!("cannot take so much{}. {advice}", quote(body)))
            }
            Self::Status { status, body, .. } => {
                let (quote, advice) = (quote(body), advice(*status, body, dialect));
                (ErrorCode::ModelRefused, format!("answered {status}{quote}. {advice}"))
            }
            Self::Reported(body) if is_overloaded(body) => {
                (ErrorCode::ModelRefused, "is overloaded. Try again in a moment.".into())
            }
            Self::Reported(body) => (
                ErrorCode::ModelRefused,
                format!("reported an error{}. Try again, or look in its log.", quote(body)),
            ),
            Self::Filtered => (
                ErrorCode::ModelRefused,
                "stopped the reply with its content filter. Try other words.".into(),
            ),
            Self::Misshapen => (
                ErrorCode::ModelRefused,
                "could not give its reply the required form. Try again.".into(),
            ),
            Self::Foreign => (
                ErrorCode::ModelRefused,
                format!("did not answer as {} does. Check {}.", dialect.server, dialect.address),
            ),
            Self::Silent(limit) => (
                ErrorCode::ModelTimedOut,
                format!(
                    "said nothing for {} s. Try again; if it is only slow, set SKIPPY_MODEL_TIMEOUT to more seconds.",
                    limit.as_secs_f32()
                ),
            ),
            Self::Dropped => (
                ErrorCode::ModelCutOff,
                "hung up before the reply was finished. Try again, and check that it is still running.".into(),
            ),
            Self::TooLong => (
                ErrorCode::ModelCutOff,
                "cut the reply off at its length limit. Ask for less, or give the model a longer context.".into(),
            ),
            Self::Empty => (
                ErrorCode::ModelEmpty,
                "sent an empty reply. Try again, or choose another model.".into(),
            ),
        };
        Error::new(code, format!("The model server at {address} {what}"))
    }
}

fn message(body: &Value) -> Option<&str> {
    [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]]
        .into_iter()
        .find_map(filled)
}

/// Each service puts the name of an error in a field of its own.
fn names(body: &Value) -> impl Iterator<Item = &str> {
    let error = &body["error"];
    [&error["code"], &error["type"], &error["details"]["error_code"]].into_iter().filter_map(filled)
}

fn is_out_of_credit(body: &Value) -> bool {
    names(body).any(|name| {
        matches!(name, "insufficient_quota" | "billing_error")
            || name.ends_with("_spend_limit_reached")
    })
}

fn is_past_the_context(body: &Value) -> bool {
    names(body).any(|name| matches!(name, "context_length_exceeded" | "exceed_context_size_error"))
}

fn is_overloaded(body: &Value) -> bool {
    names(body).any(|name| name == "overloaded_error")
}

fn advice(status: StatusCode, body: &Value, dialect: &Dialect) -> String {
    let advice = match status.as_u16() {
        _ if is_out_of_credit(body) => "Add credit to the account, or raise its spending limit.",
        300..=399 => "It has moved: give Skippy its new address.",
        401 | 403 => "Check the key.",
        404 | 405 => &format!("Check the model's name and {}.", dialect.address),
        408 | 409 | 429 => "It is busy: try again in a moment.",
        500.. => "Try again in a moment, or look in its log.",
        _ => "Check the model's name, or start a new conversation.",
    };
    advice.to_owned()
}

/// The server's own words, without the key: some repeat a key that they reject.
fn quote(words: Option<&str>, key: Option<&str>) -> String {
    let Some(words) = words else { return String::new() };
    let words = key.map_or_else(|| words.to_owned(), |key| words.replace(key, "[key]"));
    let line = words.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    format!(" (“{}”)", line.take(QUOTE_CHARACTERS).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(status: u16, headers: &[(&'static str, &str)]) -> Fault {
        let headers =
            headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        Fault::Status {
            status: status.try_into().unwrap(),
            headers: headers.collect(),
            body: Value::Null,
        }
    }

    #[test]
    fn only_passing_trouble_is_retried() {
        for status in [408, 409, 429, 500, 503, 529] {
            assert!(answer(status, &[]).retry_after(0).is_some());
            assert!(answer(status, &[("x-should-retry", "false")]).retry_after(0).is_none());
        }
        for status in [301, 400, 401, 404] {
            assert!(answer(status, &[]).retry_after(0).is_none());
            assert!(answer(status, &[("x-should-retry", "true")]).retry_after(0).is_some());
        }
    }

    #[test]
    fn the_server_chooses_the_wait_if_it_makes_sense() {
        let wait =
            |headers, retries| answer(429, headers).retry_after(retries).unwrap().as_millis();
        assert_eq!(wait(&[("retry-after", "3"), ("retry-after-ms", "250")], 0), 250);
        assert_eq!(wait(&[("retry-after", "3")], 0), 3000);
        assert!((375..=500).contains(&wait(&[("retry-after", "-1")], 0)));
        assert!((750..=1000).contains(&wait(&[("retry-after", "NaN")], 1)));
    }
}
