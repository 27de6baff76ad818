//! How a request to an outside service fails, by what may be done about it.

use std::{error::Error as _, fmt, iter, time::Duration};

use reqwest::{Response, header::RETRY_AFTER};
use skippy_protocol::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The credentials are no good, so nothing will work until the owner acts.
    LockedOut(String),
    /// This request will never work, though others may.
    Rejected(String),
    /// It was not carried out, and may be made again.
    Later(String, Option<Duration>),
    /// It may or may not have been carried out.
    Unknown(String),
}

impl Fault {
    pub fn later(why: impl fmt::Display) -> Self {
        Self::Later(why.to_string(), None)
    }

    pub fn slow_down(response: &Response) -> Self {
        let seconds =
            response.headers().get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.parse().ok());
        Self::Later("it asks for fewer requests".into(), seconds.map(Duration::from_secs))
    }

    /// For a step that does no harm if it is taken twice.
    #[must_use]
    pub fn repeatable(self) -> Self {
        if let Self::Unknown(why) = self { Self::Later(why, None) } else { self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::LockedOut(why) | Self::Rejected(why) | Self::Later(why, _) | Self::Unknown(why)) =
            self;
        f.write_str(why.trim_end_matches('.'))
    }
}

/// It leaves out the address, which may be a secret.
impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        let (unsent, error) = (error.is_connect() || error.is_builder(), error.without_url());
        let root = iter::successors(error.source(), |&cause| cause.source()).last();
        let why = root.map_or_else(|| error.to_string(), ToString::to_string);
        if unsent {
            Self::later(format!("it cannot be reached ({why})"))
        } else {
            Self::Unknown(why)
        }
    }
}

/// Skippy's own trouble, such as a full disk.
impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::later(error)
    }
}
