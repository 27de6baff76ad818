//! This machine's devices, models and files.

use std::path::PathBuf;

use axum::{Extension, Json, extract::State};
use futures::{StreamExt, stream};
use jiff::Timestamp;
use skippy_audio::devices;
use skippy_brain::jobs;
use skippy_protocol::{
    CallEvent, Error, ErrorCode,
    app::{BackupRequest, CallControl, CallRequest, Devices, ModelInfo, Notice, Prepare},
};
use skippy_store::{Person, Scope, backups::Occasion};
use skippy_voice::{play, recite};
use tokio::task::spawn_blocking;

use super::{
    Api, House,
    access::{AtHome, Door, Owner},
    wire::{Answer, Body, Events, Refusal, events},
};
use crate::call::Place;

const SAMPLE: &str = "Hello, I'm Skippy. This is how I sound.";

pub(super) fn routes() -> Api {
    Api::new()
        .post("/api/call", "Hold a spoken call, until the stream is closed", call)
        .post("/api/call-control", "Mute the call, push to talk, or stop the reply", control)
        .post("/api/prepare", "Answer once a call could start at once", prepare)
        .post("/api/voice-sample", "Say a line in the chosen voice", sample_voice)
        .get("/api/devices", "The microphones and loudspeakers", list_devices)
        .get("/api/models", "The models that can run on this machine", models)
        .post("/api/store-check", "Read the whole store, looking for damage", check_store)
        .post(
            "/api/jobs-start",
            "Fire reminders, index messages and serve the Hub from now on",
            start_jobs,
        )
        .post(
            "/api/pulse",
            "Answer once the scheduler has done a job, and no other has failed",
            pulse,
        )
        .post(
            "/api/watchdog-alert",
            "Tell the owner that the watchdog has stopped restarting Skippy",
            raise_alarm,
        )
        .post(
            "/api/backup",
            "Back the whole household up, or export it. It gives the folder",
            back_up,
        )
        .post("/api/window-show", "Ask the app on this machine to show its window", show_window)
}

async fn call(
    State(household): House,
    Extension(person): Extension<Person>,
    Extension(door): Extension<Door>,
    _: AtHome,
    Body(CallRequest { conversation_id, surface, files }): Body<CallRequest>,
) -> Result<Events<CallEvent>, Refusal> {
    if files.is_some() && door != Door::Socket {
        let message = "No token reaches this machine's files. Use `skippy talk --audio` on it.";
        return Err(Error::new(ErrorCode::Forbidden, message).into());
    }
    let closing = household.closing.clone().cancelled_owned();
    let mut call = household.start_call(
        person,
        conversation_id,
        surface,
        files.map_or(Place::Here, Place::Files),
    );
    Ok(events(stream::poll_fn(move |context| call.poll_recv(context)).take_until(closing)))
}

async fn back_up(
    State(household): House,
    Extension(door): Extension<Door>,
    _: AtHome,
    Body(request): Body<BackupRequest>,
) -> Answer<PathBuf> {
    Ok(Json(match request {
        BackupRequest::Here => household.store.back_up(Occasion::Asked).await?,
        _ if door != Door::Socket => {
            let message = "No token reaches this machine's files. Use `skippy backup` on it.";
            return Err(Error::new(ErrorCode::Forbidden, message).into());
        }
        BackupRequest::To { folder } => {
            household.store.back_up_to(&folder).await.map(|()| folder)?
        }
        BackupRequest::Export { folder } => household.export_all(&folder).await.map(|()| folder)?,
    }))
}

async fn pulse(State(household): House, _: Owner) -> Answer<()> {
    Ok(Json(jobs::pulse(&household.mind).await?))
}

async fn raise_alarm(
    State(household): House,
    Owner(owner): Owner,
    Body(text): Body<String>,
) -> Answer<()> {
    let record = household.store.record_of(&owner, Scope::Personal);
    let day = Timestamp::now().strftime("%F").to_string();
    Ok(Json(record.tell_once("watchdog", &day, "Skippy keeps failing", &text).await?))
}

async fn control(
    State(household): House,
    _: AtHome,
    Body(control): Body<CallControl>,
) -> Answer<()> {
    Ok(Json(household.line.control(control).await?))
}

async fn prepare(
    State(household): House,
    Extension(person): Extension<Person>,
    Body(Prepare { conversation_id }): Body<Prepare>,
) -> Answer<()> {
    let prepare = async {
        household.speech_models(&person, None).await?;
        household.warm(&person, &conversation_id).await
    };
    let stopped = || {
        Err(Error::new(ErrorCode::Disconnected, "Skippy stopped before he was ready. Try again."))
    };
    Ok(Json(household.closing.run_until_cancelled(prepare).await.unwrap_or_else(stopped)?))
}

async fn sample_voice(State(household): House, _: AtHome) -> Answer<()> {
    let voice = household.chosen_voice().await?;
    // A call would hear the sample, and answer it.
    let _line = household.line.take().await?;
    let loudspeaker = devices::open_loudspeaker(household.settings().await.loudspeaker)?;
    Ok(Json(play(recite(&*voice, SAMPLE), loudspeaker).await?))
}

async fn list_devices(_: AtHome) -> Answer<Devices> {
    let listed = spawn_blocking(devices::list).await;
    Ok(Json(listed.map_err(|cause| Error::io("list the devices", &cause.into()))?))
}

async fn models(State(household): House) -> Json<Vec<ModelInfo>> {
    Json(household.cache.list())
}

async fn check_store(State(household): House, _: AtHome) -> Answer<()> {
    Ok(Json(household.store.check().await?))
}

async fn start_jobs(State(household): House, _: AtHome) -> Json<()> {
    household.clone().start_jobs();
    household.follow_settings().await;
    Json(())
}

async fn show_window(
    State(household): House,
    Extension(person): Extension<Person>,
    _: AtHome,
) -> Json<()> {
    household.announce(Some(person.id), Notice::WindowWanted);
    Json(())
}
