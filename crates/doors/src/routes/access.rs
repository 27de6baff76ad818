//! Who is speaking, and what they may do.

use axum::{
    Extension,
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
use skippy_store::{Person, Store};
use tokio::time::sleep;

use super::{
    House,
    api::{Described, Operation},
    browser,
    wire::{EVENT_STREAM, Query, Refusal},
};
use crate::{household::Household, hub::Entrance};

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

/// On the network, the token alone says who is speaking. A browser keeps its own in a cookie.
pub(super) async fn challenge(
    State(household): House,
    Extension(entrance): Extension<Entrance>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let token = bearer_token(&request).or_else(|| browser::token(request.headers()));
    let token = token.ok_or_else(|| {
        let message = "Send a token, in the header `Authorization: Bearer TOKEN`. `skippy token NAME` makes one.";
        Error::new(ErrorCode::Unauthorized, message)
    })?;
    let Some(person) = household.store.bearer_of(&token).await? else {
        sleep(household.throttle.wrong_token()).await;
        return Err(revoked().into());
    };
    household.throttle.admit(person.id)?;

    let pass = Pass { store: household.store.clone(), token, entrance };
    request.extensions_mut().insert(pass.clone());
    let response = let_in(person, Door::Network, request, next).await;
    if response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind != EVENT_STREAM) {
        return Ok(response);
    }
    Ok(response.map(|body| Body::from_stream(body.into_data_stream().take_until(pass.lapse()))))
}

/// What let a request in from the network. No stream or call may outlive it.
#[derive(Clone)]
pub(super) struct Pass {
    store: Store,
    token: String,
    entrance: Entrance,
}

impl Pass {
    /// Waits until the token is revoked or the Hub is turned off, and says which.
    pub async fn lapse(self) -> Error {
        let mut changes = self.store.changes();
        let revocation = async {
            while let Ok(Some(_)) = self.store.bearer_of(&self.token).await {
                // An error means that some changes were missed.
                while changes.recv().await.is_ok_and(|it| it.notice != Notice::PeopleChanged) {}
            }
            revoked()
        };
        let shut = || Error::new(ErrorCode::Disconnected, "The Hub has been turned off.");
        self.entrance.shut.run_until_cancelled(revocation).await.unwrap_or_else(shut)
    }
}

fn revoked() -> Error {
    let message = "That token is nobody's, or has been revoked. Pair this device again, or make a \
                   token with `skippy token NAME`.";
    Error::new(ErrorCode::Unauthorized, message)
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

/// As an argument, it lets in any member of the household, and no shared device.
pub(super) struct Somebody(pub Person);

impl Somebody {
    /// Whom they name, or themselves. Only the owner may act for another.
    pub async fn acting_for(
        &self,
        name: Option<&str>,
        household: &Household,
    ) -> Result<Person, Refusal> {
        let Self(me) = self;
        let named = household.store.person_named(name.unwrap_or(me.handle())).await?;
        if named.id == me.id || me.owner { Ok(named) } else { Err(only_the_owner()) }
    }
}

impl<S: Sync> FromRequestParts<S> for Somebody {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let person = parts.extensions.get::<Person>().filter(|person| !person.shared);
        let message = "A shared device may not do that. Use one of your own.";
        Ok(person.cloned().map(Self).ok_or_else(|| Error::new(ErrorCode::Forbidden, message))?)
    }
}

impl Described for Somebody {}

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
