//! Reminders from the asking to the hearing, and approvals from the asking to the tap.

use std::time::Duration;

use jiff::{SignedDuration, ZonedDateTime, tz::TimeZone};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use crate::{
    household::Household,
    model::Act,
    server::{Caller, ask},
    sound::{self, silence},
};

/// Only so that a test that is broken ends.
const PATIENCE: Duration = Duration::from_secs(120);

fn will_remind(home: &Household, text: &str, at: &str) {
    home.model
        .will([Act::Call("set_reminder", json!({"text": text, "at": at})), Act::Say("Okay.")]);
}

async fn first_alerts(caller: &Caller) -> Vec<Value> {
    let alerts = async {
        loop {
            match caller.get("/api/inbox").await.ok()["alerts"].as_array().unwrap().as_slice() {
                [] => sleep(Duration::from_millis(100)).await,
                alerts => return alerts.to_vec(),
            }
        }
    };
    timeout(PATIENCE, alerts).await.expect("nothing fired")
}

#[tokio::test]
async fn a_reminder_is_set_on_the_persons_clock_and_undone() {
    let home = Household::new().await;
    home.skippy(&["people", "set", "--zone", "Asia/Tokyo"]).await.ok();
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let tokyo = ZonedDateTime::now().with_time_zone(TimeZone::get("Asia/Tokyo").unwrap());
    let at = tokyo.saturating_add(SignedDuration::from_hours(2));
    will_remind(&home, "Feed the cat", &at.datetime().to_string());
    let receipt =
        owner.chat("1", "kitchen", "Remind me about the cat").await.ok()["receipts"][0].take();

    let listed = owner.get("/api/reminders").await.ok()["items"][0].take();
    assert_eq!((&listed["id"], &listed["at"]), (&receipt["itemId"], &json!(at.timestamp())));
    owner.post("/api/undo", json!({"receiptId": receipt["id"]})).await.ok();
    assert_eq!(owner.get("/api/reminders").await.ok(), json!({"items": []}));

    let past = json!({"action": "add", "text": "Too late", "at": "2020-01-01T09:00"});
    assert!(owner.post("/api/reminder-write", past).await.refused(400).contains("has passed"));
}

#[tokio::test]
async fn one_that_was_missed_fires_once_late_and_waits_until_dismissed() {
    let home = Household::new().await;
    let (token, hers) = (home.token("owner").await, home.add("Rosa").await);
    will_remind(&home, "Feed the cat", "in 1 second");
    home.skippy(&["chat", "Remind me about the cat"]).await.ok();
    sleep(Duration::from_secs(1)).await;

    let server = home.serve().await;
    let alerts = first_alerts(&server.caller(&token)).await;
    assert_eq!((&alerts[0]["text"], &alerts[0]["late"]), (&json!("Feed the cat"), &json!(true)));
    server.kill().await;

    let server = home.serve().await;
    let (owner, rosa) = (server.caller(&token), server.caller(&hers));
    let dismiss = json!({"action": "dismiss", "id": alerts[0]["id"]});
    rosa.post("/api/inbox-write", dismiss.clone()).await.ok();
    assert_eq!(rosa.get("/api/inbox").await.ok()["alerts"], json!([]));
    let ids = |alerts: &[Value]| alerts.iter().map(|alert| alert["id"].clone()).collect::<Vec<_>>();
    assert_eq!(ids(&first_alerts(&owner).await), ids(&alerts[..1]));
    owner.post("/api/inbox-write", dismiss).await.ok();
    assert_eq!(owner.get("/api/inbox").await.ok()["alerts"], json!([]));
}

#[tokio::test]
async fn a_shell_is_sent_a_timer_and_never_a_test_turns_reminder() {
    let home = Household::new().await;
    let server = home.serve().await;
    let owner = server.caller(&home.token("owner").await);
    let mut stream = owner.request(Method::GET, "/api/alerts").send().await.unwrap();

    will_remind(&home, "Only a test", "in 1 second");
    let mut test = ask("1", "kitchen", "Remind me");
    test["testTurn"] = json!(true);
    assert_eq!(owner.post("/api/chat", test).await.ok()["receipts"][0]["kind"], "reminder");
    let timer = json!({"action": "timer", "seconds": 2, "text": "eggs"});
    owner.post("/api/reminder-write", timer).await.ok();

    let event = timeout(PATIENCE, stream.chunk()).await.unwrap().unwrap().unwrap();
    let alert: Value = serde_json::from_slice(event.strip_prefix(b"data: ").unwrap()).unwrap();
    assert_eq!((&alert["heading"], &alert["text"]), (&json!("Time's up"), &json!("eggs")));
    assert_eq!(first_alerts(&owner).await, [alert]);
}

#[tokio::test]
async fn a_call_sets_a_reminder_and_says_it_after_the_reply() {
    let home = Household::new().await;
    will_remind(&home, "Open the window", "in 1 second");
    let mut microphone = home.speech("Remind me to open the window.").await;
    microphone.extend(silence(20.0));
    sound::write(&home.path("in.wav"), &microphone);
    let run = home.skippy(&["talk", "--audio", "in.wav", "--out", "out.wav"]).await;
    assert!(run.errors.contains("[Set the reminder \"Open the window\""), "{run:?}");
    let output = run.ok();
    assert!(output.ends_with("Skippy: Okay.\nSkippy: Reminder: Open the window\n"), "{output}");
    let words = home.words_in("out.wav").await;
    assert!(words.contains("open the window"), "{words}");

    // It was said only into a file.
    let server = home.serve().await;
    let inbox = server.caller(&home.token("owner").await).get("/api/inbox").await.ok();
    assert_eq!(inbox["alerts"][0]["text"], "Open the window");
}

#[tokio::test]
async fn only_the_owners_tap_carries_out_what_the_model_asked() {
    let home = Household::new().await;
    let (token, hers) = (home.token("owner").await, home.add("Rosa").await);
    let server = home.serve().await;
    let owner = server.caller(&token);
    let fact = json!({"subject": "Gate code", "text": "The gate code is 4711"});
    let id = owner.post("/api/fact-write", fact).await.ok()["itemId"].take();
    home.model.will([
        Act::Call("forget", json!({"what": "fact", "id": id})),
        Act::Say("Tap in the Inbox."),
    ]);
    let asked = owner.chat("1", "kitchen", "Forget the gate code").await.ok()["receipts"][0].take();
    assert_eq!(asked["action"], "asked");
    server.kill().await;

    let server = home.serve().await;
    let owner = server.caller(&token);
    let approve = json!({"action": "approve", "id": asked["itemId"]});
    server.caller(&hers).post("/api/inbox-write", approve.clone()).await.refused(404);
    assert_eq!(owner.get("/api/facts").await.ok()["items"][0]["id"], id);
    assert_eq!(owner.get("/api/inbox").await.ok()["approvals"][0]["id"], asked["itemId"]);

    let receipt = owner.post("/api/inbox-write", approve.clone()).await.ok();
    assert_eq!(owner.post("/api/inbox-write", approve).await.ok(), receipt);
    assert_eq!(owner.get("/api/facts").await.ok()["items"], json!([]));
    assert_eq!(owner.get("/api/inbox").await.ok()["approvals"], json!([]));
}
