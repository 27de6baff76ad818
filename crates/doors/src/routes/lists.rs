//! To-dos, cards, notes and goals, by hand.

use axum::{Extension, Json, extract::State};
use skippy_protocol::{
    Receipt,
    app::{Board, CardWrite, Goal, GoalWrite, Items, Note, NoteWrite, Todo, TodoWrite},
};
use skippy_store::Person;
use skippy_tools::{board, notes, todos};

use super::{
    Api, House,
    wire::{Answer, Body},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/todo-list", "The person's own and the shared to-dos, oldest first", list_todos)
        .post("/api/todo-store-write", "Add, change or remove a to-do", write_todo)
        .get("/api/cards", "The board's cards, oldest first, and who can take one", list_cards)
        .post("/api/card-write", "Add, change or remove a card", write_card)
        .get("/api/notes", "The person's own and the shared notes, oldest first", list_notes)
        .post("/api/note-write", "Add, change or remove a note", write_note)
        .get("/api/goals", "The household's goals, oldest first", list_goals)
        .post("/api/goal-write", "Add, change or remove a goal", write_goal)
}

async fn list_todos(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Todo>> {
    Ok(Json(Items { items: todos::all(&household.mind.scene(&person)).await? }))
}

async fn write_todo(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<TodoWrite>,
) -> Answer<Receipt> {
    Ok(Json(todos::write(&household.mind.scene(&person), write).await?))
}

async fn list_cards(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Board> {
    Ok(Json(board::all(&household.mind.scene(&person)).await?))
}

async fn write_card(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<CardWrite>,
) -> Answer<Receipt> {
    Ok(Json(board::write(&household.mind.scene(&person), write).await?))
}

async fn list_notes(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Note>> {
    Ok(Json(Items { items: household.mind.record_of(&person).items().await? }))
}

async fn write_note(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<NoteWrite>,
) -> Answer<Receipt> {
    Ok(Json(notes::write(&household.mind.scene(&person), write).await?))
}

async fn list_goals(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<Items<Goal>> {
    Ok(Json(Items { items: household.mind.record_of(&person).items().await? }))
}

async fn write_goal(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<GoalWrite>,
) -> Answer<Receipt> {
    Ok(Json(board::goals::write(&household.mind.scene(&person), write).await?))
}
