//! The clock on which an event's times are read.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::Work;
use super::rule::Rule;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Zone {
    /// Whichever the reader is in, which the methods call `home`.
    Floating,
    /// An IANA name.
    Named(String),
    /// Seconds east of UTC.
    Fixed(#[serde(deserialize_with = "offset_of_a_clock")] i32),
    /// As a file spelled it out.
    Defined(Vec<Observance>),
}

/// A change of the clocks, once or every year. Offsets are seconds east of UTC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Observance {
    pub(super) start: DateTime,
    #[serde(deserialize_with = "offset_of_a_clock")]
    pub(super) from: i32,
    #[serde(deserialize_with = "offset_of_a_clock")]
    pub(super) to: i32,
    #[serde(default, deserialize_with = "yearly")]
    pub(super) rule: Option<Rule>,
}

/// An import can hold any rule, and `Zone::cost` counts on a yearly one.
fn yearly<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rule>, D::Error> {
    let rule = Some(Option::<Rule>::deserialize(deserializer)?);
    rule.filter(|rule| rule.as_ref().is_none_or(Rule::is_yearly))
        .ok_or_else(|| D::Error::custom("a clock change must be yearly"))
}

/// What a file's `+HHMMSS` can say, with room for any digits in its minutes.
fn offset_of_a_clock<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    let offset = Some(i32::deserialize(deserializer)?).filter(|it| it.unsigned_abs() < 25 * 3600);
    offset.ok_or_else(|| D::Error::custom("no clock is that far from UTC"))
}

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

impl Zone {
    pub fn of(home: &TimeZone) -> Self {
        home.iana_name().map_or(Self::Floating, |name| Self::Named(name.into()))
    }

    /// A time that a clock change skips is read as if the change were yet to come, and one that
    /// comes twice is the first.
    pub(super) fn instant(&self, wall: DateTime, home: &TimeZone) -> Timestamp {
        let at_offset = |offset: i32| {
            Timestamp::from_duration(wall.duration_since(EPOCH) - seconds(offset)).ok()
        };
        let instant = match self {
            Self::Floating => home.to_timestamp(wall).ok(),
            Self::Named(name) => named(name, home).to_timestamp(wall).ok(),
            Self::Fixed(offset) => at_offset(*offset),
            Self::Defined(changes) => at_offset(offset(changes, |change| {
                wall.saturating_sub(seconds((change.to - change.from).max(0)))
            })),
        };
        instant.unwrap_or(if wall < EPOCH { Timestamp::MIN } else { Timestamp::MAX })
    }

    pub(super) fn wall(&self, instant: Timestamp, home: &TimeZone) -> DateTime {
        let at_offset = |offset: i32| EPOCH.saturating_add(instant.as_duration() + seconds(offset));
        match self {
            Self::Floating => home.to_datetime(instant),
            Self::Named(name) => named(name, home).to_datetime(instant),
            Self::Fixed(offset) => at_offset(*offset),
            Self::Defined(changes) => at_offset(offset(changes, |change| at_offset(change.from))),
        }
    }

    /// The steps that reading one time takes.
    pub(super) fn cost(&self) -> usize {
        match self {
            Self::Defined(all) => all.iter().map(|it| if it.rule.is_some() { 50 } else { 1 }).sum(),
            _ => 1,
        }
    }
}

fn named(name: &str, home: &TimeZone) -> TimeZone {
    TimeZone::get(name).unwrap_or_else(|_| home.clone())
}

fn seconds(count: i32) -> SignedDuration {
    SignedDuration::from_secs(count.into())
}

/// What the latest change set. `now` gives the time on the clock that a change replaces.
fn offset(changes: &[Observance], now: impl Fn(&Observance) -> DateTime) -> i32 {
    let past = changes.iter().filter_map(|change| Some((change.latest(now(change))?, change.to)));
    let first = changes.iter().min_by_key(|change| change.start);
    past.max().map(|(_, offset)| offset).or(first.map(|change| change.from)).unwrap_or(0)
}

impl Observance {
    fn latest(&self, now: DateTime) -> Option<DateTime> {
        let repeated = self.rule.as_ref().and_then(|rule| {
            let last = rule.last().min(now).date();
            let year = last.saturating_sub(372.days())..=last;
            rule.times(self.start, year, &Work::default()).filter(|time| *time <= now).last()
        });
        repeated.or((self.start <= now).then_some(self.start))
    }
}
