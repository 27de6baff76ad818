//! Looks through the channels that Skippy and the reader are both in. A bot may not use Slack's own search.

use std::cmp::Reverse;

use async_trait::async_trait;
use futures::future::try_join_all;
use skippy_services::{Archive, Excerpt};

use super::{
    Slack,
    api::{Channel, Message},
    time,
};
use crate::{Fault, Result};

const MOST_CHANNELS: usize = 12;
/// Of those that have replies, in each channel.
const MOST_THREADS: usize = 3;
const MOST_FOUND: usize = 20;

#[async_trait]
impl Archive for Slack {
    async fn search(&self, words: &str, reader: &str, place: Option<&str>) -> Result<Vec<Excerpt>> {
        let mut channels = self.channels_of(None).await?;
        let theirs = self.channels_of(Some(reader)).await?;
        channels.retain(|channel| theirs.iter().any(|their| their.id == channel.id));
        let names =
            channels.iter().map(|channel| channel.name.as_str()).collect::<Vec<_>>().join(", ");
        channels.retain(|it| {
            place.is_none_or(|name| {
                it.name.eq_ignore_ascii_case(name.trim().trim_start_matches('#'))
            })
        });
        if channels.is_empty() || channels.len() > MOST_CHANNELS {
            return Err(Fault::Rejected(format!(
                "name one of the channels that you are both in ({names})"
            )));
        }
        let words = words.to_lowercase();
        let found =
            try_join_all(channels.iter().map(|channel| self.found_in(channel, &words))).await?;
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        found.sort_by_key(|(_, message)| Reverse(time(&message.ts)));
        let mut excerpts = Vec::new();
        for (place, Message { ts, user, text, .. }) in found.into_iter().take(MOST_FOUND) {
            let from = if user.is_empty() { "an app".into() } else { self.name_of(&user).await };
            excerpts.push(Excerpt {
                place,
                from,
                at: Some(time(&ts)),
                text: self.plain(&text).await?,
            });
        }
        Ok(excerpts)
    }
}

impl Slack {
    async fn channels_of(&self, member: Option<&str>) -> Result<Vec<Channel>> {
        let form: Vec<_> = [("types", "public_channel,private_channel")]
            .into_iter()
            .chain(member.map(|id| ("user", id)))
            .collect();
        self.api.list("users.conversations", &form, "channels", |_| false).await
    }

    /// Among its latest page of messages, and the replies to the latest that match.
    async fn found_in(&self, channel: &Channel, words: &str) -> Result<Vec<(String, Message)>> {
        let mut found = self.api.messages(&channel.id, None, &[], |_| true).await?;
        found.retain(|it| {
            words.split_whitespace().all(|word| it.text.to_lowercase().contains(word))
        });
        let parents = found.iter().rev().filter(|it| it.latest_reply.is_some()).take(MOST_THREADS);
        for parent in parents.map(|it| it.ts.clone()).collect::<Vec<_>>() {
            let thread = self.api.messages(&channel.id, Some(&parent), &[], |_| true).await?;
            found.extend(thread.into_iter().filter(|reply| reply.ts != parent));
        }
        Ok(found.into_iter().map(|message| (channel.name.clone(), message)).collect())
    }
}
