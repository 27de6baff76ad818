use serde_json::{Value, json};
use skippy_protocol::{Action, ErrorCode};
use skippy_store::{Cause, Scope};
use skippy_tools::{Scene, todos};

use super::{act, add, family, read, refusal};

async fn seen_by(scene: &Scene) -> Value {
    json!(todos::all(scene).await.unwrap())
}

#[tokio::test]
async fn a_to_do_keeps_its_id_through_every_change() {
    let (_home, owner, _) = family().await;
    let added =
        act(&owner, "add_todo", json!({"name": " Park\nrun ", "due": "friday 15:00"})).await;
    assert_eq!(added.summary, r#"Added "Park run" to your list, due Friday 6 March at 3 PM."#);
    let id = added.item_id.unwrap();

    for (mut change, action, summary) in [
        (
            json!({"due": "15:30"}),
            Action::Changed,
            r#"Moved "Park run" on your list to Friday 6 March at 3:30 PM."#,
        ),
        (
            json!({"due": "15:30", "name": ""}),
            Action::Unchanged,
            r#""Park run" on your list is already open, due Friday 6 March at 3:30 PM."#,
        ),
        (json!({"due": "none"}), Action::Changed, r#"Took the date off "Park run" on your list."#),
        (
            json!({"due": "Someday"}),
            Action::Changed,
            r#"Put "Park run" on your list off until someday."#,
        ),
        (json!({"done": true}), Action::Completed, r#"Marked "Park run" on your list as done."#),
        (
            json!({"done": false, "name": "Jog", "list": "family", "due": "tomorrow"}),
            Action::Reopened,
            "Reopened \"Park run\" on your list, renamed it to \"Jog\", moved it to the family \
             list and made it due Thursday 5 March.",
        ),
    ] {
        change["id"] = json!(id);
        let receipt = act(&owner, "change_todo", change).await;
        assert_eq!((receipt.action, receipt.summary.as_str()), (action, summary));
    }
    let expected = json!([
        {"id": id, "name": "Jog", "list": "family", "done": false, "due": "2026-03-05", "someday": false}
    ]);
    assert_eq!(seen_by(&owner).await, expected);

    act(&owner, "change_todo", json!({"id": id, "remove": true})).await;
    assert_eq!(seen_by(&owner).await, json!([]));
    owner.record.undo(&Cause::Hand, None).await.unwrap();
    assert_eq!(seen_by(&owner).await, expected);
}

#[tokio::test]
async fn an_open_twin_is_not_added_again() {
    let (_home, owner, rosa) = family().await;
    let shop = |name| json!({"name": name, "list": "shopping"});
    let id = add(&owner, "add_todo", shop("Crème fraîche")).await;
    for name in ["CRÈME FRAÎCHE", " crème \t fraîche !", "Crème fraîche..."] {
        let again = act(&rosa, "add_todo", shop(name)).await;
        assert_eq!((again.action, again.item_id.as_ref()), (Action::Unchanged, Some(&id)));
        assert_eq!(again.summary, r#""Crème fraîche" is already on the shopping list."#);
    }
    for other in [json!({"name": "Crème fraîche"}), shop("Book on C"), shop("Book on C++")] {
        assert_eq!(act(&owner, "add_todo", other).await.action, Action::Added);
    }

    act(&owner, "change_todo", json!({"id": id, "done": true})).await;
    let second = add(&owner, "add_todo", shop("crème fraîche")).await;
    assert_ne!(second, id);
    let reopened = refusal(&owner, "change_todo", json!({"id": id, "done": false})).await;
    assert!(reopened.message.contains("already open"), "{reopened}");
    let renamed = refusal(&owner, "change_todo", json!({"id": second, "name": "book on c"})).await;
    assert!(renamed.message.contains("already open"), "{renamed}");
    let recased = act(&owner, "change_todo", json!({"id": second, "name": "Crème Fraîche"})).await;
    assert_eq!(recased.action, Action::Changed);
}

#[tokio::test]
async fn a_shared_time_is_one_moment_and_a_shared_day_is_one_day() {
    let (_home, owner, rosa) = family().await;
    let shared = |name, due| json!({"name": name, "list": "family", "due": due});
    let id = add(&owner, "add_todo", shared("Call Gran", "2026-03-06T19:00")).await;
    add(&owner, "add_todo", shared("Bins", "2026-03-06")).await;

    let hers = seen_by(&rosa).await;
    assert_eq!([&hers[0]["due"], &hers[1]["due"]], ["2026-03-07T09:00:00+09:00", "2026-03-06"]);
    assert!(read(&rosa, "list_todos", json!({})).await.contains("Saturday 7 March at 9 AM"));

    let same = act(&rosa, "change_todo", json!({"id": id, "due": "09:00"})).await;
    assert_eq!(same.action, Action::Unchanged);
    act(&rosa, "change_todo", json!({"id": id, "due": "10:30"})).await;
    assert_eq!(seen_by(&owner).await[0]["due"], "2026-03-06T20:30:00-05:00");
}

#[tokio::test]
async fn a_time_that_the_clocks_skip_is_told_as_it_was_stored() {
    let (_home, owner, _) = family().await;
    let added = act(&owner, "add_todo", json!({"name": "Feed", "due": "2026-03-08T02:30"})).await;
    assert!(added.summary.ends_with("Sunday 8 March at 3:30 AM."), "{}", added.summary);
}

#[tokio::test]
async fn on_a_shared_device_my_list_is_the_one_that_was_added_to() {
    let (_home, mut kitchen, _) = family().await;
    kitchen.person.shared = true;
    add(&kitchen, "add_todo", json!({"name": "Wash the car"})).await;
    assert!(read(&kitchen, "list_todos", json!({"list": "own"})).await.contains("Wash the car"));
}

#[tokio::test]
async fn an_own_list_is_out_of_everybody_elses_reach() {
    let (home, owner, rosa) = family().await;
    let id = add(&owner, "add_todo", json!({"name": "Buy Rosa's present"})).await;
    assert_eq!(read(&rosa, "list_todos", json!({})).await, "Nothing is open on any list.");
    assert_eq!(
        refusal(&rosa, "change_todo", json!({"id": id, "done": true})).await,
        refusal(&rosa, "change_todo", json!({"id": "invented", "done": true})).await,
    );
    let same_words = act(&rosa, "add_todo", json!({"name": "Buy Rosa's present"})).await;
    assert_eq!(same_words.action, Action::Added);

    let at_work = Scene { record: home.store.record_of(&owner.person, Scope::Work), ..owner };
    for (tool, arguments) in [
        ("list_todos", json!({"list": "shopping"})),
        ("add_todo", json!({"name": "Milk", "list": "shopping"})),
        ("list_cards", json!({})),
    ] {
        assert_eq!(refusal(&at_work, tool, arguments).await.code, ErrorCode::Forbidden);
    }
}

#[tokio::test]
async fn the_model_reads_what_is_soonest_first() {
    let (_home, owner, _) = family().await;
    let mut ids = Vec::new();
    for (name, due) in [("Piano", "someday"), ("Tap", ""), ("Vet", "friday"), ("Tax", "09:00")] {
        ids.push(add(&owner, "add_todo", json!({"name": name, "due": due})).await);
    }
    let lines = [
        format!(r#""Tax" on your list, due Wednesday 4 March at 9 AM, overdue [id {}]"#, ids[3]),
        format!(r#""Vet" on your list, due Friday 6 March [id {}]"#, ids[2]),
        format!(r#""Tap" on your list [id {}]"#, ids[1]),
        format!(r#""Piano" on your list, for someday [id {}]"#, ids[0]),
    ];
    assert_eq!(read(&owner, "list_todos", json!({})).await, lines.join("\n"));

    act(&owner, "change_todo", json!({"id": ids[1], "done": true})).await;
    assert!(!read(&owner, "list_todos", json!({})).await.contains("Tap"));
    let done = read(&owner, "list_todos", json!({"done": true})).await;
    assert_eq!(done, format!(r#""Tap" on your list, done [id {}]"#, ids[1]));
    let shopping = read(&owner, "list_todos", json!({"list": "shopping"})).await;
    assert_eq!(shopping, "Nothing is open on the shopping list.");
}

#[tokio::test]
async fn a_long_list_is_cut_short_and_can_be_searched() {
    let (_home, owner, _) = family().await;
    for number in 0..30 {
        add(&owner, "add_todo", json!({"name": format!("{} no{number}", "é".repeat(190))})).await;
    }
    let all = read(&owner, "list_todos", json!({})).await;
    let hidden = 30 - all.matches("[id ").count();
    assert!(all.chars().count() < 4_100 && all.ends_with(&format!("{hidden} more are not shown.")));
    let found = read(&owner, "list_todos", json!({"containing": "NO29"})).await;
    assert!(found.contains("no29") && found.lines().count() == 1);
}

#[tokio::test]
async fn bad_arguments_change_nothing() {
    let (_home, owner, _) = family().await;
    let id = add(&owner, "add_todo", json!({"name": "Vet"})).await;
    let before = seen_by(&owner).await;
    for (tool, arguments, code) in [
        ("add_todo", json!({}), ErrorCode::Invalid),
        ("add_todo", json!({"name": " \u{7}\n"}), ErrorCode::Invalid),
        ("add_todo", json!({"name": "x".repeat(201)}), ErrorCode::TooLarge),
        ("add_todo", json!({"name": "Tax", "due": "2026-02-30"}), ErrorCode::Invalid),
        ("add_todo", json!({"name": "Tax", "date": "friday"}), ErrorCode::Invalid),
        ("add_todo", json!({"name": "Tax", "list": "Rosa"}), ErrorCode::Invalid),
        ("change_todo", json!({"id": id}), ErrorCode::Invalid),
        ("change_todo", json!({"id": id, "name": "Cat", "due": "soon"}), ErrorCode::Invalid),
        ("change_todo", json!({"id": "invented", "remove": true}), ErrorCode::NotFound),
    ] {
        assert_eq!(refusal(&owner, tool, arguments.clone()).await.code, code, "{arguments}");
    }
    assert_eq!(seen_by(&owner).await, before);
}

#[tokio::test]
async fn undo_does_not_bring_back_an_open_twin() {
    let (_home, owner, rosa) = family().await;
    let milk = json!({"name": "Milk", "list": "shopping"});
    let id = add(&owner, "add_todo", milk.clone()).await;
    let dated = act(&owner, "change_todo", json!({"id": id, "due": "friday"})).await;
    owner.record.undo(&owner.cause, Some(&dated.id)).await.unwrap();

    let bought = act(&owner, "change_todo", json!({"id": id, "done": true})).await;
    add(&rosa, "add_todo", milk).await;
    let refused = owner.record.undo(&owner.cause, Some(&bought.id)).await.unwrap_err();
    assert!(refused.message.contains("the same to-do is open"), "{refused}");
    rosa.record.undo(&rosa.cause, None).await.unwrap();
    owner.record.undo(&owner.cause, Some(&bought.id)).await.unwrap();
}
