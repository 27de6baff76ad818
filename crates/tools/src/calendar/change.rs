//! Moving, renaming and otherwise changing an event, or one of its occurrences.

use std::ops::Range;

use jiff::{Timestamp, ZonedDateTime};
use skippy_protocol::app::{EventChange, Item};
use skippy_protocol::{Action, Result};
use skippy_services::ical::{Entry, Instance, Series};
use skippy_store::{Edit, find};

use super::listing::instant;
use super::timing::{self, Timing};
use super::write::{self, Written};
use super::{Event, event, given, invalid, words};
use crate::Scene;
use crate::when::When;

pub async fn change(scene: &Scene, asked: EventChange) -> Result<Written> {
    let nothing =
        EventChange { id: asked.id.clone(), which: asked.which.clone(), ..Default::default() };
    if asked == nothing {
        return Err(invalid("Say what to change, such as its start or its title."));
    }
    scene.for_all(asked.family)?;
    let mut placed = None;
    let decide = |events: &[Item<Event>]| {
        let (edit, time) = decide(find(events, &asked.id)?, &asked, &scene.now)?;
        placed = time;
        Ok(edit)
    };
    let receipt = scene.record.change_one(&asked.id, &scene.cause, decide).await?;
    Ok(Written { receipt, placed })
}

/// The edit, and the new time that it takes up, if any.
fn decide(
    Item { id, body }: &Item<Event>,
    asked: &EventChange,
    now: &ZonedDateTime,
) -> Result<(Edit<Event>, Option<Range<Timestamp>>)> {
    let (old, home) = (&body.series, now.time_zone());
    let family = asked.family.unwrap_or(body.family);
    let concerns_all =
        given(&asked.repeat).or(given(&asked.until)).is_some() || family != body.family;
    let picked = timing::pick(old, given(&asked.which).or(concerns_all.then_some("all")), now)?;
    let is_one = picked.is_some() && !concerns_all;
    let before = match picked {
        Some(one) if is_one => one,
        _ => example(old, picked, asked, now)?,
    };
    let was = before.on_clock(home);
    let mut entry = amended(was.clone(), asked, now)?;
    let mut series = match given(&asked.repeat) {
        Some(repeat) => {
            let new = timing::repeating(entry, repeat, now)?;
            entry = new.first().clone();
            if new.repeats() { new.after(old, before.start, home) } else { new }
        }
        None if entry == was => old.clone(),
        None if is_one => old.clone().except(before.slot, Some(entry.clone())),
        None if old.repeats() => old.moved(&before, entry.clone(), home)?,
        None => Series::from(entry.clone()),
    };
    if let Some(until) = given(&asked.until) {
        timing::end_repeats(&mut series, until, now)?;
    }

    let after = entry.instance(home);
    let (when, time) = match is_one {
        true => (words::occurrence(&after, now), after.start..after.end),
        false => (words::series(&series, &after, now), write::reach(&series, &after)),
    };
    let is_retimed =
        (before.start, before.end) != (after.start, after.end) || old.rhythm() != series.rhythm();
    let subject = subject(body, &before, is_one, now);
    let changes = changes(&was, &entry, is_retimed.then_some(&when), (body.family, family));
    if changes.is_empty() && series == *old {
        let summary = format!("Left {subject} as it was, for {when}.");
        return Ok((Edit::unchanged(id, summary), None));
    }
    let summary = match &changes[..] {
        [_] if before.start != after.start => format!("Moved {subject} to {when}."),
        [_] if was.title != entry.title => format!("Renamed {subject} to \"{}\".", entry.title),
        [] => format!("Changed {subject} to {when}."),
        _ => format!("Changed {subject}: it is now {}.", changes.join(", and ")),
    };
    let edit = Edit::put(Action::Changed, id, event(series, family, body.uid.clone()), summary);
    Ok((edit, is_retimed.then_some(time)))
}

/// The occurrence by whose change the whole event changes: the one closest to a new start, which
/// may be weeks away, or else the next.
fn example<'a>(
    series: &'a Series,
    picked: Option<Instance<'a>>,
    asked: &EventChange,
    now: &ZonedDateTime,
) -> Result<Instance<'a>> {
    let home = now.time_zone();
    let next = series.nearest(now.timestamp(), home);
    if !series.repeats() {
        return Ok(next);
    }
    let usual = home.to_datetime(next.start);
    let start = given(&asked.start).map(|text| When::parse(text, now, usual.date())).transpose()?;
    let start = start.map(|start| instant(start.day.to_datetime(usual.time()), home));
    let example = picked.or_else(|| series.closest(start?, home)).unwrap_or(next);
    Ok(series.regular(example.slot, home))
}

fn amended(mut entry: Entry, asked: &EventChange, now: &ZonedDateTime) -> Result<Entry> {
    if let Some(title) = given(&asked.title) {
        entry.title = write::title(title)?;
    }
    if let Some(location) = &asked.location {
        entry.location = write::location(location)?;
    }
    let (start, end) = (given(&asked.start), given(&asked.end));
    Timing { start, end, minutes: asked.minutes, all_day: asked.all_day }.apply(entry, now)
}

fn subject(event: &Event, before: &Instance, is_one: bool, now: &ZonedDateTime) -> String {
    let named = format!("\"{}\" on {}", before.entry.title, words::calendar(event.family));
    if is_one {
        format!("{named}, just the one of {},", words::start(before, now))
    } else if event.series.repeats() {
        format!("every {named}")
    } else {
        named
    }
}

/// Each finishes "it is now".
fn changes(was: &Entry, is: &Entry, when: Option<&String>, family: (bool, bool)) -> Vec<String> {
    let place = || is.location.as_ref().map_or("at no set place".into(), |at| format!("at {at}"));
    let changes = [
        (was.title != is.title).then(|| format!("called \"{}\"", is.title)),
        (was.location != is.location).then(place),
        (family.0 != family.1).then(|| format!("on {}", words::calendar(family.1))),
        when.map(|when| format!("on {when}")),
    ];
    changes.into_iter().flatten().collect()
}
