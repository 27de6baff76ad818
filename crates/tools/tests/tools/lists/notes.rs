use serde_json::{Value, json};
use skippy_protocol::app::Note;
use skippy_protocol::{Ask, ErrorCode, Surface};
use skippy_store::{Cause, NewTurn};
use skippy_tools::{Scene, notes};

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
    let text = "größe ".repeat(16_665) + "end";
    let saved = act(&owner, "write_note", json!({"text": text})).await;
    assert!(saved.summary.chars().count() < 80, "{}", saved.summary);
    let id = saved.item_id.unwrap();
    assert!(read(&owner, "read_notes", json!({})).await.chars().count() < 400);
    let first = read(&owner, "read_notes", json!({"id": id})).await;
    assert!(first.chars().count() < 10_100 && first.ends_with("page 1 of 10."));
    assert!(read(&owner, "read_notes", json!({"id": id, "page": 10})).await.contains("größe end"));

    for (arguments, code) in [
        (json!({"id": id, "text": "and a bit more"}), ErrorCode::TooLarge),
        (json!({"text": "x".repeat(100_001)}), ErrorCode::TooLarge),
        (json!({"text": " "}), ErrorCode::Invalid),
        (json!({"id": id, "text": "", "replace": true}), ErrorCode::Invalid),
        (json!({"text": "Tent", "remove": true}), ErrorCode::NotFound),
    ] {
        assert_eq!(refusal(&owner, "write_note", arguments).await.code, code);
    }
    assert_eq!(texts(&owner).await, [text]);
}

/// Records a turn, and has it write a note. Gives the note.
async fn dictate(scene: &Scene, words: &str, arguments: Value) -> Result<String, ErrorCode> {
    let id = skippy_store::ids::turn_id();
    let ask = Ask::new(&id, "kitchen", Surface::App, words);
    scene
        .record
        .start_turn(NewTurn { id: &id, ask: &ask, note: None, window_from: 0 })
        .await
        .unwrap();
    let scene = Scene { cause: Cause::Turn { id, step: 1 }, ..scene.clone() };
    crate::call(notes::tools(), &scene, "write_note", arguments)
        .await
        .map_err(|error| error.code)?;
    Ok(texts(&scene).await.pop().unwrap())
}

#[tokio::test]
async fn words_kept_word_for_word_are_copied_from_the_record() {
    let (_home, owner, _) = family().await;
    let said = "Write this down: “Zoë’s key, um, is out. The key is out.” That's all.";
    for (arguments, note) in [
        (json!({"verbatim": true, "text": "A tidier wording"}), Ok(said)),
        (
            json!({"verbatim": true, "from": "zoë's KEY um", "until": "is out"}),
            Ok("“Zoë’s key, um, is out. The key is out.”"),
        ),
        (
            json!({"verbatim": true, "from": "", "until": "key um", "turn": ""}),
            Ok("Write this down: “Zoë’s key, um,"),
        ),
        (json!({"verbatim": true, "from": "the door"}), Err(ErrorCode::Invalid)),
        (json!({"verbatim": true, "from": "?"}), Err(ErrorCode::Invalid)),
        (json!({"verbatim": true, "from": "That's", "until": "key"}), Err(ErrorCode::Invalid)),
        (json!({"verbatim": true, "turn": "invented"}), Err(ErrorCode::NotFound)),
        (json!({"verbatim": true, "title": "Key"}), Err(ErrorCode::Invalid)),
    ] {
        assert_eq!(dictate(&owner, said, arguments).await, note.map(String::from));
    }
}

#[tokio::test]
async fn write_that_down_keeps_an_earlier_turn_but_never_anothers() {
    let (_home, owner, rosa) = family().await;
    let previous = json!({"verbatim": true, "turn": "previous"});
    assert_eq!(dictate(&owner, "Keep it", previous.clone()).await, Err(ErrorCode::NotFound));
    assert_eq!(dictate(&owner, "Write that down", previous).await.unwrap(), "Keep it");

    let turn = &owner.record.messages("kitchen", None).await.unwrap()[1].turn_id;
    let by_id = json!({"verbatim": true, "turn": turn});
    assert_eq!(dictate(&owner, "And that", by_id.clone()).await.unwrap(), "Write that down");
    assert_eq!(dictate(&rosa, "And that", by_id).await, Err(ErrorCode::NotFound));
}

#[test]
fn a_model_is_offered_all_of_a_notes_arguments_side_by_side() {
    let schema = notes::tools().remove(0).parameters;
    assert!(
        ["text", "id", "verbatim", "turn"]
            .iter()
            .all(|name| schema["properties"][name].is_object())
    );
    assert_eq!(schema["additionalProperties"], false, "{schema}");
}
