use futures::{FutureExt, StreamExt};
use skippy_protocol::{Answer, ReplyEvent};

use crate::scene::{KITCHEN, Scene, ending, next, recorded, rest, text};

#[tokio::test]
async fn a_draft_streams_at_once_and_is_recorded_only_at_its_commit() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("Hello");
    scene.model.asked().await.finish("Hi there.");
    assert_eq!(next(&mut turn).await, text("Hi there."));
    assert_eq!(scene.messages().await, []);
    assert_eq!(turn.next().now_or_never(), None);

    turn.commit();
    turn.commit();
    let turn_id = recorded(&mut turn).await;
    let answer = Answer::new(turn_id.clone(), "Hi there.".into(), vec![], "scripted".into());
    assert_eq!(rest(&mut turn).await, [ReplyEvent::Done { answer }]);

    assert_eq!(scene.history().await, ["> Hello", "Hi there."]);
    let messages = scene.messages().await;
    assert!(messages.iter().all(|message| message.spoken && message.turn_id == turn_id));
    assert_eq!((&messages[0].model, &messages[1].model), (&None, &Some("scripted".into())));
    assert_eq!(scene.changes(), [KITCHEN; 2]);
}

#[tokio::test]
async fn each_event_comes_after_its_write() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Hello");
    recorded(&mut turn).await;
    assert_eq!(scene.record.messages(KITCHEN, None).await.unwrap().len(), 1);
    scene.model.asked().await.finish("Hi.");
    ending(&mut turn).await.unwrap();
    assert_eq!(scene.record.messages(KITCHEN, None).await.unwrap().len(), 2);
}

#[tokio::test]
async fn a_withdrawn_turn_stops_the_model_and_leaves_nothing_not_even_its_id() {
    let mut scene = Scene::new().await;
    let mut turn = scene.draft("What is");
    let thought = scene.model.asked().await;
    thought.say("What is what? ");
    next(&mut turn).await;
    drop(turn);
    let mut again = scene.draft("What is");

    thought.cancelled().await;
    assert_eq!(scene.model.asked().await.words(), ["What is"]);
    assert_eq!(again.next().now_or_never(), None);
    drop(again);
    assert_eq!(scene.messages().await, []);
    assert_eq!(scene.record.conversations().await.unwrap(), []);
    assert!(scene.changes().is_empty());
}

#[tokio::test]
async fn a_stopped_reply_keeps_its_words_so_far_and_the_next_turn_sees_them() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("A story?");
    recorded(&mut turn).await;
    let thought = scene.model.asked().await;
    thought.say("Long ago, there");
    next(&mut turn).await;
    drop(turn);
    let _next = scene.send("Shorter");

    thought.cancelled().await;
    let thought = scene.model.asked().await;
    assert_eq!(thought.words(), ["A story?", "Long ago, ", "Shorter"]);
    assert_eq!(scene.history().await, ["> A story?", "Long ago, |", "> Shorter"]);
}

#[tokio::test]
async fn turns_committed_and_dropped_at_once_are_recorded_without_the_model() {
    let mut scene = Scene::new().await;
    for words in ["One", "Two", "Three"] {
        drop(scene.send(words));
    }
    assert_eq!(scene.history().await, ["> One", "> Two", "> Three"]);
    assert!(scene.model.was_not_asked());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn turns_from_a_thread_outside_the_runtime_are_recorded_in_order() {
    let scene = Scene::new().await;
    std::thread::scope(|threads| {
        threads.spawn(|| (0..50).for_each(|n| drop(scene.send(&n.to_string()))));
    });
    assert_eq!(scene.history().await, (0..50).map(|n| format!("> {n}")).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_turn_waits_for_neither_a_draft_nor_a_slow_reply() {
    let mut scene = Scene::new().await;
    let _draft = scene.draft("Um");
    let _drafting = scene.model.asked().await;
    let mut slow = scene.send("Slow");
    let thinking = scene.model.asked().await;

    scene.exchange("Quick", "Here first.").await;
    thinking.finish("Here second.");
    ending(&mut slow).await.unwrap();
    assert_eq!(scene.history().await, ["> Slow", "> Quick", "Here first.", "Here second."]);
    assert_eq!(scene.exchange("And?", "That's all.").await.messages.len(), 3);
}

#[tokio::test]
async fn a_typed_turn_is_recorded_before_its_model_is_asked() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Hello");
    let _thought = scene.model.asked().await;
    assert!(matches!(turn.next().now_or_never(), Some(Some(ReplyEvent::Recorded { .. }))));
}
