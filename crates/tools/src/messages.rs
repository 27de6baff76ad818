//! "Tell Rosa."

use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result, Surface};
use skippy_store::doors::Way;
use skippy_store::{PersonId, limits};
use tokio::time::timeout;

use crate::{Effect, Outcome, Scene, Tool, approvals, tool, wording};

pub(crate) const TELL: &str = "tell";

const LONGEST: usize = 3_000;
/// How much of a message its receipt repeats.
const OPENING: usize = 80;
/// A turn waits this long to learn that the message has left.
const LEAVING: Duration = Duration::from_secs(8);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Telling {
    /// A member of the household, by name.
    person: String,
    /// What they are to read.
    text: String,
    /// True only if asked to write as the person, and not as yourself.
    in_my_name: Option<bool>,
}

/// What an approval binds.
#[derive(Serialize, Deserialize)]
struct Approved {
    to: PersonId,
    text: String,
}

pub(crate) fn tools() -> Vec<Tool> {
    let description = "Send a message to another member of the household. It goes out as yours, and says who asked.";
    vec![tool(TELL, description, Effect::Write, tell)]
}

async fn tell(Telling { person, text, in_my_name }: Telling, scene: Scene) -> Result<Outcome> {
    if scene.person.walled || scene.record.is_test() {
        return Err(Error::new(ErrorCode::Forbidden, "No message can be sent from here."));
    }
    let (to, words) =
        (scene.store.person_named(&person).await?, wording::prose("message", &text, LONGEST)?);
    let own = if scene.person.shared { "" } else { &scene.person.name };
    let from = scene.person.speaker.as_ref().map_or(own, |speaker| &speaker.name);
    let in_their_name = in_my_name == Some(true);
    let (text, how) = match from {
        "" if in_their_name => {
            return Err(Error::new(
                ErrorCode::Invalid,
                "You do not know their name, so you cannot sign it.",
            ));
        }
        _ if in_their_name => (format!("{words}\n— {from}"), ", in your own name"),
        "" => (format!("Somebody at home asked me to tell you: {words}"), ""),
        _ => (format!("{from} asked me to tell you: {words}"), ""),
    };
    if in_their_name || scene.provenance.outside {
        let door = door_name(way_to(&scene, to.id).await?.door);
        let summary = format!("Send {} this by {door}{how}: \"{words}\"", to.handle());
        return approvals::ask(&scene, TELL, json!(Approved { to: to.id, text }), summary)
            .await
            .map(Into::into);
    }
    let receipt = send(&scene, to.id, text, &words).await?;
    let waits = if receipt.action == Action::Queued { " Do not say that it was sent." } else { "" };
    Ok(Outcome { text: format!("{}{waits}", receipt.summary), ..receipt.into() })
}

/// Does what an approval asked.
pub(crate) async fn send_approved(scene: &Scene, arguments: Value) -> Result<Receipt> {
    let Approved { to, text } = approvals::arguments(arguments)?;
    send(scene, to, text.clone(), &text).await
}

async fn send(scene: &Scene, to: PersonId, text: String, words: &str) -> Result<Receipt> {
    let (way, to) = (way_to(scene, to).await?, scene.store.person(to).await?);
    let opening = wording::opening(&limits::one_line(words), OPENING);
    let what = format!("a message to {} by {}: \"{opening}\"", to.handle(), door_name(way.door));
    let mut bell = scene.store.post_bell();
    let queued = scene.record.post_message(&scene.cause, way, text, &what).await?;
    let leaving = async {
        loop {
            let receipt = scene.record.receipt(&queued.id).await.ok()?;
            if receipt.action != Action::Queued || receipt != queued {
                return Some(receipt);
            }
            bell.changed().await.ok()?;
        }
    };
    let receipt = timeout(LEAVING, leaving).await.ok().flatten().unwrap_or(queued);
    match receipt.action {
        Action::Unchanged => Err(Error::new(ErrorCode::ServiceFailed, receipt.summary)),
        _ => Ok(receipt),
    }
}

async fn way_to(scene: &Scene, person: PersonId) -> Result<Way> {
    let message = "They have no door for messages, so nothing was sent. They can choose one in Settings, under Doors.";
    scene.store.way_to(person).await?.ok_or_else(|| Error::new(ErrorCode::NotFound, message))
}

pub fn door_name(door: Surface) -> &'static str {
    match door {
        Surface::Slack => "Slack",
        Surface::Whatsapp => "WhatsApp",
        _ => "mail",
    }
}
