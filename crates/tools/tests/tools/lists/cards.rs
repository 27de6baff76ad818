use serde_json::{Value, from_value, json};
use skippy_protocol::app::{CardWrite, Column, Goal, GoalWrite, Profile};
use skippy_protocol::{Action, ErrorCode};
use skippy_tools::board::{self, goals};

use super::{act, add, family, read, refusal};

fn done(id: &str) -> Value {
    json!({"id": id, "column": "done"})
}

#[tokio::test]
async fn a_card_gathers_notes_and_comments_and_follows_a_rename() {
    let (home, owner, rosa) = family().await;
    let card =
        json!({"title": "Gate", "notes": "Hinge\r\nLatch", "assignee": "rosa", "due": "friday"});
    let added = act(&owner, "add_card", card).await;
    assert_eq!(added.summary, r#"Added "Gate" to the board, for Rosa, due Friday 6 March."#);
    let id = added.item_id.unwrap();

    let begun = json!({"id": id, "column": "inProgress", "comment": "Ordered it"});
    let begun = act(&rosa, "change_card", begun).await;
    assert_eq!(begun.summary, r#"Commented on "Gate" on the board and moved it to In progress."#);

    let renamed = Profile { name: Some("Rosie".into()), ..Profile::default() };
    home.store.put_person(Some(rosa.person.id), &renamed).await.unwrap();
    let lines = [
        &format!(
            r#"In progress: "Gate", for Rosie, due Friday 6 March, has notes, has comments [id {id}]"#
        ),
        r#"Notes: "Hinge\nLatch""#,
        "Comments, newest first:",
        r#"Rosie, Wednesday 4 March at 10 AM: "Ordered it""#,
    ];
    assert_eq!(read(&owner, "list_cards", json!({"id": id})).await, lines.join("\n"));
    assert_eq!(read(&owner, "list_cards", json!({"containing": "rosie"})).await, lines[0]);
    let same = act(&owner, "change_card", json!({"id": id, "assignee": "Rosie"})).await;
    assert_eq!(same.action, Action::Unchanged);

    let emptied = json!({"id": id, "assignee": "none", "due": "none", "notes": "none"});
    act(&rosa, "change_card", emptied).await;
    let card = board::all(&owner).await.unwrap().items.remove(0).body;
    assert_eq!((card.assignee, card.due, card.notes.as_str()), (None, None, ""));
}

#[tokio::test]
async fn only_its_assignee_closes_a_card() {
    let (_home, owner, rosa) = family().await;
    let id = add(&rosa, "add_card", json!({"title": "Gate", "assignee": "me"})).await;
    for change in [
        done(&id),
        json!({"id": id, "column": "done", "assignee": "me"}),
        json!({"id": id, "remove": true}),
        json!({"id": id, "assignee": "me"}),
        json!({"id": id, "assignee": "none"}),
        json!({"id": id, "assignee": "Skippy"}),
    ] {
        let by_hand = CardWrite::Change(from_value(change.clone()).unwrap());
        assert_eq!(board::write(&owner, by_hand).await.unwrap_err().code, ErrorCode::Forbidden);
        assert!(refusal(&owner, "change_card", change).await.message.starts_with("Only Rosa"));
    }
    assert_eq!(act(&rosa, "change_card", done(&id)).await.action, Action::Completed);
    assert_eq!(read(&owner, "list_cards", json!({})).await, "No card is open on the board.");
    let reopened = act(&owner, "change_card", json!({"id": id, "column": "todo"})).await;
    assert_eq!(reopened.action, Action::Reopened);
}

#[tokio::test]
async fn anyone_passes_a_card_to_a_third_person_and_its_assignee_to_anybody() {
    let (home, owner, rosa) = family().await;
    home.store.add_person("Leo").await.unwrap();
    let id = add(&owner, "add_card", json!({"title": "Gate", "assignee": "Leo"})).await;
    act(&owner, "change_card", json!({"id": id, "assignee": "Rosa"})).await;
    act(&rosa, "change_card", json!({"id": id, "assignee": "owner"})).await;
    assert_eq!(act(&owner, "change_card", done(&id)).await.action, Action::Completed);
}

#[tokio::test]
async fn anyone_closes_an_unassigned_card_but_not_in_anothers_name() {
    let (_home, owner, rosa) = family().await;
    let id = add(&owner, "add_card", json!({"title": "Gutters"})).await;
    let for_owner = json!({"id": id, "column": "done", "assignee": "owner"});
    assert_eq!(refusal(&rosa, "change_card", for_owner).await.code, ErrorCode::Forbidden);
    assert_eq!(act(&rosa, "change_card", done(&id)).await.action, Action::Completed);
}

#[tokio::test]
async fn skippy_takes_his_own_card_only_as_far_as_in_progress() {
    let (_home, owner, rosa) = family().await;
    let id = add(&owner, "add_card", json!({"title": "Find a camp", "assignee": "skippy"})).await;
    act(&owner, "change_card", json!({"id": id, "column": "inProgress"})).await;
    for change in [done(&id), json!({"id": id, "column": "done", "assignee": "none"})] {
        assert_eq!(refusal(&owner, "change_card", change).await.code, ErrorCode::Forbidden);
    }
    board::write(&rosa, CardWrite::Change(from_value(done(&id)).unwrap())).await.unwrap();
    assert_eq!(board::all(&owner).await.unwrap().items[0].body.column, Column::Done);
}

#[tokio::test]
async fn bad_arguments_leave_a_card_as_it_was() {
    let (_home, owner, _) = family().await;
    let stranger = refusal(&owner, "add_card", json!({"title": "Gate", "assignee": "Zed"})).await;
    assert!(stranger.message.ends_with("Choose from: owner, Rosa, Skippy."), "{stranger}");
    let id = add(&owner, "add_card", json!({"title": "Gate"})).await;
    let before = board::all(&owner).await.unwrap();
    for (change, code) in [
        (json!({"id": id, "comment": " "}), ErrorCode::Invalid),
        (json!({"id": id, "column": "blocked"}), ErrorCode::Invalid),
        (json!({"id": id, "title": "x".repeat(201)}), ErrorCode::TooLarge),
        (json!({"id": id, "notes": "x".repeat(4_001)}), ErrorCode::TooLarge),
        (json!({"id": id, "comment": "x".repeat(1_001)}), ErrorCode::TooLarge),
        (done("invented"), ErrorCode::NotFound),
    ] {
        assert_eq!(refusal(&owner, "change_card", change).await.code, code);
    }
    assert_eq!(board::all(&owner).await.unwrap(), before);
}

#[tokio::test]
async fn goals_are_the_whole_households() {
    let (_home, owner, rosa) = family().await;
    let goal = |text: &str| GoalWrite::Add { text: text.into() };
    let id = goals::write(&owner, goal("Eat together")).await.unwrap().item_id.unwrap();
    assert_eq!(goals::write(&rosa, goal("eat together!")).await.unwrap().action, Action::Unchanged);
    assert_eq!(goals::write(&rosa, goal(" ")).await.unwrap_err().code, ErrorCode::Invalid);

    let change = GoalWrite::Change { id: id.clone(), text: "Cook together".into() };
    goals::write(&rosa, change).await.unwrap();
    assert_eq!(owner.record.items::<Goal>().await.unwrap()[0].body.text, "Cook together");
    goals::write(&owner, GoalWrite::Remove { id }).await.unwrap();
    assert_eq!(rosa.record.items::<Goal>().await.unwrap(), []);
}
