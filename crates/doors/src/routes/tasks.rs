use axum::{Extension, Json, extract::State};
use skippy_protocol::{
    Receipt,
    app::{TaskWrite, Tasks},
};
use skippy_store::Person;
use skippy_tools::tasks;

use super::{
    Api, House,
    wire::{Answer, Body},
};

pub(super) fn routes() -> Api {
    Api::new()
        .get(
            "/api/tasks",
            "What was handed off: all that is open, and the latest that has ended",
            list,
        )
        .post("/api/task-write", "Correct or cancel a task", write)
}

async fn list(State(household): House, Extension(person): Extension<Person>) -> Answer<Tasks> {
    Ok(Json(Tasks { items: household.mind.record_of(&person).tasks().await? }))
}

async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(write): Body<TaskWrite>,
) -> Answer<Receipt> {
    Ok(Json(tasks::write(&household.mind.scene(&person), write).await?))
}
