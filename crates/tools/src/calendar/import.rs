//! A whole `.ics` file as one change.

use std::collections::HashMap;

use jiff::tz::TimeZone;
use skippy_protocol::app::{CalendarImport, Item};
use skippy_protocol::{Action, Receipt, Result};
use skippy_services::ical::{self, Calendar};
use skippy_store::{Edit, ids};

use super::{Event, compute, event, words};
use crate::Scene;

/// An event that was imported before is updated, not added again.
pub async fn import(scene: &Scene, file: Vec<u8>, family: bool) -> Result<Receipt> {
    CalendarImport::check_size(file.len())?;
    scene.for_all(Some(family))?;
    let home = scene.now.time_zone();
    let zone = home.clone();
    let calendar = compute(move || ical::read(&file, &zone)).await?;
    scene.record.change(&scene.cause, |events| Ok(merge(calendar, events, family, home))).await
}

#[derive(Default)]
struct Tally {
    added: i64,
    updated: i64,
    cancelled: i64,
    same: i64,
    with_family: i64,
}

fn merge(file: Calendar, events: &[Item<Event>], family: bool, home: &TimeZone) -> Edit<Event> {
    let stored: HashMap<_, _> = events
        .iter()
        .filter_map(|it| Some(((it.body.uid.as_deref()?, it.body.family), it)))
        .collect();
    let (mut writes, mut tally) = (Vec::new(), Tally::default());
    for (uid, incoming) in file.events {
        let on = |family| stored.get(&(uid.as_str(), family)).copied();
        // News of one occurrence must not carry the rest of a private series to the family.
        let old = on(family).or(on(!family).filter(|_| !family || incoming.is_whole()));
        // The words of a private file must not reach the family's copy.
        if !family && old.is_some_and(|old| old.body.family) {
            tally.with_family += 1;
            continue;
        }
        let new = incoming.onto(old.map(|old| &old.body.series), home);
        let new = new.map(|series| event(series, family, Some(uid.clone())));
        match (old, &new) {
            (None, None) => continue,
            (Some(old), Some(new)) if old.body == *new => {
                tally.same += 1;
                continue;
            }
            (None, Some(_)) => tally.added += 1,
            (Some(_), Some(_)) => tally.updated += 1,
            (Some(_), None) => tally.cancelled += 1,
        }
        writes.push((old.map_or_else(ids::item_id, |old| old.id.clone()), new));
    }
    let action = match tally {
        Tally { added: 1.., .. } => Action::Added,
        Tally { updated: 1.., .. } => Action::Changed,
        Tally { cancelled: 1.., .. } => Action::Removed,
        _ => Action::Unchanged,
    };
    let item_id = writes.first().filter(|_| writes.len() == 1).map(|(id, _)| id.clone());
    let caveat = match file.has_unknown_zone {
        true => "; it names a time zone that it does not define, so those times are read as yours",
        false => "",
    };
    let summary = format!("{}{caveat}.", tally.in_words(family));
    Edit { action, summary, item_id, writes, undoable: true }
}

impl Tally {
    fn in_words(&self, family: bool) -> String {
        let counts = [
            (self.added, "added"),
            (self.updated, "updated"),
            (self.cancelled, "cancelled"),
            (self.same, "already there"),
            (self.with_family, "left alone on the family calendar"),
        ];
        let counts = counts.iter().filter(|(number, _)| *number > 0);
        let counts =
            counts.map(|(number, what)| format!("{} {what}", words::count(*number, "event")));
        match counts.collect::<Vec<_>>() {
            none if none.is_empty() => "The file has no events to import".into(),
            some => format!("Imported a file to {}: {}", words::calendar(family), some.join(", ")),
        }
    }
}
