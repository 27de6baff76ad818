//! Other devices: pairing one, and its calls.

use std::{future::pending, sync::Arc};

use axum::{
    Extension, Json, Router,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::{
        HeaderMap,
        header::{CONTENT_TYPE, SET_COOKIE},
    },
    response::{IntoResponse, Response},
    routing::{get, post},
};
use skippy_protocol::{
    Error, ErrorCode,
    app::{Dial, HubStatus, Invitation, InvitationRequest, NewToken, Pairing},
};
use skippy_store::{Person, limits};

use super::{
    Api, House,
    access::{Pass, Somebody, only_the_owner},
    api::{Described, Operation},
    browser, unknown,
    wire::{Answer, Body, Query, Refusal},
};
use crate::{callers::turn_away, household::Household, hub::Entrance};

/// A fiftieth of a second of PCM, at any rate that a microphone has.
const LARGEST_MESSAGE: usize = 32_768;

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/hub", "Where other devices can reach Skippy", status)
        .post("/api/invitation", "Make a one-time code that pairs a device", invite)
        .get("/api/call-socket", "Hold a spoken call on the device that asks", call)
}

/// For a device that has no token yet.
pub(super) fn pairing() -> Router<Arc<Household>> {
    Router::new()
        .route("/skippy.crt", get(certificate))
        .route("/pair", post(pair))
        .route("/pair-browser", post(pair_browser))
        .method_not_allowed_fallback(unknown)
}

async fn status(State(household): House) -> Json<HubStatus> {
    Json(household.hub_status().await)
}

async fn invite(
    State(household): House,
    me: Somebody,
    Body(InvitationRequest { person, shared }): Body<InvitationRequest>,
) -> Answer<Invitation> {
    let person = match shared {
        true if me.0.owner => household.store.shared_device().await?,
        true => return Err(only_the_owner()),
        false => me.acting_for(person.as_deref(), &household).await?,
    };
    Ok(Json(household.invite(&person).await?))
}

async fn certificate(State(household): House) -> Result<Response, Refusal> {
    let message = "Skippy has no certificate, since he serves only this machine.";
    let der =
        household.hub.certificate().ok_or_else(|| Error::new(ErrorCode::NotFound, message))?;
    // The type for which an iPhone offers to install it.
    Ok(([(CONTENT_TYPE, "application/x-x509-ca-cert")], der.to_vec()).into_response())
}

async fn pair(State(household): House, Body(pairing): Body<Pairing>) -> Answer<NewToken> {
    Ok(Json(household.pair(pairing).await?))
}

/// The token goes where no script can read it.
async fn pair_browser(
    State(household): House,
    Extension(entrance): Extension<Entrance>,
    headers: HeaderMap,
    Body(pairing): Body<Pairing>,
) -> Result<Response, Refusal> {
    let NewToken { token, .. } = household.pair(pairing).await?;
    Ok(([(SET_COOKIE, browser::cookie(token, &entrance, &headers))], Json(())).into_response())
}

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

async fn call(
    State(household): House,
    Extension(person): Extension<Person>,
    pass: Option<Extension<Pass>>,
    Query(dial): Query<Dial>,
    upgrade: Upgrade,
) -> Result<Response, Refusal> {
    let upgrade = upgrade.map_err(|cause| Error::new(ErrorCode::Invalid, cause.body_text()))?;
    limits::check("call id", &dial.call_id, limits::ID)?;
    limits::check("conversation id", &dial.conversation_id, limits::ID)?;
    let cut_off = async {
        let Some(Extension(pass)) = pass else { return pending().await };
        pass.lapse().await
    };
    let call = household.answer(person, dial, cut_off);
    Ok(upgrade.max_message_size(LARGEST_MESSAGE).on_upgrade(async |socket| match call {
        // If the call has ended meanwhile, the socket closes and the device's next try is told so.
        Ok(call) => drop(call.send(socket)),
        Err(error) => turn_away(socket, error).await,
    }))
}

impl Described for Response {}

impl Described for Upgrade {
    fn describe(operation: &mut Operation) {
        operation.upgrades();
    }
}
