//! A place that can be searched: a mailbox, a Slack workspace or the web.

use async_trait::async_trait;
use jiff::Timestamp;

use crate::Fault;

#[async_trait]
pub trait Archive: Send + Sync {
    /// The best first. `reader` is the asker's address there, and `place` is a channel's name.
    async fn search(
        &self,
        words: &str,
        reader: &str,
        place: Option<&str>,
    ) -> Result<Vec<Excerpt>, Fault>;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    /// A channel's name, a mail's subject or a page's address.
    pub place: String,
    /// Who wrote it, or a page's title.
    pub from: String,
    pub at: Option<Timestamp>,
    pub text: String,
}
