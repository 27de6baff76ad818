use std::sync::Arc;

use serde_json::json;
use skippy_meaning::Embedder;
use skippy_models::Cache;
use skippy_protocol::app::{Forget, Forgettable, Word, WordWrite};
use skippy_protocol::{Action, Ask, ErrorCode, Receipt, Surface};
use skippy_store::calendar::Booking;
use skippy_store::{Cause, NewTurn, Reply, Scope};
use skippy_tools::Scene;
use skippy_tools::memory::{self, words};

use crate::{Home, call};

const NOW: &str = "2026-03-04T10:00";

/// A whole turn that corrects a word.
async fn correct(scene: &Scene, id: &str, word: &str) -> Receipt {
    let ask = Ask::new(id, "kitchen", Surface::App, format!("No, it's {word}"));
    scene.record.start_turn(NewTurn { id, ask: &ask, note: None, window_from: 0 }).await.unwrap();
    let scene = Scene { cause: Cause::Turn { id: id.into(), step: 1 }, ..scene.clone() };
    let tools = memory::tools(&Embedder::new(Cache::from_env(Arc::new(drop)).unwrap()));
    let outcome = call(tools, &scene, "learn_word", json!({"word": word})).await.unwrap();
    scene.record.end_turn(id, &Reply::default(), &Default::default()).await.unwrap();
    outcome.receipt.unwrap()
}

async fn known(scene: &Scene) -> Vec<String> {
    scene.record.items::<Word>().await.unwrap().into_iter().map(|word| word.body.text).collect()
}

fn shared(text: &str) -> WordWrite {
    WordWrite::Add { text: text.into(), shared: true }
}

#[tokio::test]
async fn a_correction_is_private_until_it_is_shared_and_is_kept_once() {
    let home = Home::new().await;
    let owner = home.owner_at(NOW).await;
    let rosa = home.scene(home.store.add_person("Rosa").await.unwrap(), NOW);
    let learned = correct(&owner, "1", " Forgefire\n").await;
    assert_eq!(learned.summary, r#"Learned to listen for "Forgefire" in your calls."#);
    assert_eq!(correct(&owner, "2", "forgefire").await.action, Action::Unchanged);
    assert!(known(&rosa).await.is_empty());

    words::write(&owner, shared("Forgefire")).await.unwrap();
    assert_eq!([known(&owner).await, known(&rosa).await], [["Forgefire"]; 2]);
    owner.record.undo(&Cause::Hand, None).await.unwrap();
    assert!(known(&rosa).await.is_empty());
}

#[tokio::test]
async fn words_are_changed_by_hand_and_bad_ones_are_refused() {
    let home = Home::new().await;
    let owner = home.owner_at(NOW).await;
    let id = words::write(&owner, shared("forgefire")).await.unwrap().item_id.unwrap();
    words::write(&owner, shared("Niamh")).await.unwrap();
    let change = |text: &str| WordWrite::Change { id: id.clone(), text: text.into(), shared: true };
    for (write, code) in [
        (shared(" "), ErrorCode::Invalid),
        (shared(&"x".repeat(61)), ErrorCode::TooLarge),
        (change("niamh"), ErrorCode::Invalid),
        (WordWrite::Remove { id: "invented".into() }, ErrorCode::NotFound),
    ] {
        assert_eq!(words::write(&owner, write).await.unwrap_err().code, code);
    }
    words::write(&owner, change("ForgeFire")).await.unwrap();
    assert_eq!(known(&owner).await, ["ForgeFire", "Niamh"]);
    words::write(&owner, WordWrite::Remove { id }).await.unwrap();
    assert_eq!(known(&owner).await, ["Niamh"]);
}

#[tokio::test]
async fn a_word_moves_with_an_export_and_is_forgotten_with_its_turn() {
    let (old, new) = (Home::new().await, Home::new().await);
    let (before, after) = (old.owner_at(NOW).await, new.owner_at(NOW).await);
    correct(&before, "1", "Forgefire").await;
    correct(&before, "2", "Niamh").await;
    words::write(&after, shared("Niamh")).await.unwrap();
    let lines = old.store.export(&before.person, Scope::Personal).await.unwrap();
    new.store.import::<Booking<u8>>(&after.person, Scope::Personal, lines).await.unwrap();
    assert_eq!(known(&after).await, ["Niamh", "Forgefire"]);

    for scene in [before, after] {
        let id = scene.record.messages("kitchen", None).await.unwrap().remove(0).turn_id;
        scene.record.forget(&Cause::Hand, &Forget { what: Forgettable::Turn, id }).await.unwrap();
        assert_eq!(known(&scene).await, ["Niamh"]);
        let receipts = scene.record.recent_receipts(10).await.unwrap();
        assert!(!format!("{receipts:?}").contains("Forgefire"));
    }
}
