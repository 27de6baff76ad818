//! The other end of Skippy's router. The routes are listed in `docs/routes.md`, and the bodies
//! of a turn are types of `skippy-protocol`. Any other can be sent and read as a
//! `serde_json::Value`.
//!
//! ```no_run
//! # async fn example(token: &str) -> skippy_protocol::Result<()> {
//! use skippy_protocol::{Answer, Ask, Surface};
//!
//! let client = skippy_client::Client::remote("http://127.0.0.1:8080", token)?;
//! let ask = Ask::new("turn-1", "kitchen", Surface::Cli, "How long do eggs boil?");
//! let answer: Answer = client.post("/api/chat", &ask).await?;
//! # Ok(())
//! # }
//! ```

use std::{error::Error as _, fmt, path::Path};

use futures::{StreamExt, TryStreamExt, future::ready, stream::BoxStream};
use reqwest::{ClientBuilder, Method, RequestBuilder, Response, Url, header::ACCEPT};
use serde::{Serialize, de::DeserializeOwned};
use skippy_protocol::{Error, ErrorCode, Result};
use sse_stream::SseByteStream;

/// A stream's events. One that is no `T`, as from a newer Skippy, is skipped. Dropping it closes
/// the stream.
pub type Events<T> = BoxStream<'static, Result<T>>;

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    /// With no slash at its end.
    base: String,
    token: Option<String>,
    person: Option<String>,
}

/// Leaves out the token.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("base", &self.base).finish_non_exhaustive()
    }
}

impl Client {
    /// Reaches a Skippy on this machine through its socket, as the household's owner.
    pub fn local(socket: &Path) -> Result<Self> {
        let http = reqwest::Client::builder()
            .unix_socket(socket)
            .tls_certs_only([])
            .build()
            .map_err(lost)?;
        Ok(Self { http, base: "http://localhost".into(), token: None, person: None })
    }

    /// Reaches the URL that `skippy serve` printed, as the person whose token it is.
    pub fn remote(url: &str, token: &str) -> Result<Self> {
        Self::over(reqwest::Client::builder(), url, token)
    }

    /// As `remote`, for Skippy's own shells, which choose the certificates to trust.
    #[doc(hidden)]
    pub fn over(http: ClientBuilder, url: &str, token: &str) -> Result<Self> {
        let url =
            Url::parse(url.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| {
            let message = "Skippy's address must be a URL such as http://192.168.1.20:8080.";
            Error::new(ErrorCode::Invalid, message)
        })?;
        Ok(Self {
            // A proxy would see the token.
            http: http.no_proxy().build().map_err(lost)?,
            base: url.as_str().trim_end_matches('/').into(),
            token: Some(token.trim().into()),
            person: None,
        })
    }

    /// Speaks as another member of the household. Only the socket allows it.
    #[must_use]
    pub fn speaking_as(self, name: impl Into<String>) -> Self {
        Self { person: Some(name.into()), ..self }
    }

    /// `path` may carry a query.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        send(self.request(Method::GET, path)?).await?.json().await.map_err(lost)
    }

    pub async fn get_with<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &impl Serialize,
    ) -> Result<T> {
        send(self.request(Method::GET, path)?.query(query)).await?.json().await.map_err(lost)
    }

    /// For a route that answers with a file.
    pub async fn get_bytes(&self, path: &str, query: &impl Serialize) -> Result<Vec<u8>> {
        let response = self.get_response(path, |request| request.query(query)).await?;
        Ok(response.bytes().await.map_err(lost)?.into())
    }

    #[doc(hidden)]
    pub async fn get_response(
        &self,
        path: &str,
        adjust: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Response> {
        send(adjust(self.request(Method::GET, path)?)).await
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
        let request = self.http.request(method, format!("{}{path}", self.base));
        Ok(match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request.query(&[("as", &self.person)]),
        })
    }
}

async fn send(request: RequestBuilder) -> Result<Response> {
    let response = request.send().await.map_err(lost)?;
    let status = response.status();
    if status.is_success() || status.is_informational() {
        return Ok(response);
    }
    // A proxy in front of Skippy answers in its own words when he is not there.
    let explain = |cause| if status.is_server_error() { disconnected() } else { lost(cause) };
    Err(response.json().await.map_err(explain)?)
}

async fn events<T: DeserializeOwned + Send + 'static>(
    request: RequestBuilder,
) -> Result<Events<T>> {
    let response = send(request.header(ACCEPT, "text/event-stream")).await?;
    let values =
        SseByteStream::new(response.bytes_stream()).map_err(|_| disconnected()).try_filter_map(
            |event| ready(Ok(event.data.and_then(|data| serde_json::from_str(&data).ok()))),
        );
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
    Error::new(ErrorCode::Disconnected, "Skippy has stopped, or cannot be reached. Try again.")
}
