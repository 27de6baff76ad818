//! Which of Slack's messages are for Skippy, as they come and after an absence.

use std::{
    collections::{BTreeSet, HashMap},
    sync::atomic::{AtomicI64, Ordering::Relaxed},
};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc::UnboundedSender};

use super::{
    Slack,
    api::{Channel, Message, parse},
    markup, time, ts,
};
use crate::{Doorstep, Enclosure, Fault, Gathering, Letter, Result, Sender};

/// The bookmark of the time up to which nothing has been missed.
const HEARD: &str = "heard";
/// Allows for a clock that is wrong, and saves writing the bookmark at every ping.
const OVERLAP: SignedDuration = SignedDuration::from_mins(5);

pub struct Arrivals<'a> {
    slack: &'a Slack,
    step: &'a dyn Doorstep,
    me: &'a str,
    channels: Mutex<HashMap<String, Channel>>,
    /// Threads in which he has just been tagged: the channel, the thread and the tag.
    tagged: UnboundedSender<[String; 3]>,
    /// When the bookmark was last written, in seconds. It is not written until he has caught up.
    noted: AtomicI64,
}

impl<'a> Arrivals<'a> {
    pub fn new(
        slack: &'a Slack,
        step: &'a dyn Doorstep,
        me: &'a str,
        tagged: UnboundedSender<[String; 3]>,
    ) -> Self {
        Self { slack, step, me, channels: Mutex::default(), tagged, noted: i64::MAX.into() }
    }

    pub async fn event(&self, event: Value) -> Result<()> {
        let channel = event["channel"].as_str().unwrap_or_default();
        let message = match event["type"].as_str() {
            // An edit may add the tag. One that he has already taken is not taken again.
            Some("message") if event["subtype"] == "message_changed" => &event["message"],
            Some("message" | "app_mention") => &event,
            Some("member_joined_channel") => return self.channel(channel).await.map(drop),
            Some("tokens_revoked" | "app_uninstalled") => {
                return Err(Fault::LockedOut("his app has been removed".into()));
            }
            _ => return Ok(()),
        };
        let Ok(message) = parse(message.clone()) else { return Ok(()) };
        self.consider(channel, message, true).await
    }

    pub async fn catch_up(&self) -> Result<()> {
        let heard = self.step.bookmark(HEARD).await?.map_or(Timestamp::MIN, |heard| time(&heard));
        let from = heard.checked_sub(OVERLAP).unwrap_or(heard).max(self.step.since());
        let (kinds, began) =
            ([("types", "im,mpim,public_channel,private_channel")], Timestamp::now());
        let followed = self.step.threads().await?;
        for channel in
            self.slack.api.list("users.conversations", &kinds, "channels", |_| false).await?
        {
            let Channel { id, .. } = self.know(channel).await?;
            let own = followed.iter().filter_map(|thread| thread.strip_prefix(&format!("{id}:")));
            passing_over_gaps(self.catch_up_in(&id, from, own.map(String::from).collect()).await)?;
        }
        self.noted.store(began.as_second(), Relaxed);
        self.step.set_bookmark(HEARD, &ts(began)).await
    }

    /// A follow-up may have come ahead of its tag.
    pub async fn look_behind(&self, [channel, thread, tag]: [String; 3]) -> Result<()> {
        passing_over_gaps(self.catch_up_on(&channel, &thread, time(&tag)).await)
    }

    pub async fn note_the_time(&self) -> Result<()> {
        let now = Timestamp::now();
        if now.as_second() - OVERLAP.as_secs() < self.noted.load(Relaxed) {
            return Ok(());
        }
        self.noted.store(now.as_second(), Relaxed);
        self.step.set_bookmark(HEARD, &ts(now)).await
    }

    /// A reply is not in its channel's history, so older messages are read too, for their threads.
    async fn catch_up_in(
        &self,
        channel: &str,
        from: Timestamp,
        mut threads: BTreeSet<String>,
    ) -> Result<()> {
        let reaches_back = |page: &[Message]| page.iter().any(|it| time(&it.ts) < from);
        for message in self.slack.api.messages(channel, None, &[], reaches_back).await? {
            match message.latest_reply.as_deref().map(time) {
                Some(latest) if latest >= from => threads.insert(message.ts.clone()),
                _ => threads.remove(&message.ts),
            };
            if time(&message.ts) >= from {
                self.consider(channel, message, false).await?;
            }
        }
        for thread in threads {
            passing_over_gaps(self.catch_up_on(channel, &thread, from).await)?;
        }
        Ok(())
    }

    async fn catch_up_on(&self, channel: &str, thread: &str, from: Timestamp) -> Result<()> {
        let replies = self
            .slack
            .api
            .messages(channel, Some(thread), &[("oldest", &ts(from))], |_| false)
            .await?;
        for reply in replies.into_iter().filter(|reply| time(&reply.ts) >= from) {
            self.consider(channel, reply, false).await?;
        }
        Ok(())
    }

    async fn consider(&self, channel: &str, message: Message, is_live: bool) -> Result<()> {
        let Message { ts, thread_ts, user, bot_id, subtype, text, files, .. } = message;
        let is_written =
            matches!(subtype.as_deref(), None | Some("file_share" | "thread_broadcast"));
        let at = time(&ts);
        if !is_written
            || bot_id.is_some()
            || user.is_empty()
            || user == self.me
            || at < self.step.since()
        {
            return Ok(());
        }
        let mut opened = None;
        let (thread, thread_ts, group) = if channel.starts_with('D') {
            (channel.into(), thread_ts.filter(|parent| *parent != ts), None)
        } else {
            let parent = thread_ts.unwrap_or_else(|| ts.clone());
            let thread = format!("{channel}:{parent}");
            if self.step.thread(&thread).await?.is_none_or(|thread| at < thread.first) {
                if !markup::mentions(&text).any(|id| id == self.me) {
                    return Ok(());
                }
                opened = is_live.then(|| [channel.into(), parent.clone(), ts.clone()]);
            }
            (thread, Some(parent), Some(gathering(self.channel(channel).await?)))
        };
        let enclosures = files.into_iter().map(|file| Enclosure {
            is_voice: file.subtype == "slack_audio",
            name: file.name,
            source: file.url_private_download,
        });
        let letter = Letter {
            id: format!("{channel}:{ts}"),
            sender: Sender {
                name: self.slack.name_of(&user).await,
                address: user,
                holds_account: false,
            },
            reply_to: json!({ "channel": channel, "thread": thread_ts }),
            enclosures: enclosures.collect(),
            thread,
            group,
            at,
            text,
            ..Letter::default()
        };
        self.step.leave(letter).await?;
        opened.into_iter().for_each(|thread| drop(self.tagged.send(thread)));
        Ok(())
    }

    async fn channel(&self, id: &str) -> Result<Channel> {
        if let Some(known) = self.channels.lock().await.get(id) {
            return Ok(known.clone());
        }
        match self.slack.api.call("conversations.info", &[("channel", id)]).await {
            Ok(mut answer) => self.know(parse(answer["channel"].take())?).await,
            Err(Fault::Rejected(_)) => Ok(Channel { id: id.into(), ..Channel::default() }),
            Err(fault) => Err(fault),
        }
    }

    async fn know(&self, channel: Channel) -> Result<Channel> {
        if !channel.is_im {
            self.step.meet(&gathering(channel.clone())).await?;
        }
        self.channels.lock().await.insert(channel.id.clone(), channel.clone());
        Ok(channel)
    }
}

fn gathering(Channel { id, name, is_ext_shared, .. }: Channel) -> Gathering {
    let name = format!("#{}", if name.is_empty() { &id } else { &name });
    Gathering { id, name, has_clients: is_ext_shared }
}

/// A thread that was deleted, or a channel that he has left, must not keep him from the rest.
fn passing_over_gaps(outcome: Result<()>) -> Result<()> {
    match outcome {
        Err(Fault::Rejected(why))
            if why.ends_with("_not_found") || why.ends_with("not_in_channel") =>
        {
            Ok(())
        }
        outcome => outcome,
    }
}
