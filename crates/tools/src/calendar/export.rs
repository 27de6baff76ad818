//! Some days of the calendar as an `.ics` file.

use ics::components::{Parameter, Property};
use ics::{Event, ICalendar, escape_text};
use jiff::{Timestamp, ToSpan};
use skippy_protocol::{Error, ErrorCode, Result};

use super::listing::{Listed, during, instant};
use super::{given, timing, words};
use crate::Scene;

/// Each occurrence is an event of its own, so that any calendar shows just what Skippy does.
pub(crate) async fn export(
    scene: &Scene,
    from: &Option<String>,
    to: &Option<String>,
    about: &Option<String>,
) -> Result<String> {
    let (now, home, about) = (&scene.now, scene.now.time_zone(), given(about));
    let days = timing::days(from, to, if given(from).is_some() { 1 } else { 366 }, now)?;
    let range = instant(*days.start(), home)..instant(days.end().saturating_add(1.day()), home);
    let listed = during(scene, range, about).await?;
    if listed.is_empty() {
        let message =
            format!("No such event is on {}, so no file was made.", words::days(&days, now));
        return Err(Error::new(ErrorCode::NotFound, message));
    }
    let mut calendar = ICalendar::new("2.0", "-//Skippy//EN");
    listed.into_iter().for_each(|listed| calendar.add_event(event(listed, now.timestamp())));
    Ok(calendar.to_string())
}

fn event(Listed { shown, time, .. }: Listed, now: Timestamp) -> Event<'static> {
    let utc = |at: Timestamp| at.strftime("%Y%m%dT%H%M%SZ").to_string();
    let mut event = Event::new(format!("{}-{}@skippy", shown.id, utc(time.start)), utc(now));
    for (name, at, day) in [("DTSTART", time.start, shown.start), ("DTEND", time.end, shown.end)] {
        let mut property =
            Property::new(name, if shown.all_day { day.replace('-', "") } else { utc(at) });
        if shown.all_day {
            property.add(Parameter::new("VALUE", "DATE"));
        }
        event.push(property);
    }
    event.push(Property::new("SUMMARY", escape_text(shown.title)));
    if let Some(location) = shown.location {
        event.push(Property::new("LOCATION", escape_text(location)));
    }
    event
}
