use futures::{FutureExt, StreamExt};
use serde_json::json;
use skippy_llm::Part;
use skippy_protocol::app::Todo;
use skippy_protocol::{Action, Ask, ErrorCode, ReplyEvent, Surface, TurnState};
use skippy_store::Scope;

use crate::scene::{KITCHEN, Scene, ending, next, recorded, rest, text};

#[tokio::test]
async fn three_asks_in_one_breath_are_three_receipts_before_the_reply() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk, eggs and bread");
    let thought = scene.model.asked().await;
    for name in ["milk", "eggs", "bread"] {
        thought.call("add_todo", json!({ "name": name }));
    }
    drop(thought);
    let thought = scene.model.asked().await;
    assert_eq!(thought.results().iter().filter(|result| !result.failed).count(), 3);
    thought.finish("Added milk, eggs and bread.");

    let turn_id = recorded(&mut turn).await;
    let events = rest(&mut turn).await;
    assert!(events[..3].iter().all(|event| matches!(event, ReplyEvent::Receipt { .. })));
    let Some(ReplyEvent::Done { answer }) = events.last() else { panic!("{events:?}") };
    assert_eq!(answer.reply, "Added milk, eggs and bread.");
    assert_eq!(scene.todos().await, ["milk", "eggs", "bread"]);
    assert_eq!(scene.messages().await[1].receipts, answer.receipts);
    let trace = scene.record.trace(&turn_id).await.unwrap();
    assert_eq!((trace.tools_fired.len(), trace.servings.len()), (3, 2));
    assert!(trace.tools_offered.iter().any(|tool| tool == "recall"));
}

#[tokio::test]
async fn a_draft_may_read_but_changes_nothing_until_its_commit() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("Add milk on Friday");
    scene.model.asked().await.call("list_todos", json!({}));
    scene.model.asked().await.call("add_todo", json!({ "name": "milk", "due": "friday" }));
    assert_eq!(turn.next().await, Some(text("")));
    for _ in 0..2 {
        assert_eq!(next(&mut turn).await, ReplyEvent::Working);
    }
    assert!(scene.todos().await.is_empty());
    assert_eq!(turn.next().now_or_never(), None);
    drop(turn);

    let mut turn = scene.draft("Add milk on Friday, no, eggs");
    scene.model.asked().await.call("add_todo", json!({ "name": "eggs" }));
    turn.commit();
    scene.model.asked().await.finish("Added eggs.");
    ending(&mut turn).await.unwrap();
    assert_eq!(scene.todos().await, ["eggs"]);
}

#[tokio::test]
async fn the_next_turn_sees_the_id_even_if_the_reply_was_cut_off_and_can_undo() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    let _confirming = scene.model.asked().await;
    recorded(&mut turn).await;
    let ReplyEvent::Receipt { receipt } = next(&mut turn).await else { panic!("no receipt") };
    drop(turn);

    let mut turn = scene.send("Undo that");
    let thought = scene.model.asked().await;
    let id = receipt.item_id.unwrap();
    let mut parts = thought.request.messages.iter().flat_map(|message| &message.parts);
    assert!(parts.any(|part| matches!(part, Part::Result(result) if result.text.contains(&id))));
    thought.call("undo", json!({}));
    drop(thought);
    scene.model.asked().await.finish("Undone.");
    let answer = ending(&mut turn).await.unwrap();
    assert_eq!((answer.reply.as_str(), answer.receipts[0].action), ("Undone.", Action::Undid));
    assert!(scene.todos().await.is_empty());
}

#[tokio::test]
async fn bad_calls_go_back_as_errors_until_the_steps_run_out_and_the_ask_is_handed_off() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Do it");
    for request in 0..8 {
        let thought = scene.model.asked().await;
        let failed = thought.results().iter().filter(|result| result.failed).count();
        assert_eq!(failed, if request == 0 { 0 } else { 4 });
        thought.call("launch_rocket", json!({}));
        thought.call_badly("add_todo", r#"{"name": "mi"#);
        thought.call("add_todo", json!({ "name": ["milk"] }));
        thought.call("change_todo", json!({ "id": "invented", "done": true }));
    }
    let answer = ending(&mut turn).await.unwrap();
    let [task] = &scene.record.tasks().await.unwrap()[..] else { panic!("{answer:?}") };
    assert_eq!((task.what.as_str(), task.changes, answer.receipts.len()), ("Do it", false, 1));
    assert!(answer.reply.ends_with(&answer.receipts[0].summary), "{}", answer.reply);
    assert!(scene.model.was_not_asked());
}

#[tokio::test]
async fn no_change_is_made_with_an_argument_left_unread() {
    let mut scene = Scene::new().await;
    let _turn = scene.send("Do it");
    let thought = scene.model.asked().await;
    thought.call("set_reminder", json!({ "text": "Pills", "at": "09:00", "recurrence": "daily" }));
    thought.call("undo", json!({ "id": "another" }));
    drop(thought);
    let thought = scene.model.asked().await;
    let unread = thought.results().into_iter().filter(|it| it.text.contains("unknown field"));
    assert_eq!(unread.count(), 2);
}

#[tokio::test]
async fn a_model_that_goes_round_acts_once() {
    let mut scene = Scene::new().await;
    scene.use_small_model();
    let mut turn = scene.send("Note that the gate sticks");
    for _ in 0..8 {
        scene.model.asked().await.call("write_note", json!({ "text": "The gate sticks" }));
    }
    let answer = ending(&mut turn).await.unwrap();
    assert_eq!(answer.receipts.len(), 1);
    assert!(answer.reply.starts_with(&answer.receipts[0].summary), "{}", answer.reply);
}

#[tokio::test]
async fn a_model_that_falls_silent_or_fails_after_acting_leaves_the_person_told() {
    for failure in [None, Some(ErrorCode::ModelUnreachable)] {
        let mut scene = Scene::new().await;
        let mut turn = scene.send("Add milk");
        scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
        let thought = scene.model.asked().await;
        match failure {
            Some(code) => thought.fail(code),
            None => drop(thought),
        }
        let answer = ending(&mut turn).await.unwrap();
        assert!(answer.reply.starts_with(&answer.receipts[0].summary), "{}", answer.reply);
        assert_eq!(answer.reply.contains("failed"), failure.is_some());
    }
}

#[tokio::test]
async fn a_call_in_a_reply_that_breaks_off_is_not_run() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    let thought = scene.model.asked().await;
    thought.call("add_todo", json!({ "name": "milk" }));
    thought.fail(ErrorCode::ModelCutOff);
    assert_eq!(ending(&mut turn).await.unwrap_err().code, ErrorCode::ModelCutOff);
    assert!(scene.todos().await.is_empty());
}

#[tokio::test]
async fn a_repeat_and_the_turns_state_give_the_first_receipts() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Add milk");
    scene.model.asked().await.call("add_todo", json!({ "name": "milk" }));
    let confirming = scene.model.asked().await;
    assert_eq!(scene.mind.turn_state(&scene.owner, "Add milk").await, Ok(TurnState::Running));
    confirming.finish("Added milk.");
    let answer = ending(&mut turn).await.unwrap();

    let scene = scene.restart().await;
    assert_eq!(ending(&mut scene.send("Add milk")).await.unwrap(), answer);
    assert_eq!(scene.mind.turn_state(&scene.owner, "Add milk").await, Ok(TurnState::Done(answer)));
    let unknown = scene.mind.turn_state(&scene.owner, "Other").await;
    assert_eq!(unknown.unwrap_err().code, ErrorCode::NotFound);
}

#[tokio::test]
async fn a_test_turn_acts_on_a_separate_record() {
    let mut scene = Scene::new().await;
    scene.exchange("My real secret", "I see.").await;
    let mut ask = Ask::new("1", KITCHEN, Surface::Hub, "Add milk");
    ask.test_turn = true;
    let mut turn = scene.commit(ask);
    scene.model.asked().await.call("add_todo", json!({ "name": "milk", "list": "shopping" }));
    let request = scene.model.asked().await.finish("Added milk.");
    assert_eq!(ending(&mut turn).await.unwrap().receipts.len(), 1);

    assert!(!format!("{request:?}").contains("real secret"));
    assert!(scene.todos().await.is_empty());
    assert_eq!(scene.history().await, ["> My real secret", "I see."]);
    let rehearsal = scene.store.record_of(&scene.owner, Scope::Test);
    assert_eq!(rehearsal.items::<Todo>().await.unwrap().len(), 1);
}
