//! The days and times that were named, as the tools take them.

use skippy_meaning::reading::{Asked, Moments};
use skippy_tools::when::clock;

use super::form::Form;

const PERIODS: &[&str] = &[
    "day",
    "morning",
    "evening",
    "night",
    "weekday",
    "week",
    "other",
    "fortnight",
    "month",
    "year",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

/// How often, if they say that it recurs.
pub(super) fn cadences(asked: &Asked) -> Vec<&'static str> {
    let all = ["daily", "weekdays", "weekly", "fortnightly", "monthly", "yearly"];
    let recurs = asked.says_together(&["every", "each"], PERIODS);
    all.into_iter().filter(|cadence| recurs || asked.says(&[cadence])).collect()
}

pub(super) fn over_days(form: Form, Moments { days, .. }: &Moments) -> Form {
    let first = days.iter().map(|days| *days.start()).min();
    let last = days.iter().map(|days| *days.end()).max().filter(|last| Some(*last) != first);
    form.one_of("from", first.map(|day| day.to_string()))
        .one_of("to", last.map(|it| it.to_string()))
}

/// Each day with each time, or whichever of them there is.
pub(super) fn starts(Moments { days, times, .. }: &Moments) -> Vec<String> {
    let days: Vec<_> = days.iter().map(|days| days.start().to_string()).collect();
    let on = |day: &String| Vec::from_iter(times.iter().map(|it| format!("{day} {}", clock(*it))));
    match (&days[..], &times[..]) {
        (_, []) => days,
        ([], times) => times.iter().copied().map(clock).collect(),
        _ => days.iter().flat_map(on).collect(),
    }
}

/// A reminder needs a time of day, or a length of time.
pub(super) fn rings(Asked { moments, .. }: &Asked) -> Vec<String> {
    if moments.times.is_empty() {
        return moments.lengths.iter().map(|seconds| format!("in {}", length(*seconds))).collect();
    }
    starts(moments)
}

pub(super) fn moved(asked: &Asked) -> Vec<String> {
    let way = [("later", ["later", "back"]), ("earlier", ["earlier", "forward"])];
    match (asked.moments.lengths.first(), way.iter().find(|(_, words)| asked.says(words))) {
        (Some(seconds), Some((way, _))) => vec![format!("{} {way}", length(*seconds))],
        (Some(_), None) => rings(asked),
        (None, _) => starts(&asked.moments),
    }
}

pub(super) fn minutes(moments: &Moments) -> Option<u32> {
    moments.lengths.first().map(|seconds| seconds / 60).filter(|minutes| *minutes > 0)
}

pub(super) fn length(seconds: u32) -> String {
    match seconds % 60 {
        0 => format!("{} minutes", seconds / 60),
        _ => format!("{seconds} seconds"),
    }
}
