//! The changes that a person makes to a series.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use skippy_protocol::{Error, ErrorCode, Result};

use super::event::Moment;
use super::rule::{Rule, Written};
use super::value::Stamp;
use super::{Entry, Instance, Series, Work, Zone};

/// How many earlier occurrences outlive a change of rhythm.
const MOST_KEPT: usize = 1000;

impl Series {
    /// It begins with the first time from `first`'s start on that fits the `RRULE`.
    pub fn repeating(mut first: Entry, rule: &str, home: &TimeZone) -> Result<Self> {
        let refuse = |problem: &str| {
            let message = format!(
                "The repeat {problem}. Use daily, weekdays, weekly, fortnightly, monthly, yearly \
                 or a rule such as FREQ=WEEKLY;BYDAY=MO,TH."
            );
            Error::new(ErrorCode::Invalid, message)
        };
        let work = Work::default();
        let written = Written::parse(rule).map_err(|problem| refuse(&problem))?;
        if first.all_day && written.pattern.sets_times() {
            return Err(refuse("of an all-day event cannot name times"));
        }
        let fitting = written.pattern.times(first.start, Date::MIN..=Date::MAX, &work).next();
        first.start = fitting.ok_or_else(|| refuse("never comes round"))?;
        let last = |until: Stamp| Moment::from(until).last_slot(&first, home);
        let rule = written.rule(first.start, last, &work).map_err(|problem| refuse(&problem))?;
        Ok(Self { rules: vec![rule], ..first.into() })
    }

    /// Puts `entry`, or nothing, in the place of one occurrence.
    #[must_use]
    pub fn except(mut self, slot: DateTime, entry: Option<Entry>) -> Self {
        self.exceptions.insert(slot, entry);
        self
    }

    /// Makes `day` the last on which it may repeat.
    pub fn end_on(&mut self, day: Date, home: &TimeZone) -> Result<()> {
        let midnight = Zone::Floating.instant(day.to_datetime(Time::constant(23, 59, 59, 0)), home);
        let last = self.first.zone.wall(midnight, home);
        if !self.repeats() || last < self.first.start {
            let message =
                "A last day needs an event that repeats, and cannot come before its first.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        self.rules.iter_mut().for_each(|rule| rule.until = Some(last));
        self.extra.retain(|slot| *slot <= last);
        self.exceptions.retain(|slot, _| *slot <= last);
        Ok(())
    }

    /// Gives every occurrence `like`'s title, place and length, but for those with their own.
    fn restyle(&mut self, like: &Entry) {
        let old = self.first.clone();
        let others = self.exceptions.values_mut().chain(self.onward.values_mut()).flatten();
        for entry in others.chain([&mut self.first]) {
            if entry.title == old.title {
                entry.title.clone_from(&like.title);
            }
            if entry.location == old.location {
                entry.location.clone_from(&like.location);
            }
            if entry.length == old.length && entry.all_day == old.all_day {
                entry.length = like.length;
            }
        }
    }

    /// Takes over from `old`, whose occurrences before `since` stay as they were.
    #[must_use]
    pub fn after(mut self, old: &Self, since: Timestamp, home: &TimeZone) -> Self {
        let since = since.min(self.first.instance(home).start);
        let earlier = old.instances(&(Timestamp::MIN..since), home, &Work::default());
        for instance in earlier.iter().flatten().rev().take(MOST_KEPT) {
            let entry = instance.on_clock(home);
            self.exceptions.insert(entry.start, Some(entry));
        }
        self
    }

    /// Changes every occurrence as `one` changes to `to`, which is on the person's clock. Another
    /// time of day keeps the exceptions. Another day starts the series afresh from there.
    pub fn moved(&self, one: &Instance, to: Entry, home: &TimeZone) -> Result<Self> {
        let from = one.on_clock(home).start;
        let by = to.start.duration_since(from);
        let stays_on_its_days = from.date() == to.start.date()
            && to.all_day == self.first.all_day
            && self.first.start.saturating_add(by).date() == self.first.start.date();
        if stays_on_its_days && (by.is_zero() || !self.rules.iter().any(Rule::sets_times)) {
            let mut series = self.shifted(by);
            series.restyle(&to);
            return Ok(series);
        }
        let rules = self.rules.iter().map(|rule| rule.moved(by)).collect::<Option<Vec<_>>>();
        let rules = rules.filter(|rules| !rules.is_empty()).ok_or_else(|| {
            let message = "It repeats on set days or times. Say how it should repeat from now on.";
            Error::new(ErrorCode::Invalid, message)
        })?;
        Ok(Self { rules, ..to.into() }.after(self, one.start, home))
    }

    fn shifted(&self, by: SignedDuration) -> Self {
        let later = |slot: &DateTime| slot.saturating_add(by);
        let mut series = self.clone();
        series.first.start = later(&self.first.start);
        // A last day stays the last day, and a last occurrence moves with the rest.
        for until in series.rules.iter_mut().filter_map(|rule| rule.until.as_mut()) {
            if until.time() == self.first.start.time() {
                *until = later(until);
            }
        }
        series.extra = self.extra.iter().map(later).collect();
        series.exceptions =
            series.exceptions.into_iter().map(|(at, it)| (later(&at), it)).collect();
        series.onward = series.onward.into_iter().map(|(at, it)| (later(&at), it)).collect();
        for entry in series.onward.values_mut().flatten() {
            entry.start = later(&entry.start);
        }
        series
    }
}
