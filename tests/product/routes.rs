//! The routes that the window uses, on a Skippy in another process.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::{Value, json};
use skippy_protocol::{Answer, Ask, ErrorCode, Surface, app::SettingsView};

use crate::{
    household::{Household, Run},
    model::Model,
};

#[tokio::test]
async fn a_turn_that_is_sent_twice_runs_once() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat"])).await;
    let (client, ask) = (home.client().await, Ask::new("once", "c", Surface::App, "Hello"));
    let first: Answer = client.post("/api/chat", &ask).await.unwrap();
    assert_eq!(client.post::<Answer>("/api/chat", &ask).await.unwrap(), first);
    assert_eq!((first.model.as_str(), home.model.requests().len()), ("scripted", 2));
}

#[tokio::test]
async fn rename_clear_and_close() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat", "--conversation", "c"])).await;
    let client = home.client().await;
    let write =
        async |change| client.post::<Value>("/api/conversation-write", &change).await.unwrap();

    assert_eq!(
        write(json!({"conversationId": "c", "action": "rename", "title": "<b>Tea</b>"})).await["title"],
        "<b>Tea</b>"
    );
    write(json!({"conversationId": "c", "action": "clear"})).await;
    assert_eq!(client.get::<Value>("/api/messages?conversationId=c").await.unwrap(), json!([]));
    home.skippy(&["chat", "After clearing"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["After clearing"]);

    write(json!({"conversationId": "c", "action": "close"})).await;
    home.skippy(&["chat", "After closing"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["After closing"]);
}

#[tokio::test]
async fn every_refusal_has_a_code() {
    let home = Household::new().await;
    let _owner = home.keep_open(home.command(&["chat"])).await;
    let client = home.client().await;
    let ask = |text: String| json!(Ask::new("t", "c", Surface::App, text));
    for (route, body, code) in [
        ("/api/nothing", json!({}), ErrorCode::NotFound),
        ("/api/chat", json!({"text": 7}), ErrorCode::Invalid),
        ("/api/chat", ask(" ".into()), ErrorCode::Invalid),
        ("/api/chat", ask("a".repeat(100_001)), ErrorCode::TooLarge),
        (
            "/api/conversation-write",
            json!({"conversationId": "none", "action": "close"}),
            ErrorCode::NotFound,
        ),
    ] {
        assert_eq!(client.post::<Value>(route, &body).await.unwrap_err().code, code, "{route}");
    }
}

#[tokio::test]
async fn a_key_is_kept_private_and_goes_only_to_its_own_server() {
    let (home, other) = (Household::new().await, Model::start().await);
    let mut owner = home.keep_open(home.command(&["chat"])).await;
    let client = home.client().await;
    let mut settings = json!(client.get::<SettingsView>("/api/settings").await.unwrap().settings);
    settings["name"] = json!("Rosa");
    settings["server"] = json!({"url": other.url});
    let view: Value = client
        .post("/api/settings", &json!({"settings": settings, "key": "s3cret"}))
        .await
        .unwrap();
    assert!(view["hasKey"] == true && !view.to_string().contains("s3cret"));
    assert_eq!(
        fs::metadata(home.path("home/secrets.json")).unwrap().permissions().mode() & 0o077,
        0
    );

    // The environment's server is still the one in use.
    home.skippy(&["chat", "--as", "rosa", "Hello"]).await.ok();
    assert_eq!(home.model.last_request().authorization, None);

    owner.kill().await.unwrap();
    Run::of(home.command(&["chat", "Hello"]).env_remove("SKIPPY_MODEL_URL")).await.ok();
    assert_eq!(other.last_request().authorization.unwrap(), "Bearer s3cret");
}
