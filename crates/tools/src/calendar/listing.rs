//! What takes place in a stretch of time, and what clashes.

use std::ops::Range;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use skippy_protocol::app::{Item, Occurrence};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_services::ical::{Instance, Work};
use skippy_store::find;

use super::{Event, compute, invalid};
use crate::{Scene, wording};

/// An occurrence, with its times as code needs them.
pub(super) struct Listed {
    pub shown: Occurrence,
    pub time: Range<Timestamp>,
    /// A birthday or a school holiday leaves the day free.
    pub is_busy: bool,
}

impl Listed {
    pub fn new(item: &Item<Event>, instance: &Instance, home: &TimeZone) -> Self {
        let Instance { entry, start, end, .. } = *instance;
        let format = if entry.all_day { "%Y-%m-%d" } else { "%Y-%m-%dT%H:%M:%S%:z" };
        let written =
            |at: Timestamp| at.to_zoned_datetime(home.clone()).strftime(format).to_string();
        let shown = Occurrence {
            id: item.id.clone(),
            title: entry.title.clone(),
            start: written(start),
            end: written(end),
            all_day: entry.all_day,
            location: entry.location.clone(),
            family: item.body.family,
            repeats: item.body.series.rhythm(),
            clashes: false,
        };
        Self { shown, time: start..end, is_busy: !entry.all_day && !entry.free && start < end }
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        let overlap = self.time.start < other.time.end && other.time.start < self.time.end;
        overlap && self.is_busy && other.is_busy
    }
}

/// All that touch `days`, in order.
pub async fn occurrences(scene: &Scene, days: Range<Date>) -> Result<Vec<Occurrence>> {
    if days.end < days.start {
        return Err(invalid("The range ends before it starts. Swap its two days."));
    }
    let home = scene.now.time_zone();
    let listed = during(scene, instant(days.start, home)..instant(days.end, home), None).await?;
    Ok(listed.into_iter().map(|listed| listed.shown).collect())
}

/// An event's next occurrence, or else its last.
pub async fn nearest(scene: &Scene, id: &str) -> Result<Occurrence> {
    let (events, home) = (scene.record.items::<Event>().await?, scene.now.time_zone());
    let item = find(&events, id)?;
    Ok(Listed::new(item, &item.body.series.nearest(scene.now.timestamp(), home), home).shown)
}

/// With `about`, only those whose title or place has each of its words.
pub(super) async fn during(
    scene: &Scene,
    range: Range<Timestamp>,
    about: Option<&str>,
) -> Result<Vec<Listed>> {
    if range.is_empty() {
        return Ok(Vec::new());
    }
    let (home, about) = (scene.now.time_zone().clone(), about.map(str::to_owned));
    let days = home.to_datetime(range.start).date()..=home.to_datetime(range.end).date();
    let events: Vec<Item<Event>> = scene.record.bookings(days).await?;
    compute(move || {
        let (work, mut all) = (Work::default(), Vec::new());
        for item in &events {
            let found = item.body.series.instances(&range, &home, &work).ok_or_else(too_much)?;
            let wanted =
                found.iter().filter(|it| about.as_ref().is_none_or(|about| has(it, about)));
            all.extend(wanted.map(|instance| Listed::new(item, instance, &home)));
        }
        all.sort_by_key(|listed| (listed.time.start, !listed.shown.all_day));
        mark_clashes(&mut all);
        Ok(all)
    })
    .await
}

pub(crate) fn instant(wall: impl Into<DateTime>, home: &TimeZone) -> Timestamp {
    let wall = wall.into();
    home.to_timestamp(wall).unwrap_or(if wall.year() < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

pub(super) fn too_much() -> Error {
    Error::new(ErrorCode::TooLarge, "Those days hold too many events to list. Ask for fewer days.")
}

fn has(instance: &Instance, words: &str) -> bool {
    let place = instance.entry.location.as_deref().unwrap_or_default();
    wording::contains(&format!("{} {place}", instance.entry.title), Some(words))
}

/// They are in order, so each need only be held against the earlier one that ends last.
fn mark_clashes(all: &mut [Listed]) {
    let mut busy = all.iter_mut().filter(|listed| listed.is_busy);
    let Some(mut longest) = busy.next() else { return };
    for next in busy {
        if next.clashes_with(longest) {
            (next.shown.clashes, longest.shown.clashes) = (true, true);
        }
        if next.time.end > longest.time.end {
            longest = next;
        }
    }
}
