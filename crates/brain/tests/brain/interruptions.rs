use serde_json::json;
use skippy_llm::{Part, Request};
use skippy_protocol::{ReplyEvent, Turn};

use crate::scene::{Scene, ending, next, words};

const CUT_IN: &str = "They cut in";

fn given(request: &Request) -> String {
    let parts = request.messages.iter().flat_map(|message| &message.parts);
    parts.map(words).collect::<Vec<_>>().join("\n")
}

fn say(scene: &Scene, words: &str) -> Box<dyn Turn> {
    let mut turn = scene.draft(words);
    turn.commit();
    turn
}

#[tokio::test]
async fn calls_that_were_asked_for_finish_and_no_more_are_asked() {
    for small in [false, true] {
        let mut scene = Scene::new().await;
        if small {
            scene.use_small_model();
        }
        let mut turn = scene.draft("Add milk, eggs and bread");
        let thought = scene.model.asked().await;
        thought.call("add_todo", json!({ "name": "milk" }));
        thought.finish_with_call("add_todo", json!({ "name": "eggs" }));
        assert_eq!(next(&mut turn).await, ReplyEvent::Working);
        turn.commit();
        turn.heard(0);
        drop(turn);

        let request = scene.exchange("No, wait", "Yes?").await;
        assert_eq!(scene.todos().await, ["milk", "eggs"]);
        assert_eq!(scene.messages().await[0].receipts.len(), 2);
        let [Part::Result(_), Part::Result(eggs), Part::Text(note), Part::Text(words)] =
            &request.messages[2].parts[..]
        else {
            panic!("{:?}", request.messages)
        };
        assert!(eggs.text.contains("eggs") && note.contains(CUT_IN) && words == "No, wait");

        let later = scene.exchange("Never mind", "Fine.").await;
        assert!(later.messages.starts_with(&request.messages));
        assert_eq!(given(&later).matches(CUT_IN).count(), 1);
    }
}

#[tokio::test]
async fn speech_on_each_side_of_an_unheard_reply_is_a_message_of_its_own() {
    let mut scene = Scene::new().await;
    let mut turn = say(&scene, "It was a long day");
    scene.model.asked().await.finish("Poor you.");
    ending(&mut turn).await.unwrap();
    turn.heard(0);
    drop(turn);

    let _turn = say(&scene, "and then it rained");
    assert_eq!(scene.model.asked().await.words(), ["It was a long day", "…", "and then it rained"]);
}

#[tokio::test]
async fn a_call_that_the_model_was_still_writing_is_not_made() {
    let mut scene = Scene::new().await;
    let turn = say(&scene, "Add milk and eggs");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    let writing = scene.model.asked().await;
    writing.call("add_todo", json!({ "name": "eggs" }));
    drop(turn);
    writing.cancelled().await;

    let given = given(&scene.exchange("No, wait", "Yes?").await);
    assert!(given.contains(r#"Added "milk""#) && given.contains(CUT_IN), "{given}");
    assert_eq!(scene.todos().await, ["milk"]);
}

#[tokio::test]
async fn a_finished_turn_that_nobody_heard_keeps_its_calls_and_has_nothing_left_undone() {
    let mut scene = Scene::new().await;
    let mut turn = say(&scene, "Add milk");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    scene.model.asked().await.finish("Milk it is.");
    let receipts = ending(&mut turn).await.unwrap().receipts;
    turn.heard(0);
    drop(turn);

    let given = given(&scene.exchange("And eggs?", "Which list?").await);
    assert!(given.contains(&receipts[0].summary), "{given}");
    assert!(!given.contains("Milk it is") && !given.contains(CUT_IN), "{given}");
    assert_eq!(scene.messages().await[0].receipts, receipts);
}
