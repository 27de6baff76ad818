//! People, their tokens and their personas.

use std::fs;

use futures::StreamExt;
use serde_json::{Value, json};
use skippy_client::Client;

use crate::household::Household;

#[tokio::test]
async fn people_are_added_listed_and_changed() {
    let home = Household::new().await;
    home.skippy(&["people", "add", "Zoë Ann", "--zone", "asia/tokyo"]).await.ok();
    home.skippy(&["people", "add", "ZOË ANN"]).await.fails_saying("already");
    home.skippy(&["people", "add", "Leo", "--persona", "pirate"]).await.fails_saying("work");
    home.skippy(&["people", "add", "Leo", "--as", "zoë ann"]).await.fails_saying("owner");
    home.skippy(&["token", "Leo"]).await.fails_saying("Leo");
    home.skippy(&["people", "set", "--name", "Rosa", "--zone", "Europe/Lisbon"]).await.ok();
    home.skippy(&["people", "set", "--persona", "Work", "--as", "zoë ann"]).await.ok();
    assert_eq!(
        home.skippy(&["people", "list"]).await.ok(),
        "Rosa\tEurope/Lisbon\tskippy\nZoë Ann\tAsia/Tokyo\twork\n"
    );
}

#[tokio::test]
async fn a_token_says_who_is_speaking_and_what_they_may_do() {
    let home = Household::new().await;
    let server = home.serve().await;
    let leo = server.caller(&home.add("Leo").await);
    let owner = server.caller(home.skippy(&["token"]).await.ok().trim());
    assert_eq!(leo.get("/api/people?as=owner").await.ok()["me"]["name"], "Leo");
    assert_eq!(owner.get("/api/people?as=Leo").await.ok()["me"]["owner"], true);

    for route in ["people", "call", "call-control", "voice-sample", "store-check", "server-check"] {
        leo.post(&format!("/api/{route}"), json!({"name": "Maya"})).await.refused(403);
    }
    leo.post("/api/tokens", json!({"person": "owner"})).await.refused(403);
    leo.post("/api/me", json!({"name": "owner"})).await.refused(400);
    leo.post("/api/tokens", json!({"label": "Tablet"})).await.ok();
    let count = |tokens: Value| tokens.as_array().unwrap().len();
    assert_eq!(count(leo.get("/api/tokens").await.ok()), 2);
    assert_eq!(count(owner.get("/api/tokens").await.ok()), 3);

    let files = json!({"input": home.path("in.wav"), "output": home.path("out.wav")});
    let call = json!({"conversationId": "c", "surface": "hub", "files": files});
    owner.post("/api/call", call).await.refused(403);
}

#[tokio::test]
async fn a_revoked_token_opens_nothing_and_its_streams_end() {
    let home = Household::new().await;
    let server = home.serve().await;
    let token = home.add("Leo").await;
    let alerts =
        Client::remote(&server.url, &token).unwrap().get_events::<Value>("/api/alerts").await;
    let alerts = alerts.unwrap();

    let listed = home.skippy(&["token", "--list"]).await.ok();
    assert!(listed.contains("Leo") && !listed.contains(&token), "{listed}");
    home.skippy(&["token", "--revoke", listed.split('\t').next().unwrap()]).await.ok();
    server.caller(&token).get("/api/todo-list").await.refused(401);
    assert_eq!(alerts.count().await, 0);
}

#[tokio::test]
async fn a_persona_sets_the_manner_and_the_tools() {
    let home = Household::new().await;
    fs::create_dir_all(home.path("home/personas")).unwrap();
    let coach =
        "name = 'Coach'\nmanner = 'You are Coach.'\nmemory = 'personal'\ntools = ['add_todo']";
    let write = |text: &str| fs::write(home.path("home/personas/coach.toml"), text).unwrap();
    write(coach);
    home.skippy(&["people", "add", "Leo", "--persona", "coach"]).await.ok();
    home.skippy(&["chat", "--as", "Leo", "Hello"]).await.ok();
    let request = home.model.last_request();
    assert!(request.body["messages"][0]["content"].as_str().unwrap().starts_with("You are Coach."));
    assert_eq!(request.tools().iter().map(|tool| &tool["name"]).collect::<Vec<_>>(), ["add_todo"]);

    for (mistaken, cause) in [
        (coach.replace("add_todo", "add_tody"), "add_tody"),
        (format!("{coach}\nvoice = 'hal'"), "hal"),
    ] {
        write(&mistaken);
        home.skippy(&["chat", "Hello"]).await.fails_saying("coach.toml").fails_saying(cause);
    }
}
