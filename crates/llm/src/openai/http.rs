//! The connection to one model server.

use std::time::Duration;

use futures::{
    StreamExt, TryStreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use reqwest::{Client, RequestBuilder, Response, header::CONTENT_TYPE, redirect};
use serde::de::DeserializeOwned;
use serde_json::Value;
use skippy_protocol::{Error, ErrorCode, Result};
use sse_stream::SseByteStream;

use super::{
    address::Address,
    fault::Fault,
    wire::{self, Chunk},
};

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// For a body that is read whole. The longest lists of models are a few megabytes.
const BODY_LIMIT: usize = 16 << 20;

pub(super) enum Frame {
    Chunk(Chunk),
    Done,
}

pub(super) type Frames = BoxStream<'static, Result<Frame, Fault>>;

#[derive(Clone)]
pub(super) struct Http {
    client: Client,
    address: Address,
    key: Option<String>,
}

impl Http {
    pub fn new(url: &str, key: Option<String>) -> Result<Self> {
        let address = Address::parse(url)?;
        let key = key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        if key.as_ref().is_some_and(|key| !key.is_ascii() || key.contains(char::is_control)) {
            let message =
                "The key holds a line break or a character that no key has. Copy it again.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        // A redirect would carry the conversation to a place that the owner did not choose.
        let mut client = Client::builder()
            .tcp_nodelay(true)
            .connect_timeout(CONNECT_LIMIT)
            .redirect(redirect::Policy::none());
        if address.is_loopback() {
            client = client.no_proxy();
            if !address.is_encrypted() {
                // Spares a one-shot command from reading the system's certificates.
                client = client.tls_certs_only([]);
            }
        }
        let client = client.build().map_err(|cause| {
            let message = format!(
                "Skippy could not set up HTTPS ({cause}). Install the system's CA certificates."
            );
            Error::new(ErrorCode::Internal, message)
        })?;
        Ok(Self { client, address, key })
    }

    pub async fn models(&self) -> Result<Vec<String>, Fault> {
        let response = self.send(self.client.get(self.address.route("models"))).await?;
        wire::model_ids(&json(response).await?).ok_or(Fault::Foreign)
    }

    pub async fn complete(&self, body: &Value) -> Result<Frames, Fault> {
        let response =
            self.send(self.client.post(self.address.route("chat/completions")).json(body)).await?;
        let kind = response
            .headers()
            .get(CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok())
            .unwrap_or_default();
        if kind.starts_with("text/html") {
            return Err(Fault::Foreign);
        }
        if kind.starts_with("application/json") {
            let whole = Frame::Chunk(json(response).await?);
            return Ok(stream::iter([Ok(whole), Ok(Frame::Done)]).boxed());
        }
        let events = SseByteStream::new(response.bytes_stream()).map_err(|error| match error {
            sse_stream::Error::Body(_) => Fault::Dropped,
            _ => Fault::Foreign,
        });
        Ok(events.try_filter_map(|event| ready(frame(&event))).boxed())
    }

    pub fn explain(&self, fault: &Fault) -> Error {
        fault.explain(&self.address, self.key.as_deref())
    }

    async fn send(&self, mut request: RequestBuilder) -> Result<Response, Fault> {
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let response = request.send().await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let headers = response.headers().clone();
        Err(Fault::Status { status, headers, body: json(response).await.ok() })
    }
}

fn frame(event: &sse_stream::Sse) -> Result<Option<Frame>, Fault> {
    let data = event.data.as_deref().unwrap_or_default().trim();
    match (event.event.as_deref(), serde_json::from_str(data)) {
        _ if data == "[DONE]" => Ok(Some(Frame::Done)),
        (Some("error"), Ok(chunk)) => Err(Fault::Reported(chunk)),
        (_, Ok(chunk)) => Ok(Some(Frame::Chunk(chunk))),
        // To skip a broken chunk would lose words from the reply unnoticed.
        (None | Some("message" | "error"), Err(_)) if !data.is_empty() => Err(Fault::Foreign),
        _ => Ok(None),
    }
}

async fn json<T: DeserializeOwned>(mut response: Response) -> Result<T, Fault> {
    let mut body = Vec::new();
    while let Some(bytes) = response.chunk().await? {
        body.extend_from_slice(&bytes);
        if body.len() > BODY_LIMIT {
            return Err(Fault::Foreign);
        }
    }
    serde_json::from_slice(&body)
        .map_err(|_| if body.is_empty() { Fault::Empty } else { Fault::Foreign })
}
