use super::*;

#[test]
fn a_request_is_drafted_at_once_and_committed_after_a_short_pause() {
    let mut scene = Scene::new();
    scene.say(1_000, "What's the time?").wait(200).feed(Event::DraftBegan).wait(5_000);
    assert_eq!(scene.story(), ["1100 Draft What's the time?", "1400 Commit 1000"]);
}

#[test]
fn going_on_withdraws_the_draft() {
    let mut scene = Scene::new();
    scene.say(1_000, "Book Friday.").feed(Event::DraftBegan).wait(200);
    scene.say(1_000, "Book Friday, no, Thursday.").feed(Event::DraftBegan).wait(5_000);
    assert_eq!(
        scene.story(),
        [
            "1100 Draft Book Friday.",
            "1650 Withdraw",
            "2400 Draft Book Friday, no, Thursday.",
            "2800 Commit 2300"
        ]
    );
}

#[test]
fn a_breath_costs_neither_the_draft_nor_the_clock() {
    let mut scene = Scene::new();
    scene
        .say(1_000, "Hello there.")
        .feed(Event::DraftBegan)
        .wait(150)
        .say(60, "Hello, there")
        .wait(5_000);
    assert_eq!(scene.story(), ["1100 Draft Hello there.", "1500 Commit 1000"]);
}

#[test]
fn a_silent_model_does_not_keep_the_words_from_the_record() {
    let mut scene = Scene::new();
    scene.say(1_000, "Hello?").wait(5_000);
    assert_eq!(scene.story()[1], "2500 Commit 1000");
}

#[test]
fn a_sound_with_no_words_is_no_turn() {
    let mut scene = Scene::new();
    scene.say(300, "").wait(5_000);
    assert_eq!(scene.story(), ["700 Ignore"]);
    assert!(scene.taker.is_idle());
}

#[test]
fn the_words_set_the_patience() {
    for (words, patience) in [
        ("What's the time?", 400),
        ("Who is it for?", 400),
        ("Add milk.", 500),
        ("Remind me to.", 1_700),
        ("Remind me to...", 1_700),
        ("Add milk and", 1_700),
        ("Remind me to, um.", 2_500),
    ] {
        assert_eq!(Scene::new().patience(1_000, words), patience, "{words}");
    }
}

#[test]
fn an_unlikely_end_is_not_drafted_until_it_has_grown_likely() {
    let mut scene = Scene::new();
    scene.say(1_000, "Remind me to, um.").wait(1_200).say(900, "Remind me to, um, call Gran.");
    assert_eq!(scene.wait(500).story(), ["3760 Draft Remind me to, um, call Gran."]);
}

#[test]
fn a_level_tone_is_waited_for() {
    let mut scene = Scene::new();
    scene.level_tone = true;
    assert_eq!(scene.patience(1_000, "Add milk."), 750);
}

#[test]
fn a_story_may_pause_between_sentences_however_long_it_is() {
    for length in [20_000, 300_000] {
        assert_eq!(Scene::new().patience(length, "And that was the whole day."), 1_300);
    }
}

#[test]
fn someone_who_was_cut_off_is_given_longer_until_they_stop_needing_it() {
    let mut scene = Scene::new();
    scene.say(1_000, "Add milk.").feed(Event::DraftBegan).wait(700);
    assert_eq!(scene.patience(1_000, "Eggs too."), 960);
    let later: Vec<_> = (0..4).map(|_| scene.patience(1_000, "Add bread.")).collect();
    assert_eq!(later, [960, 960, 960, 500]);
}

#[test]
fn five_minutes_with_pauses_are_one_turn_and_a_paid_model_is_not_asked_at_each() {
    for (paid, drafts) in [(false, 60), (true, 3)] {
        let mut scene = Scene::on(Terms { paid, ..Terms::default() });
        for sentence in 0..60 {
            scene.say(4_500, &format!("Sentence {sentence}.")).wait(600).feed(Event::DraftBegan);
        }
        scene.wait(5_000);
        let count = |what| scene.story().iter().filter(|line| line.contains(what)).count();
        assert_eq!((count("Draft"), count("Commit")), (drafts, 1), "{paid}");
    }
}

#[test]
fn a_voice_that_never_pauses_is_cut_off_and_answered() {
    let mut scene = Scene::new();
    scene.begin().wait(1_800_000);
    assert!(!scene.taker.hears(scene.now));
    scene.end().wait(500).feed(Event::Heard("And so on.".into()));
    assert_eq!(scene.story(), ["1800500 Draft And so on.", "1800500 Commit 1800000"]);
    assert!(scene.taker.hears(scene.now));
}

#[test]
fn a_mumble_or_stalled_hearing_is_owned_up_to_and_ends_in_listening() {
    let mut scene = Scene::new();
    scene.sound(1_000).feed(Event::Mumbled).wait(5_000).feed(Event::ReplyEnded);
    assert_eq!(scene.story(), ["2500 AskAgain { stalled: false }"]);
    scene.restart().sound(1_000).wait(60_000).feed(Event::ReplyEnded);
    assert_eq!(scene.story(), ["21000 AskAgain { stalled: true }"]);
    assert!(scene.taker.is_idle());
}

#[test]
fn hearing_that_lags_is_waited_for_and_repeating_oneself_does_not_hide_a_stall() {
    let mut scene = Scene::new();
    scene.sound(300_000).wait(15_000).feed(Event::HeardPart { wordless: false }).wait(15_000);
    scene.feed(Event::Heard("The whole story.".into()));
    assert_eq!(scene.story(), ["330000 Draft The whole story.", "330000 Commit 300000"]);

    let mut scene = Scene::new();
    scene.sound(1_000).wait(10_000).sound(1_000).wait(10_000);
    assert_eq!(scene.story(), ["21000 AskAgain { stalled: true }"]);
}
