//! One WebSocket to the service, and what can go wrong with it.

use std::{error::Error as _, iter, net::IpAddr, time::Duration};

use futures::{SinkExt, StreamExt};
use reqwest::{Client, StatusCode, Upgraded, Url, header, redirect};
use serde_json::{Value, json};
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, handshake::client::generate_key, protocol::Role},
};

const CONNECT_LIMIT: Duration = Duration::from_secs(4);
/// How much of the service's own explanation is passed on.
const QUOTE_CHARACTERS: usize = 200;

#[derive(Clone)]
pub struct Account {
    /// The base URL, which ends in `/v1`.
    pub url: String,
    pub key: Option<String>,
}

pub(super) struct Socket {
    stream: WebSocketStream<Upgraded>,
    key: String,
}

impl Socket {
    /// Returns once the service has accepted `session`.
    pub async fn open(account: &Account, query: (&str, &str), session: Value) -> Result<Self> {
        let opening = async {
            let mut socket = Self::connect(account, query).await?;
            socket.update(session).await?;
            loop {
                let event = socket.next().await?;
                match event["type"].as_str() {
                    Some("session.updated") => return Ok(socket),
                    Some("error") => return Err(socket.refusal(&event["error"])),
                    _ => {}
                }
            }
        };
        timeout(CONNECT_LIMIT, opening).await.unwrap_or_else(|_| Err(stalled()))
    }

    /// reqwest makes the connection, so certificates and proxies work as they do everywhere else.
    async fn connect(account: &Account, query: (&str, &str)) -> Result<Self> {
        let key = account.key.clone().ok_or_else(|| {
            failed("There is no OpenAI key. Give one in Settings, or set OPENAI_API_KEY.")
        })?;
        if !key.chars().all(|letter| letter.is_ascii_graphic()) {
            return Err(failed("The OpenAI key holds a character that no key has. Copy it again."));
        }
        let url = address(&account.url)?;
        // A redirect would carry the household's speech to a place that the owner did not choose.
        let mut client =
            Client::builder().http1_only().tcp_nodelay(true).redirect(redirect::Policy::none());
        if is_loopback(&url) {
            client = client.no_proxy();
        }
        let request = (client.build().map_err(unreachable)?.get(url))
            .query(&[query])
            .bearer_auth(&key)
            .header(header::CONNECTION, "Upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status();
        if status != StatusCode::SWITCHING_PROTOCOLS {
            let advice = match status.as_u16() {
                401 | 403 => "Check the OpenAI key in Settings, or OPENAI_API_KEY.",
                429 => "Check the account's credit and limits.",
                500.. => "Try again later.",
                _ => "Check that OPENAI_BASE_URL has the Realtime service.",
            };
            return Err(failed(format!("OpenAI answered {status}. {advice}")));
        }
        let upgraded = response.upgrade().await.map_err(unreachable)?;
        Ok(Self {
            stream: WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await,
            key,
        })
    }

    pub async fn update(&mut self, session: Value) -> Result<()> {
        self.send(json!({"type": "session.update", "session": session})).await
    }

    pub async fn send(&mut self, event: Value) -> Result<()> {
        self.stream.send(Message::text(event.to_string())).await.map_err(|_| hung_up())
    }

    pub async fn ping(&mut self) -> Result<()> {
        self.stream.send(Message::Ping(Vec::new().into())).await.map_err(|_| hung_up())
    }

    /// Answers the service's pings meanwhile. Safe to cancel.
    pub async fn next(&mut self) -> Result<Value> {
        loop {
            match self.stream.next().await {
                Some(Ok(Message::Text(text))) => {
                    return serde_json::from_str(&text).map_err(|_| garbled());
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(hung_up()),
                Some(Ok(_)) => {}
            }
        }
    }

    /// The service's own words, without the key: it repeats one that it rejects.
    pub fn refusal(&self, error: &Value) -> Error {
        let words = error["message"].as_str().unwrap_or("no reason was given");
        let words = words.replace(&self.key, "[key]").replace(char::is_control, " ");
        let quote: String = words.chars().take(QUOTE_CHARACTERS).collect();
        failed(format!("OpenAI refused (“{quote}”). Check the key and the account's credit."))
    }
}

fn address(base: &str) -> Result<Url> {
    let web = Url::parse(base.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = web.ok_or_else(|| {
        failed("OPENAI_BASE_URL must be a URL such as https://api.openai.com/v1.")
    })?;
    url.set_path(&format!("{}/realtime", url.path().trim_end_matches('/')));
    Ok(url)
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
}

pub(super) fn failed(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::ServiceFailed, message)
}

pub(super) fn stalled() -> Error {
    failed("OpenAI took too long to answer. Check the network.")
}

pub(super) fn hung_up() -> Error {
    failed("The connection to OpenAI broke. Check the network.")
}

pub(super) fn garbled() -> Error {
    failed("OpenAI's answer made no sense. Check OPENAI_BASE_URL.")
}

fn unreachable(error: reqwest::Error) -> Error {
    let error = error.without_url();
    let cause = iter::successors(error.source(), |&cause| cause.source()).last();
    let cause = cause.map_or_else(|| error.to_string(), ToString::to_string);
    failed(format!("OpenAI cannot be reached ({cause}). Check the network."))
}
