use axum::{Extension, Json, extract::State};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{
    Conversation, ConversationChange, Message,
    app::{ConversationWrite, Latency, Notice},
};
use skippy_store::{Person, jobs::JobKind};

use super::{
    Api, House,
    wire::{Answer, Body, Query},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/conversations", "The person's conversations, newest first", list)
        .get("/api/messages", "The last 100 messages since the last Clear, oldest first", messages)
        .post("/api/conversation-write", "Rename, clear, close or reopen a conversation", write)
        .get("/api/latency", "How long recent spoken replies took to begin", latency)
}

async fn list(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Vec<Conversation>> {
    Ok(Json(household.mind.record_of(&person).conversations().await?))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Page {
    conversation_id: String,
    /// A message's id.
    before: Option<i64>,
}

async fn messages(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(page): Query<Page>,
) -> Answer<Vec<Message>> {
    Ok(Json(household.mind.record_of(&person).messages(&page.conversation_id, page.before).await?))
}

async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(ConversationWrite { conversation_id, change }): Body<ConversationWrite>,
) -> Answer<Conversation> {
    let record = household.mind.record_of(&person);
    let conversation = record.change_conversation(&conversation_id, &change).await?;
    if change == ConversationChange::Close {
        record
            .book_job(JobKind::Closing, &record.subject_of(&conversation_id), Timestamp::now())
            .await?;
    }
    household.announce(Some(person.id), Notice::ConversationChanged { conversation_id });
    Ok(Json(conversation))
}

async fn latency(State(household): House, Extension(person): Extension<Person>) -> Answer<Latency> {
    Ok(Json(household.mind.record_of(&person).latency().await?))
}
