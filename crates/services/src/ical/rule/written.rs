//! A rule as it is written, before it is tied to an event's start.

use std::ops::RangeInclusive;

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::{Frequency, HORIZON, Rule};
use crate::ical::Work;
use crate::ical::value::{self, Stamp};

const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];
const TOO_OFTEN: &str = "repeats too often; the limit is once a minute";

/// Its errors finish a sentence that begins with the rule's name.
pub struct Written {
    pub pattern: Rule,
    count: Option<u32>,
    until: Option<Stamp>,
}

impl Written {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.to_uppercase();
        let pattern = Rule { interval: 1, ..Rule::default() };
        let mut written = Self { pattern, count: None, until: None };
        let mut has_frequency = false;
        for part in text.split(';').map(str::trim).filter(|part| !part.is_empty()) {
            let (name, value) = part.split_once('=').unwrap_or((part, ""));
            has_frequency |= name == "FREQ";
            written.set(name, value).ok_or_else(|| format!("cannot have {part:.40}"))?;
        }
        has_frequency.then_some(written).ok_or_else(|| "has no FREQ".into())
    }

    /// `wall` puts its `UNTIL` on the clock that `start` is on.
    pub fn rule(
        self,
        start: DateTime,
        wall: impl FnOnce(Stamp) -> DateTime,
        work: &Work,
    ) -> Result<Rule, String> {
        let until = self.until.filter(|until| until.wall < HORIZON).map(wall);
        let mut rule = Rule { until, ..self.pattern };
        if let Some(count) = self.count {
            // The start counts as the first, whether or not it fits the pattern.
            let later = rule.times(start, start.date()..=HORIZON.date(), work);
            let mut all = [start].into_iter().chain(later.filter(|time| *time > start));
            let last = all.nth(count as usize - 1);
            drop(all);
            rule.until = last.or(until);
        }
        let is_brief = rule.last().duration_since(start) <= SignedDuration::from_hours(24);
        if work.is_spent() || rule.most_a_day() > 24 * 60 && !is_brief {
            return Err(TOO_OFTEN.into());
        }
        Ok(rule)
    }

    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        let rule = &mut self.pattern;
        let positive = || value.parse().ok().filter(|number: &u32| *number > 0);
        match name {
            "FREQ" => rule.frequency = frequency(value)?,
            "INTERVAL" => rule.interval = positive()?,
            "COUNT" => self.count = Some(positive()?),
            "UNTIL" => self.until = Some(value::stamp(value)?),
            "WKST" => rule.week_start = weekday(value)?,
            "BYMONTH" => rule.months = numbers(value, 1..=12)?,
            "BYWEEKNO" => rule.weeks = numbers(value, -53..=53)?,
            "BYYEARDAY" => rule.year_days = numbers(value, -366..=366)?,
            "BYMONTHDAY" => rule.month_days = numbers(value, -31..=31)?,
            "BYDAY" => rule.weekdays = list(value, nth_weekday)?,
            "BYHOUR" => rule.hours = numbers(value, 0..=23)?,
            "BYMINUTE" => rule.minutes = numbers(value, 0..=59)?,
            "BYSECOND" => rule.seconds = numbers(value, 0..=60)?,
            "BYSETPOS" => rule.positions = numbers(value, -366..=366)?,
            "RSCALE" if value == "GREGORIAN" => {}
            "SKIP" if value == "OMIT" => {}
            _ if name.starts_with("X-") => {}
            _ => return None,
        }
        Some(())
    }
}

impl Rule {
    /// As an `RRULE`, but for its `UNTIL`.
    pub fn written(&self) -> String {
        let day = |day: i8| WEEKDAYS.get(day as usize).copied().unwrap_or_default();
        let numbers = |list: &[i16]| list.iter().map(i16::to_string).collect::<Vec<_>>().join(",");
        let nth = |&(nth, which): &(i16, i8)| {
            if nth == 0 { day(which).into() } else { format!("{nth}{}", day(which)) }
        };
        let parts = [
            ("FREQ", format!("{:?}", self.frequency).to_uppercase()),
            (
                "INTERVAL",
                if self.interval == 1 { String::new() } else { self.interval.to_string() },
            ),
            ("BYMONTH", numbers(&self.months)),
            ("BYWEEKNO", numbers(&self.weeks)),
            ("BYYEARDAY", numbers(&self.year_days)),
            ("BYMONTHDAY", numbers(&self.month_days)),
            ("BYDAY", self.weekdays.iter().map(nth).collect::<Vec<String>>().join(",")),
            ("BYHOUR", numbers(&self.hours)),
            ("BYMINUTE", numbers(&self.minutes)),
            ("BYSECOND", numbers(&self.seconds)),
            ("BYSETPOS", numbers(&self.positions)),
            ("WKST", if self.week_start == 0 { "" } else { day(self.week_start) }.into()),
        ];
        let given = parts.iter().filter(|(_, value)| !value.is_empty());
        given.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(";")
    }
}

fn frequency(name: &str) -> Option<Frequency> {
    Some(match name {
        "SECONDLY" => Frequency::Secondly,
        "MINUTELY" => Frequency::Minutely,
        "HOURLY" => Frequency::Hourly,
        "DAILY" => Frequency::Daily,
        "WEEKLY" => Frequency::Weekly,
        "MONTHLY" => Frequency::Monthly,
        "YEARLY" => Frequency::Yearly,
        _ => return None,
    })
}

/// Sorted, and each once.
fn list<T: Ord>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
    let mut items = items.map(read).collect::<Option<Vec<_>>>()?;
    items.sort();
    items.dedup();
    Some(items)
}

fn numbers(text: &str, range: RangeInclusive<i16>) -> Option<Vec<i16>> {
    list(text, |item| item.parse().ok().filter(|number| allows(&range, *number)))
}

/// Where numbers can count from the end, there is no zero.
pub(super) fn allows(range: &RangeInclusive<i16>, number: i16) -> bool {
    range.contains(&number) && (number != 0 || *range.start() == 0)
}

fn weekday(name: &str) -> Option<i8> {
    (0..).zip(WEEKDAYS).find_map(|(number, known)| (known == name).then_some(number))
}

fn nth_weekday(text: &str) -> Option<(i16, i8)> {
    let (nth, name) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let nth = if nth.is_empty() { 0 } else { *numbers(nth, -53..=53)?.first()? };
    Some((nth, weekday(name)?))
}
