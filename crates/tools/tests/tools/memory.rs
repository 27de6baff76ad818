use std::sync::Arc;

use serde_json::{Value, json};
use skippy_meaning::Embedder;
use skippy_models::Cache;
use skippy_protocol::app::{Approval, Fact, FactWrite};
use skippy_protocol::{Action, Ask, ErrorCode, Result, Surface};
use skippy_store::{Cause, NewTurn, Reply, Scope};
use skippy_tools::{Outcome, Scene, approvals, memory};

use crate::{Home, call};

const NOW: &str = "2026-03-04T10:00";

fn embedder() -> Embedder {
    Embedder::new(Cache::from_env(Arc::new(drop)).unwrap())
}

async fn run(scene: &Scene, name: &str, arguments: Value) -> Result<Outcome> {
    call(memory::tools(&embedder()), scene, name, arguments).await
}

/// Records a whole turn in a conversation, and gives the scene of its first tool call.
async fn turn(scene: &Scene, id: &str, conversation: &str, words: &str) -> Scene {
    let ask = Ask::new(id, conversation, Surface::App, words);
    scene.record.start_turn(NewTurn { id, ask: &ask, note: None, window_from: 0 }).await.unwrap();
    let reply = Reply { text: "Right.".into(), ..Reply::default() };
    scene.record.end_turn(id, &reply, &Default::default()).await.unwrap();
    Scene { cause: Cause::Turn { id: id.into(), step: 0 }, ..scene.clone() }
}

async fn facts(scene: &Scene) -> Vec<Fact> {
    scene.record.items().await.unwrap().into_iter().map(|fact| fact.body).collect()
}

#[tokio::test]
async fn recall_finds_by_meaning_and_leaves_out_the_turn_that_asks() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    embedder().load().await.unwrap();
    turn(&scene, "tax", "a", "The tax return is due in April").await;
    turn(&scene, "pup", "b", "Our puppy threw up all night").await;
    turn(&scene, "car", "c", "The car needs new tyres").await;
    let asking = turn(&scene, "ask", "d", "When was the dog sick?").await;

    let found = run(&asking, "recall", json!({"query": "When was the dog sick?"})).await.unwrap();
    let best = found.text.lines().nth(1).unwrap();
    assert!(best.ends_with("They: \"Our puppy threw up all night\" [id pup]"), "{}", found.text);
    assert!(!found.text.contains("[id ask]"), "{}", found.text);
    assert_eq!(found.messages[0], scene.record.turn_words("pup").await.unwrap()[0].id);
}

#[tokio::test]
async fn a_long_turn_is_shown_where_it_matches_and_can_be_read_whole() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    turn(&scene, "long", "a", &format!("{} The gate code is 4471.", "Blé. ".repeat(3_000))).await;
    let found = run(&scene, "recall", json!({"query": "gate code"})).await.unwrap().text;
    assert!(found.contains("4471") && found.len() < 600, "{found}");

    let first = run(&scene, "turn_words", json!({"id": "long"})).await.unwrap().text;
    assert!(first.contains("You: \"Right.\"") && first.ends_with("page 1 of 2."));
    let second = run(&scene, "turn_words", json!({"id": "long", "page": 2})).await.unwrap().text;
    assert_eq!((first + &second).matches('é').count(), 3_000);
}

#[tokio::test]
async fn another_records_turn_is_as_unknown_as_an_invented_one() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    turn(&scene, "mine", "a", "A private matter").await;
    let work = Scene { record: home.store.record_of(&scene.person, Scope::Work), ..scene };
    for (tool, arguments) in [
        ("turn_words", json!({"id": "mine"})),
        ("forget", json!({"what": "turn", "id": "mine"})),
        ("forget", json!({"what": "conversation", "id": "mine"})),
        ("forget", json!({"what": "fact"})),
    ] {
        assert_eq!(run(&work, tool, arguments).await.unwrap_err().code, ErrorCode::NotFound);
    }
    let found = run(&work, "recall", json!({"query": "private matter"})).await.unwrap();
    assert!(found.text.starts_with("Nothing") && found.messages.is_empty());
}

#[tokio::test]
async fn a_newer_fact_replaces_the_older_until_that_is_undone() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let remember = async |id, subject, fact| {
        let scene = turn(&scene, id, "a", "Guess what").await;
        let outcome = run(&scene, "remember", json!({"subject": subject, "fact": fact})).await;
        outcome.unwrap().receipt.unwrap()
    };
    let first = remember("1", "Leo's shoe size", "Leo takes a 3").await;
    let second = remember("2", "leos shoe-size", "Leo takes a 4").await;
    assert_eq!((second.action, second.item_id), (Action::Changed, first.item_id));
    let [fact] = &facts(&scene).await[..] else { panic!("there is not one fact") };
    assert_eq!((fact.at, fact.turn_id.as_deref()), (scene.now.timestamp(), Some("2")));
    let found = run(&scene, "recall", json!({"query": "Leo"})).await.unwrap().text;
    assert!(found.contains("\"Leo takes a 4\" (told to you Wed 4 Mar 2026)"), "{found}");

    scene.record.undo(&Cause::Hand, None).await.unwrap();
    assert_eq!(facts(&scene).await[0].text, "Leo takes a 3");
}

#[tokio::test]
async fn a_correction_cannot_leave_two_facts_on_one_subject() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let write = async |id, subject: &str, text: &str| {
        let asked = FactWrite { id, subject: subject.into(), text: text.into() };
        memory::write_fact(&scene, asked).await
    };
    write(None, "Car", "It is red").await.unwrap();
    let id = write(None, "Bike", "It is blue").await.unwrap().item_id;
    assert_eq!(write(id.clone(), "car", "Green").await.unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(write(None, "Van", &"x".repeat(501)).await.unwrap_err().code, ErrorCode::TooLarge);
    write(id, "Scooter", "It is\ngreen").await.unwrap();
    assert_eq!(facts(&scene).await[1].text, "It is green");
}

#[tokio::test]
async fn forget_waits_for_the_tap_and_then_takes_the_request_too() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    turn(&scene, "1", "a", "Good morning").await;
    turn(&scene, "2", "a", "My PIN is 4471").await;
    let asking = turn(&scene, "3", "a", "Forget that 4471").await;
    run(&asking, "forget", json!({"what": "turn"})).await.unwrap();
    assert_eq!(scene.record.messages("a", None).await.unwrap().len(), 6);
    let approval = scene.record.items::<Approval>().await.unwrap().remove(0);
    assert!(approval.body.summary.contains("\"My PIN is 4471\""));

    let receipt = approvals::approve(&scene, &approval.id).await.unwrap();
    assert_eq!(approvals::approve(&scene, &approval.id).await.unwrap(), receipt);
    let left = scene.record.messages("a", None).await.unwrap();
    assert_eq!(left.iter().map(|left| &left.text).collect::<Vec<_>>(), ["Good morning", "Right."]);
    assert_eq!(scene.record.items::<Approval>().await.unwrap(), []);
}
