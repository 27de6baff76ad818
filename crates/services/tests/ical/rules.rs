use jiff::ToSpan;
use jiff::civil::date;

use super::*;

fn repeating(start: &str, rule: &str) -> String {
    file(&[&format!("DTSTART;TZID=America/New_York:{start}|RRULE:{rule}")])
}

/// From section 3.8.5.3 of RFC 5545, with endless ones given a count.
#[test]
fn the_standards_examples_give_its_days() {
    for (rule, days) in [
        ("DAILY;INTERVAL=10;COUNT=5", "970902 970912 970922 971002 971012"),
        ("WEEKLY;INTERVAL=2;COUNT=5;WKST=SU;BYDAY=TU,TH", "970902 970904 970916 970918 970930"),
        ("WEEKLY;UNTIL=19970912T000000Z;WKST=SU;BYDAY=TU,TH", "970902 970904 970909 970911"),
        ("WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=MO", "970805 970810 970819 970824"),
        ("WEEKLY;INTERVAL=2;COUNT=4;BYDAY=TU,SU;WKST=SU", "970805 970817 970819 970831"),
        ("MONTHLY;UNTIL=19971224T000000Z;BYDAY=1FR", "970905 971003 971107 971205"),
        ("MONTHLY;INTERVAL=2;COUNT=5;BYDAY=1SU,-1SU", "970907 970928 971102 971130 980104"),
        ("MONTHLY;COUNT=4;BYDAY=-2MO", "970922 971020 971117 971222"),
        ("MONTHLY;COUNT=6;BYMONTHDAY=-3", "970928 971029 971128 971229 980129 980226"),
        ("MONTHLY;BYMONTHDAY=15,30;COUNT=5", "070115 070130 070215 070315 070330"),
        ("MONTHLY;COUNT=3;BYDAY=SA;BYMONTHDAY=7,8,9,10,11,12,13", "970913 971011 971108"),
        ("MONTHLY;COUNT=3;BYDAY=TU,WE,TH;BYSETPOS=3", "970904 971007 971106"),
        ("MONTHLY;COUNT=3;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-2", "970929 971030 971127"),
        ("YEARLY;INTERVAL=2;COUNT=4;BYMONTH=1,2,3", "970310 990110 990210 990310"),
        ("YEARLY;INTERVAL=3;COUNT=5;BYYEARDAY=1,100,200", "970101 970410 970719 000101 000409"),
        ("YEARLY;COUNT=3;BYDAY=20MO", "970519 980518 990517"),
        ("YEARLY;COUNT=3;BYWEEKNO=20;BYDAY=MO", "970512 980511 990517"),
        ("YEARLY;COUNT=4;BYMONTH=3;BYDAY=TH", "970313 970320 970327 980305"),
        (
            "YEARLY;COUNT=3;INTERVAL=4;BYMONTH=11;BYDAY=TU;BYMONTHDAY=2,3,4,5,6,7,8",
            "961105 001107 041102",
        ),
    ] {
        let days = days.split(' ').map(|day| Date::strptime("%y%m%d", day).unwrap());
        let expected: Vec<_> = days.map(|day| format!("{day} 09:00")).collect();
        let start = expected[0].replace(" 09:00", "T090000").replace('-', "");
        assert_eq!(starts(repeating(&start, &format!("FREQ={rule}"))), expected, "{rule}");
    }
}

#[test]
fn times_within_a_day_are_the_same_by_either_rule() {
    let daily = "FREQ=DAILY;BYHOUR=9,10,11,12,13,14,15,16;BYMINUTE=0,20,40;COUNT=26";
    let minutely = "FREQ=MINUTELY;INTERVAL=20;BYHOUR=9,10,11,12,13,14,15,16;COUNT=26";
    let times = starts(repeating("19970902T090000", daily));
    assert_eq!(times[23..], ["1997-09-02 16:40", "1997-09-03 09:00", "1997-09-03 09:20"]);
    assert_eq!(times, starts(repeating("19970902T090000", minutely)));
    assert_eq!(
        starts(repeating("19970902T093000", "FREQ=HOURLY;INTERVAL=17;COUNT=3")),
        ["1997-09-02 09:30", "1997-09-03 02:30", "1997-09-03 19:30"]
    );
}

#[test]
fn a_day_that_does_not_exist_is_passed_over_and_not_counted() {
    assert_eq!(
        starts(repeating("20260131T090000", "FREQ=MONTHLY;COUNT=3")),
        ["2026-01-31 09:00", "2026-03-31 09:00", "2026-05-31 09:00"]
    );
    assert_eq!(
        starts(repeating("20240229T090000", "FREQ=YEARLY")),
        ["2024-02-29 09:00", "2028-02-29 09:00"]
    );
}

#[test]
fn the_start_counts_even_if_it_does_not_fit() {
    assert_eq!(
        starts(repeating("20260302T090000", "FREQ=WEEKLY;BYDAY=FR;COUNT=2")),
        ["2026-03-02 09:00", "2026-03-06 09:00"]
    );
}

#[test]
fn until_includes_its_own_time_or_its_whole_day() {
    for until in ["20260303T140000Z", "20260303T090000", "20260303"] {
        let rule = format!("FREQ=DAILY;UNTIL={until}");
        assert_eq!(starts(repeating("20260302T090000", &rule)).len(), 2, "{until}");
    }
    assert_eq!(starts(repeating("20260302T090000", "FREQ=DAILY;UNTIL=20260303T135959Z")).len(), 1);
}

#[test]
fn an_all_day_series_ends_on_the_day_that_its_writer_meant() {
    let last_days = ["20260304", "20260303T230000Z", "20260304T080000Z", "20260304T235959Z"];
    for until in last_days.into_iter().chain(["20260305T075959Z", "20260304T225959Z"]) {
        let event = format!("DTSTART;VALUE=DATE:20260302|RRULE:FREQ=DAILY;UNTIL={until}");
        assert_eq!(starts(file(&[&event])).len(), 3, "{until}");
    }
}

#[test]
fn a_rule_of_any_age_or_length_gives_just_the_days_asked_for() {
    for (rule, a_day) in [
        ("FREQ=MINUTELY", 1440),
        ("FREQ=DAILY;COUNT=4000000000", 1),
        ("FREQ=DAILY;UNTIL=99991231T235959Z", 1),
        ("FREQ=DAILY;INTERVAL=4000000000", 0),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30;COUNT=5", 0),
    ] {
        let series = read(repeating("19200101T090000", rule));
        assert_eq!(spans(&series, "2026-06-01", "2026-06-02").len(), a_day, "{rule}");
    }
}

#[test]
fn what_is_too_dense_is_refused_and_not_computed() {
    for rule in ["FREQ=SECONDLY", "FREQ=SECONDLY;COUNT=4000000000"] {
        let message = refusal(repeating("20260302T090000", rule));
        assert!(message.starts_with("Line 4: RRULE repeats too often"), "{message}");
    }
    assert_eq!(starts(repeating("20260302T090000", "FREQ=SECONDLY;COUNT=5")).len(), 5);

    let series = read(repeating("20260302T090000", "FREQ=MINUTELY"));
    let ever = jiff::Timestamp::MIN..jiff::Timestamp::MAX;
    assert!(series[0].instances(&ever, &home(), &Work::default()).is_none());
}

#[test]
fn a_range_gives_the_same_whether_it_is_asked_for_whole_or_in_parts() {
    let mut random = fastrand::Rng::with_seed(5545);
    let parts = ["INTERVAL=3", "BYDAY=MO,-1FR", "BYMONTH=1,6,12", "BYMONTHDAY=1,-1,15", "WKST=SU"];
    let parts =
        [&parts[..], &["BYSETPOS=1,-1", "BYWEEKNO=1,-1", "COUNT=40", "BYHOUR=0,23"]].concat();
    for _ in 0..100 {
        let frequency = random.choice(["DAILY", "WEEKLY", "MONTHLY", "YEARLY"]).unwrap();
        let chosen: Vec<_> = parts.iter().copied().filter(|_| random.u8(..4) == 0).collect();
        let rule = format!("FREQ={frequency};{}", chosen.join(";"));
        let series =
            read(file(&[&format!("DTSTART;TZID=Asia/Tokyo:20250310T090000|RRULE:{rule}")]));
        let cut = (date(2025, 6, 1) + random.i32(0..365).days()).to_string();
        let halves = [spans(&series, "2025-06-01", &cut), spans(&series, &cut, "2026-06-01")];
        assert_eq!(halves.concat(), spans(&series, "2025-06-01", "2026-06-01"), "{rule} at {cut}");
    }
}

#[test]
fn rules_are_put_in_words() {
    for (rule, words) in [
        ("FREQ=WEEKLY", "every Monday"),
        ("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "every weekday"),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TH,MO", "every 2 weeks on Monday and Thursday"),
        ("FREQ=MONTHLY;BYDAY=1MO", "every month on the first Monday"),
        ("FREQ=DAILY;COUNT=3", "every day until 4 March 2026"),
        ("FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=1", "on some days every month"),
    ] {
        assert_eq!(read(repeating("20260302T090000", rule))[0].rhythm().unwrap(), words);
    }
}

#[test]
fn a_stored_rule_is_held_to_what_a_file_could_say() {
    let series =
        read(repeating("20260305T160000", "FREQ=MONTHLY;BYDAY=-1SU,1SU;BYHOUR=9,16")).remove(0);
    let stored = serde_json::to_string(&series).unwrap();
    assert_eq!(serde_json::from_str::<Series>(&stored).unwrap(), series);
    for (sound, unsound) in [
        ("[9,16]", "[9,9]"),
        ("[9,16]", "[9,24]"),
        ("[1,6]", "[1,7]"),
        (r#""interval":1"#, r#""interval":0"#),
    ] {
        let refusal = serde_json::from_str::<Series>(&stored.replace(sound, unsound)).unwrap_err();
        assert!(refusal.to_string().contains("in range"), "{refusal}");
    }
}
