//! A whole file: its events, gathered by `UID`.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use skippy_protocol::{Error, ErrorCode, Result};

use super::event::{Moment, Reader, UNTITLED};
use super::lines::{self, Component};
use super::zone_names::Zones;
use super::{Entry, Length, Series, Work, Zone, value};

const MOST_EVENTS: usize = 25_000;

#[derive(Debug)]
pub struct Calendar {
    /// By `UID`, or by title and start where the file gives none.
    pub events: BTreeMap<String, Incoming>,
    /// A zone was neither defined nor known, so its times were left floating.
    pub has_unknown_zone: bool,
}

/// All that a file says about one event.
#[derive(Debug, Default)]
pub struct Incoming {
    whole: Option<Whole>,
    overrides: Vec<Override>,
}

#[derive(Debug)]
struct Whole {
    sequence: u32,
    /// None if it is cancelled.
    series: Option<Series>,
}

#[derive(Debug)]
struct Override {
    sequence: u32,
    of: Moment,
    onward: bool,
    /// None if it is cancelled.
    entry: Option<Entry>,
    has_end: bool,
}

/// A refusal names the line. `home` is the zone of whoever imports it.
pub fn read(bytes: &[u8], home: &TimeZone) -> Result<Calendar> {
    let files = lines::calendars(bytes)?;
    if files.iter().flat_map(|file| file.parts("VEVENT")).count() > MOST_EVENTS {
        let message =
            format!("The file has over {MOST_EVENTS} events. Export fewer years at once.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let work = Work::default();
    let mut calendar = Calendar { events: BTreeMap::new(), has_unknown_zone: false };
    for file in &files {
        let mut reader = Reader { zones: Zones::of(file), home, work: &work };
        for event in file.parts("VEVENT") {
            let is_on = !file.says("METHOD", "CANCEL") && !event.says("STATUS", "CANCELLED");
            calendar.take(event, is_on, &mut reader)?;
        }
        calendar.has_unknown_zone |= reader.zones.any_unknown();
    }
    Ok(calendar)
}

impl Calendar {
    fn take(&mut self, event: &Component, is_on: bool, reader: &mut Reader) -> Result<()> {
        let written = |name| event.get(name).map_or("", |property| &property.value);
        let sequence = written("SEQUENCE").parse().unwrap_or(0);
        let likeness = || format!("{} {}", value::text(written("SUMMARY")), written("DTSTART"));
        let mut uid = event.get("UID").map_or_else(likeness, |uid| uid.value.clone());
        if let Some(id) = event.get("RECURRENCE-ID") {
            let start = event.get("DTSTART").unwrap_or(id);
            self.events.entry(uid).or_default().overrides.push(Override {
                sequence,
                of: reader.moment(id, &id.value)?,
                onward: id.has("RANGE", "THISANDFUTURE"),
                entry: is_on.then(|| reader.entry(event, start)).transpose()?,
                has_end: event.get("DTEND").or(event.get("DURATION")).is_some(),
            });
            return Ok(());
        }
        let series = is_on.then(|| reader.series(event)).transpose()?;
        // Some programs give different events one UID. A revision has a higher sequence.
        let rival = self.events.get(&uid).and_then(|incoming| incoming.whole.as_ref());
        if let Some(rival) = rival.filter(|rival| rival.sequence == sequence)
            && let (Some(old), Some(new)) = (&rival.series, &series)
            && (old.first.start, &old.first.title) != (new.first.start, &new.first.title)
        {
            uid = format!("{uid} {}", likeness());
        }
        let whole = &mut self.events.entry(uid).or_default().whole;
        if whole.as_ref().is_none_or(|whole| whole.sequence <= sequence) {
            *whole = Some(Whole { sequence, series });
        }
        Ok(())
    }
}

impl Incoming {
    /// False if it tells only of some occurrences.
    pub fn is_whole(&self) -> bool {
        self.whole.is_some()
    }

    /// The event as it now stands, or none if it is cancelled. An invitation may tell of only one
    /// occurrence, and then amends what is `stored`.
    pub fn onto(mut self, stored: Option<&Series>, home: &TimeZone) -> Option<Series> {
        self.overrides.sort_by_key(|change| change.sequence);
        let mut series = match self.whole {
            Some(whole) => whole.series?,
            None => stored.cloned().or_else(|| self.overrides.iter().find_map(stand_in))?,
        };
        for Override { of, onward, mut entry, has_end, .. } in self.overrides {
            if let Some(entry) = &mut entry {
                if entry.title == UNTITLED {
                    entry.title.clone_from(&series.first.title);
                }
                if !has_end && entry.all_day == series.first.all_day {
                    entry.length = series.first.length;
                }
            }
            let slot = of.slot(&series.first, home);
            if onward {
                let entry = entry.map(|entry| on_clock_of(&series.first, entry, home));
                series.onward.insert(slot, entry);
            } else {
                series.exceptions.insert(slot, entry);
            }
        }
        Some(series)
    }
}

/// A series for an override that came without its own. The override replaces its one slot.
fn stand_in(change: &Override) -> Option<Series> {
    let Moment { wall, is_date, zone } = change.of.clone();
    let entry = change.entry.clone()?;
    let length = if is_date == entry.all_day { entry.length } else { Length::days(1) };
    Some(Entry { start: wall, zone, all_day: is_date, length, ..entry }.into())
}

/// A lasting change moves later slots by as much as its own, so both must be on one clock.
fn on_clock_of(first: &Entry, entry: Entry, home: &TimeZone) -> Entry {
    if entry.zone == Zone::Floating || entry.zone == first.zone {
        return entry;
    }
    let start = first.zone.wall(entry.zone.instant(entry.start, home), home);
    Entry { start, zone: first.zone.clone(), ..entry }
}
