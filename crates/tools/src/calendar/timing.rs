//! From the days, times and repeats that were asked for to an event's place in time.

use std::ops::RangeInclusive;

use jiff::civil::{Date, Time};
use jiff::{SignedDuration, ToSpan, ZonedDateTime};
use skippy_protocol::Result;
use skippy_services::ical::{Entry, Instance, Length, Series, Work, Zone};

use super::listing::{instant, too_much};
use super::{given, invalid};
use crate::when::When;

const USUAL_LENGTH: SignedDuration = SignedDuration::from_hours(1);
/// An end time earlier than its start is on the next day, unless that makes it longer than this.
const LONGEST_NIGHT: SignedDuration = SignedDuration::from_hours(16);
const LONGEST_EVENT: SignedDuration = SignedDuration::from_hours(24 * 366);

/// What is not given stays as it was.
pub struct Timing<'a> {
    pub start: Option<&'a str>,
    pub end: Option<&'a str>,
    pub minutes: Option<u32>,
    pub all_day: Option<bool>,
}

impl Timing<'_> {
    /// `entry` must be on the person's clock.
    pub fn apply(self, mut entry: Entry, now: &ZonedDateTime) -> Result<Entry> {
        let (day, home) = (entry.start.date(), now.time_zone());
        let start = self.start.map(|text| When::parse(text, now, day)).transpose()?;
        let time = start.and_then(|start| start.time);
        let time = time.or((!entry.all_day).then_some(entry.start.time()));
        let time = time.filter(|_| self.all_day != Some(true));
        if time.is_none() && self.all_day == Some(false) {
            return Err(invalid("Give the time at which it starts."));
        }
        if time.is_none() != entry.all_day {
            entry.all_day = time.is_none();
            entry.length =
                if entry.all_day { Length::days(1) } else { Length::exact(USUAL_LENGTH) };
        }
        let day = start.map_or(day, |start| start.day);
        entry.start = day.to_datetime(time.unwrap_or(Time::midnight()));
        entry.zone = if entry.all_day { Zone::Floating } else { Zone::of(home) };

        let end = self.end.map(|text| not_before(text, day, now)).transpose()?;
        let length = match (end, self.minutes.map(i64::from), time) {
            (None, None, _) => return Ok(entry),
            (Some(When { day: last, time: None }), _, None) => {
                last.duration_since(day) + SignedDuration::from_hours(24)
            }
            (None, Some(minutes), None) if minutes % (24 * 60) == 0 => {
                SignedDuration::from_mins(minutes)
            }
            (.., None) => return Err(invalid("Give the time at which it starts.")),
            (None, Some(minutes), Some(_)) => SignedDuration::from_mins(minutes),
            (Some(end), _, Some(_)) => {
                let end = end.timed()?;
                let until = |end| instant(end, home).duration_since(instant(entry.start, home));
                let overnight = until(end.saturating_add(1.day()));
                let is_overnight = end.date() == day && overnight <= LONGEST_NIGHT;
                if is_overnight { overnight } else { until(end) }
            }
        };
        if !length.is_positive() || length > LONGEST_EVENT {
            return Err(invalid("An event must end after it starts, and within a year."));
        }
        let days = Length::days((length.as_hours() / 24).try_into().unwrap_or(1));
        Ok(Entry { length: if entry.all_day { days } else { Length::exact(length) }, ..entry })
    }
}

pub fn repeating(entry: Entry, repeat: &str, now: &ZonedDateTime) -> Result<Series> {
    let repeat = repeat.to_lowercase();
    let rule = match repeat.as_str() {
        "never" | "none" => return Ok(entry.into()),
        "daily" => "FREQ=DAILY",
        "weekdays" => "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
        "weekly" => "FREQ=WEEKLY",
        "fortnightly" => "FREQ=WEEKLY;INTERVAL=2",
        "monthly" => "FREQ=MONTHLY",
        "yearly" => "FREQ=YEARLY",
        rule => rule.trim_start_matches("rrule:"),
    };
    Series::repeating(entry, rule, now.time_zone())
}

pub fn end_repeats(series: &mut Series, until: &str, now: &ZonedDateTime) -> Result<()> {
    series.end_on(not_before(until, series.first().start.date(), now)?.day, now.time_zone())
}

/// The occurrence that `which` names. None stands for the whole event.
pub fn pick<'a>(
    series: &'a Series,
    which: Option<&str>,
    now: &ZonedDateTime,
) -> Result<Option<Instance<'a>>> {
    let Some(rhythm) = series.rhythm() else { return Ok(None) };
    let which = which.ok_or_else(|| {
        invalid(format!("It repeats {rhythm}. Set `which` to the day of the one meant, or to all."))
    })?;
    if which.eq_ignore_ascii_case("all") {
        return Ok(None);
    }
    let (when, home) = (When::parse(which, now, now.date())?, now.time_zone());
    let day = instant(when.day, home)..instant(when.day.saturating_add(1.day()), home);
    let mut found = series.instances(&day, home, &Work::default()).ok_or_else(too_much)?;
    if found.len() > 1 {
        let start = when.time.map(|time| when.day.to_datetime(time));
        found.retain(|it| it.start >= day.start);
        found.retain(|it| start.is_none_or(|start| start == home.to_datetime(it.start)));
    }
    let when = when.in_words(now.date());
    match found[..] {
        [only] => Ok(Some(only)),
        [] => Err(invalid(format!("It does not take place on {when}. It repeats {rhythm}."))),
        _ => Err(invalid(format!("It takes place more than once on {when}. Give the time too."))),
    }
}

/// From today, and for `usual` days, unless told otherwise.
pub fn days(
    from: &Option<String>,
    to: &Option<String>,
    usual: i16,
    now: &ZonedDateTime,
) -> Result<RangeInclusive<Date>> {
    let first = given(from).map(|text| When::parse(text, now, now.date())).transpose()?;
    let first = first.map_or(now.date(), |first| first.day);
    let last = given(to).map(|text| not_before(text, first, now)).transpose()?;
    let last = last.map_or(first.saturating_add((usual - 1).days()), |last| last.day);
    if last < first {
        return Err(invalid("The last day comes before the first."));
    }
    Ok(first..=last)
}

/// Said on a Saturday, "Friday to Sunday" does not end tomorrow.
fn not_before(text: &str, first: Date, now: &ZonedDateTime) -> Result<When> {
    let when = When::parse(text, now, first)?;
    match first.to_zoned_datetime(now.time_zone().clone()) {
        Ok(then) if when.day < first => When::parse(text, &then, first),
        _ => Ok(when),
    }
}
