//! Spoken calls, with files for devices.

use skippy_protocol::CallEvent;

use crate::{
    household::{Household, Run},
    model::Act,
    sound::{self, RATE, audible, plain, silence},
};

async fn call(home: &Household, microphone: &[i16]) -> (Run, Vec<CallEvent>) {
    sound::write(&home.path("in.wav"), microphone);
    let run = home.skippy(&["talk", "--audio", "in.wav", "--out", "out.wav", "--json"]).await;
    let events =
        run.output.strip_prefix("listening\n").unwrap_or_else(|| panic!("{run:?}")).lines();
    let events = events.map(|line| serde_json::from_str(line).unwrap()).collect();
    (run, events)
}

#[tokio::test]
async fn a_question_is_heard_answered_timed_and_kept() {
    let home = Household::new().await;
    home.model.will([Act::Say("The **weather** looks lovely today, so open the window.")]);
    let question = home.speech("What is the weather like outside?").await;
    let (run, events) = call(&home, &question).await;
    run.ok();

    let words = home.words_in("out.wav").await;
    assert!(words.contains("lovely today") && words.ends_with("window"), "{words}");

    // The figure must be what the two files show, however slow this machine is.
    let (tape, rate) = sound::read(&home.path("out.wav"));
    let gap = audible(&tape, rate).unwrap().start - audible(&question, RATE).unwrap().end;
    let own = events.iter().find_map(|event| match event {
        CallEvent::Timed { timing, .. } => Some(timing.total_ms as f32 / 1_000.0),
        _ => None,
    });
    assert!((own.unwrap() - gap).abs() < 0.1, "{own:?} against {gap}");

    home.skippy(&["chat", "Thanks"]).await.ok();
    let history = home.model.last_request().history();
    assert!(
        plain(&history[0]).starts_with("what") && plain(&history[0]).ends_with("outside"),
        "{history:?}"
    );
    assert_eq!(history[1..], ["The **weather** looks lovely today, so open the window.", "Thanks"]);
}

#[tokio::test]
async fn clipped_and_very_quiet_speech_are_heard() {
    let home = Household::new().await;
    let question = home.speech("Where is the umbrella?").await;
    for gain in [12.0, 0.03] {
        home.model.will([Act::Say("Here.")]);
        let spoilt: Vec<i16> =
            question.iter().map(|&sample| (f32::from(sample) * gain) as i16).collect();
        let (run, events) = call(&home, &spoilt).await;
        run.ok();
        let heard = |event: &CallEvent| matches!(event, CallEvent::Recorded { text, .. } if text.contains("umbrella"));
        assert!(events.iter().any(heard), "{gain}: {events:?}");
    }
}

#[tokio::test]
async fn silence_is_no_turn() {
    let home = Household::new().await;
    call(&home, &silence(1.0)).await.0.ok();
    assert!(home.model.requests().is_empty());
    let (tape, rate) = sound::read(&home.path("out.wav"));
    assert_eq!(audible(&tape, rate), None);
}

#[tokio::test]
async fn a_failure_is_spoken_and_the_words_are_kept() {
    let home = Household::new().await;
    home.model.will([Act::Refuse]);
    let (run, events) = call(&home, &home.speech("Where is the umbrella?").await).await;
    run.fails_saying("key");
    assert!(!events.iter().any(|event| matches!(event, CallEvent::Timed { .. })));
    assert!(home.words_in("out.wav").await.contains("settings"));

    home.model.will([Act::Say("Here.")]);
    home.skippy(&["chat", "Again"]).await.ok();
    let sent = home.model.last_request().body.to_string();
    assert!(sent.contains("umbrella") && !sent.contains("Sorry, my model"), "{sent}");
}

#[tokio::test]
async fn the_recording_is_never_overwritten() {
    let home = Household::new().await;
    sound::write(&home.path("in.wav"), &silence(0.5));
    home.skippy(&["talk", "--audio", "in.wav", "--out", "./in.wav"]).await.fails_saying("both");
    assert_eq!(sound::read(&home.path("in.wav")).0, silence(0.5));
}
