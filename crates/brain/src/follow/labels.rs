//! Two small reads of what is new: its topics, and the language that the person wants.

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_protocol::app::Tier;
use skippy_store::follow::{Findings, Transcript};
use skippy_store::jobs::JobKind;
use skippy_store::{language_named, limits};

use super::form::{line, nonsense};
use super::wording::numbered;
use super::{Study, rules};

const LABELS: &str = include_str!("../../../../assets/prompts/read-labels.txt");
const LANGUAGE: &str = include_str!("../../../../assets/prompts/read-language.txt");

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Labelling {
    /// Give one message its topic.
    Label { message: usize, topic: String },
    /// They have said that the conversation is over.
    Finished {},
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Language {
    /// They asked for this language, given as two letters of ISO 639-1.
    Asked { language: String },
    /// They write in this language, given as two letters of ISO 639-1.
    Writes { language: String },
    /// There is no telling.
    Unknown {},
}

pub(super) async fn label(study: &Study, transcript: &Transcript) -> Result<Findings> {
    let mut findings = Findings::default();
    let (text, leaves_out) =
        (study.transcript(transcript), if study.reflects() { &[][..] } else { &["finished"] });
    for call in study.read(Tier::Everyday, LABELS, text, leaves_out).await? {
        match call {
            Labelling::Label { message, topic } => {
                let topic = line(&topic, limits::WORD)?;
                findings.topics.extend(
                    numbered(transcript, message).map(|said| (said.turn_id.clone(), topic)),
                );
            }
            Labelling::Finished {} => {
                let subject = study.thread.record.subject_of(&study.thread.conversation_id);
                findings.jobs.push((JobKind::Closing, subject, study.now.timestamp()));
            }
        }
    }
    if findings.topics.is_empty() && findings.jobs.is_empty() {
        Err(nonsense())
    } else {
        Ok(findings)
    }
}

pub(super) async fn hear_language(study: &Study, transcript: &Transcript) -> Result<Findings> {
    let store = &study.thread.shared.store;
    let theirs: Vec<_> =
        transcript.new.iter().filter(|line| line.author.is_some()).cloned().collect();
    let in_use = study.thread.person.language.as_deref().unwrap_or("not known");
    let text = format!("The language in use is {in_use}.\n{}", study.lines(&theirs));
    let (language, was_asked) =
        match study.read(Tier::Everyday, LANGUAGE, text, &[]).await?.into_iter().next() {
            Some(Language::Asked { language }) => (language, true),
            Some(Language::Writes { language }) => (language, false),
            _ => return Ok(Findings::default()),
        };
    let language = language_named(&line(&language, limits::WORD)?).map_err(|_| nonsense())?;
    let person = store.person(study.thread.person.id).await?;
    let before = (person.language.as_deref(), person.language_heard.as_deref());
    let (wanted, heard) = rules::language(before, &language, was_asked);
    if (wanted, heard) != before {
        store.note_language(person.id, wanted, heard).await?;
    }
    Ok(Findings::default())
}
