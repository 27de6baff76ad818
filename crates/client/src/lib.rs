//! The other end of Skippy's router. The routes are listed in `docs/routes.md`, and their bodies
//! are the types of `skippy-protocol`.
//!
//! ```no_run
//! # async fn example(socket: &std::path::Path) -> skippy_protocol::Result<()> {
//! use skippy_protocol::{Answer, Ask, Surface};
//!
//! let client = skippy_client::Client::local(socket)?;
//! let ask = Ask::new("turn-1", "kitchen", Surface::Cli, "How long do eggs boil?");
//! let answer: Answer = client.post("/api/chat", &ask).await?;
//! # Ok(())
//! # }
//! ```

use std::{error::Error as _, path::Path};

use futures::{StreamExt, TryStreamExt, future::ready, stream::BoxStream};
use reqwest::{Method, RequestBuilder, Response, header::ACCEPT};
use serde::{Serialize, de::DeserializeOwned};
use skippy_protocol::{Error, ErrorCode, Result};
use sse_stream::SseByteStream;

/// A stream's events. Dropping it closes the stream.
pub type Events<T> = BoxStream<'static, Result<T>>;

#[derive(Clone, Debug)]
pub struct Client {
    http: reqwest::Client,
    person: Option<String>,
}

impl Client {
    /// Reaches a Skippy on this machine through its socket, as the household's owner.
    pub fn local(socket: &Path) -> Result<Self> {
        let http = reqwest::Client::builder()
            .unix_socket(socket)
            .tls_certs_only([])
            .build()
            .map_err(lost)?;
        Ok(Self { http, person: None })
    }

    /// Speaks as another member of the household.
    #[must_use]
    pub fn speaking_as(self, name: impl Into<String>) -> Self {
        Self { person: Some(name.into()), ..self }
    }

    /// `path` may carry a query.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        send(self.request(Method::GET, path)?).await?.json().await.map_err(lost)
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        send(self.request(Method::POST, path)?.json(body)).await?.json().await.map_err(lost)
    }

    pub async fn get_events<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
    ) -> Result<Events<T>> {
        events(self.request(Method::GET, path)?).await
    }

    pub async fn post_events<T: DeserializeOwned + Send + 'static>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<Events<T>> {
        events(self.request(Method::POST, path)?.json(body)).await
    }

    fn request(&self, method: Method, path: &str) -> Result<RequestBuilder> {
        if !path.starts_with('/') {
            return Err(Error::new(
                ErrorCode::Invalid,
                format!("The route {path:?} must start with a slash."),
            ));
        }
        Ok(self
            .http
            .request(method, format!("http://localhost{path}"))
            .query(&[("as", &self.person)]))
    }
}

async fn send(request: RequestBuilder) -> Result<Response> {
    let response = request.send().await.map_err(lost)?;
    if response.status().is_success() {
        Ok(response)
    } else {
        Err(response.json().await.map_err(lost)?)
    }
}

async fn events<T: DeserializeOwned + Send + 'static>(
    request: RequestBuilder,
) -> Result<Events<T>> {
    let response = send(request.header(ACCEPT, "text/event-stream")).await?;
    let values = SseByteStream::new(response.bytes_stream())
        .map_err(|_| disconnected())
        .try_filter_map(|event| {
            // An event of a kind that this version does not know is skipped.
            ready(Ok(event.data.and_then(|data| serde_json::from_str(&data).ok())))
        });
    Ok(values.boxed())
}

fn lost(cause: reqwest::Error) -> Error {
    match cause.source().and_then(|source| source.downcast_ref::<serde_json::Error>()) {
        Some(cause) => Error::new(
            ErrorCode::Internal,
            format!(
                "Skippy's answer could not be read ({cause}). Check that both ends are the same version."
            ),
        ),
        None => disconnected(),
    }
}

fn disconnected() -> Error {
    Error::new(ErrorCode::Disconnected, "The Skippy that was answering has stopped. Try again.")
}
