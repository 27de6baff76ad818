//! Slack's Web API.

use reqwest::{Client, StatusCode, Url};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use skippy_services::{address, http};

use crate::{FILE_MEGABYTES, Fault, Result};

const LOCKED_OUT: &str =
    "account_inactive invalid_auth not_allowed_token_type not_authed token_expired token_revoked";
/// Slack says that some of the work may have been done.
const UNKNOWN: &str = "fatal_error internal_error request_timeout";
const PAGE: &str = "200";

pub type Form<'a> = [(&'a str, &'a str)];

pub struct Api {
    pub http: Client,
    url: Url,
    bot_token: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Message {
    pub ts: String,
    pub thread_ts: Option<String>,
    pub user: String,
    pub bot_id: Option<String>,
    pub subtype: Option<String>,
    pub text: String,
    pub files: Vec<Upload>,
    pub latest_reply: Option<String>,
    pub metadata: Value,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    pub name: String,
    pub subtype: String,
    pub url_private_download: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Channel {
    pub id: String,
    pub name: String,
    pub is_im: bool,
    pub is_ext_shared: bool,
}

impl Api {
    pub fn new(url: Url, bot_token: String) -> Result<Self> {
        Ok(Self { http: http::client(&url)?, url, bot_token })
    }

    pub async fn call(&self, method: &str, form: &Form<'_>) -> Result<Value> {
        self.call_as(&self.bot_token, method, form).await
    }

    pub async fn call_as(&self, token: &str, method: &str, form: &Form<'_>) -> Result<Value> {
        let url = format!("{}/{method}", self.url.as_str().trim_end_matches('/'));
        let response = self.http.post(url).bearer_auth(token).form(form).send().await?;
        match response.status() {
            StatusCode::OK => {}
            StatusCode::TOO_MANY_REQUESTS => return Err(Fault::slow_down(&response)),
            status => return Err(Fault::Unknown(format!("it answered {status}"))),
        }
        let answer: Value = response.json().await?;
        let error = answer["error"].as_str().unwrap_or("nothing");
        let (is_among, why) = (
            |these: &str| these.split(' ').any(|it| it == error),
            format!("it answered {error:.60}"),
        );
        match error {
            _ if answer["ok"] == true => Ok(answer),
            _ if is_among(LOCKED_OUT) => Err(Fault::LockedOut(why)),
            _ if is_among(UNKNOWN) => Err(Fault::Unknown(why)),
            "ratelimited" | "rate_limited" | "service_unavailable" => Err(Fault::later(why)),
            _ => Err(Fault::Rejected(why)),
        }
    }

    /// Reads pages of the list `field` until `enough` is true of one.
    pub async fn list<T: DeserializeOwned>(
        &self,
        method: &str,
        form: &Form<'_>,
        field: &str,
        enough: impl Fn(&[T]) -> bool,
    ) -> Result<Vec<T>> {
        let (mut all, mut cursor) = (Vec::new(), String::new());
        loop {
            let paging =
                [("limit", PAGE), ("cursor", &cursor)].into_iter().filter(|it| !it.1.is_empty());
            let form: Vec<_> = form.iter().copied().chain(paging).collect();
            let mut page = self.read(method, &form).await?;
            let items: Vec<T> = parse(page[field].take())?;
            let next = page["response_metadata"]["next_cursor"].as_str().unwrap_or_default();
            let is_last = next.is_empty() || next == cursor || enough(&items);
            all.extend(items);
            if is_last {
                return Ok(all);
            }
            cursor = next.into();
        }
    }

    /// Waits out a rate limit, as starting a long read again would only meet it again.
    async fn read(&self, method: &str, form: &Form<'_>) -> Result<Value> {
        for _ in 0..3 {
            match self.call(method, form).await {
                Err(Fault::Later(_, Some(wait))) if wait.as_secs() <= 60 => {
                    tokio::time::sleep(wait).await
                }
                outcome => return outcome,
            }
        }
        self.call(method, form).await
    }

    /// A thread's messages, or else a channel's own. Oldest first.
    pub async fn messages(
        &self,
        channel: &str,
        thread: Option<&str>,
        bounds: &Form<'_>,
        enough: impl Fn(&[Message]) -> bool,
    ) -> Result<Vec<Message>> {
        let place = [("channel", channel)].into_iter().chain(thread.map(|ts| ("ts", ts)));
        let form: Vec<_> = place.chain(bounds.iter().copied()).collect();
        let mut messages = match thread {
            Some(_) => self.list("conversations.replies", &form, "messages", |_| false).await?,
            None => self.list("conversations.history", &form, "messages", enough).await?,
        };
        messages.sort_by_key(|message: &Message| super::time(&message.ts));
        Ok(messages)
    }

    pub async fn download(&self, address: &str) -> Result<Vec<u8>> {
        let url =
            address.parse().ok().filter(|url| address::belongs(url, &self.url, &["slack.com"]));
        let url: Url = url.ok_or_else(|| Fault::Rejected("Slack does not hold it".into()))?;
        let response = self.http.get(url).bearer_auth(&self.bot_token).send().await?;
        if response.status() != StatusCode::OK {
            let why =
                format!("Slack answered {}. Check that his app has files:read", response.status());
            return Err(Fault::Rejected(why));
        }
        http::body(response, FILE_MEGABYTES).await
    }
}

pub fn parse<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).map_err(|_| Fault::later("it did not answer as Slack does"))
}
