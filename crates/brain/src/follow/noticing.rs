//! The first read: after new messages, it opens and closes items. It never speaks.

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;
use skippy_protocol::app::{ChainLink, ItemStatus, Nudge, NudgeState, OpenItem, Tier};
use skippy_store::follow::{Findings, NewItem, Transcript};
use skippy_store::{Cause, PersonId};
use skippy_tools::memory::quoting::quoted;
use skippy_tools::reminders;
use skippy_tools::when::When;

use super::extras::{Extras, Side};
use super::form::{line, nonsense};
use super::wording::{clock, numbered, section};
use super::{Study, rules};

const PROMPT: &str = include_str!("../../../../assets/prompts/read-items.txt");

pub(super) const LONGEST_SENTENCE: usize = 300;
/// What has been raised is not opened again for this long, or a nudge would breed nudges.
const REMEMBERED: SignedDuration = SignedDuration::from_hours(7 * 24);
const FURTHEST: SignedDuration = SignedDuration::from_hours(366 * 24);
const MOST_OPEN: usize = 50;
/// How many of the open items, and of what is tracked, a read is shown.
const SHOWN: usize = 30;
const SMALL_SHOWN: usize = 5;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Noticing {
    /// Note something that is still owed.
    OpenItem {
        /// The number of the message that it comes from, or that Skippy was answering.
        message: usize,
        /// Skippy, or a member's name.
        holder: String,
        /// One sentence that stands alone.
        owed: String,
        /// Local, like 2026-03-06T15:30, tomorrow 09:00 or friday 18:00.
        due: String,
    },
    /// An open item has been done, answered or called off.
    CloseItem { id: String },
    /// There is nothing to note.
    Nothing {},
    /// They have said what this conversation is for, or have taken up a new purpose.
    Purpose { text: String },
    /// One side took the conversation away from its stated purpose.
    Drift {
        who: Side,
        /// What it strayed to, in a few words.
        to: String,
    },
    /// A thing that the household needs has been needed, listed, bought or has arrived.
    Chain {
        /// In the same words as before, if it is being followed.
        thing: String,
        link: ChainLink,
        /// When the next link should have come, like friday 18:00.
        next_by: Option<String>,
    },
}

pub(super) async fn notice(study: &Study, transcript: &Transcript) -> Result<Findings> {
    let record = &study.thread.record;
    let mut lately = record.open_items(study.after(-REMEMBERED), study.now.timestamp()).await?;
    lately.retain(|item| record.holds_item(item));
    let nudges = record.remarks::<Nudge>().await?;
    let is_held = |item: &OpenItem| {
        nudges.iter().any(|it| it.body.item_id == item.id && it.body.state == NudgeState::Held)
    };
    let open: Vec<_> =
        lately.iter().filter(|item| item.status == ItemStatus::Open || is_held(item)).collect();
    let (tracked, mut extras) = (tracked(study).await?, Extras::load(study).await?);

    let most = if study.is_small() { SMALL_SHOWN } else { SHOWN };
    let row = |item: &&OpenItem| {
        format!(
            "[id {}] {}: {}",
            item.id,
            item.holder.as_deref().unwrap_or("Skippy"),
            quoted(&item.owed, usize::MAX)
        )
    };
    let members = members(study, transcript).await?;
    // A read may be late.
    let then = transcript
        .new
        .last()
        .map_or(study.now.clone(), |last| last.at.to_zoned_datetime(study.now.time_zone().clone()));
    let text = [
        format!(
            "{} The household: {}.\n",
            clock(&then),
            members.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
        ),
        section("Open", open.iter().take(most).map(row)),
        section("Tracked", tracked.iter().take(most).map(|it| quoted(it, LONGEST_SENTENCE))),
        extras.in_words(),
        study.transcript(transcript),
    ];

    let mut calls = study.read(Tier::Everyday, PROMPT, text.concat(), &extras.left_out()).await?;
    // What is closed may be opened afresh in the same breath, as when it is put off.
    calls.sort_by_key(|call| !matches!(call, Noticing::CloseItem { .. }));
    let (mut findings, mut has_sense) = (Findings::default(), false);
    for call in calls {
        let taken = match call {
            Noticing::OpenItem { message, holder, owed, due } => {
                let source = numbered(transcript, message)
                    .filter(|_| open.len() + findings.opened.len() < MOST_OPEN);
                let turn_ended = source.and_then(|source| {
                    transcript.new.iter().rfind(|it| it.turn_id == source.turn_id)
                });
                match (
                    line(&owed, LONGEST_SENTENCE),
                    study.due(&due, &then),
                    turn_ended,
                    holder_named(&holder, &members),
                ) {
                    (Ok(owed), Ok(Some(due)), Some(ended), Some(holder)) => {
                        let new = NewItem { holder, owed, due, opened: ended.at };
                        consider(
                            study,
                            new,
                            Known { tracked: &tracked, lately: &lately },
                            &mut findings,
                        )
                        .await;
                        Ok(())
                    }
                    (owed, due, ..) => owed.and(due).map(drop),
                }
            }
            Noticing::CloseItem { id } => {
                let closed = open.iter().find(|item| item.id == id.trim());
                findings.ended.extend(closed.map(|item| (item.id.clone(), ItemStatus::Handled)));
                Ok(())
            }
            Noticing::Nothing {} => Ok(()),
            Noticing::Purpose { text } => {
                line(&text, LONGEST_SENTENCE).map(|text| extras.state_purpose(text))
            }
            Noticing::Drift { who, to } => {
                line(&to, LONGEST_SENTENCE).map(|to| extras.drift(who, to))
            }
            Noticing::Chain { thing, link, next_by } => {
                let next_by = next_by.and_then(|text| study.due(&text, &then).ok()?);
                line(&thing, LONGEST_SENTENCE).map(|thing| extras.advance(thing, link, next_by))
            }
        };
        has_sense |= taken.is_ok();
    }
    extras.write_to(&mut findings);
    has_sense.then_some(findings).ok_or_else(nonsense)
}

struct Known<'a> {
    tracked: &'a [String],
    lately: &'a [OpenItem],
}

/// Opens it, unless it is tracked or Skippy has just raised it. It takes the place of a like one that is open.
async fn consider(
    study: &Study,
    new: NewItem,
    Known { tracked, lately }: Known<'_>,
    findings: &mut Findings,
) {
    let is_closing = |item: &OpenItem| findings.ended.iter().any(|(id, _)| *id == item.id);
    let is_alike = |item: &&OpenItem| item.holder.is_some() == new.holder.is_some();
    let raised =
        lately.iter().filter(|item| item.status == ItemStatus::Expired && item.holder.is_none());
    let mut barred: Vec<_> =
        raised.map(|item| item.owed.clone()).chain(tracked.iter().cloned()).collect();
    barred.extend(findings.opened.iter().map(|item| item.owed.clone()));
    if study.twin(&new.owed, &barred).await.is_some() {
        return;
    }
    let open: Vec<_> = lately
        .iter()
        .filter(|item| item.status == ItemStatus::Open && !is_closing(item))
        .filter(is_alike)
        .collect();
    match study
        .twin(&new.owed, &Vec::from_iter(open.iter().map(|item| item.owed.clone())))
        .await
        .map(|place| open[place])
    {
        Some(twin) if twin.due == new.due => return,
        Some(twin) => findings.ended.push((twin.id.clone(), ItemStatus::Handled)),
        None => {}
    }
    findings.opened.push(new);
}

impl Study {
    /// The words are read as of `then`, when they were said. None if the moment has gone.
    fn due(&self, text: &str, then: &ZonedDateTime) -> Result<Option<Timestamp>> {
        let local =
            When::parse(text, then, then.date()).and_then(When::timed).map_err(|_| nonsense())?;
        let due = local.to_zoned_datetime(then.time_zone().clone()).map_err(|_| nonsense())?;
        let is_sound = then.timestamp() < due.timestamp() && due.timestamp() < self.after(FURTHEST);
        Ok(rules::due(&self.settings, &due, &self.now).filter(|_| is_sound))
    }
}

/// What a reminder or a task is looking after already.
async fn tracked(study: &Study) -> Result<Vec<String>> {
    let reminders = reminders::to_come(&study.thread.scene(Cause::Hand)).await?;
    let tasks = study.thread.record.tasks().await?.into_iter().filter(|task| task.state.is_open());
    Ok(tasks.map(|task| task.what).chain(reminders.into_iter().map(|it| it.body.text)).collect())
}

/// A record that is walled off from the household knows only those who write in it.
async fn members(study: &Study, transcript: &Transcript) -> Result<Vec<(PersonId, String)>> {
    let writes = |id| {
        transcript
            .earlier
            .iter()
            .chain(&transcript.new)
            .any(|line| line.author.as_ref().is_some_and(|it| it.0 == id))
    };
    let mut people = study.thread.shared.store.people().await?;
    people.retain(|person| study.thread.record.check_sees_household().is_ok() || writes(person.id));
    Ok(people
        .into_iter()
        .map(|it| (it.id, if it.name.is_empty() { "They".into() } else { it.name }))
        .collect())
}

/// The outer None is an outsider, and the inner one is Skippy.
fn holder_named(name: &str, members: &[(PersonId, String)]) -> Option<Option<PersonId>> {
    let name = name.trim().to_lowercase();
    let member =
        members.iter().find(|(_, own)| own.to_lowercase() == name).map(|(id, _)| Some(*id));
    member.or((name == "skippy").then_some(None))
}
