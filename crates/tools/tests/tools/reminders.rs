use jiff::civil::date;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};
use skippy_protocol::app::{Cadence, Item, Reminder};
use skippy_protocol::{Action, ErrorCode, Receipt, Result};
use skippy_tools::Scene;
use skippy_tools::reminders::{rules, to_come, tools};

use crate::{Home, call};

/// A Wednesday. New York's clocks go forward on the 8th.
const NOW: &str = "2026-03-04T10:00";

async fn write(scene: &Scene, tool: &str, arguments: Value) -> Result<Receipt> {
    Ok(call(tools(), scene, tool, arguments).await?.receipt.unwrap())
}

async fn set(scene: &Scene, at: &str, repeat: &str) -> Item<Reminder> {
    let arguments = json!({"text": "Bins", "at": at, "repeat": repeat});
    let id = write(scene, "set_reminder", arguments).await.unwrap().item_id.unwrap();
    to_come(scene).await.unwrap().into_iter().find(|item| item.id == id).unwrap()
}

async fn list(scene: &Scene) -> String {
    call(tools(), scene, "list_reminders", json!({})).await.unwrap().text
}

async fn ring(scene: &Scene, id: &str) {
    let ring = |reminder| rules::ring(id, reminder, &scene.now, Timestamp::MIN);
    scene.record.advance(id, ring).await.unwrap();
}

/// The next times that it goes off, if each is on time.
fn rings(mut reminder: Reminder, scene: &Scene, count: usize) -> Vec<String> {
    let mut next = |_| {
        let now = reminder.at.to_zoned_datetime(scene.now.time_zone().clone());
        let advance = rules::ring("id", reminder.clone(), &now, Timestamp::MIN).unwrap();
        assert!(!advance.alert.unwrap().late);
        reminder = advance.body.unwrap();
        now.strftime("%F %R %Z").to_string()
    };
    (0..count).map(&mut next).collect()
}

#[tokio::test]
async fn code_works_out_the_time() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    for (at, expected) in [
        ("2026-03-06T15:30:00", "Friday 6 March at 3:30 PM"),
        ("In 20 minutes", "Wednesday 4 March at 10:20 AM"),
        ("in 1 hour and 30 minutes", "Wednesday 4 March at 11:30 AM"),
        ("1.25 hours from now", "Wednesday 4 March at 11:15 AM"),
        ("in 5 days", "Monday 9 March at 10 AM"),
        ("in 120 hours", "Monday 9 March at 11 AM"),
        ("17:00", "Wednesday 4 March at 5 PM"),
        ("9 am", "Thursday 5 March at 9 AM"),
        ("2026-03-04T09:59", "Wednesday 4 March at 9:59 AM"),
        ("2026-03-08T02:30", "Sunday 8 March at 3:30 AM"),
        ("2026-03-05T20:00:00Z", "Thursday 5 March at 3 PM"),
    ] {
        let receipt = write(&scene, "set_reminder", json!({"text": "Call\nGran ", "at": at})).await;
        let expected = format!("Set the reminder \"Call Gran\" for {expected}.");
        assert_eq!(receipt.unwrap().summary, expected, "{at}");
    }
}

#[tokio::test]
async fn what_cannot_be_set_says_why_and_changes_nothing() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let reminder = |text: &str, at: &str| ("set_reminder", json!({"text": text, "at": at}));
    let timer = |duration: &str| ("set_timer", json!({"duration": duration}));
    for ((tool, arguments), why) in [
        (reminder("Bins", "2026-03-03T10:00"), "has passed"),
        (reminder("Bins", "today 09:00"), "has passed"),
        (reminder("Bins", "friday"), "time of day"),
        (reminder("Bins", "soon"), "not a day or a time"),
        (reminder("Bins", "in a bit"), "length of time"),
        (reminder("Bins", "in -5 minutes"), "length of time"),
        (reminder("Bins", "in 19000 years"), "too far"),
        (reminder("Bins", "9999-12-30T00:00:00Z"), "too far"),
        (reminder(" \u{7}", "17:00"), "empty"),
        (reminder(&"é".repeat(501), "17:00"), "longer than"),
        (timer("0 seconds"), "length of time"),
        (timer("200 years"), "set a reminder"),
        (("change_reminder", json!({"id": "invented", "cancel": true})), "No reminder"),
    ] {
        let error = write(&scene, tool, arguments.clone()).await.unwrap_err();
        assert!(error.message.contains(why), "{arguments}: {error}");
    }
    assert_eq!(list(&scene).await, "No reminders or timers are set.");
}

#[tokio::test]
async fn a_series_keeps_its_time_of_day_and_its_day_of_the_month() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    for (at, repeat, expected) in [
        ("2026-03-07T08:00", "daily", ["03-07 08:00 EST", "03-08 08:00 EDT", "03-09 08:00 EDT"]),
        ("2026-03-07T02:30", "daily", ["03-07 02:30 EST", "03-08 03:30 EDT", "03-09 02:30 EDT"]),
        ("2026-10-31T01:30", "daily", ["10-31 01:30 EDT", "11-01 01:30 EDT", "11-02 01:30 EST"]),
        ("09:00", "weekdays", ["03-05 09:00 EST", "03-06 09:00 EST", "03-09 09:00 EDT"]),
        ("2026-02-02T07:00", "weekly", ["03-09 07:00 EDT", "03-16 07:00 EDT", "03-23 07:00 EDT"]),
        ("friday 7 pm", "fortnightly", ["03-06 19:00 EST", "03-20 19:00 EDT", "04-03 19:00 EDT"]),
        ("2027-01-31T09:00", "monthly", ["01-31 09:00 EST", "02-28 09:00 EST", "03-31 09:00 EDT"]),
        ("2024-02-29T09:00", "yearly", ["02-28 09:00 EST", "02-29 09:00 EST", "02-28 09:00 EST"]),
    ] {
        let times = rings(set(&scene, at, repeat).await.body, &scene, 3);
        let without_year: Vec<_> = times.iter().map(|time| &time[5..]).collect();
        assert_eq!(without_year, expected, "{at} {repeat}");
    }
}

#[tokio::test]
async fn however_long_it_slept_a_series_lands_where_ringing_on_time_would_have() {
    let home = Home::new().await;
    let zone = home.owner_at(NOW).await.now.time_zone().clone();
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        use Cadence::*;
        let repeat =
            random.choice([Daily, Weekdays, Weekly, Fortnightly, Monthly, Yearly]).unwrap();
        let first = date(2026, 1, random.i8(26..=30)).at(random.i8(0..24), 30, 0, 0);
        let at = zone.to_timestamp(first).unwrap();
        let start =
            Reminder { text: "Bins".into(), at, repeat, first, timer_seconds: None, rang_at: None };
        let ring = |reminder, now: Timestamp| {
            rules::ring("id", reminder, &now.to_zoned_datetime(zone.clone()), Timestamp::MIN)
        };
        let woke = at + SignedDuration::from_mins(random.i64(0..800 * 24 * 60));

        let (mut awake, mut last) = (start.clone(), at);
        while awake.at <= woke {
            last = awake.at;
            awake = ring(awake, last).unwrap().body.unwrap();
        }
        let slept = ring(start, woke).unwrap();
        let (body, alert) = (slept.body.unwrap(), slept.alert.unwrap());
        assert_eq!((alert.due, body.at), (last, awake.at), "{repeat:?} {first} {woke}");
        assert!(ring(body, woke).is_none());
    }
}

#[tokio::test]
async fn a_move_keeps_the_id_and_whatever_was_not_said() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = set(&scene, "friday 15:00", "none").await.id;
    for (mut change, ending) in [
        (json!({"at": "15:30", "text": ""}), "to Friday 6 March at 3:30 PM."),
        (json!({"at": "thursday"}), "to Thursday 5 March at 3:30 PM."),
        (json!({"at": "1 hour later"}), "to Thursday 5 March at 4:30 PM."),
        (json!({"at": "30 minutes earlier"}), "to Thursday 5 March at 4 PM."),
        (json!({"repeat": "weekly"}), "Thursday 5 March at 4 PM, repeating every week."),
        (json!({"at": "08:00"}), "Thursday 5 March at 8 AM, repeating every week."),
        (json!({"text": "Recycling"}), "\"Bins\" to \"Recycling\"."),
        (json!({"cancel": true}), "Cancelled the reminder \"Recycling\"."),
    ] {
        change["id"] = json!(id);
        let receipt = write(&scene, "change_reminder", change).await.unwrap();
        assert!(receipt.summary.ends_with(ending), "{}", receipt.summary);
        assert_eq!(receipt.item_id.as_ref(), Some(&id));
    }
    assert_eq!(to_come(&scene).await.unwrap(), []);
}

#[tokio::test]
async fn the_same_reminder_is_not_set_twice() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = set(&scene, "17:00", "once").await.id;
    let again = write(&scene, "set_reminder", json!({"text": "bins", "at": "5 pm"})).await.unwrap();
    assert_eq!((again.action, again.item_id), (Action::Unchanged, Some(id)));
}

#[tokio::test]
async fn a_timer_tells_the_time_left_and_can_be_snoozed_once_it_is_up() {
    let home = Home::new().await;
    let pasta = json!({"duration": "10 minutes", "text": "pasta"});
    let receipt = write(&home.owner_at(NOW).await, "set_timer", pasta).await.unwrap();
    assert_eq!(receipt.summary, "Set the timer \"pasta\" for 10 minutes.");
    let id = receipt.item_id.unwrap();
    let listed = list(&home.owner_at("2026-03-04T10:06:30").await).await;
    assert!(listed.ends_with(&format!("(3 minutes 30 seconds left) [id {id}]")), "{listed}");

    ring(&home.owner_at("2026-03-04T10:10").await, &id).await;
    let scene = home.owner_at("2026-03-04T10:11").await;
    let listed = list(&scene).await;
    assert!(listed.starts_with(&format!("Went off 1 minute ago: the timer \"pasta\" [id {id}]")));
    assert_eq!(to_come(&scene).await.unwrap(), []);

    write(&scene, "change_reminder", json!({"id": id, "at": "in 2 minutes"})).await.unwrap();
    assert_eq!(
        rings(to_come(&scene).await.unwrap().remove(0).body, &scene, 1),
        ["2026-03-04 10:13 EST"]
    );
    assert_eq!(scene.record.alerts().await.unwrap(), []);
}

#[tokio::test]
async fn snoozing_a_series_does_not_shift_it() {
    let home = Home::new().await;
    let id = set(&home.owner_at(NOW).await, "17:00", "daily").await.id;
    let scene = home.owner_at("2026-03-04T17:00").await;
    ring(&scene, &id).await;
    write(&scene, "change_reminder", json!({"id": id, "at": "in 10 minutes"})).await.unwrap();
    let [snooze, series] = to_come(&scene).await.unwrap().try_into().unwrap();
    assert_eq!(snooze.body.repeat, Cadence::Once);
    assert_eq!(rings(snooze.body, &scene, 1), ["2026-03-04 17:10 EST"]);
    assert_eq!(rings(series.body, &scene, 1), ["2026-03-05 17:00 EST"]);
}

#[tokio::test]
async fn a_long_list_is_cut_and_can_be_searched() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    for day in 1..=33 {
        let arguments = json!({"text": format!("Chore {day}"), "at": format!("in {day} days")});
        write(&scene, "set_reminder", arguments).await.unwrap();
    }
    assert!(list(&scene).await.ends_with("And 3 later ones. Search by a word."));
    let found = call(tools(), &scene, "list_reminders", json!({"containing": "chore 33"})).await;
    assert!(found.unwrap().text.starts_with("To come: the reminder \"Chore 33\""));
}

#[tokio::test]
async fn nobody_else_sees_or_changes_a_reminder() {
    let home = Home::new().await;
    let id = set(&home.owner_at(NOW).await, "17:00", "once").await.id;
    let rosa = home.scene(home.store.add_person("Rosa").await.unwrap(), NOW);
    assert_eq!(list(&rosa).await, "No reminders or timers are set.");
    let cancel = write(&rosa, "change_reminder", json!({"id": id, "cancel": true})).await;
    assert_eq!(cancel.unwrap_err().code, ErrorCode::NotFound);
}
