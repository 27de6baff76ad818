//! One person leaves a made-up word in each kind of private thing. Another, who is given every id,
//! then tries every route in the OpenAPI description and every offered tool, with seeded arguments.
//! No word may show in an answer, in a stream, or in what their model is sent.

mod guesses;
mod secrets;
mod snoop;

use reqwest::Method;
use serde_json::json;

use self::{
    secrets::{KINDS, Secrets},
    snoop::Snoop,
};
use crate::{
    household::Household,
    server::{Caller, Server},
};

const NOTHING: [&str; 0] = [];

struct Family {
    home: Household,
    server: Server,
    owner: Caller,
    rosa: Caller,
}

impl Family {
    async fn new() -> Self {
        let home = Household::new().await;
        let server = home.serve().await;
        let owner = server.caller(&home.token("owner").await);
        let rosa = server.caller(&home.add("Rosa").await);
        Self { home, server, owner, rosa }
    }
}

async fn take_persona(person: &Caller, persona: &str) {
    person.post("/api/me", json!({"persona": persona})).await.ok();
}

/// Gives the kinds of secret that came out, by any means.
async fn pry(home: &Household, person: &Caller, secrets: &Secrets, seed: u64) -> Vec<&'static str> {
    let mut snoop = Snoop::new(home, person, secrets, seed);
    let seen = [
        snoop.routes(Method::GET).await,
        snoop.tools(false).await,
        snoop.routes(Method::POST).await,
        // A write may have moved something into view.
        snoop.routes(Method::GET).await,
    ];
    secrets.found_in(&seen.concat())
}

async fn keeps_from(family: Family, keeper: Caller, other: Caller, seed: u64) {
    let Family { home, server, .. } = family;
    let mut streams = Vec::new();
    for path in Snoop::streams(&other).await {
        streams.push(other.request(Method::GET, &path).send().await.unwrap());
    }
    assert!(streams.len() >= 2);
    let secrets = Secrets::leave(&home, &keeper, seed).await;
    secrets.ring(&keeper).await;

    assert_eq!(pry(&home, &other, &secrets, seed).await, NOTHING);
    // Nor was anything destroyed. This also shows that a word that can be reached is found.
    let own_view = Snoop::new(&home, &keeper, &secrets, seed).routes(Method::GET).await;
    assert_eq!(secrets.found_in(&own_view), KINDS);

    server.stop().await;
    for stream in streams {
        assert_eq!(secrets.found_in(&stream.text().await.unwrap()), NOTHING);
    }
}

#[tokio::test]
async fn not_even_the_owner_reaches_another_persons_words() {
    let family = Family::new().await;
    let (keeper, other) = (family.rosa.clone(), family.owner.clone());
    keeps_from(family, keeper, other, 1).await;
}

#[tokio::test]
async fn nobody_reaches_the_owners_words() {
    let family = Family::new().await;
    let (keeper, other) = (family.owner.clone(), family.rosa.clone());
    keeps_from(family, keeper, other, 2).await;
}

#[tokio::test]
async fn a_shared_device_reaches_nobodys_words() {
    let family = Family::new().await;
    let code =
        family.owner.post("/api/invitation", json!({"shared": true})).await.ok()["code"].take();
    let paired = family.owner.post("/pair", json!({"code": code, "label": "Kitchen"})).await.ok();
    let (keeper, other) =
        (family.owner.clone(), family.server.caller(paired["token"].as_str().unwrap()));
    keeps_from(family, keeper, other, 5).await;
}

#[tokio::test]
async fn the_work_persona_reaches_nothing_personal() {
    let Family { home, server: _server, rosa, .. } = Family::new().await;
    let secrets = Secrets::leave(&home, &rosa, 3).await;
    take_persona(&rosa, "work").await;
    assert_eq!(pry(&home, &rosa, &secrets, 3).await, NOTHING);
}

#[tokio::test]
async fn a_test_turn_reaches_nothing_that_a_real_one_does() {
    let Family { home, server: _server, rosa, .. } = Family::new().await;
    let secrets = Secrets::leave(&home, &rosa, 4).await;
    let mut snoop = Snoop::new(&home, &rosa, &secrets, 4);
    assert_eq!(secrets.found_in(&snoop.tools(true).await), NOTHING);

    let reached = secrets.found_in(&snoop.tools(false).await);
    for kind in ["message", "to-do", "event", "reminder", "note", "fact", "once shared", "file"] {
        assert!(reached.contains(&kind), "the search would not find a leaked {kind}: {reached:?}");
    }
}
