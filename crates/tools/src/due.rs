//! When a to-do or a card is due.

use jiff::{Timestamp, ZonedDateTime};
use skippy_protocol::app::Due;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::limits;

use crate::when::When;
use crate::wording::{Step, is_word};

/// A time alone keeps the day that is `standing`, and the word "none" takes the date away.
pub fn read(text: &str, standing: Option<Due>, now: &ZonedDateTime) -> Result<Option<Due>> {
    limits::check_length("due date", text, limits::NAME)?;
    if is_word(text, "none") {
        return Ok(None);
    }
    let usual_day = standing.map_or(now.date(), |due| local(due, now).day);
    let When { day, time } = When::parse(text, now, usual_day)?;
    let Some(time) = time else { return Ok(Some(Due::Day(day))) };
    let moment = now.time_zone().to_timestamp(day.to_datetime(time)).map_err(|cause| {
        Error::new(ErrorCode::Invalid, format!("That time cannot be used: {cause}."))
    })?;
    Ok(Some(at(moment, now)))
}

/// The same day or moment, on the reader's clock.
pub fn seen(due: Due, now: &ZonedDateTime) -> Due {
    match due {
        Due::Day(_) => due,
        Due::At(moment, _) => at(moment, now),
    }
}

/// Sorts the soonest first, and what has no date last.
pub fn order(due: Option<Due>, now: &ZonedDateTime) -> impl Ord + use<> {
    (due.is_none(), due.map(|due| local(due, now)).map(|when| (when.day, when.time)))
}

/// Such as ", due Friday 6 March at 3:30 PM", or nothing.
pub fn aside(due: Option<Due>, now: &ZonedDateTime) -> String {
    due.map(|due| format!(", due {}", in_words(due, now))).unwrap_or_default()
}

pub fn is_past(due: Option<Due>, now: &ZonedDateTime) -> bool {
    due.is_some_and(|due| match due {
        Due::Day(day) => day < now.date(),
        Due::At(moment, _) => moment < now.timestamp(),
    })
}

pub fn step(before: Option<Due>, after: Option<Due>, now: &ZonedDateTime) -> Option<Step> {
    (before != after).then(|| match (before, after) {
        (_, None) => ("took the date off", String::new()),
        (None, Some(due)) => ("made", format!("due {}", in_words(due, now))),
        (Some(_), Some(due)) => ("moved", format!("to {}", in_words(due, now))),
    })
}

fn at(moment: Timestamp, now: &ZonedDateTime) -> Due {
    Due::At(moment, now.time_zone().to_offset(moment))
}

fn in_words(due: Due, now: &ZonedDateTime) -> String {
    local(due, now).in_words(now.date())
}

fn local(due: Due, now: &ZonedDateTime) -> When {
    match due {
        Due::Day(day) => When { day, time: None },
        Due::At(moment, _) => now.time_zone().to_datetime(moment).into(),
    }
}
