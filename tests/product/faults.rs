//! Each fault has its own message, the person's words are kept, and the next turn works.

use std::{collections::HashSet, fs};

use tokio::net::TcpSocket;

use crate::{
    household::{Household, Run},
    model::Act,
};

/// A port of our own that refuses connections for as long as the socket is kept.
pub fn refusing() -> (TcpSocket, String) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let url = format!("http://{}", socket.local_addr().unwrap());
    (socket, url)
}

#[tokio::test]
async fn a_failing_model_server_loses_no_words() {
    let home = Household::new().await;
    let (_port, nobody) = refusing();
    let mut runs = Vec::new();
    for (act, words) in [
        (Act::Refuse, "refused words"),
        (Act::Hang, "hung words"),
        (Act::StopAfter("Half of a "), "cut words"),
        (Act::Say(""), "unanswered words"),
    ] {
        home.model.will([act]);
        runs.push(Run::of(home.command(&["chat", words]).env("SKIPPY_MODEL_TIMEOUT", "2")).await);
    }
    runs.push(
        Run::of(home.command(&["chat", "unsent words"]).env("SKIPPY_MODEL_URL", nobody + "/v1"))
            .await,
    );
    assert!(runs.iter().all(|run| !run.succeeded), "{runs:#?}");
    assert_eq!(runs.iter().map(|run| &run.errors).collect::<HashSet<_>>().len(), 5, "{runs:#?}");

    home.model.will([Act::Say("Back again.")]);
    assert_eq!(home.skippy(&["chat", "Hello?"]).await.ok(), "Back again.\n");
    let sent = home.model.last_request().body.to_string();
    for kept in [
        "refused words",
        "hung words",
        "cut words",
        "Half of a",
        "unanswered words",
        "unsent words",
    ] {
        assert!(sent.contains(kept), "{kept} is missing from {sent}");
    }
}

#[tokio::test]
async fn with_no_network_the_first_run_says_so() {
    let home = Household::new().await;
    let (_port, nobody) = refusing();
    let mut say = home.command(&["say", "Hello", "--out", "hello.wav"]);
    Run::of(say.env("SKIPPY_MODELS", home.path("models")).env("HF_ENDPOINT", nobody))
        .await
        .fails_saying("download");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn with_no_microphone_a_call_says_so() {
    let run = Household::new().await.skippy(&["talk"]).await.fails_saying("microphone");
    assert_eq!(run.output, "");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_is_named() {
    Household::new()
        .await
        .skippy(&["say", "Hello there.", "--out", "/dev/full"])
        .await
        .fails_saying("disk is full");
}

#[tokio::test]
async fn a_damaged_store_is_named_and_left_alone() {
    let home = Household::new().await;
    fs::create_dir(home.path("home")).unwrap();
    let junk = "not a database ".repeat(500);
    fs::write(home.path("home/skippy.db"), &junk).unwrap();
    home.skippy(&["chat", "Hello"]).await.fails_saying("damaged");
    assert_eq!(fs::read_to_string(home.path("home/skippy.db")).unwrap(), junk);
}
