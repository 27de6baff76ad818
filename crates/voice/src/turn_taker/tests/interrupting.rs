use super::*;

#[test]
fn speech_holds_a_reply_at_once_and_its_words_end_it() {
    let mut scene = Scene::replying();
    scene.say(800, "No, wait.").wait(1_000);
    assert_eq!(scene.story(), ["0 Hold", "900 Abandon", "1500 Draft No, wait."]);
}

#[test]
fn a_cough_or_a_nod_lets_the_reply_go_on() {
    for words in ["", "Mm-hmm.", "Uh-huh.", "Yeah, okay."] {
        let mut scene = Scene::replying();
        scene.say(300, words).wait(5_000);
        assert_eq!(scene.story(), ["0 Hold", "700 Ignore", "700 Resume"], "{words}");
    }
}

#[test]
fn music_does_not_hold_a_reply_for_long_and_words_over_it_still_do() {
    let mut scene = Scene::replying();
    scene.begin();
    for wordless in [true, true, true, false] {
        scene.wait(1_500).feed(Event::HeardPart { wordless });
    }
    scene.end().feed(Event::Heard("Stop.".into()));
    assert_eq!(
        scene.story(),
        ["0 Hold", "3000 Resume", "6000 Hold", "6000 Abandon", "6000 Draft Stop."]
    );

    let mut scene = Scene::replying();
    for _ in 0..10 {
        scene.say(900, "");
    }
    assert_eq!(scene.wait(5_000).story(), ["0 Hold", "3000 Resume", "10300 Ignore"]);
}

#[test]
fn a_yes_straight_after_a_question_counts() {
    for words in ["Yes.", "Mm-hmm."] {
        let mut scene = Scene::replying();
        scene.saying = "Shall I add it? It would";
        scene.say(300, words);
        assert_eq!(scene.story(), ["0 Hold", "400 Abandon", &format!("400 Draft {words}")]);
    }
}

#[test]
fn a_scrap_of_his_own_voice_is_not_answered_but_someone_quoting_him_is() {
    for (length, next) in [(300, "700 Ignore"), (900, "1000 Abandon")] {
        let mut scene = Scene::replying();
        scene.saying = "is free on Friday from three";
        scene.say(length, "On Friday?").wait(400);
        assert_eq!(scene.story()[1], next);
    }
}

#[test]
fn his_own_last_word_can_be_the_answer_to_his_question() {
    let mut scene = Scene::replying();
    scene.saying = "Tea or coffee?";
    assert_eq!(scene.say(400, "Coffee.").story()[1], "500 Abandon");
}
