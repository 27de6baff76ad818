use std::{fs, process::Stdio};

use futures::future::join_all;

use crate::{
    household::{Household, Run},
    model::Act,
};

#[tokio::test]
async fn a_conversation_survives_a_restart() {
    let home = Household::new().await;
    home.model.will([Act::Say("Hello, Maya."), Act::Say("Maya.")]);
    assert_eq!(home.skippy(&["chat", "I'm Maya."]).await.ok(), "Hello, Maya.\n");
    assert_eq!(home.skippy(&["chat", "Who", "am", "I?"]).await.ok(), "Maya.\n");
    assert_eq!(home.model.last_request().history(), ["I'm Maya.", "Hello, Maya.", "Who am I?"]);
}

#[tokio::test]
async fn conversations_are_separate_and_the_latest_is_continued() {
    let home = Household::new().await;
    home.skippy(&["chat", "--conversation", "a&b=c/é", "One"]).await.ok();
    home.skippy(&["chat", "--conversation", "other", "Two"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["Two"]);
    home.skippy(&["chat", "--conversation", "a&b=c/é", "Three"]).await.ok();
    home.skippy(&["chat", "Four"]).await.ok();
    assert_eq!(
        home.model.last_request().history(),
        ["One", "All right.", "Three", "All right.", "Four"]
    );
}

#[tokio::test]
async fn the_model_always_sees_the_last_forty_messages() {
    let home = Household::new().await;
    let lines: String = (0..70).map(|turn| format!("Message {turn}\r\n\r\n")).collect();
    fs::write(home.path("lines"), format!("\u{feff}{lines}")).unwrap();
    Run::of(home.command(&["chat"]).stdin(fs::File::open(home.path("lines")).unwrap())).await.ok();

    let requests = home.model.requests();
    assert_eq!(requests.len(), 70);
    assert_eq!(requests[0].history(), ["Message 0"]);
    for (turn, request) in requests.iter().enumerate() {
        assert!(
            request.history().contains(&format!("Message {}", turn.saturating_sub(20))),
            "turn {turn}"
        );
    }
}

#[tokio::test]
async fn many_commands_at_once_share_one_record() {
    let home = Household::new().await;
    let asks: Vec<String> = (0..8).map(|number| format!("Ask {number}")).collect();
    let runs = join_all(
        asks.iter().map(async |ask| home.skippy(&["chat", "--conversation", "c", ask]).await),
    )
    .await;
    runs.into_iter().for_each(|run| assert_eq!(run.ok(), "All right.\n"));

    home.skippy(&["chat", "Last"]).await.ok();
    let sent = home.model.last_request().body.to_string();
    asks.iter().for_each(|ask| assert_eq!(sent.matches(ask).count(), 1, "{ask} in {sent}"));
}

#[tokio::test]
async fn a_killed_owner_is_replaced() {
    let home = Household::new().await;
    home.keep_open(home.command(&["chat"])).await.kill().await.unwrap();
    home.skippy(&["chat", "Again"]).await.ok();
    assert_eq!(home.model.last_request().history(), ["Are you there?", "All right.", "Again"]);
}

#[tokio::test]
async fn a_stranger_is_refused_by_name() {
    Household::new()
        .await
        .skippy(&["chat", "--as", "Zoë & co", "Hello"])
        .await
        .fails_saying("Zoë & co");
}

#[tokio::test]
async fn a_closed_pipe_is_no_panic() {
    let home = Household::new().await;
    let mut child = home
        .command(&["chat", "Hello"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let errors = String::from_utf8(child.wait_with_output().await.unwrap().stderr).unwrap();
    assert!(!errors.contains("panicked"), "{errors}");
}

#[tokio::test]
async fn with_nothing_set_the_built_in_model_answers() {
    let home = Household::new().await;
    fs::create_dir(home.path("home")).unwrap();
    fs::write(home.path("home/settings.json"), r#"{"builtInModel": "smollm2-135m"}"#).unwrap();
    let reply =
        Run::of(home.command(&["chat", "Say hello."]).env_remove("SKIPPY_MODEL_URL")).await.ok();
    assert!(reply.contains(char::is_alphabetic), "{reply:?}");
    assert!(home.model.requests().is_empty());
}

#[tokio::test]
async fn the_reply_is_the_output_and_receipts_go_beside_it() {
    let home = Household::new().await;
    let add = Act::Call("add_todo", serde_json::json!({"name": "oat milk"}));
    home.model.will([add, Act::Say("All right.")]);
    let run = home.skippy(&["chat", "Add oat milk"]).await;
    assert!(run.errors.contains("oat milk"), "{run:?}");
    assert_eq!(run.ok(), "All right.\n");
}

#[tokio::test]
async fn without_the_embedder_he_says_so_and_still_answers() {
    let home = Household::new().await;
    let run = Run::of(home.without_models(&mut home.command(&["chat", "Hello"]))).await;
    assert!(run.errors.contains("recall goes by words"), "{run:?}");
    assert_eq!(run.ok(), "All right.\n");
}
