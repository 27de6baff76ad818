use super::*;

const PARTY: &str = "UID:a|SUMMARY;LANGUAGE=fr:Fête\\, chez Zoé|LOCATION:1 Rue\\nParis|\
    DTSTART;TZID=Europe/Paris:20260302T190000|DURATION:PT2H|RRULE:FREQ=MONTHLY;BYDAY=1MO;COUNT=9|\
    EXDATE:20260406T170000Z|BEGIN:VALARM|SUMMARY:Alarm|DURATION:PT5M|END:VALARM";

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = file(&[PARTY]);
    let expected = read(&clean);
    assert_eq!(expected[0].first().title, "Fête, chez Zoé");
    assert_eq!(expected[0].first().location.as_deref(), Some("1 Rue Paris"));

    let marked = format!("\u{feff}{clean}");
    let inside = clean.find('ê').unwrap() + 1;
    let (head, tail) = clean.as_bytes().split_at(inside);
    let variants: [Vec<u8>; 9] = [
        [head, b"\r\n\t", tail].concat(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.repeat(2).into(),
        clean.replace("\r\n", "\n").into(),
        clean.replace("\r\n", "\r").into(),
        clean.replace("\r\n", " \r\n\r\n").into(),
        clean.replace("DTSTART;TZID", "dtstart;tzid").replace("VEVENT", "vevent").into(),
        clean.trim_end().into(),
    ];
    for (number, variant) in variants.iter().enumerate() {
        assert_eq!(read(variant), expected, "variant {number}");
    }
}

#[test]
fn a_bad_file_names_its_line() {
    for (file, expected) in [
        (String::new(), "Line 1: a calendar file must start"),
        ("\n<html>".into(), "Line 2: a calendar file must start"),
        (file(&["SUMMARY:Long| er|DTSTART:20260230"]), "Line 5: DTSTART has 20260230"),
        (file(&["DTSTART:20260302", "SUMMARY:When?"]), "Line 5: this VEVENT has no DTSTART"),
        (file(&["DTSTART:20260302|some words"]), "Line 4: this is not of the form"),
        (file(&["DTSTART:20260302|DURATION:P1M"]), "Line 4: DURATION is not like"),
        (file(&["DTSTART:20260302|RRULE:FREQ=OFTEN"]), "Line 4: RRULE cannot have FREQ=OFTEN"),
        (file(&["DTSTART:20260302|RRULE:FREQ=DAILY;INTERVAL=0"]), "Line 4: RRULE cannot have"),
        (file(&["DTSTART:20260302|RRULE:COUNT=2"]), "Line 4: RRULE has no FREQ"),
        (file(&["DTSTART:20260302|BEGIN:VALARM"]), "Line 5: the VALARM that begins on line 4"),
        (file(&["DTSTART:20260302|BEGIN:VEVENT"]), "Line 4: the VEVENT that begins on line 2"),
        ("BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a".into(), "Line 2: the file stops inside"),
    ] {
        let message = refusal(&file);
        assert!(message.starts_with(expected), "{message}");
    }
    let latin: Vec<u8> = file(&[PARTY]).chars().map(|letter| letter as u8).collect();
    assert!(refusal(latin).starts_with("Line 4: the text is not saved as UTF-8"));
}

#[test]
fn a_damaged_file_is_read_or_refused_by_line() {
    let mut random = fastrand::Rng::with_seed(7);
    let pieces =
        ["9999", "0000", "-", ";", ":", "\"", "é", "\r\n", ",", "4294967295", "Z", "T", "/"];
    let mut read = 0;
    for _ in 0..600 {
        let mut bytes = file(&[PARTY]).into_bytes();
        let (at, piece) = (random.usize(30..bytes.len() - 30), random.choice(pieces).unwrap());
        bytes.splice(at..at + random.usize(..5), piece.bytes());
        match ical::read(&bytes, &home()) {
            Ok(calendar) => {
                for series in calendar.events.into_values().filter_map(|it| it.onto(None, &home()))
                {
                    let nearest = series.nearest("2026-04-01T00:00Z".parse().unwrap(), &home());
                    assert!(nearest.start <= nearest.end);
                    read += 1;
                }
            }
            Err(error) => assert!(error.message.starts_with("Line "), "{error}"),
        }
    }
    assert!(read > 60, "only {read} were read");
}

#[test]
fn the_ends_of_time_do_not_overflow() {
    for lines in [
        "DTSTART:99991231T235959Z|DURATION:P4294967295DT4294967295H|RRULE:FREQ=WEEKLY;COUNT=2",
        "DTSTART;VALUE=DATE:00000101|DTEND:99991231T235959Z|RRULE:FREQ=YEARLY;INTERVAL=999",
        "DTSTART;TZID=Asia/Tokyo:99991231T235959|EXDATE:99991231T235959Z,00000101T000000Z",
    ] {
        let series = &read(file(&[lines]))[0];
        let nearest = series.nearest(jiff::Timestamp::UNIX_EPOCH, &home());
        assert!(nearest.start <= nearest.end && !series.days().is_empty(), "{lines}");
    }
}
