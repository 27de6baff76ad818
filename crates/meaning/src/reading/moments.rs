//! Every day and time that a request could mean. A small model may write no other, since it cannot
//! count days, and makes up times that nobody said.

use std::ops::RangeInclusive;

use jiff::civil::{Date, Time, Weekday};
use jiff::{Span, ToSpan};

use super::times::{MONTHS, ORDINALS, Times, WEEKDAYS, dial, number, place};

/// Nobody who says "at three" means the night.
const EARLIEST_UNSAID_HOUR: u32 = 6;
const NOON: u32 = 12 * 60;
pub(super) const CORRECTING: &[&str] = &["no", "sorry", "actually", "wait", "mean", "meant"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    /// A week or a weekend is a stretch of days.
    pub days: Vec<RangeInclusive<Date>>,
    /// "At eight" gives both.
    pub times: Vec<Time>,
    /// The "four" of "from two to four".
    pub ends: Vec<Time>,
    /// Lengths of time, in seconds.
    pub lengths: Vec<u32>,
}

impl Moments {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn of(words: &[&str], today: Date) -> Self {
        let (mut moments, mut dates, mut at) = (Self::default(), Vec::new(), 0);
        let (mut is_denied, mut corrects) = (false, false);
        while let Some(rest @ [word, ..]) = words.get(at..) {
            let before = at.checked_sub(1).map_or("", |at| words[at]);
            is_denied = *word == "not" && rest.get(1) != Some(&"to")
                || is_denied && !matches!(*word, "," | "but" | "." | "—");
            let (mut found, mut dated) = (Self::default(), None);
            corrects |= CORRECTING.contains(word) && !(dates.is_empty() && moments.is_empty());
            at += if let Some((seconds, length)) = Times::seconds(rest) {
                found.lengths.push(seconds);
                length
            } else if let (&[said], true, Some((count, length))) =
                (&moments.lengths[..], corrects && moments.times.is_empty(), number(rest))
            {
                // "Five minutes, no, eight".
                let unit = [3600, 60].into_iter().find(|unit| said % unit == 0).unwrap_or(1);
                found.lengths.push(count * unit);
                length
            } else if let Some((day, length)) = date(before, rest, today) {
                dated = Some(day..=day);
                length
            } else if let Some((days, length)) = days(before, rest, words, today) {
                found.days.push(days);
                length
            } else if let Some((times, length)) = times(before, rest, words) {
                let is_end = matches!(before, "to" | "until" | "till" | "and" | "—")
                    && !moments.times.is_empty();
                if is_end {
                    found.ends = times
                } else {
                    found.times = times
                }
                length
            } else {
                1
            };
            if !is_denied {
                add(&mut dates, Vec::from_iter(dated), corrects);
                add(&mut moments.days, found.days, corrects);
                add(&mut moments.times, found.times, corrects);
                add(&mut moments.ends, found.ends, corrects);
                add(&mut moments.lengths, found.lengths, corrects);
            }
        }
        // The "Friday" of "Friday the 15th" and the "week" of "Friday next week" add nothing.
        if !dates.is_empty() {
            moments.days = dates;
        } else if moments.days.iter().any(is_one_day) {
            moments.days.retain(is_one_day);
        }
        moments.days.dedup();
        moments
    }
}

fn add<T>(known: &mut Vec<T>, more: Vec<T>, in_their_place: bool) {
    if in_their_place && !more.is_empty() {
        known.clear();
    }
    known.extend(more);
}

fn is_one_day(days: &RangeInclusive<Date>) -> bool {
    days.start() == days.end()
}

/// A day of a month, and how many words it takes. Without a year or a month, it is the next.
fn date(before: &str, words: &[&str], today: Date) -> Option<(Date, usize)> {
    if let [y, m, d, ..] = words
        && let Some(year) = year(y)
    {
        return Some((Date::new(year, m.parse().ok()?, d.parse().ok()?).ok()?, 3));
    }
    let skipping = |word, at: usize| at + usize::from(words.get(at) == Some(&word));
    let (month, day, length) = if let Some(month) = month(words.first()?) {
        let at = skipping("the", 1);
        let (day, length, _) = day_of_month(words.get(at..)?)?;
        (Some(month), day, at + length)
    } else {
        let (day, length, is_ordinal) = day_of_month(words)?;
        let at = skipping("of", length);
        let ends_there = words.get(length).is_none_or(|next| {
            words[0].parse::<u8>().is_ok() || matches!(*next, "at" | "," | "." | "?" | "to")
        });
        match words.get(at).and_then(|word| self::month(word)) {
            Some(month) => (Some(month), day, at + 1),
            None if is_ordinal && before == "the" && ends_there => (None, day, length),
            None => return None,
        }
    };
    let at = skipping(",", length);
    if let Some((year, month)) = words.get(at).and_then(|word| year(word)).zip(month) {
        return Some((Date::new(year, month, day).ok()?, at + 1));
    }
    let skipped = usize::from(words[length..].starts_with(&["of", "next", "month"]));
    let months = today.first_of_month().series(1.month()).skip(skipped).take(12 * 8);
    let mut dates = months
        .filter(|first| month.is_none_or(|month| first.month() == month))
        .filter_map(|first| first.with().day(day).build().ok());
    Some((dates.find(|date| *date >= today)?, length + 3 * skipped))
}

/// With how many words it takes, and whether it is an ordinal.
fn day_of_month(words: &[&str]) -> Option<(i8, usize, bool)> {
    let ordinal = |word| place(ORDINALS, word).map(|place| place + 1);
    let (day, length, is_ordinal) = match *words {
        [digits, "st" | "nd" | "rd" | "th", ..] => (digits.parse().ok()?, 2, true),
        [tens @ ("twenty" | "thirty"), units, ..] if ordinal(units).is_some() => {
            (number(&[tens])?.0 + ordinal(units)?, 2, true)
        }
        ["thirtieth", ..] => (30, 1, true),
        [word, ..] if ordinal(word).is_some() => (ordinal(word)?, 1, true),
        _ => number(words).map(|(day, length)| (day, length, false))?,
    };
    Some((i8::try_from(day).ok().filter(|day| (1..=31).contains(day))?, length, is_ordinal))
}

fn month(word: &str) -> Option<i8> {
    let is_it = |name: &str| word.len() >= 3 && word.len() <= 4 && name.starts_with(word);
    MONTHS.split(' ').zip(1..).find(|(name, _)| *name == word || is_it(name)).map(|it| it.1)
}

fn year(word: &str) -> Option<i16> {
    word.parse().ok().filter(|year| (1900..=2200).contains(year))
}

/// Days that are named from today, and how many words that takes.
fn days(
    before: &str,
    words: &[&str],
    all: &[&str],
    today: Date,
) -> Option<(RangeInclusive<Date>, usize)> {
    let on = |span: Span| today.checked_add(span).ok();
    let one = |day: Date, length| Some((day..=day, length));
    let of_week = |weeks: i32, weekday: Weekday| {
        let from_monday = |weekday: Weekday| i32::from(weekday.to_monday_zero_offset());
        on((7 * weeks + from_monday(weekday) - from_monday(today.weekday())).days())
    };
    let weeks = i32::from(before == "next") - i32::from(before == "last");
    let from_today = |day: Date| if weeks < 0 { day } else { day.max(today) };
    match *words {
        ["day", "before", "yesterday", ..] => one(on(-2.days())?, 3),
        ["day", "after", "tomorrow", ..] => one(on(2.days())?, 3),
        ["today" | "tonight", ..] | ["this", "morning" | "afternoon" | "evening", ..] => {
            one(today, 1)
        }
        ["tomorrow", ..] => one(on(1.day())?, 1),
        ["yesterday", ..] => one(on(-1.day())?, 1),
        ["end", "of", "the" | "this", "month", ..] => one(today.last_of_month(), 4),
        ["weekend", ..] => {
            let saturday = from_today(of_week(weeks, Weekday::Saturday)?);
            Some((saturday..=of_week(weeks, Weekday::Sunday)?, 1))
        }
        ["week", ..] if matches!(before, "this" | "next" | "last" | "my") => {
            let monday = from_today(of_week(weeks, Weekday::Monday)?);
            Some((monday..=of_week(weeks, Weekday::Sunday)?, 1))
        }
        [word, ..] if let Some(weekday) = weekday(word) => {
            if before == "last" {
                one(today.nth_weekday(-1, weekday).ok()?, 1)
            } else if before == "next" || all.windows(2).any(|pair| pair == ["next", "week"]) {
                one(of_week(1, weekday)?, 1)
            } else {
                one(today.yesterday().ok()?.nth_weekday(1, weekday).ok()?, 1)
            }
        }
        _ => {
            let (span, length) = distance(words)?;
            match words[length..] {
                ["from" | "after" | "on", next, ..] if next != "now" => {
                    let (from, more) = days("", &words[length + 1..], &[], today)?;
                    one(from.start().checked_add(span).ok()?, length + 1 + more)
                }
                ["ago", ..] => one(on(-span)?, length),
                ["from" | "later" | "'s", ..] => one(on(span)?, length),
                _ => one(on(span).filter(|_| matches!(before, "in" | "within" | "after"))?, length),
            }
        }
    }
}

fn weekday(word: &str) -> Option<Weekday> {
    let short = ["mon", "tue", "tues", "wed", "thu", "thur", "thurs", "fri"].contains(&word);
    let is_it = |name: &str| name == word.trim_end_matches('s') || short && name.starts_with(word);
    Weekday::from_monday_zero_offset(WEEKDAYS.split(' ').position(is_it)?.try_into().ok()?).ok()
}

/// "Three weeks", and how many words that takes.
fn distance(words: &[&str]) -> Option<(Span, usize)> {
    let (count, length) = match words {
        ["a", "couple", "of", ..] => (2, 3),
        ["a", ..] => (1, 1),
        _ => number(words)?,
    };
    let count = i64::from(count);
    let span = match words.get(length)?.trim_end_matches('s') {
        "day" => count.days(),
        "week" => count.weeks(),
        "fortnight" => (2 * count).weeks(),
        "month" => count.months(),
        "year" => count.years(),
        _ => return None,
    };
    Some((span, length + 1))
}

/// What a time of day could be, and how many words it takes.
fn times(before: &str, words: &[&str], all: &[&str]) -> Option<(Vec<Time>, usize)> {
    let (minutes, length) = dial(words)?;
    let after = words.get(length).copied().unwrap_or_default();
    let is_bare = number(words).is_some_and(|(_, bare)| bare == length);
    let is_last = matches!(after, "" | "." | "," | "?" | "!" | "instead" | "please" | "to");
    let is_day = |word| weekday(word).is_some() || matches!(word, "today" | "tonight" | "tomorrow");
    // A bare number is a time only where nothing else could be counted.
    let is_placed = matches!(before, "at" | "by" | "around" | "from" | "until" | "till")
        || matches!(after, "am" | "pm" | "o")
        || (is_last || is_day(after) || matches!(after, "in" | "on" | "this"))
            && (is_day(before)
                || matches!(
                    before,
                    "for" | "to" | "it" | "that" | "meant" | "said" | "'s" | "," | ""
                ));
    if is_bare && !is_placed {
        return None;
    }
    let says = |these: &[&str]| all.iter().any(|word| these.contains(word));
    let is_early = says(&["morning"]) || all.windows(2).any(|pair| pair == ["wake", "me"]);
    let is_late = says(&["afternoon", "evening", "tonight", "night"]);
    let (morning, evening) = (minutes % NOON, minutes % NOON + NOON);
    let could_be = match (words[0], after) {
        ("midnight", _) | (_, "am") => vec![morning],
        ("noon" | "midday", _) | (_, "pm") => vec![evening],
        (digits, _) if minutes >= NOON + 60 || digits.starts_with('0') => vec![minutes],
        _ if is_early && !is_late => vec![morning],
        _ if is_late && !is_early => vec![evening],
        _ if morning < EARLIEST_UNSAID_HOUR * 60 => vec![evening],
        _ => vec![morning, evening],
    };
    let time = |minutes: u32| Time::midnight().wrapping_add(i64::from(minutes).minutes());
    Some((could_be.into_iter().map(time).collect(), length))
}

#[cfg(test)]
mod tests {
    use super::super::words::{unquoted, words};
    use super::*;

    /// On Wednesday 4 March 2026.
    fn read(text: &str) -> String {
        let found = Moments::of(&unquoted(&words(text)), jiff::civil::date(2026, 3, 4));
        let days = found.days.iter().map(|days| match is_one_day(days) {
            true => days.start().to_string(),
            false => format!("{}..{}", days.start(), days.end()),
        });
        let times = found.times.iter().map(|time| time.strftime("%R").to_string());
        let ends = found.ends.iter().map(|time| time.strftime("-%R").to_string());
        let lengths = found.lengths.iter().map(|seconds| format!("{seconds}s"));
        Vec::from_iter(days.chain(times).chain(ends).chain(lengths)).join(" ")
    }

    #[test]
    fn days_and_times_are_counted_from_today() {
        for (text, expected) in [
            ("Friday at three", "2026-03-06 15:00"),
            ("tomorrow at 8", "2026-03-05 08:00 20:00"),
            ("half past seven tonight", "2026-03-04 19:30"),
            ("next Monday from 2 to 4pm", "2026-03-09 14:00 -16:00"),
            ("Friday next week", "2026-03-13"),
            ("the day after tomorrow at noon", "2026-03-06 12:00"),
            ("Tuesday the 31st", "2026-03-31"),
            ("on the 2nd", "2026-04-02"),
            ("Feb 29", "2028-02-29"),
            ("the twenty first of June, 2027", "2027-06-21"),
            ("2026-12-01 at 07:05", "2026-12-01 07:05"),
            ("in three weeks", "2026-03-25"),
            ("a week from tomorrow", "2026-03-12"),
            ("this weekend", "2026-03-07..2026-03-08"),
            ("not Friday, Thursday", "2026-03-05"),
            ("Tuesday at 9am, no, Friday", "2026-03-06 09:00"),
            ("two hours, sorry, three", "10800s"),
            ("sorry, Monday and Tuesday", "2026-03-09 2026-03-10"),
            ("not to forget the bins at 6 pm", "18:00"),
            ("at 3, to wake the baby", "15:00"),
            ("three days ago", "2026-03-01"),
            ("last Friday", "2026-02-27"),
            ("in an hour and a half", "5400s"),
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn other_numbers_name_no_moment() {
        for text in ["Buy six eggs", "the first thing I said", "I may go", "a two day course"] {
            assert_eq!(read(text), "", "{text}");
        }
    }
}
