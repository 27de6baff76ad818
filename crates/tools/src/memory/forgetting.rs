//! A model can only ask to forget. The person's tap does it.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use skippy_protocol::app::{Fact, Forget, Forgettable, Recalled};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::{find, limits};

use super::quoting;
use crate::{Scene, approvals};

/// How much of a turn its owner is shown to know it by, in bytes.
const SAMPLE: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    what: Forgettable,
    /// A fact's or a turn's id; for a conversation, the id of any turn in it. Leave it out for the
    /// turn before this one, or for this conversation.
    id: Option<String>,
}

pub(super) async fn ask(Request { what, id }: Request, scene: Scene) -> Result<Receipt> {
    let id = id.filter(|id| !id.trim().is_empty());
    let (id, subject) = match what {
        Forgettable::Fact => {
            let facts = scene.record.items::<Fact>().await?;
            let fact = find(&facts, id.as_deref().unwrap_or_default())?;
            (
                fact.id.clone(),
                format!("the fact \"{}\", and the turns that said it", fact.body.text),
            )
        }
        Forgettable::Turn => {
            let id = match (id, scene.asking_turn()) {
                (None, Some(asking)) => scene.record.turn_before(asking).await?,
                (id, _) => id,
            };
            let said = opening(&scene, id.as_deref()).await?;
            let day = quoting::day(said.at, scene.now.time_zone());
            let words = quoting::shortened(&limits::one_line(&said.text), SAMPLE);
            (said.turn_id, format!("the turn \"{words}\" of {day}, and any fact learned from it"))
        }
        Forgettable::Conversation => {
            let said = opening(&scene, id.as_deref().or(scene.asking_turn())).await?;
            let all = scene.record.conversations().await?;
            let own = all.into_iter().find(|conversation| conversation.id == said.conversation_id);
            let title = own.map(|conversation| conversation.title).unwrap_or_default();
            let subject =
                format!("the whole conversation \"{title}\", and any fact learned from it");
            (said.conversation_id, subject)
        }
    };
    let summary =
        format!("Forget {subject}. Any file that was sent there goes too. This cannot be undone.");
    approvals::ask(&scene, "forget", json!(Forget { what, id }), summary).await
}

/// Does what an approval asked.
pub async fn forget(scene: &Scene, arguments: Value) -> Result<Receipt> {
    scene.record.forget(&scene.cause, &approvals::arguments(arguments)?).await
}

async fn opening(scene: &Scene, turn_id: Option<&str>) -> Result<Recalled> {
    let none =
        || Error::new(ErrorCode::NotFound, "No turn came before this one. Give a turn's id.");
    scene.record.turn_words(turn_id.ok_or_else(none)?).await?.into_iter().next().ok_or_else(none)
}
