//! Calendars that live on a server.

mod caldav;
mod dav;
mod google;
mod subscription;

use std::{collections::HashMap, time::Duration};

use async_trait::async_trait;
use jiff::tz::TimeZone;

pub use self::{caldav::Caldav, google::Google, subscription::Subscription};
use crate::{Fault, ical::Series};

type Result<T> = std::result::Result<T, Fault>;

/// The most of any one answer.
const MEGABYTES: usize = 20;

#[async_trait]
pub trait Calendar: Send + Sync {
    /// Every event by its address. Those whose tag is `known` are given as none.
    async fn events(
        &self,
        known: &HashMap<String, String>,
        home: &TimeZone,
    ) -> Result<HashMap<String, Option<Resource>>>;

    /// How long to wait before looking again.
    fn interval(&self) -> Duration;

    /// None if it can only be read.
    fn desk(&self) -> Option<&Caldav>;
}

/// One event with all its repeats.
#[derive(Clone, Debug)]
pub struct Resource {
    /// It changes whenever the event does.
    pub etag: String,
    pub uid: String,
    pub source: String,
    /// None if it is cancelled, or cannot be read.
    pub series: Option<Series>,
}
