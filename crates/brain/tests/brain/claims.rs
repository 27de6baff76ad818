use serde_json::json;
use skippy_protocol::{Answer, ReplyEvent, Turn};

use crate::scene::{Scene, ending, next, recorded, rest, text};

/// The answer, which must be exactly what was streamed.
async fn streamed(turn: &mut Box<dyn Turn>) -> Answer {
    let mut shown = String::new();
    for event in rest(turn).await {
        match event {
            ReplyEvent::Text { text } => shown += &text,
            ReplyEvent::Done { answer } => {
                assert_eq!(answer.reply, shown);
                return answer;
            }
            _ => {}
        }
    }
    panic!("no answer came after {shown:?}")
}

#[tokio::test]
async fn a_false_claim_is_never_shown_and_the_model_may_act_instead() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    let thought = scene.model.asked().await;
    for character in "I've added milk to your list for you. Enjoy!".chars() {
        thought.say(&character.to_string());
    }
    drop(thought);
    let thought = scene.model.asked().await;
    assert!(thought.words().last().unwrap().contains("I've added milk"));
    thought.call("add_todo", json!({ "name": "milk" }));
    drop(thought);
    scene.model.asked().await.finish("Added milk.");

    let answer = streamed(&mut turn).await;
    assert_eq!((answer.reply.as_str(), answer.receipts.len()), ("Added milk.", 1));
    assert_eq!(scene.record.trace(&answer.turn_id).await.unwrap().claims_stopped, 1);
}

#[tokio::test]
async fn a_model_that_persists_gives_way_to_a_notice_from_the_receipts() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk and tell Rosa");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    for _ in 0..2 {
        scene.model.asked().await.finish("I've sent Rosa a message.");
    }
    let answer = streamed(&mut turn).await;
    assert_eq!(answer.reply, format!("{} Nothing else was changed.", answer.receipts[0].summary));
    assert_eq!(scene.history().await[1], answer.reply);
}

#[tokio::test]
async fn a_claim_beside_its_call_waits_for_the_receipt() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    let thought = scene.model.asked().await;
    thought.say("I've added milk to your list. ");
    thought.call("add_todo", json!({ "name": "milk" }));
    drop(thought);
    recorded(&mut turn).await;
    assert!(matches!(next(&mut turn).await, ReplyEvent::Receipt { .. }));
    assert_eq!(next(&mut turn).await, text("I've added milk to your list. "));
}

#[tokio::test]
async fn an_earlier_receipt_backs_a_true_claim_about_it() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    scene.model.asked().await.finish("Added milk.");
    ending(&mut turn).await.unwrap();
    scene.exchange("What did you add?", "I added milk to your list.").await;
}

#[tokio::test]
async fn a_claim_in_a_reply_that_breaks_off_is_not_kept() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Remind me at five");
    let thought = scene.model.asked().await;
    thought.say("Good idea. I've set a reminder for five");
    thought.fail(skippy_protocol::ErrorCode::ModelCutOff);
    ending(&mut turn).await.unwrap_err();
    assert_eq!(scene.history().await[1], "Good idea. |");
}

#[tokio::test]
async fn a_plain_opening_is_not_kept_waiting_for_its_clause() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("What is the capital of France?");
    let thought = scene.model.asked().await;
    thought.say("The capital of France i");
    assert_eq!(next(&mut turn).await, text("The capital of France "));
}

#[tokio::test]
async fn an_opening_goes_at_two_words_and_runs_up_to_eight_ahead_of_its_clause() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("What is the capital of France?");
    let thought = scene.model.asked().await;
    let reply = "The capital of France is the old city of Paris, on the Seine.";
    reply.split_inclusive(' ').for_each(|word| thought.say(word));
    drop(thought);
    let words = ["The capital ", "of ", "France ", "is ", "the ", "old ", "city "];
    for piece in words.into_iter().chain(["of Paris, ", "on the Seine."]) {
        assert_eq!(next(&mut turn).await, text(piece));
    }
}

#[tokio::test]
async fn an_opening_stops_where_it_turns_into_a_claim() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    let thought = scene.model.asked().await;
    "Good idea and I've added milk to your list."
        .split_inclusive(' ')
        .for_each(|word| thought.say(word));
    drop(thought);
    scene.model.asked().await.finish("Which list?");
    let reply = streamed(&mut turn).await.reply;
    assert!(reply.starts_with("Good idea") && !reply.contains("added"), "{reply}");
}

#[tokio::test]
async fn a_sentence_that_is_stopped_after_a_comma_is_seen_to_break_off() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    scene.model.asked().await.finish("Good idea, I've added milk to your list.");
    scene.model.asked().await.finish("Which list?");
    assert_eq!(streamed(&mut turn).await.reply, "Good idea, … Which list?");
}

#[tokio::test]
async fn done_is_not_enough_when_one_of_two_changes_failed() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add ham and remind me at five");
    let thought = scene.model.asked().await;
    thought.call("add_todo", json!({ "name": "ham" }));
    thought.call("set_reminder", json!({ "text": "Ham", "at": "soonish" }));
    drop(thought);
    scene.model.asked().await.finish("All done.");
    scene.model.asked().await.finish("I added ham. When should the reminder be?");
    assert_eq!(streamed(&mut turn).await.reply, "I added ham. When should the reminder be?");
}

#[tokio::test]
async fn a_model_that_starts_over_is_not_heard_twice() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    scene.model.asked().await.finish("Good idea. I've added milk to your list.");
    scene.model.asked().await.finish("Good idea. Which list?");
    assert_eq!(streamed(&mut turn).await.reply, "Good idea. Which list?");
}
