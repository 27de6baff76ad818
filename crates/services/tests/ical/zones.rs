use super::*;

/// Sydney's rules, as Outlook writes them.
const CUSTOM: &str = "BEGIN:VTIMEZONE|TZID:Customized Time Zone|\
    BEGIN:STANDARD|DTSTART:16010101T030000|TZOFFSETFROM:+1100|TZOFFSETTO:+1000|\
    RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=4|END:STANDARD|\
    BEGIN:DAYLIGHT|DTSTART:16010101T020000|TZOFFSETFROM:+1000|TZOFFSETTO:+1100|\
    RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=10|END:DAYLIGHT|END:VTIMEZONE|END:VCALENDAR";

#[test]
fn a_zone_that_the_file_defines_keeps_time_with_the_real_one() {
    for time in ["013000", "020000", "023000", "030000"] {
        let event = |zone| {
            let lines = format!("DTSTART;TZID={zone}:20260301T{time}|RRULE:FREQ=WEEKLY;COUNT=40");
            file(&[&format!("{lines}|EXDATE:20260530T160000Z")])
        };
        let custom = event("Customized Time Zone").replace("END:VCALENDAR", CUSTOM);
        assert_eq!(
            starts(custom.replace('|', "\r\n")),
            starts(event("Australia/Sydney")),
            "{time}"
        );
    }
}

#[test]
fn a_zone_is_known_by_any_of_its_names() {
    for name in [
        "Europe/Berlin",
        "europe/berlin",
        "W. Europe Standard Time",
        "/mozilla.org/20050126_1/Europe/Berlin",
        "\"(GMT+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna\"",
        "(UTC+01:00) Amsterdam, Berlijn, Bern, Rome, Stockholm, Wenen",
        "\"(UTC+02:00) Nowhere\"",
        "GMT+2",
        "\"+02:00\"",
    ] {
        let event = format!("DTSTART;TZID={name}:20260701T150000");
        assert_eq!(starts(file(&[&event])), ["2026-07-01 09:00"], "{name}");
    }
}

#[test]
fn a_time_with_no_zone_or_an_unknown_one_is_the_readers() {
    for (zone, is_unknown) in [("", false), (";TZID=Middle Earth", true)] {
        let file = file(&[&format!("DTSTART{zone}:20260701T150000")]);
        assert_eq!(starts(&file), ["2026-07-01 15:00"]);
        assert_eq!(ical::read(file.as_bytes(), &home()).unwrap().has_unknown_zone, is_unknown);
    }
}

#[test]
fn a_series_follows_its_own_zones_clock_changes() {
    let london = "DTSTART;TZID=Europe/London:20260302T140000|RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=3";
    assert_eq!(
        starts(file(&[london])),
        ["2026-03-02 09:00", "2026-03-16 10:00", "2026-03-30 09:00"]
    );
    let night = "DTSTART;TZID=America/New_York:20260307T023000|RRULE:FREQ=DAILY;COUNT=3";
    assert_eq!(
        starts(file(&[night])),
        ["2026-03-07 02:30", "2026-03-08 03:30", "2026-03-09 02:30"]
    );
}

#[test]
fn a_day_of_duration_follows_the_clock_and_hours_do_not() {
    for (lines, end) in [
        (";TZID=America/New_York:20260307T120000|DURATION:P1D", "2026-03-08 12:00"),
        (";TZID=America/New_York:20260307T120000|DURATION:PT24H", "2026-03-08 13:00"),
        (":20260307T170000Z|DTEND;TZID=Europe/Paris:20260308T070000", "2026-03-08 01:00"),
        (";VALUE=DATE:20260307|DURATION:P1W", "2026-03-14 00:00"),
        (";VALUE=DATE:20260308", "2026-03-09 00:00"),
        (":20260307T120000|DTEND:20260307T110000", "2026-03-07 12:00"),
        (
            ";TZID=Asia/Tokyo:20260307T000000|DTEND;TZID=Asia/Tokyo:20260309T000000|\
             X-MICROSOFT-CDO-ALLDAYEVENT:TRUE",
            "2026-03-09 00:00",
        ),
    ] {
        let series = read(file(&[&format!("DTSTART{lines}")]));
        assert_eq!(spans(&series, "2026-03-01", "2026-04-01")[0][1], end, "{lines}");
    }
}
