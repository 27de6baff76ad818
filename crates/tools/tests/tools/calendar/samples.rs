//! Calendars that real programs wrote. What is expected is model-labelled, from reading each file.

use std::path::PathBuf;
use std::{env, fs};

use super::*;

/// A file, the zone to read it in, the days to list, and the start of each occurrence.
const EXPECTED: [(&str, &str, &str, &str); 20] = [
    ("all-day-moved-over-dst", "Europe/Berlin", "2024-01-01 2025-01-01", "10-27 10-29 10-30"),
    (
        "apple-tentative",
        "America/Vancouver",
        "2022-01-01 2023-01-01",
        "07-04T16:00 07-05T09:00 07-07T09:00",
    ),
    (
        "daily-with-exceptions",
        "America/Los_Angeles",
        "2015-01-01 2016-01-01",
        "07-06T12:00 07-09T12:00 07-09T15:00 07-11T12:00 07-12T12:00 07-13T12:00 07-14T12:00 \
         07-15T12:00",
    ),
    ("google-alarms", "UTC", "2024-01-01 2025-01-01", "10-04T18:15"),
    (
        "google-biweekly-exdates",
        "America/Chicago",
        "2017-07-01 2017-08-20",
        "07-03T09:00 07-31T09:00 08-14T09:00 08-15T09:00",
    ),
    (
        "google-biweekly-exdates",
        "UTC",
        "2017-02-01 2017-03-03",
        "02-16T15:00 02-27T15:00 03-02T15:00",
    ),
    (
        "google-override-first",
        "America/Denver",
        "2026-01-01 2027-01-01",
        "02-10T10:00 02-11T10:30 02-12T10:00",
    ),
    (
        "google-weekdays-apple-location",
        "UTC",
        "2016-01-01 2016-11-02",
        "10-28T12:00 10-31T13:00 11-01T13:00",
    ),
    (
        "outlook-all-day-moved",
        "America/Los_Angeles",
        "2026-01-01 2026-03-04",
        "02-19 02-24 02-27 03-03",
    ),
    ("outlook-all-day-moved", "Europe/Berlin", "2026-08-12 2027-01-01", "08-13 08-18"),
    ("outlook-custom-zone", "UTC", "2021-01-01 2022-01-01", "03-25T10:35 04-01 04-01T19:30"),
    (
        "outlook-display-name-zones",
        "UTC",
        "2020-01-01 2020-11-07",
        "10-28T02:30 10-28T17:30 11-02T18:30 11-02T18:30 11-05T18:30 11-06T18:30",
    ),
    ("outlook-display-name-zones", "UTC", "2021-08-25 2022-01-01", "08-26T17:30 08-27T17:30"),
    ("outlook-windows-zones", "UTC", "2020-01-01 2020-06-11", "06-09T07:00 06-10T07:00"),
    ("outlook-windows-zones", "UTC", "2020-07-21 2020-07-22", "07-21T07:00"),
    ("outlook-windows-zones", "UTC", "2021-03-09 2022-01-01", "03-09T08:00 03-09T20:00"),
    ("school-holidays", "Pacific/Auckland", "2018-08-10 2018-08-11", "07-02"),
    ("school-holidays", "America/Los_Angeles", "2018-08-11 2019-01-01", ""),
    ("thunderbird-long-vtimezone", "UTC", "2024-01-01 2025-01-01", "10-23T14:00"),
    (
        "yearly-party",
        "UTC",
        "2021-01-01 2024-01-01",
        "07-14T12:00 07-15T12:00 07-14T12:00 07-15T12:00",
    ),
];

fn folder() -> Option<PathBuf> {
    let data = PathBuf::from(env::var_os("SKIPPY_DATA")?);
    Some(data.join("ical")).filter(|folder| folder.is_dir())
}

#[tokio::test]
async fn every_sample_gives_its_expected_occurrences() {
    let Some(folder) = folder() else { return eprintln!("skipped: set SKIPPY_DATA") };
    for (name, zone, days, expected) in EXPECTED {
        let home = Home::new().await;
        let mut owner = home.store.owner().await.unwrap();
        owner.zone = Some(zone.into());
        let scene = home.scene(owner, NOW);
        let file = fs::read(folder.join(name).with_extension("ics")).unwrap();
        calendar::import(&scene, file.clone(), false).await.unwrap();
        let again = calendar::import(&scene, file, false).await.unwrap();
        assert_eq!(again.action, Action::Unchanged, "{name}");

        let (from, to) = days.split_once(' ').unwrap();
        let listed = between(&scene, from, to).await;
        let starts: Vec<_> = listed.iter().map(|it| &it.start[5..it.start.len().min(16)]).collect();
        assert_eq!(starts.join(" "), expected, "{name}");
    }
}
