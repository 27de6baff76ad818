//! Searches a mailbox on its server. Nothing is marked as read.

use async_trait::async_trait;
use jiff::Timestamp;
use mail_parser::MessageParser;
use skippy_services::{Archive, Excerpt};
use tokio::task::spawn_blocking;

use super::{Mail, quoting, trust};
use crate::{Fault, Result};

const MOST_FOUND: usize = 6;

#[async_trait]
impl Archive for Mail {
    async fn search(&self, words: &str, _: &str, _: Option<&str>) -> Result<Vec<Excerpt>> {
        let mails = self.open().await?.latest_with(words, MOST_FOUND).await?;
        let read = move || mails.iter().filter_map(|(raw, at)| excerpt(raw, *at)).collect();
        spawn_blocking(read).await.map_err(|_| Fault::Rejected("a mail could not be read".into()))
    }
}

fn excerpt(raw: &[u8], at: Timestamp) -> Option<Excerpt> {
    let mail = MessageParser::new().parse(raw)?;
    let ((address, name), (new, quoted)) =
        (trust::sender(&mail).unwrap_or_default(), quoting::split(&mail));
    Some(Excerpt {
        place: mail.subject().unwrap_or_default().into(),
        from: format!("{name} <{address}>"),
        at: Some(at),
        text: format!("{new}\n{quoted}").trim().into(),
    })
}
