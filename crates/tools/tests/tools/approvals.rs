use serde_json::json;
use skippy_protocol::app::{Approval, Fact};
use skippy_protocol::{Action, ErrorCode, Undo};
use skippy_store::{Cause, Edit, Scope};
use skippy_tools::Scene;
use skippy_tools::approvals::{approve, ask, decline};

use crate::Home;

const NOW: &str = "2026-03-04T10:00";

/// Learns a fact, asks to forget it, and gives the approval's id.
async fn ask_to_forget(scene: &Scene, text: &str) -> String {
    let at = scene.now.timestamp();
    let fact = Fact { subject: text.into(), text: text.into(), at, turn_id: None };
    let learned = scene.record.change(&Cause::Hand, |_| Ok(Edit::add(fact, "Noted.".into()))).await;
    let arguments = json!({"what": "fact", "id": learned.unwrap().item_id});
    let receipt = ask(scene, "forget", arguments, format!("Forget {text}")).await.unwrap();
    assert_eq!(receipt.action, Action::Asked);
    assert!(!receipt.summary.contains(text));
    receipt.item_id.unwrap()
}

async fn facts(scene: &Scene) -> Vec<String> {
    scene.record.items::<Fact>().await.unwrap().into_iter().map(|fact| fact.body.text).collect()
}

async fn waiting(scene: &Scene) -> Vec<String> {
    scene.record.items::<Approval>().await.unwrap().into_iter().map(|item| item.id).collect()
}

#[tokio::test]
async fn a_tap_does_exactly_what_was_asked_once_and_for_good() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let (gate, safe) = (ask_to_forget(&scene, "gate").await, ask_to_forget(&scene, "safe").await);
    assert_eq!(facts(&scene).await, ["gate", "safe"]);

    let (first, second) = tokio::join!(approve(&scene, &gate), approve(&scene, &gate));
    let receipt = first.unwrap();
    assert_eq!((receipt.action, receipt.undo), (Action::Removed, Undo::Impossible));
    assert_eq!(second.unwrap(), receipt);
    assert_eq!(approve(&scene, &gate).await.unwrap(), receipt);
    assert_eq!(decline(&scene, &gate).await.unwrap(), receipt);
    assert_eq!(facts(&scene).await, ["safe"]);
    assert_eq!(waiting(&scene).await, [safe]);
}

#[tokio::test]
async fn what_was_declined_can_be_neither_approved_nor_brought_back() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let id = ask_to_forget(&scene, "gate").await;
    let declined = decline(&scene, &id).await.unwrap();
    assert_eq!(approve(&scene, &id).await.unwrap(), declined);
    for receipt in scene.record.recent_receipts(2).await.unwrap() {
        scene.record.undo(&Cause::Hand, Some(&receipt.id)).await.unwrap_err();
    }
    assert_eq!(facts(&scene).await, ["gate"]);
    assert!(waiting(&scene).await.is_empty());
}

#[tokio::test]
async fn asking_twice_leaves_one_approval_and_undo_withdraws_it() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let again = async || ask(&scene, "forget", json!({"id": "a"}), "Forget".into()).await.unwrap();
    let first = again().await;
    assert_eq!(again().await.item_id, first.item_id);

    scene.record.undo(&Cause::Hand, Some(&first.id)).await.unwrap();
    let tap = approve(&scene, &first.item_id.unwrap()).await;
    assert_eq!(tap.unwrap_err().code, ErrorCode::NotFound);
}

#[tokio::test]
async fn an_approval_that_fails_goes_on_waiting() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let arguments = json!({"what": "fact", "id": "invented"});
    let id = ask(&scene, "forget", arguments, "Forget".into()).await.unwrap().item_id.unwrap();
    approve(&scene, &id).await.unwrap_err();
    assert_eq!(waiting(&scene).await, [id]);
}

#[tokio::test]
async fn only_its_owner_answers_it_or_learns_the_answer() {
    let home = Home::new().await;
    let scene = home.owner_at(NOW).await;
    let (open, answered) =
        (ask_to_forget(&scene, "gate").await, ask_to_forget(&scene, "safe").await);
    decline(&scene, &answered).await.unwrap();

    let rosa = home.scene(home.store.add_person("Rosa").await.unwrap(), NOW);
    let test = Scene { record: home.store.record_of(&scene.person, Scope::Test), ..scene.clone() };
    for other in [&rosa, &test] {
        for id in [&open, &answered] {
            assert_eq!(approve(other, id).await.unwrap_err().code, ErrorCode::NotFound);
            assert_eq!(decline(other, id).await.unwrap_err().code, ErrorCode::NotFound);
        }
    }
    assert_eq!(waiting(&scene).await, [open]);
}
