use super::*;

#[tokio::test]
async fn one_call_says_what_is_on() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let dentist = json!({"title": "Dentist", "start": "friday 15:00", "location": "Elm Street"});
    let dentist = add(&scene, dentist).await;
    let camp = json!({"title": "Camp", "start": "thursday", "end": "saturday", "family": true});
    let camp = add(&scene, camp).await;
    let line = format!(
        "Friday 6 March at 3 PM for 1 hour, until 4 PM: \"Dentist\"; at Elm Street [id {dentist}]"
    );
    assert_eq!(
        told(&scene, "agenda", json!({"from": "friday"})).await,
        format!(
            "Thursday 5 March to Saturday 7 March, all day: \"Camp\"; family calendar [id {camp}]\n{line}"
        )
    );
    assert_eq!(told(&scene, "agenda", json!({"about": "DENTIST"})).await, line);
    assert_eq!(
        told(&scene, "agenda", json!({})).await,
        "Nothing is on the calendar for Wednesday 4 March."
    );
}

#[tokio::test]
async fn a_long_agenda_is_cut_and_says_so() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    add(&scene, json!({"title": "Walk", "start": "2026-03-01T07:00", "repeat": "daily"})).await;
    let text = told(&scene, "agenda", json!({"from": "2026-03-01", "to": "2026-04-30"})).await;
    assert_eq!(text.lines().nth(40), Some("21 more follow. Ask for later days."));
}

#[tokio::test]
async fn adding_or_moving_onto_a_clash_says_so() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    add(&scene, json!({"title": "Dentist", "start": "2026-03-13T15:00"})).await;
    add(&scene, json!({"title": "Birthday", "start": "2026-03-13"})).await;
    let after = json!({"title": "Tea", "start": "2026-03-13T16:00"});
    let after = run(&scene, "add_event", after).await.unwrap();
    assert!(!after.text.contains("clash"), "{}", after.text);

    let clash = "It clashes with \"Dentist\" on Friday 13 March at 3 PM";
    let id = after.receipt.unwrap().item_id;
    assert!(
        told(&scene, "change_event", json!({"id": id, "start": "15:45"})).await.contains(clash)
    );
    let weekly = json!({"title": "Piano", "start": "friday 14:30", "repeat": "weekly"});
    let text = told(&scene, "add_event", weekly).await;
    assert!(text.contains(clash) && !text.contains("Tea"), "{text}");
    let day = between(&scene, "2026-03-13", "2026-03-14").await;
    assert_eq!(day.iter().map(|it| it.clashes).collect::<Vec<_>>(), [false, true, true, true]);
}

#[tokio::test]
async fn free_time_is_in_waking_hours_and_never_past() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    for (title, start, end) in [
        ("Work", "today 12:00", "17:00"),
        ("Call", "today 13:00", "14:00"),
        ("Dinner", "today 17:30", "20:00"),
        ("Trip", "thursday 07:00", "friday 09:00"),
        ("Birthday", "friday", ""),
    ] {
        add(&scene, json!({"title": title, "start": start, "end": end})).await;
    }
    assert_eq!(
        told(&scene, "free_time", json!({"from": "2026-03-01", "to": "friday"})).await,
        "Free for at least 1 hour, between 8 AM and 9 PM:\n\
         Wednesday 4 March: 10:15 AM to 12 PM, 8 PM to 9 PM\n\
         Friday 6 March: 9 AM to 9 PM; all day: \"Birthday\""
    );
    assert_eq!(
        told(&scene, "free_time", json!({"from": "today", "minutes": 90, "earliest": "12:00"}))
            .await,
        "No gap of 1 hour 30 minutes between 12 PM and 9 PM on Wednesday 4 March."
    );
    assert_eq!(told(&scene, "free_time", json!({})).await.lines().count(), 7);
    assert!(run(&scene, "free_time", json!({"from": "2026-03-03"})).await.is_err());
}
