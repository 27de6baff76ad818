//! Tiers and keys, changed while Skippy runs.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::{Value, json};

use crate::{
    household::{Household, Run},
    model::Model,
    server::{Caller, SERVE, Server},
};

async fn with_tiers(owner: &Caller, tiers: Value) -> Value {
    let mut settings = owner.get("/api/settings").await.ok()["settings"].take();
    settings["tiers"] = tiers;
    settings
}

#[tokio::test]
async fn a_key_is_kept_private_and_goes_only_to_its_own_server() {
    let (home, den) = (Household::new().await, Model::start().await);
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let settings =
        with_tiers(&owner, json!({"everyday": {"provider": "server", "url": den.url}})).await;
    let change = json!({"settings": settings, "serverKeys": {&den.url: "s3cret"}});
    let view = owner.post("/api/settings", change).await.ok();
    assert!(view["serversWithKeys"] == json!([den.url]) && !view.to_string().contains("s3cret"));
    let mode = fs::metadata(home.path("home/secrets.json")).unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);

    // The environment's server is still the one in use.
    owner.chat("1", "c", "Hello").await.ok();
    assert_eq!(home.model.last_request().authorization, None);

    server.stop().await;
    Run::of(home.command(&["chat", "Hello"]).env_remove("SKIPPY_MODEL_URL")).await.ok();
    assert_eq!(den.last_request().authorization.unwrap(), "Bearer s3cret");
}

#[tokio::test]
async fn a_new_tier_serves_the_next_turn_and_only_the_owner_sees_or_changes_it() {
    let (home, den) = (Household::new().await, Model::start().await);
    let server = Server::start(home.command(SERVE).env_remove("SKIPPY_MODEL_URL")).await;
    let owner = server.caller(&home.token("owner").await);
    let leo = server.caller(&home.add("Leo").await);
    let tier = json!({"provider": "server", "url": den.url, "model": null});
    let change = json!({"settings": with_tiers(&owner, json!({"everyday": tier})).await});
    leo.post("/api/settings", change.clone()).await.refused(403);
    assert_eq!(owner.post("/api/settings", change).await.ok()["inUse"]["superDeep"], tier);

    leo.chat("1", "c", "Hello").await.ok();
    assert_eq!(den.last_request().asked(), "Hello");
    let view = leo.get("/api/settings").await.ok();
    assert!(view["canChange"] == false && !view.to_string().contains("127.0.0.1"), "{view}");
}

#[tokio::test]
async fn a_choice_that_cannot_work_is_refused_and_changes_nothing() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let before = owner.get("/api/settings").await.ok();
    for (deep, cause) in [
        (json!({"provider": "anthropic"}), "no key"),
        (json!({"provider": "server", "url": "not an address"}), "URL"),
    ] {
        let change = json!({"settings": with_tiers(&owner, json!({"deep": deep})).await});
        let message = owner.post("/api/settings", change).await.refused(400);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(owner.get("/api/settings").await.ok(), before);
}

#[tokio::test]
async fn a_tier_whose_key_has_gone_says_so_and_skippy_still_starts() {
    let home = Household::new().await;
    fs::create_dir(home.path("home")).unwrap();
    let settings = json!({"tiers": {"everyday": {"provider": "anthropic"}}});
    fs::write(home.path("home/settings.json"), settings.to_string()).unwrap();
    let run =
        async |arguments| Run::of(home.command(arguments).env_remove("SKIPPY_MODEL_URL")).await;
    run(&["people", "list"]).await.ok();
    run(&["chat", "Hello"]).await.fails_saying("ANTHROPIC_API_KEY");
}
