use axum::{Extension, Json, extract::State};
use skippy_audio::devices;
use skippy_llm::OpenAi;
use skippy_protocol::{
    Error,
    app::{Devices, ModelInfo, Server, ServerCheck, SettingsChange, SettingsView},
};
use skippy_store::Person;
use skippy_voice::{play, recite};
use tokio::task::spawn_blocking;

use super::{
    House,
    wire::{Answer, Body},
};
use crate::thinker::key_for;

const SAMPLE: &str = "Hello, I'm Skippy. This is how I sound.";

pub(super) async fn read(
    State(household): House,
    Extension(person): Extension<Person>,
) -> Json<SettingsView> {
    Json(household.settings(person.name).await)
}

pub(super) async fn write(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(change): Body<SettingsChange>,
) -> Answer<SettingsView> {
    Ok(Json(household.change_settings(&person, change).await?))
}

pub(super) async fn check_server(
    State(household): House,
    Body(ServerCheck { url, key }): Body<ServerCheck>,
) -> Answer<Vec<String>> {
    let secrets = household.setup().await.secrets;
    let key = key.or_else(|| key_for(&url, &secrets)).filter(|key| !key.trim().is_empty());
    Ok(Json(OpenAi::new(&Server { url, model: None }, key)?.models().await?))
}

pub(super) async fn sample_voice(State(household): House) -> Answer<()> {
    let preferences = household.setup().await.preferences;
    let voice = household.speech.voice(&household.cache, &preferences).await?;
    // A call would hear the sample, and answer it.
    let _line = household.line.take().await?;
    Ok(Json(
        play(recite(&voice, SAMPLE), devices::open_loudspeaker(preferences.loudspeaker)?).await?,
    ))
}

pub(super) async fn devices() -> Answer<Devices> {
    Ok(Json(
        spawn_blocking(devices::list)
            .await
            .map_err(|cause| Error::io("list the devices", &cause.into()))?,
    ))
}

pub(super) async fn models(State(household): House) -> Json<Vec<ModelInfo>> {
    Json(household.cache.list())
}
