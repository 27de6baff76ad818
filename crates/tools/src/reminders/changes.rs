//! Setting, moving and cancelling, for a model and a hand alike.

use jiff::{SignedDuration, ZonedDateTime};
use skippy_protocol::app::{Cadence, Item, Reminder, ReminderWrite};
use skippy_protocol::{Action, Error, ErrorCode, Receipt, Result};
use skippy_store::{Edit, find, limits};

use super::moment::Moment;
use super::words;
use crate::Scene;

const LONGEST_TEXT: usize = 500;
const LONGEST_TIMER: u32 = 24 * 60 * 60;
const MOST_SET: usize = 1_000;

pub async fn write(scene: &Scene, write: ReminderWrite) -> Result<Receipt> {
    let now = &scene.now;
    // Whoever moves or cancels a reminder has no more need of its last alert.
    let answered = match &write {
        ReminderWrite::Change { id, at: Some(_), .. } | ReminderWrite::Cancel { id } => {
            Some(id.trim().to_owned())
        }
        _ => None,
    };
    let receipt = scene.record.change(&scene.cause, |all| match write {
        ReminderWrite::Add { text, at, repeat } => {
            let moment = Moment::read(&at, now, None)?;
            add(all, reminder(&text, moment, repeat.unwrap_or_default(), now)?, now)
        }
        ReminderWrite::Timer { seconds, text } => start_timer(all, seconds, given(text), now),
        ReminderWrite::Change { id, text, at, repeat } => {
            change(all, find(all, &id)?, given(text), given(at), repeat, now)
        }
        ReminderWrite::Cancel { id } => {
            let Item { id, body } = find(all, &id)?;
            Ok(Edit::remove(id, format!("Cancelled {}.", words::name(body))))
        }
    });
    let receipt = receipt.await?;
    if let Some(id) = answered
        && let Err(error) = scene.record.dismiss(&id).await
    {
        tracing::warn!("{error}");
    }
    Ok(receipt)
}

fn reminder(text: &str, moment: Moment, repeat: Cadence, now: &ZonedDateTime) -> Result<Reminder> {
    Ok(Reminder {
        text: checked(text)?,
        at: moment.first_ring(repeat, now)?,
        repeat,
        first: moment.local,
        timer_seconds: None,
        rang_at: None,
    })
}

fn add(all: &[Item<Reminder>], new: Reminder, now: &ZonedDateTime) -> Result<Edit<Reminder>> {
    let schedule = words::schedule(&new, now);
    let twin = all.iter().find(|Item { body, .. }| {
        body.is_to_come()
            && (body.at, body.repeat) == (new.at, new.repeat)
            && body.text.to_lowercase() == new.text.to_lowercase()
    });
    if let Some(Item { id, body }) = twin {
        let summary = format!("You already have {} for {schedule}.", words::name(body));
        return Ok(Edit::unchanged(id, summary));
    }
    let summary = format!("Set {} for {schedule}.", words::name(&new));
    with_room(all, Edit::add(new, summary))
}

fn start_timer(
    all: &[Item<Reminder>],
    seconds: u32,
    label: Option<String>,
    now: &ZonedDateTime,
) -> Result<Edit<Reminder>> {
    if !(1..=LONGEST_TIMER).contains(&seconds) {
        let message = "A timer runs for between a second and a day. For longer, set a reminder.";
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let length = SignedDuration::from_secs(seconds.into());
    let (end, length) = (now.saturating_add(length), words::length(length));
    let timer = Reminder {
        text: checked(label.as_ref().unwrap_or(&length))?,
        at: end.timestamp(),
        repeat: Cadence::Once,
        first: end.datetime(),
        timer_seconds: Some(seconds),
        rang_at: None,
    };
    let name = if label.is_some() { words::name(&timer) } else { "a timer".into() };
    with_room(all, Edit::add(timer, format!("Set {name} for {length}.")))
}

fn change(
    all: &[Item<Reminder>],
    Item { id, body: old }: &Item<Reminder>,
    text: Option<String>,
    at: Option<String>,
    repeat: Option<Cadence>,
    now: &ZonedDateTime,
) -> Result<Edit<Reminder>> {
    if text.is_none() && at.is_none() && repeat.is_none() {
        let message = "Say what to change: its time, its text or its repeat. Or cancel it.";
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let text = checked(text.as_ref().unwrap_or(&old.text))?;
    let repeat = repeat.unwrap_or(old.repeat);
    let moment = match at {
        Some(at) => Moment::read(&at, now, Some(old))?,
        None => Moment::from(old.at.to_zoned_datetime(now.time_zone().clone())),
    };
    let new = if (moment.instant, repeat) == (old.at, old.repeat) {
        Reminder { text, ..old.clone() }
    } else if moment.from_now && repeat == old.repeat && repeat != Cadence::Once {
        // A snooze is one more ring, which must not shift the series.
        return add(all, reminder(&text, moment, Cadence::Once, now)?, now);
    } else {
        let new = reminder(&text, moment, repeat, now)?;
        let left = u32::try_from(new.at.duration_since(now.timestamp()).as_secs());
        let timer = old.timer_seconds.filter(|_| repeat == Cadence::Once);
        Reminder { timer_seconds: timer.map(|_| left.unwrap_or(0)), ..new }
    };

    let (name, schedule) = (words::name(old), words::schedule(&new, now));
    let moved = (new.at, new.repeat) != (old.at, old.repeat);
    let summary = match (moved, new.text != old.text) {
        (true, true) => format!("Changed {name} to \"{}\", for {schedule}.", new.text),
        (true, false) => format!("Moved {name} to {schedule}."),
        (false, true) => format!("Changed {name} to \"{}\".", new.text),
        (false, false) => {
            return Ok(Edit::unchanged(id, format!("You already have {name} for {schedule}.")));
        }
    };
    Ok(Edit::put(Action::Changed, id, new, summary))
}

fn with_room(all: &[Item<Reminder>], edit: Edit<Reminder>) -> Result<Edit<Reminder>> {
    if all.iter().filter(|reminder| reminder.body.is_to_come()).count() >= MOST_SET {
        let message = format!("You have {MOST_SET} reminders set. Cancel some first.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(edit)
}

fn checked(text: &str) -> Result<String> {
    limits::line("reminder's text", text, LONGEST_TEXT)
}

/// A model may send a blank for what it means to leave out.
fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}
