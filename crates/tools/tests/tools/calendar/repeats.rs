use super::*;

async fn swimming(scene: &Scene) -> String {
    let swim = json!({"title": "Swim", "start": "thursday 16:00", "repeat": "weekly"});
    add(scene, swim).await
}

#[tokio::test]
async fn one_occurrence_changes_without_the_rest() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = swimming(&scene).await;
    let unsure = run(&scene, "cancel_event", json!({"id": id})).await.unwrap_err();
    assert!(unsure.message.contains("repeats every Thursday"), "{unsure}");
    let wrong_day = run(&scene, "cancel_event", json!({"id": id, "which": "friday"})).await;
    assert!(wrong_day.unwrap_err().message.contains("does not take place on Friday 6 March"));

    did(&scene, "cancel_event", json!({"id": id, "which": "2026-03-12"})).await;
    did(&scene, "change_event", json!({"id": id, "which": "2026-03-19", "start": "2026-03-20"}))
        .await;
    did(&scene, "change_event", json!({"id": id, "which": "2026-03-20", "start": "18:00"})).await;
    assert_eq!(
        march(&scene).await,
        ["05 16:00-17:00 Swim", "20 18:00-19:00 Swim", "26 16:00-17:00 Swim"]
    );

    let all = did(&scene, "cancel_event", json!({"id": id, "which": "all"})).await;
    assert_eq!(all.summary, "Cancelled every \"Swim\" on your calendar.");
    assert!(march(&scene).await.is_empty());
}

#[tokio::test]
async fn a_new_time_or_title_for_all_keeps_the_exceptions() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = swimming(&scene).await;
    did(&scene, "cancel_event", json!({"id": id, "which": "2026-03-12"})).await;
    did(&scene, "change_event", json!({"id": id, "which": "2026-03-19", "start": "09:00"})).await;
    did(
        &scene,
        "change_event",
        json!({"id": id, "which": "all", "start": "17:00", "title": "Pool"}),
    )
    .await;
    assert_eq!(
        march(&scene).await,
        ["05 17:00-18:00 Pool", "19 09:00-10:00 Pool", "26 17:00-18:00 Pool"]
    );
}

#[tokio::test]
async fn a_new_day_for_all_leaves_the_earlier_ones() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = swimming(&scene).await;
    let all = |start| json!({"id": id, "which": "all", "start": start});
    did(&scene, "change_event", all("2026-03-26T17:00")).await;
    let moved = did(&scene, "change_event", all("2026-03-18T09:00")).await;
    assert!(moved.summary.ends_with("repeating every Wednesday."), "{}", moved.summary);
    did(&scene, "change_event", json!({"id": id, "until": "2026-03-24"})).await;
    assert_eq!(
        march(&scene).await,
        ["05 17:00-18:00 Swim", "12 17:00-18:00 Swim", "18 09:00-10:00 Swim"]
    );
}

#[tokio::test]
async fn a_series_can_change_its_rhythm() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = swimming(&scene).await;
    let all = |start| json!({"id": id, "which": "all", "start": start});
    did(&scene, "change_event", json!({"id": id, "repeat": "FREQ=WEEKLY;BYDAY=TU,FR;COUNT=2"}))
        .await;
    assert_eq!(march(&scene).await, ["06 16:00-17:00 Swim", "10 16:00-17:00 Swim"]);
    let unclear = run(&scene, "change_event", all("monday")).await.unwrap_err();
    assert!(unclear.message.contains("Say how it should repeat"), "{unclear}");
    did(&scene, "change_event", all("19:00")).await;
    assert_eq!(march(&scene).await, ["06 19:00-20:00 Swim", "10 19:00-20:00 Swim"]);

    did(&scene, "change_event", json!({"id": id, "repeat": "never"})).await;
    assert_eq!(march(&scene).await, ["06 19:00-20:00 Swim"]);
}

#[tokio::test]
async fn a_series_begins_on_a_day_that_fits_it() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let run = json!({"title": "Run", "start": "saturday 07:00", "repeat": "weekdays", "until": "tuesday"});
    add(&scene, run).await;
    assert_eq!(march(&scene).await, ["09 07:00-08:00 Run", "10 07:00-08:00 Run"]);
}
