//! Lasting facts. There is one for each subject.

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Fact, FactWrite, Item};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::memory::same_subject;
use skippy_store::{Edit, find, limits};

use crate::Scene;

const SUBJECT_CHARACTERS: usize = 100;
const FACT_CHARACTERS: usize = 500;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Remember {
    /// The one thing that it settles, such as "Leo's shoe size".
    subject: String,
    /// One sentence that will make sense alone, months from now.
    fact: String,
}

pub(super) async fn remember(
    Remember { subject, fact }: Remember,
    scene: Scene,
) -> Result<Receipt> {
    write_fact(&scene, FactWrite { id: None, subject, text: fact }).await
}

pub async fn write_fact(scene: &Scene, asked: FactWrite) -> Result<Receipt> {
    let fact = Fact {
        subject: line("subject", &asked.subject, SUBJECT_CHARACTERS)?,
        text: line("fact", &asked.text, FACT_CHARACTERS)?,
        at: scene.now.timestamp(),
        turn_id: scene.asking_turn().map(str::to_owned),
    };
    let decide = |facts: &[Item<Fact>]| {
        let namesake = facts.iter().find(|held| same_subject(&held.body.subject, &fact.subject));
        let named = asked.id.as_deref().map(|id| find(facts, id)).transpose()?;
        if named.zip(namesake).is_some_and(|(named, namesake)| named.id != namesake.id) {
            let message = "Another fact has that subject. Correct that one, or change the subject.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        let words = format!("\"{}\"", fact.text);
        Ok(match named.or(namesake) {
            None => Edit::add(fact, format!("Remembered {words}.")),
            Some(Item { id, body }) if body.text == fact.text && body.subject == fact.subject => {
                Edit::unchanged(id, format!("Already knew {words}."))
            }
            Some(Item { id, .. }) => {
                let summary = format!("Remembered {words} in place of an older fact.");
                Edit::put(Action::Changed, id, fact, summary)
            }
        })
    };
    scene.record.change(&scene.cause, decide).await
}

fn line(what: &str, text: &str, limit: usize) -> Result<String> {
    limits::check_length(what, text, limit)?;
    limits::line(what, text, limit)
}
