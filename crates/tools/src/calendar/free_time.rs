//! The gaps between events.

use std::ops::Range;

use jiff::civil::Time;
use jiff::{RoundMode, SignedDuration, Timestamp, TimestampRound, ToSpan, Unit};
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::Result;

use super::listing::{Listed, during, instant};
use super::{given, invalid, timing, words};
use crate::when::{When, clock};
use crate::{Outcome, Scene};

const WAKING: Range<Time> = Time::constant(8, 0, 0, 0)..Time::constant(21, 0, 0, 0);
const MOST_DAYS: usize = 14;
const MOST_GAPS_A_DAY: usize = 8;
const MOST_ALL_DAY: usize = 3;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FreeTime {
    /// How long is needed. 60 if not given.
    minutes: Option<u32>,
    /// The day, like 2026-03-06 or friday. The coming week if not given.
    from: Option<String>,
    /// The last day, for more than one.
    to: Option<String>,
    /// The time of day from which to look. 08:00 if not given.
    earliest: Option<String>,
    /// 21:00 if not given.
    latest: Option<String>,
}

pub async fn free_time(asked: FreeTime, scene: Scene) -> Result<Outcome> {
    let (now, home) = (&scene.now, scene.now.time_zone());
    let usual_days = if given(&asked.from).is_some() { 1 } else { 7 };
    let days = timing::days(&asked.from, &asked.to, usual_days, now)?;
    let days = now.date().max(*days.start())..=*days.end();
    if days.is_empty() {
        return Err(invalid("Those days are over. Ask about today or later."));
    }
    let time = |text| given(text).map(|text| When::parse(text, now, now.date())).transpose();
    let (from, to) = (time(&asked.from)?, time(&asked.to)?);
    let earliest = time(&asked.earliest)?.and_then(|when| when.time).unwrap_or(WAKING.start);
    let latest = time(&asked.latest)?.and_then(|when| when.time).unwrap_or(WAKING.end);
    let latest = if latest == Time::midnight() { Time::constant(23, 59, 0, 0) } else { latest };
    let needed = SignedDuration::from_mins(asked.minutes.unwrap_or(60).max(1).into());
    let hours = format!("between {} and {}", clock(earliest), clock(latest));
    if latest.duration_since(earliest) < needed {
        return Err(invalid(format!("That does not fit {hours}. Set `earliest` and `latest`.")));
    }

    let on = |when: Option<When>, day| Some(when?.time?.to_datetime(day));
    let start = on(from.filter(|from| from.day == *days.start()), *days.start());
    let start = instant(start.unwrap_or((*days.start()).into()), home);
    let end = on(to, *days.end()).unwrap_or(days.end().to_datetime(Time::MAX));
    let range = start.max(next_quarter_hour(now.timestamp()))..instant(end, home);
    let listed = during(&scene, range.clone(), None).await?;
    let each_day = days.start().series(1.day()).take_while(|day| days.contains(day));
    let mut lines = each_day.filter_map(|day| {
        let [opens, closes] = [earliest, latest].map(|time| instant(day.to_datetime(time), home));
        let open = opens.max(range.start)..closes.min(range.end);
        let at = |instant| clock(home.to_datetime(instant).time());
        let gaps = gaps(&open, &listed).filter(|gap| gap.end.duration_since(gap.start) >= needed);
        let gaps =
            gaps.take(MOST_GAPS_A_DAY).map(|gap| format!("{} to {}", at(gap.start), at(gap.end)));
        let gaps = gaps.collect::<Vec<_>>().join(", ");
        let all_day = listed.iter().filter(|it| it.shown.all_day && it.time.contains(&open.start));
        let notes =
            all_day.take(MOST_ALL_DAY).map(|it| format!("; all day: \"{}\"", it.shown.title));
        (!gaps.is_empty())
            .then(|| format!("{}: {gaps}{}", words::day(day, now), notes.collect::<String>()))
    });
    let length = words::length(needed.as_mins());
    let shown: Vec<_> = lines.by_ref().take(MOST_DAYS).collect();
    if shown.is_empty() {
        return Ok(format!("No gap of {length} {hours} on {}.", words::days(&days, now)).into());
    }
    let more = if lines.next().is_some() { "\nLater days have gaps too." } else { "" };
    let text = format!("Free for at least {length}, {hours}:\n{}{more}", shown.join("\n"));
    let named: Vec<_> =
        listed.iter().filter(|it| it.shown.all_day).map(|it| it.shown.id.as_str()).collect();
    Ok(Outcome { outside: scene.record.any_imported(&named).await?, ..text.into() })
}

/// The stretches of `open` between the busy ones, some of them empty. `listed` is in order.
fn gaps(open: &Range<Timestamp>, listed: &[Listed]) -> impl Iterator<Item = Range<Timestamp>> {
    let busy = listed.iter().filter(|it| it.is_busy).map(|it| it.time.clone());
    let busy = busy.take_while(|busy| busy.start < open.end).chain([open.end..open.end]);
    busy.scan(open.start, |free_from, busy| {
        let gap = *free_from..busy.start;
        *free_from = busy.end.max(*free_from);
        Some(gap)
    })
}

fn next_quarter_hour(now: Timestamp) -> Timestamp {
    let round = TimestampRound::new().smallest(Unit::Minute).increment(15).mode(RoundMode::Ceil);
    now.round(round).unwrap_or(now)
}
