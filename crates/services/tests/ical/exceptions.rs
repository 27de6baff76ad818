use super::*;

const DAILY: &str = "UID:a|SUMMARY:Swim|DTSTART;TZID=America/New_York:20260302T090000|\
                     DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=4";

#[test]
fn an_exdate_is_matched_in_any_zone_or_by_its_day() {
    for exdate in [
        ";TZID=America/New_York:20260303T090000,20260304T090000",
        ":20260303T140000Z|EXDATE;TZID=Europe/Paris:20260304T150000",
        ";VALUE=DATE:20260303|EXDATE:20260304T090000",
    ] {
        let starts = starts(file(&[&format!("{DAILY}|EXDATE{exdate}")]));
        assert_eq!(starts, ["2026-03-02 09:00", "2026-03-05 09:00"], "{exdate}");
    }
}

#[test]
fn an_rdate_adds_a_time_once_and_a_period_has_its_own_length() {
    let event = "DTSTART:20260302T140000Z|DURATION:PT1H|RDATE:20260302T140000Z,20260301T140000Z|\
                 RDATE;VALUE=PERIOD:20260304T140000Z/PT3H,20260305T140000Z/20260305T143000Z";
    assert_eq!(
        spans(&read(file(&[event])), "2026-01-01", "2027-01-01"),
        [
            ["2026-03-01 09:00", "2026-03-01 10:00"],
            ["2026-03-02 09:00", "2026-03-02 10:00"],
            ["2026-03-04 09:00", "2026-03-04 12:00"],
            ["2026-03-05 09:00", "2026-03-05 09:30"],
        ]
    );
}

#[test]
fn an_override_moves_or_cancels_one_and_is_found_where_it_lands() {
    let moved = "UID:a|RECURRENCE-ID:20260303T140000Z|DTSTART:20260620T160000Z";
    let cancelled = "UID:a|RECURRENCE-ID:20260304T140000Z|STATUS:CANCELLED";
    let series = read(file(&[moved, DAILY, cancelled]));
    assert_eq!(spans(&series, "2026-03-03", "2026-03-05").len(), 0);
    assert_eq!(
        spans(&series, "2026-06-20", "2026-06-21"),
        [["2026-06-20 12:00", "2026-06-20 13:00"]]
    );
}

#[test]
fn this_and_future_moves_all_that_follow() {
    let onward =
        "UID:a|RECURRENCE-ID;RANGE=THISANDFUTURE:20260304T140000Z|DTSTART:20260314T150000Z";
    assert_eq!(
        starts(file(&[DAILY, onward])),
        ["2026-03-02 09:00", "2026-03-03 09:00", "2026-03-14 11:00", "2026-03-15 11:00"]
    );
}

#[test]
fn overrides_without_their_series_stand_alone() {
    let one = "UID:a|RECURRENCE-ID:20260303T140000Z|DTSTART:20260303T150000Z";
    let other = "UID:a|RECURRENCE-ID:20260310T140000Z|DTSTART:20260310T150000Z";
    assert_eq!(starts(file(&[one, other])), ["2026-03-03 10:00", "2026-03-10 11:00"]);
}

#[test]
fn an_all_day_exception_may_be_written_as_some_zones_midnight() {
    for time in [":20260302T230000Z", ":20260303T080000Z", ";TZID=Asia/Tokyo:20260303T000000"] {
        let event = format!("DTSTART;VALUE=DATE:20260302|RRULE:FREQ=DAILY;COUNT=3|EXDATE{time}");
        assert_eq!(starts(file(&[&event])), ["2026-03-02 00:00", "2026-03-04 00:00"], "{time}");
    }
}

#[test]
fn the_highest_sequence_wins_but_different_events_may_share_a_uid() {
    let [old, new] = ["SEQUENCE:1|DTSTART:20260302T090000", "SEQUENCE:2|DTSTART:20260303T090000"]
        .map(|event| format!("UID:a|{event}"));
    assert_eq!(starts(file(&[&new, &old])), ["2026-03-03 09:00"]);
    assert_eq!(starts(file(&[&old, &old])).len(), 1);
    assert_eq!(starts(file(&["UID:a|DTSTART:20260302", "UID:a|DTSTART:20260303"])).len(), 2);
}
