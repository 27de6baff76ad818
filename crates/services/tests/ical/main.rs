//! Calendar files, and the times that they give.
#![cfg(test)]

mod exceptions;
mod files;
mod fuzz;
mod rules;
mod zones;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use skippy_services::ical::{self, Series, Work};

fn home() -> TimeZone {
    TimeZone::get("America/New_York").unwrap()
}

/// Each argument is an event's lines, with `|` between them. The first is on line 3.
fn file(events: &[&str]) -> String {
    let events: String = events.iter().map(|it| format!("BEGIN:VEVENT|{it}|END:VEVENT|")).collect();
    format!("BEGIN:VCALENDAR|{events}END:VCALENDAR|").replace('|', "\r\n")
}

fn read(file: impl AsRef<[u8]>) -> Vec<Series> {
    let calendar = ical::read(file.as_ref(), &home()).unwrap();
    calendar.events.into_values().filter_map(|event| event.onto(None, &home())).collect()
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    ical::read(file.as_ref(), &home()).unwrap_err().message
}

/// Each occurrence's start and end in New York, in order.
fn spans(all: &[Series], from: &str, to: &str) -> Vec<[String; 2]> {
    let midnight = |day: &str| home().to_timestamp(day.parse::<Date>().unwrap().into()).unwrap();
    let range = midnight(from)..midnight(to);
    let mut found = Vec::new();
    for series in all {
        for instance in series.instances(&range, &home(), &Work::default()).unwrap() {
            let times = [instance.start, instance.end].map(|at| home().to_datetime(at));
            assert!(series.days().contains(&times[0].date()), "{series:?}");
            found.push(times.map(|time| time.strftime("%F %R").to_string()));
        }
    }
    found.sort();
    found
}

fn starts(file: impl AsRef<[u8]>) -> Vec<String> {
    spans(&read(file), "1990-01-01", "2030-01-01").into_iter().map(|[start, _]| start).collect()
}
