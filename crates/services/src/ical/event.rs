//! One `VEVENT`.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use skippy_protocol::Result;

use super::lines::{Component, Property};
use super::rule::Written;
use super::value::{self, Stamp};
use super::zone_names::Zones;
use super::{Entry, Length, Series, Work, Zone};

/// A day or a time, with the zone in which it is written.
#[derive(Clone, Debug)]
pub struct Moment {
    pub wall: DateTime,
    pub is_date: bool,
    pub zone: Zone,
}

impl Moment {
    fn instant(&self, home: &TimeZone) -> Timestamp {
        self.zone.instant(self.wall, home)
    }

    /// The slot that this stands for in the series that begins with `first`.
    pub fn slot(&self, first: &Entry, home: &TimeZone) -> DateTime {
        if first.all_day {
            self.day(home).into()
        } else if self.is_date {
            self.wall.date().to_datetime(first.start.time())
        } else if self.zone == Zone::Floating || self.zone == first.zone {
            self.wall
        } else {
            first.zone.wall(self.instant(home), home)
        }
    }

    /// Exchange writes a day as its midnight in UTC, and does not say whose midnight.
    fn day(&self, home: &TimeZone) -> Date {
        if self.zone != Zone::Fixed(0) {
            return self.wall.date();
        }
        match home.to_datetime(self.instant(home)) {
            local if local.time() == Time::midnight() => local.date(),
            _ => self.wall.saturating_add(SignedDuration::from_mins(12 * 60 - 1)).date(),
        }
    }

    /// The last slot that an `UNTIL` allows.
    pub fn last_slot(mut self, first: &Entry, home: &TimeZone) -> DateTime {
        if self.is_date {
            return self.wall.date().to_datetime(Time::constant(23, 59, 59, 0));
        }
        // Others write the last second of the day.
        if first.all_day && self.zone == Zone::Fixed(0) && self.wall.second() == 59 {
            self.wall = self.wall.saturating_sub(SignedDuration::from_secs(86_399));
        }
        self.slot(first, home)
    }
}

impl From<Stamp> for Moment {
    fn from(Stamp { wall, is_date, is_utc }: Stamp) -> Self {
        Self { wall, is_date, zone: if is_utc { Zone::Fixed(0) } else { Zone::Floating } }
    }
}

pub struct Reader<'a> {
    pub zones: Zones<'a>,
    pub home: &'a TimeZone,
    pub work: &'a Work,
}

impl Reader<'_> {
    pub fn series(&mut self, event: &Component) -> Result<Series> {
        let mut series = Series::from(self.entry(event, event.required("DTSTART")?)?);
        let (first, home) = (series.first.clone(), self.home);
        if let Some(rule) = event.get("EXRULE") {
            return Err(rule.fault("is obsolete, and EXDATE must take its place"));
        }
        for property in event.all("RRULE") {
            let last = |until: Stamp| Moment::from(until).last_slot(&first, home);
            let rule = Written::parse(&property.value).and_then(|mut written| {
                if first.all_day {
                    written.pattern.drop_times();
                }
                written.rule(first.start, last, self.work)
            });
            series.rules.push(rule.map_err(|problem| property.fault(problem))?);
        }
        for (property, text) in listed(event, "RDATE") {
            let (start, end) = text.split_once('/').map_or((text, None), |(a, b)| (a, Some(b)));
            let start = self.moment(property, start)?;
            let slot = start.slot(&first, home);
            series.extra.insert(slot);
            if let Some(end) = end.filter(|_| !first.all_day) {
                let length = match value::duration(end) {
                    Some(length) => length,
                    None => between(&start, self.moment(property, end)?, home),
                };
                self.spend(property, Work::OCCURRENCE + first.zone.cost())?;
                series
                    .exceptions
                    .insert(slot, Some(Entry { start: slot, length, ..first.clone() }));
            }
        }
        for (property, text) in listed(event, "EXDATE") {
            series.exceptions.insert(self.moment(property, text)?.slot(&first, home), None);
        }
        Ok(series)
    }

    /// `start` is the property that says when it starts.
    pub fn entry(&mut self, event: &Component, start: &Property) -> Result<Entry> {
        let start = self.moment(start, &start.value)?;
        let all_day = start.is_date || event.says("X-MICROSOFT-CDO-ALLDAYEVENT", "TRUE");
        let day = start.day(self.home);
        let length = match (event.get("DTEND"), event.get("DURATION")) {
            (Some(end), _) if all_day => {
                Length::exact(self.moment(end, &end.value)?.day(self.home).duration_since(day))
            }
            (Some(end), _) => between(&start, self.moment(end, &end.value)?, self.home),
            (None, Some(length)) => {
                value::duration(&length.value).ok_or_else(|| length.fault("is not like PT1H30M"))?
            }
            (None, None) => Length::default(),
        };
        let days = u32::try_from(length.exact.as_hours() / 24).unwrap_or(0);
        let text =
            |name| event.get(name).map(|it| value::text(&it.value)).filter(|it| !it.is_empty());
        Ok(Entry {
            title: text("SUMMARY").unwrap_or_else(|| UNTITLED.into()),
            location: text("LOCATION"),
            start: if all_day { day.into() } else { start.wall },
            zone: if all_day { Zone::Floating } else { start.zone },
            all_day,
            length: if all_day {
                Length::days(days.saturating_add(length.days).max(1))
            } else {
                length
            },
            free: event.says("TRANSP", "TRANSPARENT"),
        })
    }

    pub fn moment(&mut self, property: &Property, text: &str) -> Result<Moment> {
        let mut moment = Moment::from(value::stamp(text).ok_or_else(|| {
            property.fault(format!("has {text:.40}, which is no day or time like 20260306T153000"))
        })?);
        if property.has("VALUE", "DATE") && moment.wall.time() == Time::midnight() {
            moment = Moment { is_date: true, zone: Zone::Floating, ..moment };
        }
        let is_local = !moment.is_date && moment.zone == Zone::Floating;
        if let Some(name) = property.parameter("TZID").filter(|_| is_local) {
            moment.zone = self.zones.find(name, property, self.work)?.unwrap_or(Zone::Floating);
        }
        self.spend(property, moment.zone.cost())?;
        Ok(moment)
    }

    fn spend(&self, property: &Property, steps: usize) -> Result<()> {
        let too_much = || property.fault("is more than one import can hold, so split the file");
        self.work.spend(steps).then_some(()).ok_or_else(too_much)
    }
}

pub const UNTITLED: &str = "Untitled";

fn listed<'a>(
    event: &'a Component,
    name: &'a str,
) -> impl Iterator<Item = (&'a Property, &'a str)> {
    let values = event.all(name).flat_map(|it| it.value.split(',').map(move |text| (it, text)));
    values.filter(|(_, text)| !text.trim().is_empty())
}

/// Real files have ends before their starts. Such an event takes no time.
fn between(start: &Moment, mut end: Moment, home: &TimeZone) -> Length {
    if end.zone == Zone::Floating {
        end.zone = start.zone.clone();
    }
    Length::exact(end.instant(home).duration_since(start.instant(home)).max(SignedDuration::ZERO))
}
