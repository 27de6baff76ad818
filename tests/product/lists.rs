//! To-dos, cards, notes, goals and the weather, over HTTP.

use axum::{Json, Router, routing::get};
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::{
    household::Household,
    model::Act,
    server::{Caller, SERVE, Server},
};

const WRITE: &str = "/api/todo-store-write";

/// The owner and Rosa, in New York.
async fn family(household: &Household) -> (Server, Caller, Caller) {
    let (owner, rosa) = (household.token("owner").await, household.add("Rosa").await);
    let server = Server::start(household.command(SERVE).env("TZ", "America/New_York")).await;
    let (owner, rosa) = (server.caller(&owner), server.caller(&rosa));
    (server, owner, rosa)
}

async fn items(caller: &Caller, path: &str) -> Value {
    caller.get(path).await.ok()["items"].take()
}

#[tokio::test]
async fn every_action_on_a_to_do_shows_in_the_list() {
    let household = Household::new().await;
    let (_server, owner, rosa) = family(&household).await;
    let id = owner.post(WRITE, json!({"action": "add", "name": "Vet"})).await.ok()["itemId"].take();
    let mut expected = json!({
        "id": id, "name": "Vet", "done": false, "due": null, "list": "own", "someday": false,
    });
    assert_eq!(items(&owner, "/api/todo-list").await, json!([expected]));
    assert_eq!(items(&rosa, "/api/todo-list").await, json!([]));
    rosa.post(WRITE, json!({"action": "complete", "id": id})).await.refused(404);

    for (mut write, changed) in [
        (json!({"action": "date", "due": "2026-03-06"}), json!({"due": "2026-03-06"})),
        (json!({"action": "date", "due": "15:30"}), json!({"due": "2026-03-06T15:30:00-05:00"})),
        (json!({"action": "someday"}), json!({"due": null, "someday": true})),
        (json!({"action": "rename", "name": "<b>Vet</b>"}), json!({"name": "<b>Vet</b>"})),
        (json!({"action": "complete"}), json!({"done": true})),
        (json!({"action": "reopen"}), json!({"done": false})),
        (json!({"action": "change", "list": "family"}), json!({"list": "family"})),
    ] {
        write["id"] = id.clone();
        assert_eq!(owner.post(WRITE, write).await.ok()["itemId"], id);
        expected.as_object_mut().unwrap().extend(changed.as_object().unwrap().clone());
        assert_eq!(items(&owner, "/api/todo-list").await, json!([expected]));
    }

    for (write, status) in [
        (json!({"action": "add"}), 400),
        (json!({"action": "add", "name": "x".repeat(201)}), 413),
        (json!({"action": "complete"}), 400),
        (json!({"action": "date", "id": id}), 400),
        (json!({"action": "date", "id": id, "due": "2026-13-01"}), 400),
        (json!({"action": "juggle", "id": id}), 400),
    ] {
        owner.post(WRITE, write).await.refused(status);
    }
    assert_eq!(items(&rosa, "/api/todo-list").await, json!([expected]));
    rosa.post(WRITE, json!({"action": "remove", "id": id})).await.ok();
    assert_eq!(items(&owner, "/api/todo-list").await, json!([]));
}

#[tokio::test]
async fn a_hand_and_a_model_adding_at_once_make_one_item() {
    let household = Household::new().await;
    let (_server, owner, rosa) = family(&household).await;
    let add = Act::Call("add_todo", json!({"name": "milk", "list": "shopping"}));
    household.model.will([add, Act::Say("All right.")]);
    let (turn, by_hand) = tokio::join!(
        owner.chat("first", "kitchen", "Add milk"),
        rosa.post(WRITE, json!({"action": "add", "name": "Milk.", "list": "shopping"})),
    );
    let receipts = [turn.ok()["receipts"][0].take(), by_hand.ok()];
    let mut actions = receipts.each_ref().map(|receipt| receipt["action"].as_str().unwrap());
    actions.sort();
    assert_eq!(actions, ["added", "unchanged"]);
    assert_eq!(items(&rosa, "/api/todo-list").await.as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn cards_and_goals_are_shared_and_a_note_is_not() {
    let household = Household::new().await;
    let (_server, owner, rosa) = family(&household).await;
    let card = json!({"action": "add", "title": "Gate", "assignee": "Rosa"});
    let id = owner.post("/api/card-write", card).await.ok()["itemId"].take();
    let close = json!({"action": "change", "id": id, "column": "done", "comment": "Mended"});
    assert!(owner.post("/api/card-write", close.clone()).await.refused(403).contains("Rosa"));
    rosa.post("/api/card-write", close).await.ok();
    let card = items(&owner, "/api/cards").await[0].take();
    assert_eq!([&card["column"], &card["comments"][0]["author"]["name"]], ["done", "Rosa"]);

    owner.post("/api/goal-write", json!({"action": "add", "text": "Eat together"})).await.ok();
    assert_eq!(items(&rosa, "/api/goals").await[0]["text"], "Eat together");

    owner.post("/api/note-write", json!({"text": "A scarf for Rosa"})).await.ok();
    assert_eq!(items(&owner, "/api/notes").await[0]["text"], "A scarf for Rosa");
    assert_eq!(items(&rosa, "/api/notes").await, json!([]));
}

#[tokio::test]
async fn a_home_place_in_the_settings_turns_the_weather_on() {
    let place = json!({"results": [{"name": "Leeds", "latitude": 53.8, "longitude": -1.5}]});
    let forecast = json!({
        "utc_offset_seconds": 0,
        "current": {"temperature_2m": 12.0},
        "hourly": {},
        "daily": {},
    });
    let service = Router::new()
        .route("/v1/search", get(Json(place)))
        .route("/v1/forecast", get(Json(forecast)));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, service).into_future());

    let household = Household::new().await;
    let token = household.token("owner").await;
    let mut serve = household.command(SERVE);
    serve.env("SKIPPY_WEATHER_URL", url).env_remove("SKIPPY_GEOCODING_URL");
    let server = Server::start(&mut serve).await;
    let owner = server.caller(&token);
    let told = async |turn| {
        household.model.will([Act::Call("weather", json!({})), Act::Say("All right.")]);
        owner.chat(turn, "kitchen", "What's the weather like?").await.ok();
        household.model.take_requests()[1].results().concat()
    };
    assert!(told("before").await.contains("home place in Settings"));

    let mut settings = owner.get("/api/settings").await.ok()["settings"].take();
    settings["place"] = "Leeds".into();
    owner.post("/api/settings", json!({"settings": settings})).await.ok();
    assert!(told("after").await.contains("Leeds\nNow: 12°C"));
}
