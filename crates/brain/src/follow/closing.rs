//! When a conversation is over: a note for the next one, and then an audit.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_protocol::app::{Lesson, LessonState, Mistake, MistakeKind, Review, Tier};
use skippy_store::follow::{Findings, Read, Transcript};
use skippy_tools::memory::quoting::quoted;

use super::Study;
use super::form::{line, nonsense};
use super::noticing::LONGEST_SENTENCE;
use super::wording::{clock, section};

const HAND_OVER: &str = include_str!("../../../../assets/prompts/read-hand-over.txt");
const AUDIT: &str = include_str!("../../../../assets/prompts/read-audit.txt");

const LONGEST_NOTE: usize = 1_000;
const MOST_MISTAKES: usize = 20;
const MOST_LESSONS_AT_ONCE: usize = 2;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Passing {
    /// Leave a note for the next conversation.
    HandOver { note: String },
    /// Nothing is worth passing on.
    Nothing {},
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Audit {
    /// Note one mistake of Skippy's, in a sentence.
    Mistake { kind: MistakeKind, what: String },
    /// Propose a rule that would keep a mistake from coming again.
    Lesson { text: String },
    /// Rate how well Skippy did, from 1 for badly to 5 for very well.
    Rate { rating: u8 },
}

/// Says when to try again, if a task that was asked for there has yet to come back.
pub(super) async fn close(study: &Study) -> Result<Option<Timestamp>> {
    let tasks = study.thread.record.tasks().await?;
    if tasks
        .iter()
        .any(|task| task.state.is_open() && task.conversation_id == study.thread.conversation_id)
    {
        return Ok(Some(study.after(SignedDuration::from_mins(1))));
    }
    let noted = study.catch_up(Read::HandOver).await;
    noted.and(study.catch_up(Read::Audit).await).map(|()| None)
}

pub(super) async fn hand_over(study: &Study, transcript: &Transcript) -> Result<Findings> {
    let last = study.thread.record.guidance(&study.thread.conversation_id, None).await?.hand_over;
    let last = section("The last note", last.map(|note| quoted(&note, usize::MAX)));
    let text = format!("{}\n{last}{}", clock(&study.now), study.transcript(transcript));
    let hand_over = match study.read(Tier::Everyday, HAND_OVER, text, &[]).await?.into_iter().next()
    {
        Some(Passing::HandOver { note }) => line(&note, LONGEST_NOTE)?,
        _ => String::new(),
    };
    let (mut findings, (id, review)) = (Findings::default(), study.review().await?);
    if id.is_some() || !hand_over.is_empty() {
        findings.remark(id.as_deref(), &Review { hand_over, ..review });
    }
    Ok(findings)
}

pub(super) async fn audit(study: &Study, transcript: &Transcript) -> Result<Findings> {
    let (record, person) = (&study.thread.record, &study.thread.person);
    let mut findings = Findings::default();
    // One exchange, such as "add milk", is not worth the deep model's price.
    if transcript.earlier.is_empty()
        && transcript.new.iter().filter(|line| line.author.is_some()).count() < 2
    {
        return Ok(findings);
    }
    let earlier =
        record.remarks::<Review>().await?.into_iter().flat_map(|review| review.body.mistakes);
    let mut lessons: Vec<_> =
        record.remarks::<Lesson>().await?.into_iter().map(|it| it.body.text).collect();
    let text = [
        section(
            "An earlier mistake",
            earlier.take(MOST_MISTAKES).map(|it| quoted(&it.what, usize::MAX)),
        ),
        section(
            "A lesson that was proposed already",
            lessons.iter().map(|it| quoted(it, usize::MAX)),
        ),
        study.transcript(transcript),
    ];
    // Whoever is at a shared device has no Inbox of their own.
    let is_the_households = person.id == study.thread.shared.store.shared_device().await?.id;
    let state = if person.owner || is_the_households {
        LessonState::Proposed
    } else {
        LessonState::Private
    };
    let (most_lessons, mut mistakes, mut rated) =
        (lessons.len() + MOST_LESSONS_AT_ONCE, Vec::new(), None);
    for call in study.read(Tier::Deep, AUDIT, text.concat(), &[]).await? {
        match call {
            Audit::Mistake { kind, what } => {
                mistakes.push(Mistake { kind, what: line(&what, LONGEST_SENTENCE)? })
            }
            Audit::Lesson { text } => {
                let text = line(&text, LONGEST_SENTENCE)?;
                if lessons.len() < most_lessons && study.twin(&text, &lessons).await.is_none() {
                    lessons.push(text.clone());
                    findings.remark(None, &Lesson { text, state });
                }
            }
            Audit::Rate { rating: rating @ 1..=5 } => rated = Some(rating),
            Audit::Rate { .. } => return Err(nonsense()),
        }
    }
    let (id, review) = study.review().await?;
    mistakes.extend(review.mistakes);
    mistakes.truncate(MOST_MISTAKES);
    findings.remark(id.as_deref(), &Review { rating: rated, mistakes, ..review });
    Ok(findings)
}

impl Study {
    /// A conversation has one, however often it is closed.
    pub(super) async fn review(&self) -> Result<(Option<String>, Review)> {
        let all = self.thread.record.remarks::<Review>().await?;
        let own =
            all.into_iter().find(|review| review.conversation_id == self.thread.conversation_id);
        Ok(own.map(|it| (Some(it.id), it.body)).unwrap_or_default())
    }
}
