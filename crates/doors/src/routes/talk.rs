use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, header::ACCEPT},
    response::{IntoResponse, Response},
};
use futures::{StreamExt, stream};
use skippy_protocol::{
    Ask, Error, ErrorCode, ReplyEvent,
    app::{CallRequest, Prepare},
};
use skippy_store::Person;

use super::{
    House,
    wire::{Answer, Body, Refusal, events},
};

pub(super) async fn chat(
    State(household): House,
    Extension(person): Extension<Person>,
    headers: HeaderMap,
    Body(ask): Body<Ask>,
) -> Result<Response, Refusal> {
    let mut turn = household.mind.brain_for(person).begin(ask);
    turn.commit();
    let accepted = headers.get(ACCEPT).and_then(|accept| accept.to_str().ok());
    if accepted.is_some_and(|accepted| accepted.contains("text/event-stream")) {
        return Ok(events(turn));
    }
    while let Some(event) = turn.next().await {
        match event {
            ReplyEvent::Done { answer } => return Ok(Json(answer).into_response()),
            ReplyEvent::Failed { error } => return Err(error.into()),
            _ => {}
        }
    }
    Err(Error::new(ErrorCode::Internal, "The turn ended with no answer. Ask again.").into())
}

pub(super) async fn call(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(request): Body<CallRequest>,
) -> Response {
    let closing = household.closing.clone().cancelled_owned();
    let mut call = household.start_call(person, request);
    events(stream::poll_fn(move |context| call.poll_recv(context)).take_until(closing))
}

pub(super) async fn hush(State(household): House) -> Json<()> {
    Json(household.line.hush().await)
}

pub(super) async fn prepare(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(Prepare { conversation_id }): Body<Prepare>,
) -> Answer<()> {
    let prepare = async {
        household.speech_models(&household.setup().await.preferences).await?;
        household.warm(&person, &conversation_id).await
    };
    let stopped = || {
        Err(Error::new(ErrorCode::Disconnected, "Skippy stopped before he was ready. Try again."))
    };
    Ok(Json(household.closing.run_until_cancelled(prepare).await.unwrap_or_else(stopped)?))
}
