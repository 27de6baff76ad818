use std::fs;

use crate::household::{Household, Run};

fn line<'a>(run: &'a Run, subject: &str) -> &'a str {
    run.output
        .lines()
        .find(|line| line[6..].starts_with(subject))
        .unwrap_or_else(|| panic!("no {subject} in {run:?}"))
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn it_tells_what_is_well_from_what_is_not() {
    let home = Household::new().await;
    let run = Run::of(home.command(&["doctor"]).env("SKIPPY_MODELS", home.path("models"))).await;
    let run = run.fails_saying("Microphone, Loudspeaker");
    for (subject, mark) in [
        ("Microphone", "FAIL"),
        ("Hearing", "note"),
        ("Meaning", "note"),
        ("Personas", "ok"),
        ("People", "ok"),
        ("Spending", "ok"),
        ("Thinking", "ok"),
        ("Store", "ok"),
        ("Doors", "ok"),
    ] {
        assert!(line(&run, subject).starts_with(mark), "{run:?}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_fault_does_not_hide_the_others() {
    let home = Household::new().await;
    fs::create_dir(home.path("home")).unwrap();
    fs::write(home.path("home/settings.json"), "{").unwrap();
    let run = home.skippy(&["doctor"]).await.fails_saying("Settings");
    assert!(line(&run, "Settings").contains("settings.json"));
    assert!(line(&run, "Thinking").starts_with("ok"));
}
