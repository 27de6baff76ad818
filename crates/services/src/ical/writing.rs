//! Writes a series into a server's own text for it. Only the properties that differ are touched, so
//! descriptions and alarms stay.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use skippy_protocol::{Error, ErrorCode, Result};

use super::event::Reader;
use super::zone_names::Zones;
use super::{Entry, Length, Series, Work, Zone, lines};

const NEW: &str = "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Skippy//EN\nEND:VCALENDAR";
const REPEATS: [&str; 3] = ["RRULE", "RDATE", "EXDATE"];
const LINE_BYTES: usize = 75;

/// `uid` is used if there is no `source`.
pub fn write(
    series: &Series,
    source: Option<&str>,
    uid: &str,
    home: &TimeZone,
    now: Timestamp,
) -> Result<String> {
    let Source { frame, whole, mut overrides, clock } = Source::read(source.unwrap_or(NEW), home)?;
    let (mut main, old) = whole.map_or((Block::new(uid), None), |(block, old)| (block, Some(old)));
    let pen = Pen { clock, home, now };
    let first = &series.first;
    pen.describe(&mut main, first, old.as_ref().map(|old| &old.first));
    let pattern = |it: &Series| {
        let gaps = it.exceptions.iter().filter(|(_, entry)| entry.is_none()).map(|(slot, _)| *slot);
        (
            it.first.start,
            it.first.zone.clone(),
            it.rules.clone(),
            it.extra.clone(),
            gaps.collect::<Vec<_>>(),
        )
    };
    let new @ (.., gaps) = &pattern(series);
    if old.as_ref().map(pattern).as_ref() != Some(new) {
        let rules = series.rules.iter().map(|rule| {
            let until = rule.until.map(|until| format!(";UNTIL={}", pen.until(first, until)));
            format!("RRULE:{}{}", rule.written(), until.unwrap_or_default())
        });
        // When a series moves, what is past stays at slots that its rule no longer gives.
        let past = series.exceptions.range(..first.start).filter(|(_, entry)| entry.is_some());
        let days = series.extra.iter().chain(past.map(|(slot, _)| slot)).collect::<BTreeSet<_>>();
        let days = days.into_iter().map(|&slot| pen.time("RDATE", first, slot));
        main.replace(
            &REPEATS,
            rules.chain(days).chain(gaps.iter().map(|&slot| pen.time("EXDATE", first, slot))),
        );
    }

    let moved = series.exceptions.iter().filter(|(_, entry)| entry.is_some()).map(|it| (it, ""));
    let mut blocks = vec![main.clone()];
    for ((&slot, entry), range) in
        moved.chain(series.onward.iter().map(|it| (it, ";RANGE=THISANDFUTURE")))
    {
        let (mut block, was) = overrides.remove(&slot).unwrap_or_else(|| (main.clone(), None));
        block.replace(&REPEATS, []);
        block
            .replace(&["RECURRENCE-ID"], [pen.time(&format!("RECURRENCE-ID{range}"), first, slot)]);
        let regular = Entry { start: slot, ..first.clone() };
        pen.describe(&mut block, entry.as_ref().unwrap_or(&regular), was.as_ref());
        if entry.is_none() {
            block.replace(&["STATUS"], ["STATUS:CANCELLED".into()]);
        }
        blocks.push(block);
    }
    if !overrides.is_empty() && old.is_some_and(|old| old.first.start != first.start) {
        let message =
            "some of its days have details of their own, which moving all of it would lose";
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let events = blocks.into_iter().flat_map(Block::lines);
    let all = frame.into_iter().chain(events).chain(["END:VCALENDAR".into()]);
    let text: String = all.map(|line| folded(&line)).collect();
    // It replaces the server's only copy.
    lines::calendars(text.as_bytes()).map_err(|_| oddly_laid_out())?;
    Ok(text)
}

fn oddly_laid_out() -> Error {
    Error::new(ErrorCode::Invalid, "it is written in a way that Skippy could spoil")
}

struct Source {
    /// All but the events, and the last line.
    frame: Vec<String>,
    whole: Option<(Block, Series)>,
    overrides: BTreeMap<DateTime, (Block, Option<Entry>)>,
    /// The event's zone, and what the source calls it.
    clock: Option<(Zone, String)>,
}

impl Source {
    fn read(text: &str, home: &TimeZone) -> Result<Self> {
        let (mut frame, mut blocks, mut depth) = (Vec::new(), Vec::<Block>::new(), 0);
        for (_, line) in lines::unfold(text.as_bytes()) {
            let line = String::from_utf8_lossy(&line).into_owned();
            let (name, is) =
                (name_of(&line), |whole: &str| line.trim().eq_ignore_ascii_case(whole));
            let was = depth;
            depth += i32::from(is("BEGIN:VEVENT") || was > 0 && name == "BEGIN")
                - i32::from(was > 0 && name == "END");
            match (was, depth, blocks.last_mut()) {
                (0, 1, _) => blocks.push(Block::default()),
                // What follows is a comment, which would not be one inside the calendar.
                (0, _, _) if is("END:VCALENDAR") => break,
                (0, _, _) => frame.extend((name != "METHOD").then_some(line)),
                (1, 1, Some(block)) => block.own.push(line),
                (_, 1.., Some(block)) => block.inner.push(line),
                _ => {}
            }
        }

        let mut source = Self { frame, whole: None, overrides: BTreeMap::new(), clock: None };
        let (files, work) = (lines::calendars(text.as_bytes())?, Work::default());
        let [file] = &files[..] else { return Err(oddly_laid_out()) };
        // Only a `UID` ties a changed day to its series.
        let has_ids = file.parts("VEVENT").all(|event| event.get("UID").is_some());
        if !has_ids || file.parts("VEVENT").count() != blocks.len() {
            return Err(oddly_laid_out());
        }
        let mut reader = Reader { zones: Zones::of(file), home, work: &work };
        let mut events: Vec<_> = file.parts("VEVENT").zip(blocks).collect();
        events.sort_by_key(|(event, _)| event.get("RECURRENCE-ID").is_some());
        for (event, block) in events {
            match (event.get("RECURRENCE-ID"), &source.whole) {
                (Some(id), Some((_, series))) => {
                    let slot = reader.moment(id, &id.value)?.slot(&series.first, home);
                    let entry = reader.entry(event, event.get("DTSTART").unwrap_or(id))?;
                    if !event.says("STATUS", "CANCELLED") {
                        source.overrides.insert(slot, (block, Some(entry)));
                    }
                }
                (Some(id), None) => {
                    return Err(
                        id.fault("is of somebody else's series, which Skippy cannot change")
                    );
                }
                (None, _) => {
                    let (series, name) =
                        (reader.series(event)?, event.required("DTSTART")?.parameter("TZID"));
                    source.clock = name.map(|name| (series.first.zone.clone(), name.into()));
                    source.whole = Some((block, series));
                }
            }
        }
        Ok(source)
    }
}

/// A `VEVENT`'s lines.
#[derive(Clone, Default)]
struct Block {
    own: Vec<String>,
    /// Such as those of its alarms.
    inner: Vec<String>,
}

impl Block {
    fn new(uid: &str) -> Self {
        Self { own: vec![format!("UID:{uid}")], inner: Vec::new() }
    }

    fn replace(&mut self, names: &[&str], lines: impl IntoIterator<Item = String>) {
        self.own.retain(|line| !names.contains(&&*name_of(line)));
        self.own.extend(lines);
    }

    fn lines(self) -> impl Iterator<Item = String> {
        ["BEGIN:VEVENT".into()]
            .into_iter()
            .chain(self.own)
            .chain(self.inner)
            .chain(["END:VEVENT".into()])
    }
}

struct Pen<'a> {
    clock: Option<(Zone, String)>,
    home: &'a TimeZone,
    now: Timestamp,
}

impl Pen<'_> {
    fn describe(&self, block: &mut Block, entry: &Entry, was: Option<&Entry>) {
        if was.is_none_or(|was| was.title != entry.title) {
            block.replace(&["SUMMARY"], [format!("SUMMARY:{}", escaped(&entry.title))]);
        }
        if was.is_none_or(|was| was.location != entry.location) {
            block.replace(
                &["LOCATION"],
                entry.location.iter().map(|it| format!("LOCATION:{}", escaped(it))),
            );
        }
        let time = |it: &Entry| (it.start, it.zone.clone(), it.all_day, it.length, it.free);
        if was.map(time) != Some(time(entry)) {
            let times = [self.time("DTSTART", entry, entry.start), self.end(entry)];
            block.replace(&["DTSTART", "DTEND", "DURATION", "X-MICROSOFT-CDO-ALLDAYEVENT"], times);
            block.replace(&["TRANSP"], entry.free.then(|| "TRANSP:TRANSPARENT".into()));
        }
        let sequence = block
            .own
            .iter()
            .find_map(|line| line.strip_prefix("SEQUENCE:")?.trim().parse::<u32>().ok());
        let sequence = sequence.unwrap_or(0).saturating_add(was.is_some().into());
        block.replace(
            &["SEQUENCE", "DTSTAMP"],
            [format!("SEQUENCE:{sequence}"), format!("DTSTAMP:{}", utc(self.now))],
        );
    }

    /// `DTEND` cannot tell of days that follow the clock, or of the second of two equal hours.
    fn end(&self, entry: &Entry) -> String {
        let (end, Length { days, exact }) = (entry.instance(self.home).end, entry.length);
        let wall = entry.zone.wall(end, self.home);
        if entry.all_day || days == 0 && entry.zone.instant(wall, self.home) == end {
            return self.time("DTEND", entry, wall);
        }
        let (minutes, seconds) = (exact.as_mins() % 60, exact.as_secs() % 60);
        format!("DURATION:P{days}DT{}H{minutes}M{seconds}S", exact.as_hours())
    }

    /// A whole line, for a time on the clock of `entry`.
    fn time(&self, name: &str, entry: &Entry, wall: DateTime) -> String {
        let local = wall.strftime("%Y%m%dT%H%M%S");
        let known =
            self.clock.as_ref().filter(|(zone, _)| *zone == entry.zone).map(|(_, name)| name);
        match (&entry.zone, known) {
            _ if entry.all_day => format!("{name};VALUE=DATE:{}", wall.strftime("%Y%m%d")),
            (_, Some(zone)) if zone.contains([':', ';', ',']) => {
                format!("{name};TZID=\"{zone}\":{local}")
            }
            (_, Some(zone)) | (Zone::Named(zone), None) => format!("{name};TZID={zone}:{local}"),
            (Zone::Floating, None) => format!("{name}:{local}"),
            (zone, None) => format!("{name}:{}", utc(zone.instant(wall, self.home))),
        }
    }

    fn until(&self, first: &Entry, wall: DateTime) -> String {
        match &first.zone {
            _ if first.all_day => wall.strftime("%Y%m%d").to_string(),
            Zone::Floating => wall.strftime("%Y%m%dT%H%M%S").to_string(),
            zone => utc(zone.instant(wall, self.home)),
        }
    }
}

fn utc(at: Timestamp) -> String {
    at.strftime("%Y%m%dT%H%M%SZ").to_string()
}

fn name_of(line: &str) -> String {
    line.split([':', ';']).next().unwrap_or_default().trim().to_uppercase()
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(';', "\\;")
        .replace(',', "\\,")
        .replace(char::is_control, " ")
}

fn folded(mut line: &str) -> String {
    let mut lines = String::new();
    while line.len() >= LINE_BYTES {
        let (head, rest) = line.split_at(line.floor_char_boundary(LINE_BYTES - 1));
        lines.extend([head, "\r\n "]);
        line = rest;
    }
    lines + line + "\r\n"
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;

    use super::*;
    use crate::ical::read;

    const SWIMMING: &str = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nUID:a\nSUMMARY:Swim\nDESCRIPTION:Bring a towel\n\
        DTSTART;TZID=W. Europe Standard Time:20270301T160000\nDURATION:PT1H\nRRULE:FREQ=WEEKLY;COUNT=9;BYDAY=MO\n\
        BEGIN:VALARM\nSUMMARY:Go\nTRIGGER:-PT9M\nEND:VALARM\nEND:VEVENT\nBEGIN:VEVENT\nUID:a\nSUMMARY:Gala\n\
        DESCRIPTION:Parents too\nRECURRENCE-ID:20270308T150000Z\nDTSTART:20270308T170000Z\nDTEND:20270308T190000Z\n\
        END:VEVENT\nEND:VCALENDAR\n";

    fn series(text: &str) -> Series {
        let events = read(text.as_bytes(), &TimeZone::UTC).unwrap().events;
        assert_eq!(events.len(), 1, "{text}");
        events.into_values().next().unwrap().onto(None, &TimeZone::UTC).unwrap()
    }

    #[test]
    fn a_change_reads_back_as_it_was_made_and_keeps_what_skippy_does_not_know() {
        let old = series(SWIMMING);
        let (first, title) = (old.first.start, "Zoë; tea, cake \\ ".repeat(6) + "END:VEVENT");
        let moved = Entry { start: first + 29.days(), title, ..old.first.clone() };
        let new = old.except(first + 28.days(), Some(moved)).except(first + 35.days(), None);
        for source in [Some(SWIMMING), None] {
            let text = write(&new, source, "b", &TimeZone::UTC, Timestamp::UNIX_EPOCH).unwrap();
            assert_eq!(series(&text), new, "{text}");
            assert!(text.split("\r\n").all(|line| line.len() <= LINE_BYTES));
            let kept =
                ["Bring a towel", "SUMMARY:Go", "Parents too"].map(|it| text.matches(it).count());
            assert_eq!(kept, if source.is_some() { [2, 2, 1] } else { [0; 3] });
        }
    }

    fn rewritten(series: &Series, source: Option<&str>) -> Result<String> {
        write(series, source, "a", &TimeZone::UTC, Timestamp::UNIX_EPOCH)
    }

    #[test]
    fn a_comment_after_the_calendar_is_left_out_and_an_odd_layout_is_refused() {
        let old = series(SWIMMING);
        let commented = rewritten(&old, Some(&format!("{SWIMMING}Served in 3 ms\n")));
        assert_eq!(commented, rewritten(&old, Some(SWIMMING)));
        for odd in [
            SWIMMING.repeat(2),
            SWIMMING.replace("UID:a\n", ""),
            SWIMMING.replacen("BEGIN:VEVENT", "BEGIN :VEVENT", 1),
        ] {
            assert_eq!(rewritten(&old, Some(&odd)), Err(oddly_laid_out()));
        }
    }

    #[test]
    fn a_length_across_a_clock_change_reads_back() {
        for (start, length) in [("20270327T120000", "P1DT1H"), ("20271031T013000", "PT2H")] {
            let old = series(&format!(
                "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Europe/Paris:{start}\n\
                 DURATION:{length}\nEND:VEVENT\nEND:VCALENDAR"
            ));
            assert_eq!(series(&rewritten(&old, None).unwrap()), old, "{start}");
        }
    }
}
