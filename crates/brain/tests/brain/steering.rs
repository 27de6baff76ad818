//! What a small model is left to write. The real classifier reads each errand.

use serde_json::{Value, json};
use skippy_llm::Steer;
use skippy_protocol::Answer;

use crate::scene::*;

async fn steered() -> Scene {
    let mut scene = Scene::new().await;
    scene.use_steered_model();
    scene
}

/// Fills in the next call, and gives its blanks.
async fn fill(scene: &mut Scene, name: &str, arguments: Value) -> Value {
    let request = scene.model.asked().await.finish_with_call(name, arguments);
    let Steer::Call(tool) = request.steer else { panic!("{:?}", request.steer) };
    assert_eq!(tool.name, name);
    tool.parameters["properties"].clone()
}

async fn note_down(scene: &mut Scene, name: &str) {
    let mut turn = scene.send(&format!("Add {name} to my to-do list"));
    fill(scene, "add_todo", json!({ "name": name })).await;
    scene.model.asked().await.finish("Right.");
    ending(&mut turn).await.unwrap();
}

/// A turn in which the model is left only words. Gives their lead.
async fn lead(scene: &mut Scene, words: &str) -> (String, Answer) {
    let mut turn = scene.send(words);
    let request = scene.model.asked().await.finish("Right.");
    let Steer::Words { lead } = request.steer else { panic!("{words}: {:?}", request.steer) };
    (lead, ending(&mut turn).await.unwrap())
}

#[tokio::test]
async fn each_of_two_errands_has_only_its_own_words_and_times() {
    let mut scene = steered().await;
    let mut turn = scene.send("Put oat milk on the shopping list, and remind me at 8 to ring Ola");
    let item = fill(&mut scene, "add_todo", json!({"name": "oat milk", "list": "shopping"})).await;
    assert_eq!(item["name"]["enum"], json!(["oat", "milk", "oat milk"]));
    let reminder =
        fill(&mut scene, "set_reminder", json!({"text": "ring Ola", "at": "8 PM"})).await;
    assert_eq!(reminder["text"]["enum"], json!(["ring", "Ola", "ring Ola"]));
    assert_eq!(reminder["at"]["enum"], json!(["8 AM", "8 PM"]));
    scene.model.asked().await.finish("Right.");
    assert_eq!(ending(&mut turn).await.unwrap().receipts.len(), 2);
}

#[tokio::test]
async fn every_thing_in_a_list_is_added() {
    let mut scene = steered().await;
    lead(&mut scene, "Okay, add leeks, yoghurt and foil to the shopping list, thanks").await;
    assert_eq!(scene.todos().await, ["leeks", "yoghurt", "foil"]);
}

#[tokio::test]
async fn a_list_that_is_asked_for_is_read_out() {
    let mut scene = steered().await;
    lead(&mut scene, "Add leeks and foil to the shopping list").await;
    assert_eq!(lead(&mut scene, "What's on the shopping list?").await.0, "You have");
    assert_eq!(lead(&mut scene, "Is milk on the shopping list?").await.0, "");
    let both = "Remind me to ring Gran. What's on the shopping list?";
    assert_eq!(lead(&mut scene, both).await.0, "What time");
}

#[tokio::test]
async fn the_shopping_is_not_read_out_as_their_own_to_dos() {
    let mut scene = steered().await;
    lead(&mut scene, "Add leeks and foil to the shopping list").await;
    note_down(&mut scene, "wash the car").await;
    let mut turn = scene.send("What's on my to-do list?");
    let request = scene.model.asked().await.finish("Right.");
    let read = &request.messages.last().unwrap().results().next().unwrap().text;
    assert!(read.contains("wash the car") && !read.contains("leeks"), "{read}");
    ending(&mut turn).await.unwrap();
}

#[tokio::test]
async fn what_is_said_beside_an_errand_is_not_added_with_it() {
    let mut scene = steered().await;
    note_down(&mut scene, "wash the car").await;
    let words = "What's the capital of Peru? Also add rice and tea to the shopping list.";
    lead(&mut scene, words).await;
    let words = "I've washed the car, tick it off, and add rosemary to the shopping list";
    assert_eq!(lead(&mut scene, words).await.1.receipts.len(), 2);
    assert_eq!(scene.todos().await, ["wash the car", "rice", "tea", "rosemary"]);
}

#[tokio::test]
async fn an_item_is_changed_only_when_the_words_pick_out_one() {
    let mut scene = steered().await;
    for name in ["pay the water bill", "pay the phone bill", "book the piano lesson"] {
        note_down(&mut scene, name).await;
    }
    for (words, expected) in [
        ("Tick off the bill", "Which"),
        ("Tick off the swimming lesson", "Do you mean"),
        ("Tick off the gutters", "I couldn't find"),
    ] {
        let (lead, answer) = lead(&mut scene, words).await;
        assert_eq!((lead.as_str(), answer.receipts.len()), (expected, 0), "{words}");
    }
    let (_, answer) = lead(&mut scene, "Tick off the water bill").await;
    assert_eq!(answer.receipts[0].summary, r#"Marked "pay the water bill" on your list as done."#);
}

#[tokio::test]
async fn another_item_a_question_or_a_denial_never_changes_the_last_one() {
    let mut scene = steered().await;
    note_down(&mut scene, "pay the water bill").await;
    for words in [
        "Cancel the dentist this Friday",
        "Cancel that reminder",
        "I've paid the gas bill, tick it off",
        "Did you tick off the water bill?",
        "I haven't paid the water bill",
        "Don't delete the water bill",
    ] {
        let mut turn = scene.send(words);
        scene.model.asked().await.finish("Right.");
        assert_eq!(ending(&mut turn).await.unwrap().receipts, [], "{words}");
    }
}

#[tokio::test]
async fn a_near_match_is_changed_once_they_agree_to_it() {
    let mut scene = steered().await;
    note_down(&mut scene, "book the piano lesson").await;
    scene.exchange("Tick off the swimming lesson", "Do you mean the piano lesson?").await;
    assert_eq!(lead(&mut scene, "Yes").await.1.receipts.len(), 1);
}

#[tokio::test]
async fn an_event_is_private_and_moves_to_the_time_that_comes_last() {
    let mut scene = steered().await;
    let mut turn = scene.send("Put the family therapist on my calendar tomorrow at 3 pm");
    let event = json!({"title": "Therapist", "start": "tomorrow 15:00"});
    assert_eq!(fill(&mut scene, "add_event", event).await["family"], Value::Null);
    scene.model.asked().await.finish("Right.");
    ending(&mut turn).await.unwrap();

    assert_eq!(lead(&mut scene, "Cancel the therapist today").await.1.receipts, []);
    let (_, answer) = lead(&mut scene, "Move the therapist from 3 pm to 5 pm").await;
    assert!(answer.receipts[0].summary.contains("5 PM"), "{:?}", answer.receipts);
}

#[tokio::test]
async fn a_correction_finds_what_was_last_added() {
    let mut scene = steered().await;
    assert_eq!(lead(&mut scene, "Move it to Friday").await.0, "Which");
    note_down(&mut scene, "wash the car").await;
    let (_, answer) = lead(&mut scene, "Actually, make it Friday at 3 pm").await;
    let summary = &answer.receipts[0].summary;
    assert!(["wash the car", "Friday", "3 PM"].iter().all(|it| summary.contains(it)), "{summary}");
}

#[tokio::test]
async fn a_missing_time_is_asked_for_and_the_answer_finishes_the_request() {
    let mut scene = steered().await;
    let asking = scene.exchange("Remind me to feed the cat", "What time?").await;
    assert_eq!(asking.steer, Steer::Words { lead: "What time".into() });
    let _turn = scene.send("At 6 pm");
    let blanks = fill(&mut scene, "set_reminder", json!({"text": "Cat", "at": "6 PM"})).await;
    assert_eq!(blanks["at"]["enum"], json!(["6 PM"]));
}

#[tokio::test]
async fn what_he_cannot_do_or_know_is_said_so_and_talk_calls_nothing() {
    let mut scene = steered().await;
    for (words, expected) in [
        ("Switch off the heating", "Sorry, I can't"),
        ("What's my locker number?", "I don't know"),
        ("Tell me a joke", ""),
    ] {
        assert_eq!(lead(&mut scene, words).await.0, expected, "{words}");
    }
}

#[tokio::test]
async fn a_draft_that_is_withdrawn_changes_nothing_though_no_model_is_asked() {
    let mut scene = steered().await;
    note_down(&mut scene, "wash the car").await;
    let mut draft = scene.draft("Delete wash the car from my list");
    futures::StreamExt::next(&mut draft).await.unwrap();
    drop(draft);
    scene.messages().await;
    assert_eq!(scene.todos().await, ["wash the car"]);
}

#[tokio::test]
async fn another_model_is_never_steered() {
    let mut scene = Scene::new().await;
    assert_eq!(scene.exchange("Switch off the heating", "I can't.").await.steer, Steer::Free);
}
