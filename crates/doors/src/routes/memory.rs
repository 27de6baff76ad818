//! What Skippy holds about a person: seeing it, correcting it, forgetting it and moving it.

use axum::{Extension, Json, extract::State};
use skippy_protocol::{
    Receipt,
    app::{
        Archive, Fact, FactWrite, Forget, ImportTally, Items, RecallQuery, Recalled, Word,
        WordWrite,
    },
};
use skippy_services::ical::Series;
use skippy_store::{Cause, Person, calendar::Booking};
use skippy_tools::memory::{self, index, words};

use super::{
    Api, House,
    wire::{Answer, Body, Query},
};

/// An import waits for the vectors of up to this many messages, since a one-shot command has no
/// indexer to leave them to.
const INDEXED_AT_ONCE: u32 = 6_000;

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/facts", "The person's lasting facts, oldest first", facts)
        .post("/api/fact-write", "Add or correct a lasting fact", write_fact)
        .get("/api/words", "The names and words that hearing leans towards", list_words)
        .post("/api/word-write", "Add, change or remove such a word", write_word)
        .get("/api/recall", "Search all that was said, best first", recall)
        .post("/api/forget", "Erase a fact, a turn or a conversation for good", forget)
        .get("/api/export", "All that is held about the person", export)
        .post("/api/import", "Add messages and items, up to 100 MB of them", import)
}

async fn facts(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Fact>> {
    Ok(Json(Items { items: household.mind.record_of(&person).items().await? }))
}

async fn write_fact(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<FactWrite>,
) -> Answer<Receipt> {
    Ok(Json(memory::write_fact(&household.mind.scene(&person), write).await?))
}

async fn list_words(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Word>> {
    Ok(Json(Items { items: household.mind.record_of(&person).items().await? }))
}

async fn write_word(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<WordWrite>,
) -> Answer<Receipt> {
    Ok(Json(words::write(&household.mind.scene(&person), write).await?))
}

async fn recall(
    State(household): House,
    Extension(person): Extension<Person>,
    Query(RecallQuery { query, limit }): Query<RecallQuery>,
) -> Answer<Vec<Recalled>> {
    let scene = household.mind.scene(&person);
    Ok(Json(memory::recall(&scene, &household.embedder, &query, limit).await?))
}

async fn forget(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(target): Body<Forget>,
) -> Answer<Receipt> {
    let forgotten = household.mind.record_of(&person).forget(&Cause::Hand, &target).await;
    Ok(Json(household.after_forgetting(forgotten).await?))
}

async fn export(State(household): House, Extension(person): Extension<Person>) -> Answer<Archive> {
    let within = household.personas.of(&person).memory;
    Ok(Json(Archive { lines: household.store.export(&person, within).await? }))
}

/// The body's limit leaves room for the lines to be escaped as a JSON string.
async fn import(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(Archive { lines }): Body<Archive, 160>,
) -> Answer<ImportTally> {
    let usual = household.personas.of(&person).memory;
    let mut tally = household.store.import::<Booking<Series>>(&person, usual, lines).await?;
    let record = household.mind.record_of(&person);
    let indexing = index::catch_up(&record, &household.embedder, INDEXED_AT_ONCE);
    household.closing.run_until_cancelled(indexing).await;
    tally.unindexed = record.count_unindexed(u32::MAX).await?;
    Ok(Json(tally))
}
