//! How events are spoken of, to the person and to the model.

use std::ops::{Range, RangeInclusive};

use jiff::civil::Date;
use jiff::{Timestamp, ToSpan, ZonedDateTime};
use skippy_services::ical::{Instance, Series};

use super::listing::Listed;
use crate::when::{When, clock};

pub fn calendar(family: bool) -> &'static str {
    if family { "the family calendar" } else { "your calendar" }
}

pub fn day(day: Date, now: &ZonedDateTime) -> String {
    When { day, time: None }.in_words(now.date())
}

pub fn days(days: &RangeInclusive<Date>, now: &ZonedDateTime) -> String {
    match (*days.start(), *days.end()) {
        (first, last) if first == last => day(first, now),
        (first, last) => format!("{} to {}", day(first, now), day(last, now)),
    }
}

pub fn length(minutes: i64) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => count(minutes, "minute"),
        (hours, 0) => count(hours, "hour"),
        (hours, minutes) => format!("{} {}", count(hours, "hour"), count(minutes, "minute")),
    }
}

pub fn count(number: i64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Such as "Friday 6 March at 3 PM for 1 hour, until 4 PM", so that no model need add it up.
pub fn span(time: &Range<Timestamp>, all_day: bool, now: &ZonedDateTime) -> String {
    let [start, end] = [time.start, time.end].map(|at| now.time_zone().to_datetime(at));
    let moment = |at| When::from(at).in_words(now.date());
    match time.end.duration_since(time.start).as_mins() {
        _ if all_day => {
            format!("{}, all day", days(&(start.date()..=end.date().saturating_sub(1.day())), now))
        }
        0 => moment(start),
        minutes if minutes < 24 * 60 => {
            format!("{} for {}, until {}", moment(start), length(minutes), clock(end.time()))
        }
        _ => format!("{} until {}", moment(start), moment(end)),
    }
}

pub fn occurrence(instance: &Instance, now: &ZonedDateTime) -> String {
    span(&(instance.start..instance.end), instance.entry.all_day, now)
}

pub fn series(series: &Series, from: &Instance, now: &ZonedDateTime) -> String {
    match series.rhythm() {
        Some(rhythm) => format!("{}, repeating {rhythm}", occurrence(from, now)),
        None => occurrence(from, now),
    }
}

/// One line for the model.
pub fn line(listed: &Listed, now: &ZonedDateTime) -> String {
    let shown = &listed.shown;
    let notes = [
        shown.location.as_ref().map(|place| format!("at {place}")),
        shown.family.then(|| "family calendar".into()),
        shown.repeats.clone(),
        shown.clashes.then(|| "clashes with another".into()),
    ];
    let notes: String = notes.into_iter().flatten().map(|note| format!("; {note}")).collect();
    let when = span(&listed.time, shown.all_day, now);
    format!("{when}: \"{}\"{notes} [id {}]", shown.title, shown.id)
}

pub fn start(instance: &Instance, now: &ZonedDateTime) -> String {
    let start = now.time_zone().to_datetime(instance.start);
    let time = (!instance.entry.all_day).then_some(start.time());
    When { day: start.date(), time }.in_words(now.date())
}
