//! Cedar and hosted hearing, against a strict stand-in for OpenAI.

#[expect(dead_code, reason = "the voice's own tests use the rest")]
#[path = "../../crates/voice/src/hosted/tests/server.rs"]
mod realtime;

use std::fs;

use serde_json::json;
use tokio::process::Command;

use self::realtime::{Act, KEY, PHRASE_COST, Realtime};
use crate::{
    household::{Household, Run},
    model,
    server::{SERVE, Server},
    sound::{self, audible},
};

fn command(home: &Household, openai: &Realtime, key: &str, arguments: &[&str]) -> Command {
    let mut command = home.command(arguments);
    command.env("OPENAI_BASE_URL", &openai.url).env("OPENAI_API_KEY", key);
    command
}

fn set(home: &Household, settings: serde_json::Value) {
    fs::create_dir_all(home.path("home")).unwrap();
    fs::write(home.path("home/settings.json"), settings.to_string()).unwrap();
}

#[tokio::test]
async fn a_stored_key_makes_cedar_speak_until_the_days_cap() {
    let (home, openai) = (Household::new().await, Realtime::start([]).await);
    let server = Server::start(&mut command(&home, &openai, "", SERVE)).await;
    let owner = server.caller(&home.token("owner").await);
    let mut settings = owner.get("/api/settings").await.ok()["settings"].take();
    settings["hostedHearing"] = json!(true);
    assert!(
        owner
            .post("/api/settings", json!({"settings": settings}))
            .await
            .refused(400)
            .contains("OpenAI key")
    );
    settings["dailyCap"] = json!(PHRASE_COST);
    let view =
        owner.post("/api/settings", json!({"settings": settings, "openaiKey": KEY})).await.ok();
    assert!(view["defaultVoice"] == "cedar" && !view.to_string().contains(KEY), "{view}");
    owner.post("/api/say", json!({"text": "Hello.", "speed": 1})).await.refused(403);

    let say = ["say", "Swimming is at nine. Then lunch with Gran.", "--out", "out.wav"];
    let run = Run::of(&mut command(&home, &openai, "", &say)).await;
    assert!(run.succeeded && run.errors.contains("spending cap"), "{run:?}");
    assert_eq!(openai.received("response.create").len(), 1);
    let (tape, rate) = sound::read(&home.path("out.wav"));
    assert!(tape[1_000].abs_diff(16_384) < 2 && audible(&tape, rate).unwrap().end > 1.0);
    let spent = owner.get("/api/settings").await.ok()["spentToday"].as_f64().unwrap();
    assert!((spent - PHRASE_COST).abs() < 1e-6, "{spent}");
}

#[tokio::test]
async fn a_call_is_heard_by_openai_and_outlives_cedar() {
    let home = Household::new().await;
    let openai = Realtime::start([Act::Words("Open Forgefire."), Act::HangUp]).await;
    sound::write(&home.path("in.wav"), &home.speech("Hello.").await);
    set(&home, json!({"hostedHearing": true}));
    home.model.will([model::Act::Say("I have no way to open that.")]);

    let talk = ["talk", "--audio", "in.wav", "--out", "out.wav"];
    let run = Run::of(&mut command(&home, &openai, KEY, &talk)).await;
    assert_eq!(run.errors.matches("connection to OpenAI broke").count(), 1, "{run:?}");
    assert!(run.ok().ends_with("You: Open Forgefire.\nSkippy: I have no way to open that.\n"));
    let (tape, rate) = sound::read(&home.path("out.wav"));
    assert!(audible(&tape, rate).is_some_and(|speech| speech.end - speech.start > 0.5));
}

#[tokio::test]
async fn the_doctor_tries_the_key_only_for_what_is_hosted() {
    let (home, openai) = (Household::new().await, Realtime::start([]).await);
    let doctor = async |key| {
        let mut doctor = command(&home, &openai, key, &["doctor"]);
        Run::of(home.without_models(&mut doctor)).await.output
    };
    set(&home, json!({"voice": "john"}));
    assert!(!doctor(KEY).await.contains("OpenAI") && openai.received("session.update").is_empty());
    set(&home, json!({"hostedHearing": true}));
    assert_eq!(doctor(KEY).await.matches("OpenAI takes the key").count(), 2);
    assert_eq!(doctor("sk-wrong").await.matches("OpenAI answered 401").count(), 2);
}
