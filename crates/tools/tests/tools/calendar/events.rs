use skippy_store::Cause;

use super::*;

#[tokio::test]
async fn a_move_keeps_the_id_and_whatever_was_not_said() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let dentist = json!({"title": "Dentist", "start": "friday 15:00", "minutes": 45});
    let added = did(&scene, "add_event", dentist).await;
    assert_eq!(
        added.summary,
        "Added \"Dentist\" to your calendar for Friday 6 March at 3 PM for 45 minutes, until 3:45 PM."
    );
    let id = added.item_id.unwrap();

    let moved = did(&scene, "change_event", json!({"id": id, "start": "15:30"})).await;
    assert_eq!(
        moved.summary,
        "Moved \"Dentist\" on your calendar to Friday 6 March at 3:30 PM for 45 minutes, until 4:15 PM."
    );
    did(&scene, "change_event", json!({"id": id, "start": "monday"})).await;
    let listed = calendar::nearest(&scene, &id).await.unwrap();
    assert_eq!(
        [listed.start, listed.end],
        ["2026-03-09T15:30:00-04:00", "2026-03-09T16:15:00-04:00"]
    );

    let renamed = did(&scene, "change_event", json!({"id": id, "title": "Teeth"})).await;
    assert_eq!(renamed.summary, "Renamed \"Dentist\" on your calendar to \"Teeth\".");
    let same = did(&scene, "change_event", json!({"id": id, "start": "15:30"})).await;
    assert_eq!(same.action, Action::Unchanged);
    did(&scene, "change_event", json!({"id": id, "end": "17:00"})).await;
    assert_eq!(march(&scene).await, ["09 15:30-17:00 Teeth"]);
}

#[tokio::test]
async fn an_event_can_take_whole_days_or_run_past_midnight() {
    let home = Home::new().await;
    let scene = home.owner_at("2026-03-07T10:00").await;
    let id = add(&scene, json!({"title": "Camp", "start": "friday", "end": "sunday"})).await;
    add(&scene, json!({"title": "Party", "start": "today 22:00", "end": "01:00"})).await;
    assert_eq!(march(&scene).await, ["07 22:00-01:00 Party", "13-16 Camp"]);

    did(&scene, "change_event", json!({"id": id, "start": "2026-03-20"})).await;
    assert_eq!(march(&scene).await[1], "20-23 Camp");
    did(&scene, "change_event", json!({"id": id, "start": "09:00"})).await;
    assert_eq!(march(&scene).await[1], "20 09:00-10:00 Camp");
    did(&scene, "change_event", json!({"id": id, "allDay": true})).await;
    assert_eq!(march(&scene).await[1], "20-21 Camp");
}

#[tokio::test]
async fn a_twin_is_not_added_and_a_cancellation_can_be_undone() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let lunch = json!({"title": "Lunch", "start": "tomorrow 12:00"});
    let id = add(&scene, lunch.clone()).await;
    assert_eq!(did(&scene, "add_event", lunch).await.action, Action::Unchanged);

    let cancelled = did(&scene, "cancel_event", json!({"id": id})).await;
    assert_eq!(
        cancelled.summary,
        "Cancelled \"Lunch\" on your calendar for Thursday 5 March at 12 PM."
    );
    assert!(march(&scene).await.is_empty());
    scene.record.undo(&Cause::Hand, Some(&cancelled.id)).await.unwrap();
    assert_eq!(march(&scene).await, ["05 12:00-13:00 Lunch"]);
}

#[tokio::test]
async fn others_see_only_the_family_calendar_and_in_their_own_zone() {
    let home = Home::new().await;
    let owner = home.owner_at(NOW).await;
    let mut rosa = home.store.add_person("Rosa").await.unwrap();
    rosa.zone = Some("Europe/London".into());
    let rosa = home.scene(rosa, NOW);
    let secret = add(&owner, json!({"title": "Ring shop", "start": "friday 09:00"})).await;
    add(&owner, json!({"title": "Call Gran", "start": "friday 11:00", "family": true})).await;

    assert_eq!(march(&rosa).await, ["06 16:00-17:00 Call Gran"]);
    let onto = json!({"title": "Run", "start": "friday 14:00"});
    assert!(!told(&rosa, "add_event", onto).await.contains("clash"));
    for (tool, arguments) in [
        ("change_event", json!({"id": secret, "title": "Mine"})),
        ("cancel_event", json!({"id": secret})),
    ] {
        assert_eq!(run(&rosa, tool, arguments).await.unwrap_err().code, ErrorCode::NotFound);
    }
    assert_eq!(calendar::nearest(&rosa, &secret).await.unwrap_err().code, ErrorCode::NotFound);

    did(&owner, "change_event", json!({"id": secret, "family": true})).await;
    assert_eq!(march(&rosa).await.len(), 3);
}

#[tokio::test]
async fn nonsense_is_refused_and_stores_nothing() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    for arguments in [
        json!({"title": " ", "start": "friday"}),
        json!({"title": "x".repeat(201), "start": "friday"}),
        json!({"title": "A", "start": "soon"}),
        json!({"title": "A", "start": "friday 15:00", "end": "14:00"}),
        json!({"title": "A", "start": "friday 15:00", "minutes": 0}),
        json!({"title": "A", "start": "friday 15:00", "minutes": u32::MAX}),
        json!({"title": "A", "start": "friday", "minutes": 30}),
        json!({"title": "A", "start": "friday", "repeat": "now and then"}),
        json!({"title": "A", "start": "friday", "repeat": "FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30"}),
        json!({"title": "A", "start": "friday 15:00", "repeat": "FREQ=SECONDLY"}),
        json!({"title": "A", "start": "friday", "repeat": "daily", "until": "2026-01-01"}),
    ] {
        assert!(run(&scene, "add_event", arguments.clone()).await.is_err(), "{arguments}");
    }
    assert!(scene.record.recent_receipts(1).await.unwrap().is_empty());
}
