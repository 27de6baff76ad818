//! The second read: once, when an item is due. It says one thing or nothing, and the item ends.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_meaning::reading::{Claim, Verdict, clause_ends};
use skippy_protocol::app::{ItemStatus, Mode, Nudge, NudgeState, OpenItem, Tier, Todo};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::follow::{Findings, Line, Speech};
use skippy_tools::memory::quoting::{quoted, shortened};

use super::form::{line, nonsense};
use super::noticing::LONGEST_SENTENCE;
use super::rules::{self, Moment};
use super::wording::{clock, section};
use super::{Study, desk};

const PROMPT: &str = include_str!("../../../../assets/prompts/read-due.txt");

/// How many messages, and how many changes, it is shown of each kind.
const SHOWN: u32 = 40;
const SMALL_SHOWN: u32 = 6;
/// How many messages those are chosen from.
const SEARCHED: u32 = 200;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Look {
    /// It is still open, and a word would help.
    Say { text: String },
    /// It was answered, done or called off.
    Settled {},
    /// It is still open, but a word would not help.
    LeaveIt {},
}

pub(super) async fn look(study: &Study, id: &str) -> Result<()> {
    let Some(item) = study.thread.record.item_to_look_at(id).await? else { return Ok(()) };
    let (study, mut findings) = (study.clone_for(&item.conversation_id), Findings::default());
    findings.ended.push((item.id.clone(), ItemStatus::Expired));
    if !study.may_raise(&item).await? {
        return study.end(findings).await;
    }
    let Situation { text, grounds } = situation(&study, &item).await?;
    let mut nudge = Nudge {
        item_id: item.id.clone(),
        owed: item.owed.clone(),
        text: None,
        state: NudgeState::Silent,
        right: None,
    };
    let calls = match text {
        Some(text) => study.read(Tier::Everyday, PROMPT, text, &[]).await?,
        None => Vec::new(),
    };
    match calls.into_iter().next() {
        Some(Look::Say { text }) => {
            nudge.text = Some(claiming_nothing(&study, line(&text, LONGEST_SENTENCE)?).await?)
        }
        Some(Look::Settled {}) => findings.ended = vec![(item.id.clone(), ItemStatus::Handled)],
        _ => {}
    }

    // The read may have waited long, and another may have spent the budget meanwhile.
    let _alone = study.thread.shared.nudging.lock().await;
    if study
        .thread
        .record
        .lines_since(study.now.timestamp(), 1)
        .await?
        .iter()
        .any(|line| !line.unasked && !grounds.contains(&line.id))
    {
        return Err(went_on());
    }
    let study = Study::of(study.thread.clone(), study.now.timestamp().max(Timestamp::now()));
    let is_open = study.thread.record.item_to_look_at(id).await?.is_some();
    if !is_open || !study.may_raise(&item).await? {
        return study.end(findings).await;
    }
    nudge.state = match (&nudge.text, study.settings.mode) {
        (None, _) => NudgeState::Silent,
        (Some(_), Mode::Off | Mode::Preview) => NudgeState::Preview,
        (Some(_), Mode::Supervised) => NudgeState::Held,
        (Some(_), Mode::Live) => NudgeState::Sent,
    };
    findings.speech = nudge
        .text
        .clone()
        .filter(|_| nudge.state == NudgeState::Sent)
        .map(|text| study.speech(item.id, text));
    findings.grounds = grounds;
    findings.remark(None, &nudge);
    study.end(findings).await
}

impl Study {
    async fn may_raise(&self, item: &OpenItem) -> Result<bool> {
        Ok(rules::is_his_to_raise(item, self.now.timestamp()) && self.objection().await?.is_none())
    }

    pub(super) async fn objection(&self) -> Result<Option<&'static str>> {
        let (record, conversation) = (&self.thread.record, &self.thread.conversation_id);
        let moment = Moment {
            last_message: record.last_exchange(conversation).await?,
            is_being_answered: record.is_being_answered(conversation).await?,
            nudges_today: desk::nudges_on(record, &self.thread.person, &self.now).await?,
        };
        Ok(rules::objection(&self.settings, moment, &self.now))
    }

    pub(super) fn speech(&self, item_id: String, text: String) -> Speech {
        Speech { item_id, text, lapses: rules::lapses(&self.settings, &self.now) }
    }

    async fn end(&self, findings: Findings) -> Result<()> {
        let is_kept = self
            .thread
            .record
            .keep(&self.thread.conversation_id, findings, self.now.timestamp())
            .await?;
        is_kept.then_some(()).ok_or_else(went_on)
    }
}

struct Situation {
    /// What the read is shown. None if it is not to be asked: a small model asks again whatever it is
    /// shown, even the answer, so it is left out once anybody has said or changed anything.
    text: Option<String>,
    /// The ids of the messages that bear on the item.
    grounds: Vec<i64>,
}

async fn situation(study: &Study, item: &OpenItem) -> Result<Situation> {
    let (record, most) = (&study.thread.record, if study.is_small() { SMALL_SHOWN } else { SHOWN });
    let (mut before, mut since) = (
        record.latest_lines(&item.conversation_id, SEARCHED).await?,
        record.lines_since(item.opened, SEARCHED).await?,
    );
    since.extend(before.extract_if(.., |line| line.at > item.opened));
    before.drain(..before.len().saturating_sub(most as usize / 2 + 1));
    since.sort_by_key(|line| line.id);
    since.dedup_by_key(|line| line.id);
    let grounds = before.iter().chain(&since).map(|line| line.id).collect();
    if study.is_small() && since.iter().any(|line| line.author.is_some()) {
        return Ok(Situation { text: None, grounds });
    }
    let since = most_telling(study, since, &item.owed, most as usize).await;

    // A change in a turn is shown with its message. These were made by hand.
    let mut changes = record.recent_receipts(most).await?;
    let is_shown =
        |id: &String| since.iter().flat_map(|line| &line.receipts).any(|receipt| receipt.id == *id);
    changes.retain(|receipt| {
        receipt.at.parse().is_ok_and(|at: Timestamp| at >= item.opened) && !is_shown(&receipt.id)
    });
    if study.is_small() && !changes.is_empty() {
        return Ok(Situation { text: None, grounds });
    }
    let todos = if study.is_small() { Vec::new() } else { record.items::<Todo>().await? };
    let todo = |Todo { name, done, .. }: &Todo| {
        format!("{}{}", quoted(name, LONGEST_SENTENCE), if *done { ", done" } else { "" })
    };

    let is_empty = since.is_empty() && changes.is_empty();
    let text = [
        if study.is_small() { String::new() } else { clock(&study.now) + "\n" },
        section("On the lists", todos.iter().rev().take(most as usize).map(|it| todo(&it.body))),
        study.lines(&before),
        if is_empty {
            "\nSince then: nothing.\n".into()
        } else {
            format!("\nSince then:\n{}\n", study.lines(&since)).replace("\n\n", "\n")
        },
        section(
            "By hand",
            changes.iter().map(|receipt| quoted(&receipt.summary, LONGEST_SENTENCE)),
        ),
        format!("Due now: {}", quoted(&item.owed, usize::MAX)),
    ];
    Ok(Situation { text: Some(text.concat()), grounds })
}

/// Where there is no room for all: the last two, and those that are nearest in meaning to what is owed.
async fn most_telling(study: &Study, lines: Vec<Line>, owed: &str, most: usize) -> Vec<Line> {
    if lines.len() <= most {
        return lines;
    }
    let likenesses = study
        .likenesses(
            owed,
            &Vec::from_iter(lines.iter().map(|line| shortened(&line.text, LONGEST_SENTENCE))),
        )
        .await;
    let (latest, mut ranked) =
        (lines.len() - 2, Vec::from_iter(lines.into_iter().enumerate().rev()));
    let weight = |place: usize| {
        if place >= latest { f32::MAX } else { likenesses.as_ref().map_or(0.0, |all| all[place]) }
    };
    ranked.sort_by(|(one, _), (other, _)| weight(*other).total_cmp(&weight(*one)));
    ranked.truncate(most);
    ranked.sort_by_key(|(place, _)| *place);
    ranked.into_iter().map(|(_, line)| line).collect()
}

fn went_on() -> Error {
    Error::new(ErrorCode::Busy, "More was said during a look, so it will be taken again.")
}

/// A look does nothing, so nothing could bear a claim out.
async fn claiming_nothing(study: &Study, text: String) -> Result<String> {
    let ends =
        clause_ends(&text).filter(|(_, is_last)| *is_last).map(|(end, _)| end).chain([text.len()]);
    let mut start = 0;
    for end in ends.collect::<Vec<_>>() {
        let sentence = text[std::mem::replace(&mut start, end)..end].trim();
        let claim =
            Claim { sentence, asked: "", this_turn: &[], earlier: &[], partly_failed: false };
        if !sentence.is_empty()
            && study.thread.shared.reader.check(claim).await == Verdict::Unbacked
        {
            return Err(nonsense());
        }
    }
    Ok(text)
}
