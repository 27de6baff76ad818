//! Slack, WhatsApp, mail and calendars: connecting them, and who is who on them.

use axum::{Json, extract::State};
use skippy_protocol::app::{DoorTest, DoorWrite, Doors};

use super::{
    Api, House,
    access::{Owner, Somebody, only_the_owner},
    wire::{Answer, Body},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/doors", "Connections with their health, contacts and groups", read)
        .post("/api/door-write", "Connect or disconnect, say who is who, or choose a door", write)
        .post("/api/door-test", "Try a connection, and say what works", test)
}

async fn read(State(household): House, Somebody(me): Somebody) -> Answer<Doors> {
    Ok(Json(household.doors_for(&me).await?))
}

async fn write(
    State(household): House,
    Somebody(me): Somebody,
    Body(write): Body<DoorWrite>,
) -> Answer<Doors> {
    if !me.owner && !matches!(write, DoorWrite::Prefer { .. }) {
        return Err(only_the_owner());
    }
    household.change_doors(&me, write).await?;
    Ok(Json(household.doors_for(&me).await?))
}

async fn test(
    State(household): House,
    _: Owner,
    Body(DoorTest { id }): Body<DoorTest>,
) -> Answer<String> {
    Ok(Json(household.test_connection(&id).await?))
}
