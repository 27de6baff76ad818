//! Bodies in, and answers out. Every failure leaves as `{"code", "message"}`.

use axum::{
    Json,
    extract::{self, FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response, Sse, sse::Event},
};
use futures::{Stream, StreamExt};
use serde::{Serialize, de::DeserializeOwned};
use skippy_protocol::{Error, ErrorCode};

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
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Busy => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            ErrorCode::ModelTimedOut => StatusCode::GATEWAY_TIMEOUT,
            ErrorCode::Offline
            | ErrorCode::ModelUnreachable
            | ErrorCode::ModelRefused
            | ErrorCode::ModelCutOff
            | ErrorCode::ModelEmpty => StatusCode::BAD_GATEWAY,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, Json(self.0)).into_response()
    }
}

pub(super) struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Sync + Send> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Self(body)),
            Err(cause) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Error::new(ErrorCode::TooLarge, "That is too long to send. Send it in parts.")
                    .into())
            }
            Err(cause) => Err(Error::new(ErrorCode::Invalid, cause.body_text()).into()),
        }
    }
}

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = extract::Query::try_from_uri(&parts.uri);
        Ok(Self(query.map_err(|cause| Error::new(ErrorCode::Invalid, cause.body_text()))?.0))
    }
}

pub(super) fn events(values: impl Stream<Item: Serialize> + Send + 'static) -> Response {
    Sse::new(values.map(|value| Event::default().json_data(value))).into_response()
}
