//! What a `TZID` stands for.

use std::collections::HashMap;

use jiff::SignedDuration;
use jiff::tz::{self, TimeZone};
use skippy_protocol::Result;
use strum::IntoEnumIterator;
use windows_timezones::WindowsTimezone;

use super::lines::{Component, Property, fault};
use super::rule::Written;
use super::zone::Observance;
use super::{Work, Zone, value};

/// London's whole history has about 250.
const MOST_CLOCK_CHANGES: usize = 1000;
const MOST_ZONES: usize = 1000;

pub struct Zones<'a> {
    definitions: HashMap<String, &'a Component>,
    found: HashMap<String, Option<Zone>>,
}

impl<'a> Zones<'a> {
    pub fn of(calendar: &'a Component) -> Self {
        let named = |zone: &'a Component| Some((key(&zone.get("TZID")?.value), zone));
        let definitions = calendar.parts("VTIMEZONE").filter_map(named).collect();
        Self { definitions, found: HashMap::new() }
    }

    /// An IANA name goes before the file's definition, which is often cut short or out of date.
    pub fn find(&mut self, name: &str, used_by: &Property, work: &Work) -> Result<Option<Zone>> {
        let name = key(name);
        if let Some(zone) = self.found.get(&name) {
            return Ok(zone.clone());
        }
        if self.found.len() == MOST_ZONES {
            return Err(used_by.fault(format!("brings the file past {MOST_ZONES} time zones")));
        }
        let mut zone = iana(&name).filter(|_| name.contains('/') || name == "utc");
        if let (None, Some(definition)) = (&zone, self.definitions.get(&name)) {
            zone = defined(definition, work)?;
        }
        let zone = zone.or_else(|| guess(&name));
        self.found.insert(name, zone.clone());
        Ok(zone)
    }

    /// Whether a name was neither defined nor known.
    pub fn any_unknown(&self) -> bool {
        self.found.values().any(Option::is_none)
    }
}

fn key(name: &str) -> String {
    value::text(name).trim_matches('"').to_lowercase()
}

fn iana(name: &str) -> Option<Zone> {
    Some(Zone::Named(TimeZone::get(name.trim()).ok()?.iana_name()?.into()))
}

/// Tries a Windows name, `/mozilla.org/2005/Europe/Paris`, `(GMT+10:00) Canberra, Sydney` in any
/// language, and at last a bare offset.
fn guess(name: &str) -> Option<Zone> {
    let (label, places) = split_label(name);
    let windows = || {
        let found = WindowsTimezone::iter().find(|zone| {
            zone.name().eq_ignore_ascii_case(places)
                || split_label(zone.description()).1.eq_ignore_ascii_case(places)
        });
        iana(found?.tzdb_id())
    };
    let suffix = || name.match_indices('/').find_map(|(at, _)| iana(name.get(at + 1..)?));
    let city = || {
        places.split([',', '/']).find_map(|city| {
            let ending = format!("/{}", city.trim().replace(' ', "_"));
            let mut zones = tz::db().available();
            iana(zones.find(|zone| zone.as_str().to_lowercase().ends_with(&ending))?.as_str())
        })
    };
    let fixed = || value::offset(label.trim_start_matches(['u', 't', 'c', 'g', 'm', ' ']));
    // To IANA "GMT+2" is west of Greenwich, which is not what anyone else means by it.
    let bare = || fixed().filter(|_| label == places).map(Zone::Fixed);
    bare()
        .or_else(windows)
        .or_else(|| iana(name))
        .or_else(suffix)
        .or_else(city)
        .or_else(|| fixed().map(Zone::Fixed))
}

/// Splits `(UTC+01:00) Amsterdam, Berlin`. A name with no label stands for both halves.
fn split_label(name: &str) -> (&str, &str) {
    let halves = name.strip_prefix('(').and_then(|rest| rest.split_once(')'));
    halves.map_or((name, name), |(label, places)| (label, places.trim()))
}

fn defined(definition: &Component, work: &Work) -> Result<Option<Zone>> {
    let mut changes = Vec::new();
    for part in definition.parts("STANDARD").chain(definition.parts("DAYLIGHT")) {
        let offset = |name| {
            let property = part.required(name)?;
            value::offset(&property.value).ok_or_else(|| property.fault("is not like +0100"))
        };
        let (from, to) = (offset("TZOFFSETFROM")?, offset("TZOFFSETTO")?);
        let local = |stamp: value::Stamp| {
            let ahead = if stamp.is_utc { from } else { 0 };
            stamp.wall.saturating_add(SignedDuration::from_secs(ahead.into()))
        };
        let time = |property: &Property, text: &str| {
            value::stamp(text).map(local).ok_or_else(|| property.fault("is not a time"))
        };
        let start = part.required("DTSTART").and_then(|start| time(start, &start.value))?;
        let rule = part.get("RRULE").map(|property| {
            let rule = Written::parse(&property.value).and_then(|it| it.rule(start, local, work));
            let rule = rule.map_err(|problem| property.fault(problem))?;
            rule.is_yearly().then_some(rule).ok_or_else(|| property.fault("must be yearly here"))
        });
        changes.push(Observance { start, from, to, rule: rule.transpose()? });
        for property in part.all("RDATE") {
            for text in property.value.split(',').take(MOST_CLOCK_CHANGES) {
                changes.push(Observance { start: time(property, text)?, from, to, rule: None });
            }
        }
        if changes.len() > MOST_CLOCK_CHANGES {
            let problem = format!("this time zone has over {MOST_CLOCK_CHANGES} clock changes");
            return Err(fault(definition.line, problem));
        }
    }
    Ok((!changes.is_empty()).then_some(Zone::Defined(changes)))
}
