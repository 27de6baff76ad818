use axum::{Extension, Json, extract::State, response::Response};
use futures::StreamExt;
use serde::Deserialize;
use skippy_protocol::{
    Conversation, Message,
    app::{ConversationWrite, Latency, Notice},
};
use skippy_store::Person;
use tokio::sync::broadcast::error::RecvError;

use super::{
    House,
    wire::{Answer, Body, Query, events},
};

pub(super) async fn list(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Vec<Conversation>> {
    Ok(Json(household.store.record_of(&person).conversations().await?))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Page {
    conversation_id: String,
    before: Option<i64>,
}

pub(super) async fn messages(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(page): Query<Page>,
) -> Answer<Vec<Message>> {
    Ok(Json(household.store.record_of(&person).messages(&page.conversation_id, page.before).await?))
}

pub(super) async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(ConversationWrite { conversation_id, change }): Body<ConversationWrite>,
) -> Answer<Conversation> {
    let conversation = household.store.record_of(&person).change(&conversation_id, &change).await?;
    household.announce(Some(person.id), Notice::ConversationChanged { conversation_id });
    Ok(Json(conversation))
}

pub(super) async fn latency(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Latency> {
    Ok(Json(household.store.record_of(&person).latency().await?))
}

pub(super) async fn check(State(household): House) -> Answer<()> {
    Ok(Json(household.store.check().await?))
}

pub(super) async fn notices(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Response {
    let mut notices = household.notices.subscribe();
    let theirs = async_stream::stream! {
        yield Notice::Connected;
        loop {
            match notices.recv().await {
                Ok((audience, notice)) if audience.is_none_or(|id| id == person.id) => yield notice,
                Ok(_) => {}
                Err(RecvError::Lagged(_)) => yield Notice::Connected,
                Err(RecvError::Closed) => break,
            }
        }
    };
    events(theirs.take_until(household.closing.clone().cancelled_owned()))
}
