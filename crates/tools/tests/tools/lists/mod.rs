//! To-dos, cards, notes and goals.

mod cards;
mod notes;
mod todos;

use serde_json::Value;
use skippy_protocol::{Error, Receipt, Result};
use skippy_store::Cause;
use skippy_tools::{Outcome, Scene};

use crate::{Home, call};

/// A Wednesday.
const NOW: &str = "2026-03-04T10:00";

/// The owner in New York, and Rosa in Tokyo at the same moment.
async fn family() -> (Home, Scene, Scene) {
    let home = Home::new().await;
    let mut rosa = home.store.add_person("Rosa").await.unwrap();
    rosa.zone = Some("Asia/Tokyo".into());
    let (owner, rosa) = (home.owner_at(NOW).await, home.scene(rosa, "2026-03-05T00:00"));
    (home, owner, rosa)
}

/// As a step of a turn that is not on record, so that no call repeats another.
async fn run(scene: &Scene, name: &str, arguments: Value) -> Result<Outcome> {
    use skippy_tools::{board, notes, todos};
    let scene = Scene { cause: Cause::Turn { id: "turn".into(), step: 0 }, ..scene.clone() };
    call([todos::tools(), board::tools(), notes::tools()].concat(), &scene, name, arguments).await
}

async fn act(scene: &Scene, name: &str, arguments: Value) -> Receipt {
    run(scene, name, arguments).await.unwrap().receipt.unwrap()
}

/// Gives the new item's id.
async fn add(scene: &Scene, name: &str, arguments: Value) -> String {
    act(scene, name, arguments).await.item_id.unwrap()
}

async fn read(scene: &Scene, name: &str, arguments: Value) -> String {
    run(scene, name, arguments).await.unwrap().text
}

async fn refusal(scene: &Scene, name: &str, arguments: Value) -> Error {
    run(scene, name, arguments).await.unwrap_err()
}
