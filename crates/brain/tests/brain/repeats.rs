use skippy_protocol::{Ask, ErrorCode, ReplyEvent, Surface, TurnState};

use crate::scene::{KITCHEN, Scene, ending, recorded, rest, text};

#[tokio::test]
async fn a_repeat_gives_the_first_result_even_after_a_restart() {
    let mut scene = Scene::new().await;
    let mut first = scene.send("Hello");
    scene.model.asked().await.finish("Hi.");
    let answer = ending(&mut first).await.unwrap();

    let mut scene = scene.restart().await;
    let mut repeat = scene.commit(Ask::new("Hello", "elsewhere", Surface::Cli, "Other words"));
    assert_eq!(recorded(&mut repeat).await, answer.turn_id);
    assert_eq!(rest(&mut repeat).await, [text("Hi."), ReplyEvent::Done { answer }]);
    repeat.heard(0);
    drop(repeat);
    assert_eq!(scene.history().await, ["> Hello", "Hi."]);
    assert_eq!(scene.record.conversations().await.unwrap().len(), 1);
    assert!(scene.model.was_not_asked());
}

#[tokio::test]
async fn a_repeat_of_a_running_turn_waits_for_it_and_holds_up_nothing() {
    let mut scene = Scene::new().await;
    let mut first = scene.draft("Hello");
    let mut repeat = scene.send("Hello");
    drop(scene.send("Hello"));
    first.commit();
    let thought = scene.model.asked().await;
    scene.exchange("Meanwhile", "Yes?").await;

    thought.finish("Hi.");
    assert_eq!(ending(&mut repeat).await.unwrap(), ending(&mut first).await.unwrap());
    assert_eq!(scene.history().await, ["> Hello", "> Meanwhile", "Yes?", "Hi."]);
    assert!(scene.model.was_not_asked());
}

#[tokio::test]
async fn a_repeat_of_a_failed_turn_fails_in_the_same_way() {
    let mut scene = Scene::new().await;
    let mut first = scene.send("Hello");
    scene.model.asked().await.fail(ErrorCode::ModelRefused);
    assert_eq!(rest(&mut first).await, rest(&mut scene.send("Hello")).await);
    assert!(scene.model.was_not_asked());
}

#[tokio::test]
async fn a_repeat_of_a_turn_that_is_then_withdrawn_is_told_to_try_again() {
    let mut scene = Scene::new().await;
    let first = scene.draft("Hello");
    let mut repeat = scene.send("Hello");
    drop(first);
    assert_eq!(ending(&mut repeat).await.unwrap_err().code, ErrorCode::Busy);
    scene.exchange("Hello", "Hi.").await;
}

#[tokio::test]
async fn a_typed_turn_is_running_from_its_beginning_and_reads_the_record_at_its_commit() {
    let mut scene = Scene::new().await;
    let mut waiting = scene.brain.begin(Ask::new("1", KITCHEN, Surface::Cli, "Second"));
    assert_eq!(scene.mind.turn_state(&scene.owner, "1").await, Ok(TurnState::Running));
    scene.exchange("First", "Yes.").await;
    waiting.commit();
    assert_eq!(scene.model.asked().await.words(), ["First", "Yes.", "Second"]);
}
