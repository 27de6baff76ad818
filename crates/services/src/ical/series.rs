//! An event with all its repeats and exceptions, and the times that it takes place.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Bound, Range, RangeInclusive};

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Deserializer, Serialize};

use super::rule::Rule;
use super::{Work, Zone};

/// More than any two clocks differ by.
const MARGIN: SignedDuration = SignedDuration::from_hours(27);

/// What happens, where and when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub title: String,
    pub location: Option<String>,
    /// Midnight, in a floating zone, if it is all day.
    pub start: DateTime,
    pub zone: Zone,
    pub all_day: bool,
    pub length: Length,
    /// It leaves the person free for other things.
    pub free: bool,
}

/// Days follow the wall clock across a clock change, and the rest does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    pub days: u32,
    #[serde(deserialize_with = "never_negative")]
    pub exact: SignedDuration,
}

/// As in a file, an event that ends before it starts takes no time.
fn never_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SignedDuration, D::Error> {
    Ok(SignedDuration::deserialize(deserializer)?.max(SignedDuration::ZERO))
}

/// Each repeat is known by its slot: when it would start, on the first entry's clock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub(super) first: Entry,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rules: Vec<Rule>,
    /// Slots beside those of the rules.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) extra: BTreeSet<DateTime>,
    /// What takes place in a slot's stead, if anything.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) exceptions: BTreeMap<DateTime, Option<Entry>>,
    /// The same, for a slot and all that follow.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) onward: BTreeMap<DateTime, Option<Entry>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    pub slot: DateTime,
    pub entry: &'a Entry,
    pub start: Timestamp,
    pub end: Timestamp,
}

impl Length {
    pub fn days(days: u32) -> Self {
        Self { days, exact: SignedDuration::ZERO }
    }

    pub fn exact(exact: SignedDuration) -> Self {
        Self { days: 0, exact }
    }

    fn whole_days(self) -> SignedDuration {
        SignedDuration::from_hours(i64::from(self.days) * 24)
    }

    /// Wherever the reader is, it is over this long after the time at which it starts.
    fn reach(self) -> SignedDuration {
        self.whole_days().saturating_add(self.exact).saturating_add(MARGIN)
    }
}

impl Entry {
    pub fn instance(&self, home: &TimeZone) -> Instance<'_> {
        self.at(self.start, self.start, home)
    }

    fn at(&self, slot: DateTime, wall: DateTime, home: &TimeZone) -> Instance<'_> {
        let start = self.zone.instant(wall, home);
        let last_day = match self.length.days {
            0 => start,
            _ => self.zone.instant(wall.saturating_add(self.length.whole_days()), home),
        };
        let end = last_day.checked_add(self.length.exact).unwrap_or(Timestamp::MAX);
        Instance { slot, entry: self, start, end }
    }

    /// The times on its own clock at which it could start and still touch `range`.
    fn starts_near(&self, range: &Range<Timestamp>) -> RangeInclusive<DateTime> {
        let utc = |instant| TimeZone::UTC.to_datetime(instant);
        utc(range.start).saturating_sub(self.length.reach())..=utc(range.end).saturating_add(MARGIN)
    }
}

impl Instance<'_> {
    /// As an entry of its own, on the person's clock.
    pub fn on_clock(&self, home: &TimeZone) -> Entry {
        let (entry, start) = (self.entry.clone(), home.to_datetime(self.start));
        if entry.all_day {
            Entry { start: start.start_of_day(), ..entry }
        } else {
            Entry { start, zone: Zone::of(home), ..entry }
        }
    }

    /// One that takes no time belongs to the range in which it starts.
    fn touches(&self, range: &Range<Timestamp>) -> bool {
        self.start < range.end && (self.end > range.start || self.start >= range.start)
    }
}

impl From<Entry> for Series {
    fn from(first: Entry) -> Self {
        let (exceptions, onward) = Default::default();
        Self { first, rules: Vec::new(), extra: BTreeSet::new(), exceptions, onward }
    }
}

impl Series {
    pub fn first(&self) -> &Entry {
        &self.first
    }

    pub fn repeats(&self) -> bool {
        !self.rules.is_empty()
            || !self.extra.is_empty()
            || self.exceptions.keys().any(|slot| *slot != self.first.start)
    }

    /// How it repeats, if it does.
    pub fn rhythm(&self) -> Option<String> {
        let rule = self.rules.first().map(|rule| rule.in_words(self.first.start.date()));
        rule.or_else(|| self.repeats().then(|| "on several days".into()))
    }

    /// A slot as it would be had no exception been made.
    pub fn regular(&self, slot: DateTime, home: &TimeZone) -> Instance<'_> {
        self.first.at(slot, slot, home)
    }

    /// Those that touch `range`, in order. None if `work` ran out.
    pub fn instances(
        &self,
        range: &Range<Timestamp>,
        home: &TimeZone,
        work: &Work,
    ) -> Option<Vec<Instance<'_>>> {
        let mut found = Vec::new();
        let onward = self.onward.iter().map(|(slot, entry)| (Some(*slot), entry.as_ref()));
        for (since, entry) in [(None, Some(&self.first))].into_iter().chain(onward) {
            if let Some(entry) = entry {
                found.extend(self.stretch(since, entry, range, home, work));
            }
        }
        for (slot, entry) in &self.exceptions {
            let near =
                entry.as_ref().filter(|entry| entry.starts_near(range).contains(&entry.start));
            let near = near.filter(|entry| work.spend(Work::OCCURRENCE + entry.zone.cost()));
            found.extend(near.map(|entry| entry.at(*slot, entry.start, home)));
        }
        found.retain(|instance| instance.touches(range));
        found.sort_by_key(|instance| instance.start);
        (!work.is_spent()).then_some(found)
    }

    /// The regular instances from the slot `since` until the next lasting change.
    fn stretch<'a>(
        &'a self,
        since: Option<DateTime>,
        entry: &'a Entry,
        range: &Range<Timestamp>,
        home: &TimeZone,
        work: &Work,
    ) -> Vec<Instance<'a>> {
        // Each lasting change goes through all of these again.
        if !work.spend(self.rules.len() + self.extra.len()) {
            return Vec::new();
        }
        let after = since.map_or(Bound::Unbounded, Bound::Excluded);
        let before = self.onward.range((after, Bound::Unbounded)).next().map(|(slot, _)| *slot);
        let shift = since.map_or(SignedDuration::ZERO, |slot| entry.start.duration_since(slot));
        let (from, to) = entry.starts_near(range).into_inner();
        let days = from.saturating_sub(shift).date()..=to.saturating_sub(shift).date();
        let ruled = self.rules.iter().flat_map(|it| it.times(self.first.start, days.clone(), work));
        let listed = [&self.first.start].into_iter().chain(&self.extra).copied();
        // Two rules, or a clock change, can give one moment twice.
        let mut seen = HashSet::new();
        ruled
            .chain(listed.filter(|slot| days.contains(&slot.date())))
            .filter(|slot| since.is_none_or(|it| it <= *slot) && before.is_none_or(|it| *slot < it))
            .filter(|slot| !self.exceptions.contains_key(slot))
            .take_while(|_| work.spend(Work::OCCURRENCE + entry.zone.cost()))
            .map(|slot| entry.at(slot, slot.saturating_add(shift), home))
            .filter(|instance| seen.insert(instance.start))
            .collect()
    }

    /// Nothing of it lies outside these days, in any zone.
    pub fn days(&self) -> RangeInclusive<Date> {
        if !self.onward.is_empty() {
            return Date::MIN..=Date::MAX;
        }
        let slots = self.rules.iter().map(Rule::last).chain(self.extra.iter().copied());
        let regular = slots.chain([self.first.start]).map(|slot| (slot, self.first.length));
        let moved = self.exceptions.values().flatten().map(|entry| (entry.start, entry.length));
        let (mut first, mut last) = (self.first.start, self.first.start);
        for (start, length) in regular.chain(moved) {
            (first, last) = (first.min(start), last.max(start.saturating_add(length.reach())));
        }
        first.saturating_sub(MARGIN).date()..=last.date()
    }
}
