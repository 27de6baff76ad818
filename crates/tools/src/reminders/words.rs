//! Reminders as a person hears of them.

use jiff::fmt::friendly::{Designator, Spacing, SpanPrinter};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use skippy_protocol::app::{Cadence, Reminder};

use crate::when::{When, clock};

/// Such as `the reminder "Call Gran"`.
pub(super) fn name(reminder: &Reminder) -> String {
    let noun = if reminder.timer_seconds.is_some() { "timer" } else { "reminder" };
    format!("the {noun} \"{}\"", reminder.text)
}

/// Such as "Friday 6 March at 8 AM, repeating every weekday".
pub(super) fn schedule(reminder: &Reminder, now: &ZonedDateTime) -> String {
    let next = When::from(now.time_zone().to_datetime(reminder.at)).in_words(now.date());
    let every = match reminder.repeat {
        Cadence::Once => return next,
        Cadence::Daily => "day",
        Cadence::Weekdays => "weekday",
        Cadence::Weekly => "week",
        Cadence::Fortnightly => "two weeks",
        Cadence::Monthly => "month",
        Cadence::Yearly => "year",
    };
    format!("{next}, repeating every {every}")
}

/// The schedule, and the time left if it is near.
pub(super) fn outlook(reminder: &Reminder, now: &ZonedDateTime) -> String {
    match reminder.at.duration_since(now.timestamp()) {
        left if left.as_hours() >= 24 => schedule(reminder, now),
        left => format!("{} ({} left)", schedule(reminder, now), length(left)),
    }
}

/// The time alone if it is today.
pub(super) fn time(moment: Timestamp, now: &ZonedDateTime) -> String {
    let moment = now.time_zone().to_datetime(moment);
    if moment.date() == now.date() {
        format!("at {}", clock(moment.time()))
    } else {
        format!("on {}", When::from(moment).in_words(now.date()))
    }
}

/// Such as "1 hour 30 minutes". From an hour up, seconds are left out.
pub(super) fn length(length: SignedDuration) -> String {
    let seconds = length.as_secs().max(0);
    let seconds = if seconds < 3_600 { seconds } else { seconds - seconds % 60 };
    SpanPrinter::new()
        .designator(Designator::Verbose)
        .spacing(Spacing::BetweenUnitsAndDesignators)
        .duration_to_string(&SignedDuration::from_secs(seconds))
}
