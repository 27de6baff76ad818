use skippy_store::Cause;

use super::*;

const SWIM: &str =
    "UID:swim|SUMMARY:Swim|DTSTART:20260305T160000|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=2";
const PLAY: &str = "UID:play|SUMMARY:Play|DTSTART;VALUE=DATE:20260320";

async fn import(scene: &Scene, events: &[&str], family: bool) -> Result<Receipt> {
    let events: String = events.iter().map(|it| format!("BEGIN:VEVENT|{it}|END:VEVENT|")).collect();
    let file = format!("BEGIN:VCALENDAR|{events}END:VCALENDAR").replace('|', "\r\n");
    calendar::import(scene, file.into(), family).await
}

#[tokio::test]
async fn importing_again_updates_and_each_import_is_one_undo() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let nameless = "SUMMARY:Fair|DTSTART;VALUE=DATE:20260328";
    let first = import(&scene, &[SWIM, PLAY, nameless], false).await.unwrap();
    assert_eq!(first.summary, "Imported a file to your calendar: 3 events added.");
    let before = between(&scene, "2026-03-01", "2026-04-01").await;
    let again = import(&scene, &[nameless, PLAY, SWIM], false).await.unwrap();
    assert_eq!(again.action, Action::Unchanged);

    let changes = [&*SWIM.replace("T16", "T17"), &format!("{PLAY}|STATUS:CANCELLED")];
    let second = import(&scene, &changes, false).await.unwrap();
    assert_eq!(march(&scene).await, ["05 17:00-18:00 Swim", "06 17:00-18:00 Swim", "28-29 Fair"]);
    assert_eq!(between(&scene, "2026-03-05", "2026-03-06").await[0].id, before[0].id);

    scene.record.undo(&Cause::Hand, Some(&second.id)).await.unwrap();
    assert_eq!(between(&scene, "2026-03-01", "2026-04-01").await, before);
    scene.record.undo(&Cause::Hand, Some(&first.id)).await.unwrap();
    assert!(march(&scene).await.is_empty());
}

#[tokio::test]
async fn news_of_one_occurrence_amends_the_stored_series() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    import(&scene, &[SWIM], false).await.unwrap();
    let update = "UID:swim|RECURRENCE-ID:20260306T160000|DTSTART:20260306T180000";
    import(&scene, &[update], false).await.unwrap();
    assert_eq!(march(&scene).await, ["05 16:00-17:00 Swim", "06 18:00-19:00 Swim"]);
}

#[tokio::test]
async fn a_bad_file_changes_nothing() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let error = import(&scene, &[PLAY, "DTSTART:soon"], false).await.unwrap_err();
    assert!(error.message.starts_with("Line 8: DTSTART has soon"), "{error}");
    assert!(march(&scene).await.is_empty());
    let huge = calendar::import(&scene, vec![b' '; 21 << 20], false).await;
    assert_eq!(huge.unwrap_err().code, ErrorCode::TooLarge);
}

#[tokio::test]
async fn a_private_file_never_rewrites_the_familys_copy() {
    let home = Home::new().await;
    let owner = home.owner_at(NOW).await;
    let rosa = home.scene(home.store.add_person("Rosa").await.unwrap(), NOW);
    import(&owner, &[PLAY], false).await.unwrap();
    assert!(march(&rosa).await.is_empty());
    import(&owner, &[PLAY], true).await.unwrap();
    import(&rosa, &[&PLAY.replace("Play", "Play, then a surprise")], false).await.unwrap();
    assert_eq!([march(&owner).await, march(&rosa).await], [["20-21 Play"], ["20-21 Play"]]);
}

#[tokio::test]
async fn sharing_one_occurrence_keeps_the_rest_of_a_private_series_private() {
    let home = Home::new().await;
    let owner = home.owner_at(NOW).await;
    let rosa = home.scene(home.store.add_person("Rosa").await.unwrap(), NOW);
    import(&owner, &[SWIM], false).await.unwrap();
    let one = "UID:swim|SUMMARY:Gala|RECURRENCE-ID:20260306T160000|DTSTART:20260306T180000";
    import(&owner, &[&format!("{one}|DURATION:PT1H")], true).await.unwrap();
    assert_eq!(march(&rosa).await, ["06 18:00-19:00 Gala"]);
}
