//! What needs its owner's tap. A tool can only [`ask`]: no tool leads to [`approve`].

use serde::de::DeserializeOwned;
use serde_json::Value;
use skippy_protocol::app::Approval;
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Cause, Edit, ids};

use crate::{Scene, mcp, memory, messages, tasks};

/// More would bury the one that matters.
const MOST_WAITING: usize = 50;

/// Stores what waits for a tap. `summary` says what approving will do. The receipt does not repeat
/// it, since a receipt would outlive words that are to be forgotten.
pub async fn ask(scene: &Scene, tool: &str, arguments: Value, summary: String) -> Result<Receipt> {
    let approval =
        Approval { summary, tool: tool.into(), arguments, asked_at: scene.now.timestamp() };
    let waits = "Asked for your approval in the Inbox. Nothing is done until you tap Approve.";
    let change = scene.record.change::<Approval>(&scene.cause, |waiting| {
        let twin = waiting.iter().find(|other| {
            other.body.tool == approval.tool && other.body.arguments == approval.arguments
        });
        match twin {
            Some(twin) => {
                Ok(Edit { action: Action::Asked, ..Edit::unchanged(&twin.id, waits.into()) })
            }
            None if waiting.len() < MOST_WAITING => {
                Ok(Edit::put(Action::Asked, &ids::item_id(), approval, waits.into()))
            }
            None => {
                let message = format!(
                    "{MOST_WAITING} approvals are waiting in the Inbox. Answer some of them first."
                );
                Err(Error::new(ErrorCode::TooLarge, message))
            }
        }
    });
    change.await
}

/// Does exactly what was asked. Once it is answered, another tap gives the first tap's receipt.
pub async fn approve(scene: &Scene, id: &str) -> Result<Receipt> {
    let waiting = scene.record.items::<Approval>().await?;
    let Some(approval) = waiting.into_iter().find(|approval| approval.id == id) else {
        return scene.record.answer_to(id).await?.ok_or_else(not_waiting);
    };
    let scene = Scene { cause: Cause::Tap { approval_id: approval.id }, ..scene.clone() };
    match approval.body.tool.as_str() {
        "forget" => memory::forget(&scene, approval.body.arguments).await,
        messages::TELL => messages::send_approved(&scene, approval.body.arguments).await,
        mcp::CALL => mcp::call_approved(&scene, approval.body.arguments).await,
        tasks::HAND_OFF => tasks::begin_approved(&scene, approval.body.arguments).await,
        tasks::CHANGE => tasks::correct_approved(&scene, approval.body.arguments).await,
        _ => {
            let message = "This Skippy cannot do what that approval asks. Decline it.";
            Err(Error::new(ErrorCode::Invalid, message))
        }
    }
}

/// If it was answered already, gives that answer's receipt.
pub async fn decline(scene: &Scene, id: &str) -> Result<Receipt> {
    let cause = Cause::Tap { approval_id: id.into() };
    let change = scene.record.change::<Approval>(&cause, |waiting| {
        waiting.iter().find(|approval| approval.id == id).ok_or_else(not_waiting)?;
        Ok(Edit::unchanged(id, "You declined, so nothing was done.".into()))
    });
    change.await
}

pub(crate) fn arguments<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_json::from_value(arguments).map_err(|cause| {
        Error::new(ErrorCode::Invalid, format!("That approval is damaged ({cause}). Decline it."))
    })
}

fn not_waiting() -> Error {
    Error::new(ErrorCode::NotFound, "No such approval is waiting. Look at the Inbox again.")
}
