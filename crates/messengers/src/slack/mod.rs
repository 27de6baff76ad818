//! Slack, by Socket Mode.

mod api;
mod archive;
mod arrivals;
#[cfg(test)]
mod fuzz;
mod markup;
mod socket;

use std::{collections::HashMap, convert::Infallible, sync::Arc, time::Duration};

use async_trait::async_trait;
use futures::future::join_all;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use skippy_protocol::app::Health;
use skippy_services::{Archive, address};
use tokio::{
    sync::{Mutex, OnceCell, mpsc::unbounded_channel},
    time::timeout,
};

use self::{
    api::{Api, Message},
    arrivals::Arrivals,
    socket::Socket,
};
use crate::{
    Door, Doorstep, Enclosure, Fault, File, Letter, Part, Result, Sending, To, apart, text::pieces,
};

const URL: &str = "https://slack.com/api";
/// Slack would cut a longer message in two.
const LONGEST: usize = 4_000;
const OVERHEARD: usize = 40;
const READING_BACK: Duration = Duration::from_secs(5);
/// How far Slack's clock may be behind this machine's.
const SKEW: SignedDuration = SignedDuration::from_secs(30);

pub struct Slack {
    api: Api,
    app_token: String,
    me: OnceCell<String>,
    names: Mutex<HashMap<String, String>>,
}

impl Slack {
    pub fn new(url: Option<&str>, bot_token: String, app_token: String) -> Result<Self> {
        let api = Api::new(address::guarded(url.unwrap_or(URL), "https", "http")?, bot_token)?;
        Ok(Self { api, app_token, me: OnceCell::new(), names: Mutex::default() })
    }

    async fn me(&self) -> Result<&str> {
        let ask = async || api::parse(self.api.call("auth.test", &[]).await?["user_id"].take());
        self.me.get_or_try_init(ask).await.map(String::as_str)
    }

    /// A name that cannot be had is no reason to leave a message unanswered.
    async fn name_of(&self, id: &str) -> String {
        if let Some(name) = self.names.lock().await.get(id) {
            return name.clone();
        }
        let Ok(answer) = self.api.call("users.info", &[("user", id)]).await else {
            return "someone".into();
        };
        let (user, profile) = (&answer["user"], &answer["user"]["profile"]);
        let names =
            [&profile["display_name"], &profile["real_name"], &user["real_name"], &user["name"]];
        let name = names.iter().find_map(|name| name.as_str().filter(|it| !it.is_empty()));
        self.names.lock().await.entry(id.into()).or_insert(name.unwrap_or("someone").into()).clone()
    }

    async fn plain(&self, text: &str) -> Result<String> {
        let named =
            markup::mentions(text).map(|id| async move { (id.into(), self.name_of(id).await) });
        let names = join_all(named).await.into_iter().collect();
        Ok(markup::plain(text, self.me().await?, &names))
    }

    /// The channel, and the thread if there is one.
    async fn place<'a>(&self, to: To<'a>) -> Result<(String, Option<&'a str>)> {
        Ok(match to {
            To::Thread(place) => (api::parse(place["channel"].clone())?, place["thread"].as_str()),
            To::Person(id) => {
                let opened = self.api.call("conversations.open", &[("users", id)]).await;
                (api::parse(opened.map_err(Fault::repeatable)?["channel"]["id"].clone())?, None)
            }
        })
    }

    /// Gives its id. Nobody sees it yet.
    async fn upload(&self, File { name, bytes }: &File) -> Result<String> {
        let form = [("filename", name.as_str()), ("length", &bytes.len().to_string())];
        let slot = self.api.call("files.getUploadURLExternal", &form).await?;
        let url =
            address::guarded(slot["upload_url"].as_str().unwrap_or_default(), "https", "http")?;
        self.api.http.post(url).body(bytes.clone()).send().await?.error_for_status()?;
        api::parse(slot["file_id"].clone())
    }
}

#[async_trait]
impl Door for Slack {
    async fn listen(&self, step: Arc<dyn Doorstep>) -> Result<Infallible> {
        let (tagged, mut threads) = unbounded_channel();
        let arrivals = Arrivals::new(self, &*step, self.me().await?, tagged);
        let socket = Socket::open(self).await?;
        // Beside the socket, whose events must be acknowledged within 3 s.
        let reading_back = async {
            arrivals.catch_up().await?;
            step.report(Health::Connected);
            while let Some(thread) = threads.recv().await {
                arrivals.look_behind(thread).await?;
            }
            std::future::pending().await
        };
        tokio::select! {
            outcome = socket.serve(&arrivals) => outcome,
            outcome = reading_back => outcome,
        }
    }

    async fn unfold(&self, letter: &mut Letter, after: Option<Timestamp>) -> Result<()> {
        letter.text = self.plain(&letter.text).await?;
        let Some(channel) = &letter.group else { return Ok(()) };
        let (own, me) = (ts(letter.at), self.me().await?);
        let thread = letter.reply_to["thread"].as_str().filter(|&parent| parent != own);
        // He answers without them rather than late.
        let bounds = [("latest", own.as_str())];
        let before =
            timeout(READING_BACK, self.api.messages(&channel.id, thread, &bounds, |_| true));
        let before = before.await.ok().and_then(Result::ok).unwrap_or_default();
        let is_news = |it: &&Message| {
            let at = time(&it.ts);
            it.user != me
                && !it.text.is_empty()
                && at < letter.at
                && after.is_none_or(|after| at > after)
        };
        let news: Vec<_> = before.iter().filter(is_news).collect();
        for Message { user, text, .. } in &news[news.len().saturating_sub(OVERHEARD)..] {
            let name = if user.is_empty() { "an app".into() } else { self.name_of(user).await };
            letter.overheard.push((name, self.plain(text).await?));
        }
        Ok(())
    }

    async fn fetch(&self, enclosure: &Enclosure) -> Result<Vec<u8>> {
        self.api.download(&enclosure.source).await
    }

    fn pack(&self, text: &str, files: Vec<File>) -> Vec<Part> {
        apart(pieces(text, LONGEST, markup::escaped_length).map(markup::escaped), files)
    }

    async fn send(&self, &Sending { key, to, part, .. }: &Sending<'_>) -> Result<()> {
        let (channel, thread) = self.place(to).await?;
        let mut form: Vec<_> = thread.iter().map(|&parent| ("thread_ts", parent)).collect();
        if let Some(file) = part.files.first() {
            let id = self.upload(file).await.map_err(Fault::repeatable)?;
            let files = json!([{ "id": id, "title": file.name }]).to_string();
            form.extend([("channel_id", channel.as_str()), ("files", &files)]);
            return self.api.call("files.completeUploadExternal", &form).await.map(drop);
        }
        let mark =
            json!({ "event_type": "skippy_sent", "event_payload": { "key": key } }).to_string();
        form.extend([("channel", channel.as_str()), ("text", &part.text), ("metadata", &mark)]);
        form.extend([("unfurl_links", "false"), ("unfurl_media", "false")]);
        self.api.call("chat.postMessage", &form).await.map(drop)
    }

    async fn was_sent(&self, sending: &Sending<'_>) -> Result<Option<bool>> {
        let ((channel, thread), me) = (self.place(sending.to).await?, self.me().await?);
        let oldest = ts(sending.first_tried.checked_sub(SKEW).unwrap_or(sending.first_tried));
        let bounds = [("oldest", oldest.as_str()), ("include_all_metadata", "true")];
        let is_it = |message: &Message| match sending.part.files.first() {
            Some(file) => message.user == me && message.files.iter().any(|it| it.name == file.name),
            None => message.metadata["event_payload"]["key"] == sending.key,
        };
        Ok(Some(self.api.messages(&channel, thread, &bounds, |_| false).await?.iter().any(is_it)))
    }

    fn archive(self: Arc<Self>) -> Option<Arc<dyn Archive>> {
        Some(self)
    }

    async fn test(&self) -> Result<String> {
        let me = self.api.call("auth.test", &[]).await?;
        self.api.call_as(&self.app_token, "apps.connections.open", &[]).await?;
        let [user, team] = ["user", "team"].map(|field| me[field].as_str().unwrap_or("?"));
        Ok(format!("Both tokens work. He is {user} in {team}."))
    }
}

/// A message's `ts` is its id, and also its time to the microsecond.
fn time(ts: &str) -> Timestamp {
    let (seconds, fraction) = ts.split_once('.').unwrap_or((ts, ""));
    let micros = format!("{seconds}{fraction:0<6.6}").parse().unwrap_or(0);
    Timestamp::from_microsecond(micros).unwrap_or_default()
}

fn ts(time: Timestamp) -> String {
    format!("{}.{:06}", time.as_second(), time.subsec_microsecond())
}
