//! The connection to one model server.

use std::{io, time::Duration};

use futures::{
    StreamExt, TryStreamExt,
    future::ready,
    stream::{self, BoxStream},
};
use reqwest::{Client, RequestBuilder, Response, header::CONTENT_TYPE, redirect};
use serde_json::Value;
use skippy_protocol::{Error, ErrorCode, Result};
use sse_stream::SseByteStream;

use super::{Address, Dialect, Fault};

const CONNECT_LIMIT: Duration = Duration::from_secs(5);
/// For a body that is read whole, and for one line of a stream. The longest lists of models are a few megabytes.
const BODY_LIMIT: usize = 16 << 20;

pub(crate) enum Frame {
    Data(Value),
    /// OpenAI's `[DONE]`, or the end of an answer that came whole.
    Done,
}

pub(super) type Frames = BoxStream<'static, Result<Frame, Fault>>;

#[derive(Clone)]
pub(super) struct Http {
    client: Client,
    pub address: Address,
    dialect: &'static Dialect,
    key: Option<String>,
}

impl Http {
    pub fn new(dialect: &'static Dialect, url: &str, key: Option<String>) -> Result<Self> {
        let address = Address::parse(url, dialect.pasted_endings)?;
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
        Ok(Self { client, address, dialect, key })
    }

    pub async fn get(&self, route: &str) -> Result<Value, Fault> {
        json(self.send(self.client.get(self.address.route(route))).await?).await
    }

    pub async fn stream(&self, route: &str, body: &Value) -> Result<Frames, Fault> {
        let response = self.send(self.client.post(self.address.route(route)).json(body)).await?;
        let kind = response
            .headers()
            .get(CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok())
            .unwrap_or_default();
        if kind.starts_with("text/html") {
            return Err(Fault::Foreign);
        }
        if kind.starts_with("application/json") {
            let whole = Frame::Data(json(response).await?);
            return Ok(stream::iter([Ok(whole), Ok(Frame::Done)]).boxed());
        }
        let mut unended = 0;
        let bytes = response.bytes_stream().map_err(io::Error::other).and_then(move |chunk| {
            unended = if chunk.contains(&b'\n') { 0 } else { unended + chunk.len() };
            let endless = || io::Error::from(io::ErrorKind::InvalidData);
            ready(if unended > BODY_LIMIT { Err(endless()) } else { Ok(chunk) })
        });
        let events = SseByteStream::new(bytes).map_err(|error| match error {
            sse_stream::Error::Body(_) => Fault::Dropped,
            _ => Fault::Foreign,
        });
        Ok(events.try_filter_map(|event| ready(frame(&event))).boxed())
    }

    pub fn explain(&self, fault: &Fault) -> Error {
        fault.explain(&self.address, self.dialect, self.key.as_deref())
    }

    async fn send(&self, mut request: RequestBuilder) -> Result<Response, Fault> {
        for &(name, value) in self.dialect.headers {
            request = request.header(name, value);
        }
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let response = request.send().await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let headers = response.headers().clone();
        Err(Fault::Status { status, headers, body: json(response).await.unwrap_or_default() })
    }
}

fn frame(event: &sse_stream::Sse) -> Result<Option<Frame>, Fault> {
    let data = event.data.as_deref().unwrap_or_default().trim();
    match (event.event.as_deref(), serde_json::from_str(data)) {
        _ if data == "[DONE]" => Ok(Some(Frame::Done)),
        (Some("error"), Ok(chunk)) => Err(Fault::Reported(chunk)),
        (_, Ok(chunk)) => Ok(Some(Frame::Data(chunk))),
        // To skip a broken chunk would lose words from the reply unnoticed.
        (None | Some("message" | "error"), Err(_)) if !data.is_empty() => Err(Fault::Foreign),
        _ => Ok(None),
    }
}

async fn json(mut response: Response) -> Result<Value, Fault> {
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
