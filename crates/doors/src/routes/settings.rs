use axum::{Extension, Json, extract::State};
use skippy_llm::OpenAi;
use skippy_protocol::app::{Server, ServerCheck, SettingsChange, SettingsView};
use skippy_store::Person;

use super::{
    Api, House,
    access::Owner,
    wire::{Answer, Body},
};
use crate::settings::secrets::Environment;

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/settings", "The household's settings, and today's spending", read)
        .post(
            "/api/settings",
            "Replace the settings. A turn or call in progress keeps its own",
            write,
        )
        .post("/api/server-check", "Ask a model server for the names of its models", check_server)
}

async fn read(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Answer<SettingsView> {
    Ok(Json(household.settings_for(&person).await?))
}

async fn write(
    State(household): House,
    Owner(owner): Owner,
    Body(change): Body<SettingsChange>,
) -> Answer<SettingsView> {
    household.change_settings(change).await?;
    household.follow_settings().await;
    Ok(Json(household.settings_for(&owner).await?))
}

async fn check_server(
    State(household): House,
    _: Owner,
    Body(ServerCheck { url, key }): Body<ServerCheck>,
) -> Answer<Vec<String>> {
    let stored = household.setup.lock().await.secrets.for_server(&url, &Environment::read());
    let key = key.or(stored).filter(|key| !key.trim().is_empty());
    Ok(Json(OpenAi::new(&Server { url, model: None }, key)?.models().await?))
}
