//! A typed turn, and what can be asked or taken back afterwards.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, header::ACCEPT},
    response::{IntoResponse, Response},
};
use futures::{Stream, StreamExt};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{
    self as protocol, Ask, Error, ErrorCode, Receipt, ReplyEvent, TurnState,
    app::{Trace, UndoRequest},
};
use skippy_store::{Cause, Person, Scope, limits};

use super::{
    Api, House,
    api::{Described, Operation},
    wire::{Answer, Body, EVENT_STREAM, Events, Query, Refusal, events},
};
use crate::{household::Household, throttle::Seat};

pub(super) fn routes() -> Api {
    Api::new()
        .post("/api/chat", "Take one turn. It streams if `Accept` is `text/event-stream`", chat)
        .get("/api/turn-state", "How far a turn has come, and its result once it has one", state)
        .get("/api/trace", "Why a turn went as it did", trace)
        .post("/api/undo", "Take back the change that a receipt stands for", undo)
}

enum Chat {
    Whole(Json<protocol::Answer>),
    Streamed(Events<ReplyEvent>),
}

impl IntoResponse for Chat {
    fn into_response(self) -> Response {
        match self {
            Self::Whole(answer) => answer.into_response(),
            Self::Streamed(events) => events.into_response(),
        }
    }
}

impl Described for Chat {
    fn describe(operation: &mut Operation) {
        Json::<protocol::Answer>::describe(operation);
        Events::<ReplyEvent>::describe(operation);
    }
}

async fn chat(
    State(household): House,
    Extension(person): Extension<Person>,
    headers: HeaderMap,
    Body(ask): Body<Ask>,
) -> Result<Chat, Refusal> {
    let ask = household.captioned(&person, ask).await?;
    limits::check_ask(&ask)?;
    let seat = household.throttle.seat(person.id)?;
    let mut reply = Box::pin(reply(household.clone(), person, ask, seat));
    let accepted = headers.get(ACCEPT).and_then(|accept| accept.to_str().ok());
    if accepted.is_some_and(|accepted| accepted.contains(EVENT_STREAM)) {
        return Ok(Chat::Streamed(events(reply)));
    }
    // Closing a stream means "stop". A whole answer that is lost is finished, for `turn-state`.
    let ending = household.tasks.spawn(async move {
        while let Some(event) = reply.next().await {
            match event {
                ReplyEvent::Done { answer } => return Some(Ok(answer)),
                ReplyEvent::Failed { error } => return Some(Err(error)),
                _ => {}
            }
        }
        None
    });
    let lost = || Err(Error::new(ErrorCode::Internal, "The turn ended with no answer. Ask again."));
    Ok(Chat::Whole(Json(ending.await.ok().flatten().unwrap_or_else(lost)?)))
}

fn reply(
    household: Arc<Household>,
    person: Person,
    ask: Ask,
    seat: Seat,
) -> impl Stream<Item = ReplyEvent> {
    // Begun at once, so that `turn-state` knows of a turn that is waiting for the embedder.
    let mut turn = household.mind.brain_for(person).begin(ask);
    async_stream::stream! {
        let _seat = seat;
        household.understand().await;
        turn.commit();
        while let Some(event) = turn.next().await {
            yield event;
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Sent {
    client_turn_id: String,
}

async fn state(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(Sent { client_turn_id }): Query<Sent>,
) -> Answer<TurnState> {
    Ok(Json(household.mind.turn_state(&person, &client_turn_id).await?))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Traced {
    turn_id: String,
}

async fn trace(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(Traced { turn_id }): Query<Traced>,
) -> Answer<Trace> {
    match household.mind.record_of(&person).trace(&turn_id).await {
        Err(error) if error.code == ErrorCode::NotFound => {
            Ok(Json(household.store.record_of(&person, Scope::Test).trace(&turn_id).await?))
        }
        trace => Ok(Json(trace?)),
    }
}

async fn undo(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(UndoRequest { receipt_id }): Body<UndoRequest>,
) -> Answer<Receipt> {
    let scene = household.mind.scene(&person);
    Ok(Json(scene.confirming(scene.record.undo(&Cause::Hand, Some(&receipt_id))).await?))
}
