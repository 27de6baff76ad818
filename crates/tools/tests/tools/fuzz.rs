//! Whatever a model writes for a day or a time.

use jiff::civil::date;
use jiff::tz::TimeZone;
use skippy_fuzzing::fuzz;
use skippy_protocol::ErrorCode;
use skippy_tools::when::When;

#[test]
fn a_time_is_refused_or_is_in_range_and_reads_back() {
    let zone = TimeZone::get("America/New_York").unwrap();
    let now = date(2026, 3, 6).at(12, 0, 0, 0).to_zoned_datetime(zone).unwrap();
    let samples =
        ["2026-03-09T15:30:00", "2026-03-09T23:00:00+05:30", "Friday at 7 pm", "tomorrow", "15:30"];
    fuzz(3_000, |case| {
        let text = case.text(&samples, &["today", "sunday", " at ", "T", "Z", " am", ".5"]);
        let when = match When::parse(&text, &now, now.date()) {
            Ok(when) => when,
            Err(error) => {
                assert_eq!(error.code, ErrorCode::Invalid);
                return false;
            }
        };
        assert!((1900..=2200).contains(&when.day.year()), "out of range");
        assert!(when.in_words(now.date()).len() < 50);
        let written = when.timed().map_or(when.day.to_string(), |moment| moment.to_string());
        assert_eq!(When::parse(&written, &now, now.date()), Ok(when));
        true
    });
}
