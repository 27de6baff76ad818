//! What time does to a reminder. These rules do no I/O and are told the time, on the person's clock.

use jiff::civil::{DateTime, Weekday};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use skippy_protocol::Alert;
use skippy_protocol::app::{Cadence, Reminder};
use skippy_store::jobs::Advance;
use skippy_store::{Thing, ids};

use super::words;

/// Within this, an alert is on time.
const PROMPT: SignedDuration = SignedDuration::from_mins(1);

/// Rings once, however many of its times have gone by. `watched_since` is when the scheduler began.
pub fn ring(
    id: &str,
    reminder: Reminder,
    now: &ZonedDateTime,
    watched_since: Timestamp,
) -> Option<Advance<Reminder>> {
    if reminder.due()? > now.timestamp() {
        return None;
    }
    if !reminder.is_to_come() {
        return Some(Advance { body: None, alert: None });
    }
    let Reminder { at, first, repeat, .. } = reminder;
    let latest = times_around(first, repeat, now).take_while(|time| *time <= now.timestamp());
    let due = latest.last().map_or(at, |latest| latest.max(at));
    let heading = if reminder.timer_seconds.is_some() { "Time's up" } else { "Reminder" };
    let mut alert =
        Alert::new(ids::turn_id(), id.into(), heading.into(), reminder.text.clone(), due);
    alert.late = due < watched_since || is_late(due, now);
    let (at, repeat) = match next_after(first, repeat, now) {
        Some(next) => (next, repeat),
        None => (at, Cadence::Once),
    };
    let body = Reminder { at, repeat, rang_at: Some(now.timestamp()), ..reminder };
    Some(Advance { body: Some(body), alert: Some(alert) })
}

/// After the clock is set back: a timer must not outrun its length, nor a series stay silent until
/// the time that the wrong clock showed.
pub fn rewind(reminder: Reminder, now: &ZonedDateTime) -> Option<Advance<Reminder>> {
    let at = match reminder.timer_seconds {
        Some(seconds) => now.saturating_add(SignedDuration::from_secs(seconds.into())).timestamp(),
        // From tomorrow, so that a small step back does not bring the same ring again.
        None => next_after(reminder.first, reminder.repeat, &now.tomorrow().ok()?)?,
    };
    // A timer's length is kept in whole seconds.
    let sooner = reminder.is_to_come() && reminder.at.duration_since(at).as_secs() > 0;
    sooner.then_some(Advance { body: Some(Reminder { at, ..reminder }), alert: None })
}

pub fn is_late(due: Timestamp, now: &ZonedDateTime) -> bool {
    now.timestamp().duration_since(due) > PROMPT
}

/// The alert as the person is given it now: a late one says when it was due.
pub fn worded(mut alert: Alert, now: &ZonedDateTime) -> Alert {
    if alert.late {
        alert.heading += &format!(" (late, it was due {})", words::time(alert.due, now));
    }
    alert
}

pub(super) fn next_after(
    first: DateTime,
    repeat: Cadence,
    now: &ZonedDateTime,
) -> Option<Timestamp> {
    times_around(first, repeat, now).find(|time| *time > now.timestamp())
}

/// A series' times, from a little before now. Each is counted from the first, so the 31st comes
/// back after February. A time that a clock change skips is that much later, and one that it
/// shows twice is the first of the two.
fn times_around(
    first: DateTime,
    repeat: Cadence,
    now: &ZonedDateTime,
) -> impl Iterator<Item = Timestamp> {
    let days = now.datetime().duration_since(first).as_hours() / 24;
    let months = i64::from(now.year() - first.year()) * 12 + i64::from(now.month() - first.month());
    let step = match repeat {
        Cadence::Once => None,
        Cadence::Daily | Cadence::Weekdays => Some((Span::new().days(1), days)),
        Cadence::Weekly => Some((Span::new().days(7), days / 7)),
        Cadence::Fortnightly => Some((Span::new().days(14), days / 14)),
        Cadence::Monthly => Some((Span::new().months(1), months)),
        Cadence::Yearly => Some((Span::new().years(1), months / 12)),
    };
    let local = step.into_iter().flat_map(move |(step, gone_by)| {
        // Three steps reach back over a weekend.
        let counts = (gone_by - 3).max(0)..;
        counts.map_while(move |count| first.checked_add(step.checked_mul(count).ok()?).ok())
    });
    let weekend = |time: &DateTime| matches!(time.weekday(), Weekday::Saturday | Weekday::Sunday);
    local
        .filter(move |time| repeat != Cadence::Weekdays || !weekend(time))
        .map_while(|time| now.time_zone().to_timestamp(time).ok())
}
