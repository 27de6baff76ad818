use skippy_protocol::{Stage, StageName, Timing};

use crate::scene::{KITCHEN, Scene, next, recorded};

#[tokio::test]
async fn history_keeps_only_what_was_heard() {
    let reply = "Café at nine. Then Gran.\n";
    for (offset, kept) in [
        (0, None),
        (4, Some("Caf|")),
        (14, Some("Café at nine.|")),
        (reply.len() - 1, Some(reply)),
        (usize::MAX, Some(reply)),
    ] {
        let mut scene = Scene::new().await;
        let mut turn = scene.playing("Tomorrow?", reply).await;
        turn.heard(offset);
        drop(turn);
        assert_eq!(scene.history().await.get(1).map(String::as_str), kept, "heard {offset}");
    }
}

#[tokio::test]
async fn the_very_next_turn_sees_only_what_was_heard() {
    let mut scene = Scene::new().await;
    let mut turn = scene.playing("Tomorrow?", "Swimming. Then lunch.").await;
    turn.heard("Swimming.".len());
    drop(turn);
    let _next = scene.draft("Which pool?");
    assert_eq!(scene.model.asked().await.words(), ["Tomorrow?", "Swimming.", "Which pool?"]);
}

#[tokio::test]
async fn words_that_cut_in_are_recorded_after_the_reply_that_they_cut() {
    let mut scene = Scene::new().await;
    let mut turn = scene.send("Tomorrow?");
    recorded(&mut turn).await;
    let thought = scene.model.asked().await;
    thought.say("Swimming. Then");
    next(&mut turn).await;

    let mut cutting_in = scene.draft("Which pool?");
    let _thought = scene.model.asked().await;
    turn.heard("Swimming.".len());
    drop(turn);
    cutting_in.commit();
    assert_eq!(scene.history().await, ["> Tomorrow?", "Swimming. |", "> Which pool?"]);
}

#[tokio::test]
async fn typing_works_while_a_reply_plays() {
    let mut scene = Scene::new().await;
    let mut turn = scene.playing("Tomorrow?", "Swimming. Then lunch.").await;
    scene.exchange("Typed", "Hello.").await;
    turn.heard("Swimming.".len());
    drop(turn);
    assert_eq!(scene.history().await, ["> Tomorrow?", "Swimming.|", "> Typed", "Hello."]);
}

#[tokio::test]
async fn the_timing_is_on_the_reply_while_it_still_plays() {
    let mut scene = Scene::new().await;
    let stages = vec![Stage::new(StageName::Hearing, -80, 200)];
    let timing = Timing::new(640, stages);
    let mut turn = scene.playing("Tomorrow?", "Swimming.").await;
    turn.timed(timing.clone());

    let messages = scene.messages().await;
    assert_eq!((&messages[0].timing, &messages[1].timing), (&None, &Some(timing)));
    assert_eq!(scene.changes(), [KITCHEN; 3]);
}

#[tokio::test]
async fn a_timing_given_straight_after_the_commit_is_not_lost() {
    let scene = Scene::new().await;
    let mut turn = scene.send("Tomorrow?");
    turn.timed(Timing::new(640, vec![]));
    drop(turn);
    scene.mind.settle().await;
    assert_eq!(scene.record.latency().await.unwrap().median_ms, Some(640));
}

#[tokio::test]
async fn with_one_model_a_spoken_turn_is_assessed_once_its_reply_has_played() {
    let mut scene = Scene::new().await;
    let turn = scene.playing("Tomorrow?", "Swimming.").await;
    let turn_id = scene.messages().await.remove(0).turn_id;
    assert_eq!(scene.record.trace(&turn_id).await.unwrap().assessment, None);
    drop(turn);
    scene.mind.settle().await;
    assert!(scene.record.trace(&turn_id).await.unwrap().assessment.is_some());
}
