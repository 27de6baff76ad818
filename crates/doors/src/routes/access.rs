//! Who is speaking, and what they may do.

use axum::{
    body::Body,
    extract::{FromRequestParts, Request, State},
    http::{
        header::{AUTHORIZATION, CONTENT_TYPE},
        request::Parts,
    },
    middleware::Next,
    response::Response,
};
use futures::StreamExt;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, app::Notice};
use skippy_store::{Changed, Person, Store};
use tokio::sync::broadcast::Receiver;

use super::{
    House,
    api::{Described, Operation},
    wire::{EVENT_STREAM, Query, Refusal},
};

/// How a request came in. Each carries one, beside its `Person`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Door {
    Socket,
    Network,
}

#[derive(Deserialize)]
pub(super) struct Speaker {
    r#as: Option<String>,
}

/// Only the owner's account can open the socket, so a caller is believed about who is speaking.
pub(super) async fn believe(
    State(household): House,
    Query(speaker): Query<Speaker>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let person = match speaker.r#as {
        Some(name) => household.store.person_named(&name).await?,
        None => household.store.owner().await?,
    };
    Ok(let_in(person, Door::Socket, request, next).await)
}

/// On the network, the token alone says who is speaking.
pub(super) async fn challenge(
    State(household): House,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let refusal = |problem| {
        let message = format!("{problem} `skippy token NAME` makes one.");
        Error::new(ErrorCode::Unauthorized, message)
    };
    let token = bearer_token(&request)
        .ok_or_else(|| refusal("Send a token, in the header `Authorization: Bearer TOKEN`."))?;
    let changes = household.store.changes();
    let bearer = household.store.bearer_of(&token).await?;
    let person = bearer.ok_or_else(|| refusal("That token is nobody's, or has been revoked."))?;
    household.throttle.admit(person.id)?;

    let response = let_in(person, Door::Network, request, next).await;
    if response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind != EVENT_STREAM) {
        return Ok(response);
    }
    // A stream must not outlive its token.
    let revoked = revoked(household.store.clone(), changes, token);
    Ok(response.map(|body| Body::from_stream(body.into_data_stream().take_until(revoked))))
}

async fn revoked(store: Store, mut changes: Receiver<Changed>, token: String) {
    loop {
        // An error means that some changes were missed.
        if let Ok(Changed { notice: Notice::PeopleChanged, .. }) | Err(_) = changes.recv().await
            && !matches!(store.bearer_of(&token).await, Ok(Some(_)))
        {
            return;
        }
    }
}

fn bearer_token(request: &Request) -> Option<String> {
    let (scheme, token) = request.headers().get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim().to_owned())
}

async fn let_in(person: Person, door: Door, mut request: Request, next: Next) -> Response {
    request.extensions_mut().insert(person);
    request.extensions_mut().insert(door);
    next.run(request).await
}

pub(super) fn only_the_owner() -> Refusal {
    let message = "Only the household's owner may do that. Ask them.";
    Error::new(ErrorCode::Forbidden, message).into()
}

/// As an argument, it lets in the owner alone.
pub(super) struct Owner(pub Person);

impl<S: Sync> FromRequestParts<S> for Owner {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let owner = parts.extensions.get::<Person>().filter(|person| person.owner);
        owner.cloned().map(Self).ok_or_else(only_the_owner)
    }
}

impl Described for Owner {
    fn describe(operation: &mut Operation) {
        operation.refuses("Only the owner may.");
    }
}

/// As an argument, it lets in whoever may use this machine: the owner, and anyone on the socket.
pub(super) struct AtHome;

impl<S: Sync> FromRequestParts<S> for AtHome {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        if parts.extensions.get() != Some(&Door::Socket) {
            Owner::from_request_parts(parts, state).await?;
        }
        Ok(Self)
    }
}

impl Described for AtHome {
    fn describe(operation: &mut Operation) {
        operation.refuses("Of tokens, only the owner's may.");
    }
}
