//! The household's own words, which hearing leans towards.

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Word, WordWrite};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Edit, find, limits};

use crate::Scene;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Correction {
    /// As it is rightly written, such as "Siobhan". Not letter by letter.
    word: String,
}

/// What is said to Skippy is private, so a word that he learns is too.
pub(super) async fn learn(Correction { word }: Correction, scene: Scene) -> Result<Receipt> {
    write(&scene, WordWrite::Add { text: word, shared: false }).await
}

pub async fn write(scene: &Scene, asked: WordWrite) -> Result<Receipt> {
    let word = |text: &str, shared| {
        let text = limits::line("word", text, limits::WORD)?;
        Ok::<_, Error>(Word { text, shared, turn_id: scene.asking_turn().map(str::to_owned) })
    };
    let decide = |words: &[Item<Word>]| match asked {
        WordWrite::Add { text, shared } => Ok(add(word(&text, shared)?, words)),
        WordWrite::Change { id, text, shared } => {
            change(find(words, &id)?, word(&text, shared)?, words)
        }
        WordWrite::Remove { id } => {
            let Item { id, body } = find(words, &id)?;
            Ok(Edit::remove(id, format!("Stopped listening for {}.", named(body))))
        }
    };
    scene.record.change(&scene.cause, decide).await
}

fn add(word: Word, words: &[Item<Word>]) -> Edit<Word> {
    let summary = format!("Learned to listen for {}.", named(&word));
    match twin(&word, words) {
        None => Edit::add(word, summary),
        Some(Item { id, body }) if word.shared && !body.shared => {
            Edit::put(Action::Changed, id, word, summary)
        }
        Some(held) => already(held),
    }
}

fn change(held: &Item<Word>, word: Word, words: &[Item<Word>]) -> Result<Edit<Word>> {
    if (&held.body.text, held.body.shared) == (&word.text, word.shared) {
        return Ok(already(held));
    }
    if twin(&word, words).is_some() && !limits::are_twins(&held.body.text, &word.text) {
        let message = format!("\"{}\" is among the words already. Change that one.", word.text);
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let summary = format!("Now listening for {}.", named(&word));
    Ok(Edit::put(Action::Changed, &held.id, word, summary))
}

fn twin<'a>(word: &Word, words: &'a [Item<Word>]) -> Option<&'a Item<Word>> {
    words.iter().find(|held| limits::are_twins(&held.body.text, &word.text))
}

fn already(Item { id, body }: &Item<Word>) -> Edit<Word> {
    Edit::unchanged(id, format!("Already listening for {}.", named(body)))
}

fn named(word: &Word) -> String {
    let whose = if word.shared { "everybody's" } else { "your" };
    format!("\"{}\" in {whose} calls", word.text)
}
