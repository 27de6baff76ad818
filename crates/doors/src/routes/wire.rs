//! Bodies in, and answers out. Every failure leaves as `{"code", "message"}`.

use std::time::Duration;

use axum::{
    Extension, Json,
    extract::{self, FromRequest, FromRequestParts, Request, State},
    http::{HeaderMap, StatusCode, header, request::Parts},
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
};
use futures::{Stream, StreamExt, TryStreamExt, future::ready, stream::BoxStream};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use skippy_protocol::{Error, ErrorCode};
use tokio::time::timeout;

use super::api::{Described, JSON, Operation};

pub(super) const EVENT_STREAM: &str = "text/event-stream";
/// Most clients read no answer until they have sent everything, so a refusal waits for the rest.
const DRAINING: Duration = Duration::from_secs(2);

pub(super) type Answer<T> = Result<Json<T>, Refusal>;

pub(super) struct Refusal(pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0.code {
            ErrorCode::Invalid | ErrorCode::NotAudio => StatusCode::BAD_REQUEST,
            ErrorCode::Unauthorized => {
                let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
                return (StatusCode::UNAUTHORIZED, challenge, Json(self.0)).into_response();
            }
            ErrorCode::TooFrequent => {
                let wait = [(header::RETRY_AFTER, "1")];
                return (StatusCode::TOO_MANY_REQUESTS, wait, Json(self.0)).into_response();
            }
            ErrorCode::SpendingCap => StatusCode::PAYMENT_REQUIRED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            // An interrupted turn stays so, and a client that retried it on a 5xx would never stop.
            ErrorCode::Busy | ErrorCode::Disconnected => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            ErrorCode::ModelTimedOut => StatusCode::GATEWAY_TIMEOUT,
            ErrorCode::Offline
            | ErrorCode::ServiceFailed
            | ErrorCode::ModelUnreachable
            | ErrorCode::ModelRefused
            | ErrorCode::ModelCutOff
            | ErrorCode::ModelEmpty => StatusCode::BAD_GATEWAY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self.0)).into_response()
    }
}

/// JSON. The usual limit has room for the longest message in any script, however it is escaped.
pub(super) struct Body<T, const MEGABYTES: usize = 2>(pub T);

impl<T: DeserializeOwned, const MEGABYTES: usize, S: Sync> FromRequest<S> for Body<T, MEGABYTES> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = read(request, MEGABYTES).await?;
        let json = Json::from_bytes(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        Ok(Self(json.map_err(|cause| Error::new(ErrorCode::Invalid, cause.body_text()))?.0))
    }
}

async fn read(request: Request, megabytes: usize) -> Result<Vec<u8>, Error> {
    let cut_off = |_| Error::new(ErrorCode::Invalid, "The request was cut off. Send it again.");
    let mut chunks = request.into_body().into_data_stream();
    let mut bytes = Vec::new();
    while let Some(chunk) = chunks.try_next().await.map_err(cut_off)? {
        if bytes.len() + chunk.len() > megabytes << 20 {
            let _ = timeout(DRAINING, chunks.try_for_each(|_| ready(Ok(())))).await;
            let message = format!("That is more than {megabytes} MB. Send it in parts.");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = extract::Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|cause| Error::new(ErrorCode::Invalid, cause.body_text()))?.0))
    }
}

/// Server-sent events, with one JSON value each.
pub(super) struct Events<T>(BoxStream<'static, T>);

pub(super) fn events<T>(values: impl Stream<Item = T> + Send + 'static) -> Events<T> {
    Events(values.boxed())
}

impl<T: Serialize + 'static> IntoResponse for Events<T> {
    fn into_response(self) -> Response {
        let events = Sse::new(self.0.map(|value| Event::default().json_data(value)));
        // A comment every 15 s keeps a proxy from closing it, and shows a phone that it is still there.
        events.keep_alive(KeepAlive::default()).into_response()
    }
}

impl<T> Described for State<T> {}
impl<T> Described for Extension<T> {}
impl<T> Described for Option<T> {}
impl Described for HeaderMap {}

impl<T: JsonSchema, const MEGABYTES: usize> Described for Body<T, MEGABYTES> {
    fn describe(operation: &mut Operation) {
        operation.takes::<T>();
    }
}

impl<T: JsonSchema> Described for Query<T> {
    fn describe(operation: &mut Operation) {
        operation.takes_query::<T>();
    }
}

impl<T: JsonSchema> Described for Json<T> {
    fn describe(operation: &mut Operation) {
        operation.gives::<T>(JSON);
    }
}

impl<T: JsonSchema> Described for Events<T> {
    fn describe(operation: &mut Operation) {
        operation.gives::<T>(EVENT_STREAM);
    }
}

impl<T: Described> Described for Result<T, Refusal> {
    fn describe(operation: &mut Operation) {
        T::describe(operation);
    }
}
