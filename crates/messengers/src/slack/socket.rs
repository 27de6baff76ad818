//! Socket Mode.

use std::{convert::Infallible, time::Duration};

use futures::{SinkExt, StreamExt};
use reqwest::{Upgraded, header};
use serde_json::{Value, json};
use skippy_services::address;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, handshake::client::generate_key, protocol::Role},
};

use super::{Slack, arrivals::Arrivals};
use crate::{Fault, Result};

/// A socket that is silent this long is pinged, and one that stays so as long again is dead.
const QUIET: Duration = Duration::from_secs(15);

pub struct Socket(WebSocketStream<Upgraded>);

impl Socket {
    /// Events are held for it from here on.
    pub async fn open(slack: &Slack) -> Result<Self> {
        let opened = slack.api.call_as(&slack.app_token, "apps.connections.open", &[]).await?;
        let url = opened["url"].as_str().unwrap_or_default().replacen("ws", "http", 1);
        let request = (slack.api.http.get(address::guarded(&url, "https", "http")?))
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key());
        let upgraded = request.send().await?.upgrade().await?;
        let mut socket = Self(WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await);
        match socket.next().await? {
            Some(frame) if frame["type"] == "hello" => Ok(socket),
            _ => Err(Fault::later("its socket did not say hello")),
        }
    }

    pub async fn serve(mut self, arrivals: &Arrivals<'_>) -> Result<Infallible> {
        loop {
            let Some(frame) = self.next().await? else {
                arrivals.note_the_time().await?;
                continue;
            };
            match (frame["type"].as_str(), frame["reason"].as_str()) {
                (Some("disconnect"), Some("link_disabled")) => {
                    return Err(Fault::LockedOut("Socket Mode has been turned off".into()));
                }
                (Some("disconnect"), _) => {
                    return Err(Fault::Later("it moved him".into(), Some(Duration::ZERO)));
                }
                (Some("events_api"), _) => {
                    arrivals.event(frame["payload"]["event"].clone()).await?
                }
                _ => {}
            }
            if let Some(id) = frame["envelope_id"].as_str() {
                self.send(Message::text(json!({ "envelope_id": id }).to_string())).await?;
            }
        }
    }

    /// None for a sign of life that holds nothing.
    async fn next(&mut self) -> Result<Option<Value>> {
        let mut next = timeout(QUIET, self.0.next()).await;
        if next.is_err() {
            self.send(Message::Ping(Default::default())).await?;
            next = timeout(QUIET, self.0.next()).await;
        }
        match next {
            Ok(Some(Ok(Message::Text(text)))) => {
                Ok(serde_json::from_str(&text).ok().filter(Value::is_object))
            }
            Ok(Some(Ok(_))) => Ok(None),
            _ => Err(dead()),
        }
    }

    async fn send(&mut self, message: Message) -> Result<()> {
        timeout(QUIET, self.0.send(message)).await.map_err(|_| dead())?.map_err(|_| dead())
    }
}

fn dead() -> Fault {
    Fault::later("its socket went dead")
}
