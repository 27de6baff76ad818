use serde_json::json;
use skippy_protocol::ErrorCode;
use skippy_protocol::app::Note;
use skippy_store::Cause;
use skippy_tools::Scene;

use super::{act, add, family, read, refusal};

async fn texts(scene: &Scene) -> Vec<String> {
    scene.record.items::<Note>().await.unwrap().into_iter().map(|note| note.body.text).collect()
}

#[tokio::test]
async fn a_note_is_added_to_unless_it_is_to_be_replaced() {
    let (_home, owner, _) = family().await;
    let saved = act(&owner, "write_note", json!({"text": "Packing\r\nTent", "id": ""})).await;
    assert_eq!(saved.summary, r#"Saved your note "Packing"."#);
    let id = saved.item_id.unwrap();

    let more = act(&owner, "write_note", json!({"id": id, "text": "Stove"})).await;
    assert_eq!(more.summary, r#"Added to your note "Packing"."#);
    act(&owner, "write_note", json!({"id": id, "text": "Trip is off", "replace": true})).await;
    assert_eq!(texts(&owner).await, ["Trip is off"]);
    owner.record.undo(&Cause::Hand, None).await.unwrap();
    assert_eq!(texts(&owner).await, ["Packing\nTent\nStove"]);

    act(&owner, "write_note", json!({"id": id, "remove": true})).await;
    assert_eq!(read(&owner, "read_notes", json!({})).await, "There are no notes.");
}

#[tokio::test]
async fn a_note_is_private_until_it_is_shared() {
    let (_home, owner, rosa) = family().await;
    let id = add(&owner, "write_note", json!({"text": "Boiler code 4417"})).await;
    let search = json!({"containing": "code boiler"});
    assert_eq!(read(&rosa, "read_notes", search.clone()).await, "No note has those words.");
    assert_eq!(refusal(&rosa, "read_notes", json!({"id": id})).await.code, ErrorCode::NotFound);
    let share = json!({"id": id, "shared": true});
    assert_eq!(refusal(&rosa, "write_note", share.clone()).await.code, ErrorCode::NotFound);

    let shared = act(&owner, "write_note", share).await;
    assert_eq!(shared.summary, r#"Shared your note "Boiler code 4417" with the household."#);
    let found = read(&rosa, "read_notes", search).await;
    assert_eq!(found, format!(r#"Shared: "Boiler code 4417" [id {id}]"#));

    act(&owner, "write_note", json!({"id": id, "shared": false})).await;
    assert!(texts(&rosa).await.is_empty());
}

#[tokio::test]
async fn a_long_note_is_previewed_and_cannot_grow_past_its_limit() {
    let (_home, owner, _) = family().await;
    let text = "größe ".repeat(1_665) + "end";
    let saved = act(&owner, "write_note", json!({"text": text})).await;
    assert!(saved.summary.chars().count() < 80, "{}", saved.summary);
    let id = saved.item_id.unwrap();
    assert!(read(&owner, "read_notes", json!({})).await.chars().count() < 400);
    assert!(read(&owner, "read_notes", json!({"id": id})).await.contains(&text));

    for (arguments, code) in [
        (json!({"id": id, "text": "and a bit more"}), ErrorCode::TooLarge),
        (json!({"text": "x".repeat(10_001)}), ErrorCode::TooLarge),
        (json!({"text": " "}), ErrorCode::Invalid),
        (json!({"id": id, "text": "", "replace": true}), ErrorCode::Invalid),
        (json!({"text": "Tent", "remove": true}), ErrorCode::NotFound),
    ] {
        assert_eq!(refusal(&owner, "write_note", arguments).await.code, code);
    }
    assert_eq!(texts(&owner).await, [text]);
}
