use super::*;

#[test]
fn skippy_speaks_up_at_once_in_a_quiet_room() {
    let mut scene = Scene::new();
    scene.say(300, "").wait(9_600).feed(Event::WantsAWord).wait(9_000);
    assert_eq!(scene.story(), ["700 Ignore", "10000 SpeakUp"]);
}

#[test]
fn skippy_speaks_up_only_after_the_person_the_reply_and_a_lull() {
    let mut scene = Scene::new();
    scene.begin().feed(Event::WantsAWord).wait(3_000);
    scene.end().feed(Event::Heard("Hello.".into()));
    scene.feed(Event::DraftBegan).wait(5_000).feed(Event::ReplyEnded).wait(9_000);
    assert_eq!(scene.story(), ["3000 Draft Hello.", "3500 Commit 3000", "10000 SpeakUp"]);
}

#[test]
fn what_skippy_says_unasked_gives_way_to_the_person() {
    let mut scene = Scene::new();
    scene.feed(Event::WantsAWord).wait(2_500).say(800, "What's the time?");
    assert_eq!(
        scene.story(),
        ["2000 SpeakUp", "2500 Hold", "3400 Abandon", "3400 Draft What's the time?"]
    );
}

#[test]
fn a_long_wait_is_acknowledged_once() {
    let mut scene = Scene::new();
    scene.say(1_000, "What's on?").feed(Event::DraftBegan).feed(Event::Working).wait(4_000);
    scene.feed(Event::Working).wait(9_000);
    assert_eq!(scene.story()[1..], ["1400 Commit 1000", "2700 Acknowledge"]);
}

#[test]
fn neither_a_short_wait_nor_one_after_the_answer_has_begun_is_acknowledged() {
    let mut scene = Scene::new();
    scene.say(1_000, "What's on?").feed(Event::DraftBegan).feed(Event::Working).wait(1_100);
    scene.feed(Event::Answering).feed(Event::Working).wait(9_000);
    assert_eq!(scene.story()[1..], ["1400 Commit 1000"]);
}
