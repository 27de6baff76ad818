use super::*;

#[test]
fn a_tap_ends_a_reply() {
    let mut scene = Scene::replying();
    scene.control(CallControl::Hush).control(CallControl::Hush);
    assert_eq!(scene.story(), ["0 Abandon"]);
}

#[test]
fn muted_he_hears_only_while_the_button_is_down_and_a_moment_after() {
    let mut scene = Scene::new();
    let hears = |scene: &mut Scene| scene.taker.hears(scene.now);
    assert!(!hears(scene.control(CallControl::Mute)));
    assert!(hears(scene.control(CallControl::Press)));
    assert!(hears(scene.control(CallControl::Release).wait(100)));
    assert!(!hears(scene.wait(100)));
    assert!(!hears(scene.control(CallControl::Release)));
    assert!(hears(scene.control(CallControl::Unmute)));
}

#[test]
fn with_push_to_talk_only_the_button_ends_the_turn() {
    let mut scene = Scene::replying();
    scene.control(CallControl::Press).say(1_000, "Add milk.").feed(Event::DraftBegan).wait(9_000);
    scene.say(500, "Add milk and the").control(CallControl::Release);
    assert_eq!(
        scene.story(),
        [
            "0 Abandon",
            "1100 Draft Add milk.",
            "10450 Withdraw",
            "10700 Draft Add milk and the",
            "10700 Commit 10600"
        ]
    );
}

#[test]
fn a_call_ends_two_minutes_after_its_last_exchange_whatever_the_noise() {
    let mut scene = Scene::on(Terms { ends_when_idle: true, ..Terms::default() });
    scene.wait(100_000).say(1_000, "Hello?").wait(200_000).feed(Event::ReplyEnded).restart();
    scene.wait(60_000).say(300, "").wait(600_000);
    assert_eq!(scene.story(), ["60700 Ignore", "120000 HangUp"]);
    assert!(Scene::new().wait(600_000).story().is_empty());
}
