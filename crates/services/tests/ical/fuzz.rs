//! Spoiled calendar files, and spoiled events as an export holds them.

use std::ops::Range;

use jiff::Timestamp;
use serde_json::json;
use skippy_fuzzing::fuzz;
use skippy_services::ical::{self, Series, Work};

use crate::{home, read};

const ZONE: &str = "BEGIN:VTIMEZONE|TZID:Own|BEGIN:STANDARD|DTSTART:19701025T030000|TZOFFSETFROM:+0200|\
    TZOFFSETTO:+0100|RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU|END:STANDARD|END:VTIMEZONE|";
const EVENTS: [&str; 4] = [
    "UID:a|SUMMARY:Swim\\, Zoë|DTSTART;TZID=Europe/Paris:20270301T160000|DURATION:P1DT1H|\
     RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=9;BYDAY=MO,FR|EXDATE:20270315T150000Z|END:VEVENT|\
     BEGIN:VEVENT|UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20270329T140000Z|DTSTART:20270329T170000Z",
    "UID:b|DTSTART;VALUE=DATE:20270131|DTEND;VALUE=DATE:20270202|\
     RRULE:FREQ=MONTHLY;BYMONTHDAY=31,-1;BYSETPOS=1;UNTIL=20271231",
    "UID:c|DTSTART;TZID=Own:20270314T023000|DTEND;TZID=Own:20270314T040000|\
     RRULE:FREQ=YEARLY;BYWEEKNO=11;BYHOUR=2,9|RDATE;VALUE=PERIOD:20270320T100000Z/PT2H",
    "UID:d|LOCATION:Den|DTSTART;TZID=\"(GMT+10:00) Sydney\":20270305T090000|RRULE:FREQ=HOURLY;INTERVAL=31",
];
const TOKENS: [&str; 14] = [
    "SECONDLY",
    "DAILY",
    "YEARLY",
    "00000101T000000",
    "99991231T235959",
    "99991231",
    ";BYSETPOS=-366",
    ";BYYEARDAY=366",
    ";BYSECOND=60",
    ";WKST=SU",
    ";COUNT=2",
    "\nSTATUS:CANCELLED",
    "\nDURATION:P9999999W",
    "\n ",
];

fn files() -> [String; 4] {
    EVENTS.map(|event| {
        let zone = if event.contains("Own") { ZONE } else { "" };
        format!("BEGIN:VCALENDAR|{zone}BEGIN:VEVENT|{event}|END:VEVENT|END:VCALENDAR|")
            .replace('|', "\n")
    })
}

fn days(from: &str, to: &str) -> Range<Timestamp> {
    let midnight = |day| format!("2027-{day}T00:00Z").parse().unwrap();
    midnight(from)..midnight(to)
}

/// None if it is too much work.
fn spans(series: &Series, range: &Range<Timestamp>) -> Option<Vec<(Timestamp, Timestamp)>> {
    let found = series.instances(range, &home(), &Work::default())?;
    // The end of time is not a whole second, so it cannot be written.
    let far: Timestamp = "9000-01-01T00:00Z".parse().unwrap();
    let mut spans = Vec::from_iter(found.iter().map(|it| (it.start, it.end.min(far))));
    spans.sort();
    Some(spans)
}

fn check(series: &Series) {
    assert!(
        serde_json::from_value::<Series>(json!(series)).unwrap() == *series,
        "not stored whole"
    );
    assert!(series.rhythm().is_none_or(|words| !words.is_empty()));
    let Some(all) = spans(series, &days("03-01", "04-20")) else { return };
    for &(start, end) in &all {
        assert!(start <= end, "it ends before it starts");
        assert!(series.days().contains(&home().to_datetime(start).date()), "outside its days");
    }
    let week = days("03-12", "03-19");
    let in_week =
        |it: &(Timestamp, Timestamp)| it.0 < week.end && (it.1 > week.start || it.0 >= week.start);
    let expected = Vec::from_iter(all.into_iter().filter(in_week));
    assert!(spans(series, &week) == Some(expected), "a week differs from its month");
}

#[test]
fn a_file_is_refused_by_its_line_or_lists_soundly_and_is_written_back() {
    let files = files();
    fuzz(400, |case| {
        let bytes = case.bytes(&files, &TOKENS);
        if let Err(error) = ical::read(&bytes, &home()) {
            assert!(error.message.starts_with("Line ") && error.message.len() < 400, "{error}");
            return false;
        }
        let all = read(&bytes);
        all.iter().for_each(check);
        if let ([series], Ok(source)) = (&all[..], str::from_utf8(&bytes))
            && let Ok(text) = ical::write(series, Some(source), "a", &home(), Timestamp::UNIX_EPOCH)
        {
            let again = ical::read(text.as_bytes(), &home()).map(|_| read(&text));
            let Ok([again]) = again.as_deref() else {
                panic!("what was written is unreadable:\n{text}")
            };
            let range = days("03-01", "04-20");
            assert!(
                spans(again, &range) == spans(series, &range),
                "it was written as other times, in\n{text}"
            );
        }
        true
    });
}

#[test]
fn an_imported_event_is_refused_or_lists_soundly() {
    let stored = files().map(|file| json!(read(file)[0]));
    let tokens = [
        "secondly",
        "daily",
        "floating",
        "-PT1H",
        "PT99999999H",
        "9999-12-31T23:59:59",
        "-009999-01-01T00:00",
    ];
    fuzz(400, |case| {
        let sample = case.pick(&stored);
        let Ok(series) = serde_json::from_value(case.json(sample, &tokens)) else { return false };
        check(&series);
        true
    });
}

#[test]
fn an_imported_event_is_held_to_what_a_file_could_say() {
    let with = |place: &str, value| {
        let mut stored = json!(read(&files()[2])[0]);
        *stored.pointer_mut(place).unwrap() = value;
        serde_json::from_value::<Series>(stored).map_err(|error| error.to_string())
    };
    let far = Err("no clock is that far from UTC".into());
    assert_eq!(with("/first/zone", json!({ "fixed": i32::MAX })), far);
    assert_eq!(with("/first/zone/defined/0/from", json!(i32::MIN)), far);
    let restless = with("/first/zone/defined/0/rule/frequency", json!("secondly"));
    assert_eq!(restless, Err("a clock change must be yearly".into()));
    let backwards = with("/first/length/exact", json!("-PT1H")).unwrap();
    assert!(backwards.first().length.exact.is_zero());
}

#[test]
fn lasting_changes_times_extra_days_count_as_work() {
    let mut stored = json!(read(&files()[3])[0]);
    let slots = |count| (0..count).map(|at| format!("{}-01-01T{:02}:00", 3000 + at / 24, at % 24));
    let first = stored["first"].clone();
    stored["rules"] = json!([]);
    stored["extra"] = slots(13_000).collect();
    stored["onward"] = slots(1_000).map(|slot| (slot, first.clone())).collect();
    assert_eq!(spans(&serde_json::from_value(stored).unwrap(), &days("01-01", "01-02")), None);
}
