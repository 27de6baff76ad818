use futures::{FutureExt, StreamExt};
use skippy_protocol::{Ask, ErrorCode, ReplyEvent, Surface};
use skippy_store::limits;

use crate::scene::{KITCHEN, Scene, ending, next, recorded, rest, words};

fn only_failure(events: &[ReplyEvent]) -> ErrorCode {
    match events {
        [ReplyEvent::Failed { error }] => error.code,
        other => panic!("{other:?} is not one failure"),
    }
}

#[tokio::test]
async fn a_failure_waits_for_the_commit_and_the_words_are_kept() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("Hello");
    scene.model.asked().await.fail(ErrorCode::ModelUnreachable);
    assert_eq!(scene.record.conversations().await.unwrap(), []);
    assert_eq!(turn.next().now_or_never(), None);

    turn.commit();
    recorded(&mut turn).await;
    assert_eq!(only_failure(&rest(&mut turn).await), ErrorCode::ModelUnreachable);
    let failure = scene.messages().await.remove(0).failure.unwrap();
    assert_eq!(failure.code, ErrorCode::ModelUnreachable);

    let request = scene.exchange("Anyone?", "Here.").await;
    let [message] = &request.messages[..] else { panic!("{request:?}") };
    let [.., first, _, second] = &message.parts[..] else { panic!("{message:?}") };
    assert_eq!([words(first), words(second)], ["Hello", "Anyone?"]);
}

#[tokio::test]
async fn a_reply_that_breaks_off_is_kept_with_its_failure() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("A story?");
    let thought = scene.model.asked().await;
    thought.say("Once upon");
    thought.fail(ErrorCode::ModelCutOff);
    let error = ending(&mut turn).await.unwrap_err();

    assert_eq!(scene.history().await, ["> A story?", "Once upon|"]);
    let failures: Vec<_> = scene.messages().await.into_iter().map(|m| m.failure).collect();
    assert_eq!(failures, [None, Some(error)]);
}

#[tokio::test]
async fn a_blank_reply_is_a_failure() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Hello");
    scene.model.asked().await.finish(" \n");
    assert_eq!(ending(&mut turn).await.unwrap_err().code, ErrorCode::ModelEmpty);
    assert_eq!(scene.history().await, ["> Hello"]);
}

#[tokio::test]
async fn a_bad_ask_is_refused_without_the_model_or_the_record() {
    let mut scene = Scene::new().await;
    let (long_id, long_text) = ("x".repeat(limits::ID + 1), "é".repeat(100_001));
    for (id, conversation, text, code) in [
        ("1", KITCHEN, " \n", ErrorCode::Invalid),
        ("", KITCHEN, "Hello", ErrorCode::Invalid),
        ("1", "", "Hello", ErrorCode::Invalid),
        ("1", KITCHEN, &long_text, ErrorCode::TooLarge),
        (&long_id, KITCHEN, "Hello", ErrorCode::TooLarge),
        ("1", &long_id, "Hello", ErrorCode::TooLarge),
    ] {
        let mut turn = scene.commit(Ask::new(id, conversation, Surface::Cli, text));
        assert_eq!(only_failure(&rest(&mut turn).await), code);
    }
    assert!(scene.model.was_not_asked());
    assert_eq!(scene.record.conversations().await.unwrap(), []);

    recorded(&mut scene.commit(Ask::new("1", KITCHEN, Surface::Cli, "é".repeat(100_000)))).await;
}

#[tokio::test]
async fn words_too_long_for_the_model_do_not_sink_later_turns() {
    let mut scene = Scene::new().await;
    let book = "語".repeat(50_000);
    let mut turn = scene.commit(Ask::new("1", KITCHEN, Surface::Cli, &book));
    scene.model.asked().await.fail(ErrorCode::TooLarge);
    ending(&mut turn).await.unwrap_err();

    let request = scene.exchange("Never mind", "Fine.").await;
    assert_eq!(words(&request.messages[0].parts[2]), format!("{}…", "語".repeat(66)));
    assert_eq!(scene.messages().await[0].text, book);
}

#[tokio::test]
async fn words_that_cannot_be_recorded_fail_alone_and_stop_the_model() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("Hello");
    let thought = scene.model.asked().await;
    scene.store.close().await;
    turn.commit();
    assert_eq!(only_failure(&rest(&mut turn).await), ErrorCode::Disconnected);
    thought.cancelled().await;
    assert_eq!(only_failure(&rest(&mut scene.send("Again")).await), ErrorCode::Disconnected);
}

#[tokio::test]
async fn a_reply_that_cannot_be_recorded_is_not_done_and_a_restart_says_why() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Hello");
    recorded(&mut turn).await;
    scene.store.close().await;
    scene.model.asked().await.finish("Hi.");
    next(&mut turn).await;
    assert_eq!(only_failure(&rest(&mut turn).await), ErrorCode::Disconnected);

    let mut scene = scene.restart().await;
    let failure = scene.messages().await.remove(0).failure.unwrap();
    assert_eq!(ending(&mut scene.send("Hello")).await, Err(failure));
    scene.exchange("Again", "Hi.").await;
}
