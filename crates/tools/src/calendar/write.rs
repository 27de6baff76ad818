//! Adding and cancelling, and what the model should know once an event has a new time.

use std::borrow::Borrow;
use std::ops::Range;

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{EventCancel, Item, NewEvent};
use skippy_protocol::{Action, Receipt, Result};
use skippy_services::ical::{Entry, Instance, Length, Series, Zone};
use skippy_store::{Among, Edit, find, limits};

use super::listing::{Listed, during};
use super::timing::{self, Timing};
use super::{Event, event, given, words};
use crate::{Outcome, Scene};

/// How far ahead a series is checked for clashes.
const LOOK_AHEAD: SignedDuration = SignedDuration::from_hours(24 * 60);
const MOST_CLASHES: usize = 5;

pub struct Written {
    pub receipt: Receipt,
    /// The time that it now takes up, if that is new.
    pub placed: Option<Range<Timestamp>>,
}

impl Borrow<Receipt> for Written {
    fn borrow(&self) -> &Receipt {
        &self.receipt
    }
}

impl Written {
    /// The change is made, so its receipt comes back even if the check for clashes fails.
    pub async fn told(self, scene: &Scene) -> Result<Outcome> {
        let id = self.receipt.item_id.clone();
        let mut outcome = Outcome::from(self.receipt);
        let Some(placed) = self.placed else { return Ok(outcome) };
        if placed.end < scene.now.timestamp() {
            outcome.text += "\nThat time is already past.";
        }
        let Ok(listed) = during(scene, placed, None).await else {
            outcome.text += "\nClashes could not be checked.";
            return Ok(outcome);
        };
        let clashing = listed.into_iter().filter(|listed| listed.shown.clashes);
        let (own, others): (Vec<Listed>, _) =
            clashing.partition(|it| id.as_ref() == Some(&it.shown.id));
        let clashes = others.iter().filter(|other| own.iter().any(|own| own.clashes_with(other)));
        for Listed { shown, time, .. } in clashes.take(MOST_CLASHES) {
            outcome.outside |= scene.record.any_imported(&[&shown.id]).await != Ok(false);
            let when = words::span(time, false, &scene.now);
            outcome.text +=
                &format!("\nIt clashes with \"{}\" on {when} [id {}]", shown.title, shown.id);
        }
        Ok(outcome)
    }
}

/// The time to check for clashes when a whole series starts with `first`.
pub fn reach(series: &Series, first: &Instance) -> Range<Timestamp> {
    let ahead = first.end.checked_add(LOOK_AHEAD).ok().filter(|_| series.repeats());
    first.start..ahead.unwrap_or(first.end)
}

pub fn title(text: &str) -> Result<String> {
    limits::line("title", text, limits::TITLE)
}

pub fn location(text: &str) -> Result<Option<String>> {
    limits::check_length("location", text, limits::TITLE)?;
    Ok(Some(limits::one_line(text)).filter(|place| !place.is_empty()))
}

pub async fn add(scene: &Scene, new: NewEvent) -> Result<Written> {
    let now = &scene.now;
    let today = Entry {
        title: title(&new.title)?,
        location: location(new.location.as_deref().unwrap_or_default())?,
        start: now.date().into(),
        zone: Zone::Floating,
        all_day: true,
        length: Length::days(1),
        free: false,
    };
    let timing = Timing {
        start: Some(&new.start),
        end: given(&new.end),
        minutes: new.minutes,
        all_day: None,
    };
    let repeat = given(&new.repeat).unwrap_or("never");
    let mut series = timing::repeating(timing.apply(today, now)?, repeat, now)?;
    if let Some(until) = given(&new.until) {
        timing::end_repeats(&mut series, until, now)?;
    }
    let first = series.first().instance(now.time_zone());
    let (when, placed) = (words::series(&series, &first, now), reach(&series, &first));
    let new = event(series, scene.for_all(new.family)?.unwrap_or(false), None);
    let (title, calendar) = (&new.series.first().title, words::calendar(new.family));
    let decide = |events: &[Item<Event>]| {
        Ok(match events.iter().find(|twin| twin.body == new) {
            Some(twin) => Edit::unchanged(
                &twin.id,
                format!("\"{title}\" is already on {calendar} for {when}."),
            ),
            None => Edit::add(new.clone(), format!("Added \"{title}\" to {calendar} for {when}.")),
        })
    };
    let among = Among::EndingOn(new.last_day);
    let receipt = scene.record.change_among(among, &scene.cause, decide).await?;
    Ok(Written { receipt, placed: Some(placed) })
}

pub async fn cancel(scene: &Scene, asked: EventCancel) -> Result<Receipt> {
    let now = &scene.now;
    let decide = |events: &[Item<Event>]| {
        let Item { id, body } = find(events, &asked.id)?;
        let (series, calendar) = (&body.series, words::calendar(body.family));
        let one = timing::pick(series, given(&asked.which), now)?;
        let named = one.unwrap_or_else(|| series.nearest(now.timestamp(), now.time_zone()));
        let (title, when) = (&named.entry.title, words::start(&named, now));
        let Some(one) = one else {
            return Ok(Edit::remove(
                id,
                match series.repeats() {
                    true => format!("Cancelled every \"{}\" on {calendar}.", series.first().title),
                    false => format!("Cancelled \"{title}\" on {calendar} for {when}."),
                },
            ));
        };
        let rest = series.clone().except(one.slot, None);
        let summary = format!("Cancelled \"{title}\" on {calendar} for {when} only.");
        Ok(Edit::put(Action::Removed, id, event(rest, body.family, body.uid.clone()), summary))
    };
    scene.record.change_one(&asked.id, &scene.cause, decide).await
}
