use axum::{Extension, Json, extract::State};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_brain::follow;
use skippy_protocol::app::{FollowThrough, FollowWrite, Status};
use skippy_store::Person;

use super::{
    Api, House,
    wire::{Answer, Body, Query},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/follow-through", "Open items, nudges, reviews and lessons", read)
        .post(
            "/api/follow-through-write",
            "Close an item, send or rate a nudge, or answer a lesson",
            write,
        )
        .get(
            "/api/status",
            "The persona, the budgets, the last write and the latest health check",
            status,
        )
}

async fn read(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<FollowThrough> {
    Ok(Json(follow::view(&household.mind, &person).await?))
}

async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<FollowWrite>,
) -> Answer<FollowThrough> {
    follow::write(&household.mind, &person, write).await?;
    Ok(Json(follow::view(&household.mind, &person).await?))
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Within {
    #[serde(default)]
    conversation_id: String,
}

async fn status(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(within): Query<Within>,
) -> Answer<Status> {
    Ok(Json(household.status(&person, &within.conversation_id).await?))
}
