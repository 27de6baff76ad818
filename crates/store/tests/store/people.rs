use std::collections::HashSet;

use skippy_protocol::app::Profile;
use skippy_protocol::{Ask, ConversationChange, ErrorCode, Surface, Timing};
use skippy_store::{NewTurn, Reply, Scope, limits};

use crate::{Home, answer, say, texts};

fn named(name: &str) -> Profile {
    Profile { name: Some(name.into()), ..Profile::default() }
}

#[tokio::test]
async fn the_owner_is_nameless_until_they_say_and_then_found_in_any_case() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let owner = store.owner().await.unwrap();
    assert_eq!(owner.name, "");
    let error = store.person_named("Zoë").await.unwrap_err();
    assert!(error.message.contains("Choose from: owner."), "{error}");

    store.put_person(Some(owner.id), &named("  Zoë\nAnn ")).await.unwrap();
    assert_eq!(store.person_named("Owner").await.unwrap().id, owner.id);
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
    store.add_person(&"é".repeat(limits::NAME)).await.unwrap();
    let error = store.add_person(&"é".repeat(limits::NAME + 1)).await.unwrap_err();
    assert_eq!(error.code, ErrorCode::TooLarge);
}

#[tokio::test]
async fn no_id_reaches_another_persons_record() {
    let home = Home::new();
    let (store, owners) = home.open().await;
    let rosas = store.record_of(&store.add_person("Rosa").await.unwrap(), Scope::Personal);
    let timing = |total_ms| Timing::new(total_ms, vec![]);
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
    rosas.end_turn("1", &Reply::default(), &Default::default()).await.unwrap_err();
    rosas.time_turn("1", &timing(9)).await.unwrap();

    let ask = Ask::new("1", "kitchen", Surface::App, "Same ids, my words");
    rosas.start_turn(NewTurn { id: "2", ask: &ask, note: None, window_from: 0 }).await.unwrap();
    assert_eq!(texts(&rosas, "kitchen").await, ["Same ids, my words"]);
    assert_eq!(texts(&owners, "kitchen").await, ["Rosa's present is in the shed", "Safe with me."]);
    assert_eq!(owners.latency().await.unwrap().median_ms, Some(500));
}

#[tokio::test]
async fn no_two_people_share_a_name_or_an_audience() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let (zoe, leo) =
        (store.add_person("Zoë").await.unwrap(), store.add_person("Leo").await.unwrap());
    for name in [" ZOË ", "Owner", " "] {
        assert_eq!(store.add_person(name).await.unwrap_err().code, ErrorCode::Invalid, "{name}");
        store.put_person(Some(leo.id), &named(name)).await.unwrap_err();
    }
    assert_eq!(store.put_person(Some(zoe.id), &named("ZOË")).await.unwrap().name, "ZOË");

    let people = store.people().await.unwrap();
    assert_eq!(
        people.iter().map(|person| person.handle()).collect::<Vec<_>>(),
        ["owner", "ZOË", "Leo"]
    );
    let audiences = people.iter().flat_map(|person| {
        [Scope::Personal, Scope::Work, Scope::Test]
            .map(|scope| store.record_of(person, scope).audience())
    });
    assert_eq!(audiences.collect::<HashSet<_>>().len(), 9);
}

#[tokio::test]
async fn a_zone_is_spelled_properly_kept_and_cleared() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let leo = store.add_person("Leo").await.unwrap();
    let set = async |zone: &str| {
        let profile = Profile { zone: Some(zone.into()), ..Profile::default() };
        store.put_person(Some(leo.id), &profile).await.map(|leo| leo.zone)
    };
    assert_eq!(set(" asia/tokyo").await.unwrap().unwrap(), "Asia/Tokyo");
    assert!(set("Mars/Olympus").await.unwrap_err().message.contains("Mars/Olympus"));
    let renamed = store.put_person(Some(leo.id), &named("Leon")).await.unwrap();
    assert_eq!(renamed.time_zone().iana_name(), Some("Asia/Tokyo"));
    assert_eq!(set("").await.unwrap(), None);
}

#[tokio::test]
async fn a_token_is_not_in_the_file_and_only_its_person_or_the_owner_revokes_it() {
    let home = Home::new();
    let (store, _) = home.open().await;
    let (rosa, leo) =
        (store.add_person("Rosa").await.unwrap(), store.add_person("Leo").await.unwrap());
    let phone = store.issue_token(&rosa, "Phone").await.unwrap();
    let tablet = store.issue_token(&rosa, "").await.unwrap();
    assert_eq!(store.bearer_of(&phone.token).await.unwrap(), Some(rosa.clone()));
    assert_eq!(store.bearer_of(&phone.id).await.unwrap(), None);

    assert_eq!(store.tokens(&leo).await.unwrap(), []);
    assert_eq!(store.revoke_token(&leo, &phone.id).await.unwrap_err().code, ErrorCode::NotFound);
    store.revoke_token(&store.owner().await.unwrap(), &tablet.id).await.unwrap();
    assert_eq!(store.bearer_of(&tablet.token).await.unwrap(), None);
    assert_eq!(store.tokens(&rosa).await.unwrap().pop().unwrap().label, "Phone");

    store.close().await;
    let file = std::fs::read(home.file()).unwrap();
    let file = String::from_utf8_lossy(&file);
    assert!(file.contains(&phone.id) && !file.contains(&phone.token));
}
