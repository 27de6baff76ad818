use skippy_protocol::{Ask, ConversationChange, ErrorCode, Surface, Timing};
use skippy_store::{NewTurn, Reply, limits};

use crate::{Home, answer, say, texts};

#[tokio::test]
async fn the_owner_is_nameless_until_they_say_and_then_found_in_any_case() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let owner = store.owner().await.unwrap();
    assert_eq!(owner.name, "");
    let error = store.person_named("Zoë").await.unwrap_err();
    assert!(error.message.contains("only the owner"), "{error}");

    store.rename_person(&owner, "  Zoë\nAnn ").await.unwrap();
    let found = store.person_named("ZOË ann").await.unwrap();
    assert_eq!((found.id, found.name.as_str()), (owner.id, "Zoë Ann"));

    let error = store.person_named("Leo").await.unwrap_err();
    assert_eq!(error.code, ErrorCode::NotFound);
    assert!(error.message.contains("Leo") && error.message.contains("Zoë Ann"), "{error}");
}

#[tokio::test]
async fn a_name_past_the_limit_is_refused() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let owner = store.owner().await.unwrap();
    store.rename_person(&owner, &"é".repeat(limits::NAME)).await.unwrap();
    let error = store.rename_person(&owner, &"é".repeat(limits::NAME + 1)).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::TooLarge);
}

#[tokio::test]
async fn no_id_reaches_another_persons_record() {
    let home = Home::new();
    let (store, owners) = home.open().await;
    home.edit("INSERT INTO audiences VALUES (2); INSERT INTO people VALUES (2, 'Rosa', FALSE)")
        .await;
    let rosas = store.record_of(&store.person_named("rosa").await.unwrap());
    let timing = |total_ms| Timing { total_ms, stages: vec![] };
    say(&owners, "1", "kitchen", "Rosa's present is in the shed").await;
    answer(&owners, "1", "Safe with me.").await;
    owners.time_turn("1", &timing(500)).await.unwrap();

    assert_eq!(rosas.conversations().await.unwrap(), []);
    assert_eq!(rosas.messages("kitchen", None).await.unwrap(), []);
    assert_eq!(rosas.window("kitchen").await.unwrap().messages, []);
    assert_eq!(rosas.outcome("1").await.unwrap(), None);
    assert_eq!(rosas.latency().await.unwrap().turns, 0);
    let error = rosas.change_conversation("kitchen", &ConversationChange::Clear).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::NotFound);
    rosas.end_turn("1", &Reply::default()).await.unwrap_err();
    rosas.time_turn("1", &timing(9)).await.unwrap();

    let ask = Ask::new("1", "kitchen", Surface::App, "Same ids, my words");
    rosas.start_turn(NewTurn { id: "2", ask: &ask, note: None, window_from: 0 }).await.unwrap();
    assert_eq!(texts(&rosas, "kitchen").await, ["Same ids, my words"]);
    assert_eq!(texts(&owners, "kitchen").await, ["Rosa's present is in the shed", "Safe with me."]);
    assert_eq!(owners.latency().await.unwrap().median_ms, Some(500));
}
