//! Items, their receipts and Undo.

use serde::{Deserialize, Serialize};
use skippy_protocol::{Action, ErrorCode, ItemKind, Receipt, Result, Undo};
use skippy_store::{Cause, Edit, Record, Scope, Thing, find};

use crate::{Home, say};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Slip(String);

impl Thing for Slip {
    const KIND: ItemKind = ItemKind::Note;
    const NOUN: &str = "slip";

    fn is_shared(&self) -> bool {
        self.0.starts_with("our")
    }
}

async fn add(record: &Record, cause: &Cause, words: &str) -> Result<Receipt> {
    record.change(cause, |_| Ok(Edit::add(Slip(words.into()), format!("Added {words}.")))).await
}

async fn rewrite(record: &Record, added: &Receipt, words: &str) -> Result<Receipt> {
    let id = added.item_id.as_deref().unwrap();
    let edit = Edit::put(Action::Changed, id, Slip(words.into()), "Rewrote it.".into());
    record.change(&Cause::Hand, |slips| find(slips, id).map(|_| edit)).await
}

async fn slips(record: &Record) -> Vec<String> {
    record.items::<Slip>().await.unwrap().into_iter().map(|slip| slip.body.0).collect()
}

#[tokio::test]
async fn a_step_of_a_turn_changes_things_once() {
    let home = Home::new();
    let (_, record) = home.open().await;
    say(&record, "turn", "kitchen", "Two slips").await;
    let step = |step| Cause::Turn { id: "turn".into(), step };
    let first = add(&record, &step(1), "one").await.unwrap();
    assert_eq!(add(&record, &step(1), "again").await.unwrap(), first);
    let second = add(&record, &step(2), "two").await.unwrap();
    assert_eq!(slips(&record).await, ["one", "two"]);
    assert_eq!(record.receipts_of("turn").await.unwrap(), [first, second]);
}

#[tokio::test]
async fn undo_walks_back_and_never_loses_a_later_change() {
    let home = Home::new();
    let (_, record) = home.open().await;
    let added = add(&record, &Cause::Hand, "one").await.unwrap();
    rewrite(&record, &added, "two").await.unwrap();
    let refusal = record.undo(&Cause::Hand, Some(&added.id)).await.unwrap_err();
    assert!(refusal.message.contains("changed since"), "{refusal}");

    record.undo(&Cause::Hand, None).await.unwrap();
    assert_eq!(slips(&record).await, ["one"]);
    record.undo(&Cause::Hand, None).await.unwrap();
    assert!(slips(&record).await.is_empty());
    assert_eq!(record.recent_receipts(9).await.unwrap()[0].undo, Undo::Done);
    assert_eq!(record.undo(&Cause::Hand, None).await.unwrap_err().code, ErrorCode::NotFound);
    assert!(record.undo(&Cause::Hand, Some(&added.id)).await.is_err());
}

#[tokio::test]
async fn undo_passes_over_what_changed_nothing_but_not_out_of_its_turn() {
    let home = Home::new();
    let (_, record) = home.open().await;
    let leave = async |turn: &str, step| {
        let edit = Edit::<Slip>::unchanged("old", "It was there.".into());
        record.change(&Cause::Turn { id: turn.into(), step }, |_| Ok(edit)).await.unwrap();
    };
    add(&record, &Cause::Hand, "old").await.unwrap();
    say(&record, "both", "kitchen", "Add new and old").await;
    add(&record, &Cause::Turn { id: "both".into(), step: 1 }, "new").await.unwrap();
    leave("both", 2).await;
    record.undo(&Cause::Hand, None).await.unwrap();
    assert_eq!(slips(&record).await, ["old"]);

    say(&record, "again", "kitchen", "Add old").await;
    leave("again", 1).await;
    record.undo(&Cause::Hand, None).await.unwrap_err();
    assert_eq!(slips(&record).await, ["old"]);
}

#[tokio::test]
async fn only_shared_items_cross_between_people_and_none_into_work_or_tests() {
    let home = Home::new();
    let (store, mine) = home.open().await;
    let rosa = store.add_person("Rosa").await.unwrap();
    let [hers, work, test] =
        [Scope::Personal, Scope::Work, Scope::Test].map(|scope| store.record_of(&rosa, scope));
    let private = add(&mine, &Cause::Hand, "my secret").await.unwrap();
    let shared = add(&mine, &Cause::Hand, "our plan").await.unwrap();
    add(&test, &Cause::Hand, "our rehearsal").await.unwrap();

    assert_eq!(slips(&hers).await, ["our plan"]);
    assert_eq!(slips(&test).await, ["our rehearsal"]);
    assert!(slips(&work).await.is_empty());
    let refusal = add(&work, &Cause::Hand, "our memo").await.unwrap_err();
    assert_eq!(refusal.code, ErrorCode::Forbidden);
    assert_eq!(work.recent_receipts(9).await.unwrap(), []);

    assert_eq!(rewrite(&hers, &private, "x").await.unwrap_err().code, ErrorCode::NotFound);
    let refusal = hers.undo(&Cause::Hand, Some(&private.id)).await.unwrap_err();
    assert_eq!(refusal.code, ErrorCode::NotFound);
    rewrite(&hers, &shared, "our new plan").await.unwrap();
    assert_eq!(slips(&mine).await, ["my secret", "our new plan"]);
}
