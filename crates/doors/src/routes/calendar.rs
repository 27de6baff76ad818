//! The calendar, by hand.

use axum::{Extension, Json, extract::State};
use base64::{Engine, prelude::BASE64_STANDARD};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{
    Error, ErrorCode, Receipt,
    app::{CalendarImport, CalendarWrite, Occurrence},
};
use skippy_store::Person;
use skippy_tools::calendar;

use super::{
    Api, House,
    wire::{Answer, Body, Query},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/calendar", "The occurrences that touch a range of days, in order", list)
        .get("/api/calendar-event", "An event's next occurrence, or else its last", one)
        .post("/api/calendar-write", "Add, change or cancel an event", write)
        .post("/api/calendar-import", "Add or update the events of an .ics file", import)
}

#[derive(Deserialize, JsonSchema)]
struct Days {
    /// Such as 2026-03-06.
    #[schemars(with = "String")]
    from: Date,
    /// The day after the last.
    #[schemars(with = "String")]
    to: Date,
}

async fn list(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(Days { from, to }): Query<Days>,
) -> Answer<Vec<Occurrence>> {
    Ok(Json(calendar::occurrences(&household.mind.scene(&person), from..to).await?))
}

#[derive(Deserialize, JsonSchema)]
struct EventId {
    id: String,
}

async fn one(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(EventId { id }): Query<EventId>,
) -> Answer<Occurrence> {
    Ok(Json(calendar::nearest(&household.mind.scene(&person), &id).await?))
}

async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<CalendarWrite>,
) -> Answer<Receipt> {
    Ok(Json(calendar::write(&household.mind.scene(&person), write).await?))
}

/// The body has room for the largest file once it is encoded.
async fn import(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(CalendarImport { base64, family }): Body<CalendarImport, 28>,
) -> Answer<Receipt> {
    let file = BASE64_STANDARD.decode(base64).map_err(|cause| {
        Error::new(ErrorCode::Invalid, format!("Send the file's bytes as base64. {cause}"))
    })?;
    Ok(Json(calendar::import(&household.mind.scene(&person), file, family).await?))
}
