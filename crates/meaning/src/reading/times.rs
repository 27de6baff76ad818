//! The days and times that some words name, so that a claim's can be held against a receipt's.

use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};

pub(super) const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
pub(super) const MONTHS: &str =
    "january february march april may june july august september october november december";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                       thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
pub(super) const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
                        twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth \
                        nineteenth twentieth";
const HALF_DAY: u32 = 12 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Facet {
    Weekday,
    Month,
    Date,
    DaysAhead,
    /// Minutes on a twelve-hour dial.
    Clock,
    Afternoon,
    Seconds,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Times(Vec<(Facet, u32)>);

impl Times {
    pub fn of(words: &[&str]) -> Self {
        let mut times = Self::default();
        let (mut at, mut discarding) = (0, false);
        while at < words.len() {
            let (before, rest) = words.split_at(at);
            let before = before.last().copied().unwrap_or_default();
            // What no longer holds, or when a thing ends, is not when it is.
            discarding = match rest {
                ["instead" | "rather" | "not" | "until" | "till" | "before" | "after", ..] => true,
                ["from", day, ..] => place(WEEKDAYS, day).is_some(),
                ["to" | "," | ":", ..] => false,
                _ => discarding,
            };
            let mut found = Self::default();
            let length = found.span(rest).or_else(|| found.day(before, rest));
            at += length.or_else(|| found.clock(before, rest)).unwrap_or(1);
            // Nor is a distance from another time.
            let is_distance = found.values(Facet::Seconds).next().is_some()
                && (before == "by"
                    || matches!(
                        words.get(at),
                        Some(&("ago" | "earlier" | "later" | "left" | "before"))
                    ));
            if !discarding && !is_distance {
                times.0.extend(found.0);
            }
        }
        times
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Both name a weekday, say, and no weekday is in both.
    pub fn contradicts(&self, other: &Self) -> bool {
        self.0.iter().any(|&(facet, _)| {
            other.values(facet).next().is_some()
                && !self.values(facet).any(|value| other.0.contains(&(facet, value)))
        })
    }

    pub fn echoes(&self, other: &Self) -> bool {
        self.0.iter().any(|it| other.0.contains(it)) && !self.contradicts(other)
    }

    /// Works out which of "today" and "tomorrow" the weekday could be, in any time zone.
    pub fn written_at(&mut self, moment: &str) {
        let Ok(moment) = moment.parse::<Timestamp>() else { return };
        let weekdays: Vec<u32> = self.values(Facet::Weekday).collect();
        for hours in [-12, 0, 14] {
            let Ok(there) = moment.checked_add(SignedDuration::from_hours(hours)) else { continue };
            let today = Offset::UTC.to_datetime(there).weekday().to_monday_zero_offset();
            let ahead = |weekday| (weekday + 7 - u32::from(today.unsigned_abs())) % 7;
            self.0.extend(weekdays.iter().map(|weekday| (Facet::DaysAhead, ahead(weekday))));
        }
    }

    /// The length of time that `words` begin with, in seconds, and how many words it takes.
    pub fn seconds(words: &[&str]) -> Option<(u32, usize)> {
        let mut found = Self::default();
        let length = found.span(words)?;
        Some((found.values(Facet::Seconds).sum(), length))
    }

    fn values(&self, facet: Facet) -> impl Iterator<Item = u32> {
        self.0.iter().filter(move |it| it.0 == facet).map(|it| it.1)
    }

    /// Like `day` and `clock`, it notes what `words` begin with and says how many words that took.
    fn span(&mut self, words: &[&str]) -> Option<usize> {
        let (seconds, length) = match words {
            ["half", "an", "hour", ..] => (1800, 3),
            ["half", "hour", ..] => (1800, 2),
            ["quarter", "of", "an", "hour", ..] => (900, 4),
            _ => {
                let (count, length) =
                    if matches!(words, ["a" | "an", ..]) { (1, 1) } else { number(words)? };
                let (halves, unit, length) = match words[length..] {
                    ["and", "a", "half", unit, ..] | [unit, "and", "a", "half", ..] => {
                        (1, unit, length + 4)
                    }
                    [unit, ..] => (0, unit, length + 1),
                    [] => return None,
                };
                let unit = match unit.trim_end_matches('s') {
                    "second" => 1,
                    "minute" | "min" => 60,
                    "hour" => 3600,
                    _ => return None,
                };
                (count * unit + halves * unit / 2, length)
            }
        };
        // "1 hour 30 minutes" is one span.
        let mut rest = Self::default();
        let more = (seconds >= 3600).then(|| rest.minutes(&words[length..])).flatten();
        self.0.push((Facet::Seconds, seconds + rest.values(Facet::Seconds).sum::<u32>()));
        Some(length + more.unwrap_or(0))
    }

    fn minutes(&mut self, words: &[&str]) -> Option<usize> {
        let (count, length) = number(words)?;
        words.get(length).filter(|unit| unit.starts_with("min"))?;
        self.0.push((Facet::Seconds, count * 60));
        Some(length + 1)
    }

    fn day(&mut self, before: &str, words: &[&str]) -> Option<usize> {
        let (word, next) = (*words.first()?, words.get(1).copied().unwrap_or_default());
        let by_month = place(MONTHS, before).or(place(MONTHS, next)).is_some();
        let ends_date = matches!(next, "" | "of" | "at") && (before == "the" || by_month);
        let (found, length) = match word {
            "today" | "tonight" => ((Facet::DaysAhead, 0), 1),
            "tomorrow" => ((Facet::DaysAhead, 1), 1),
            "morning" if before != "this" => ((Facet::Afternoon, 0), 1),
            "afternoon" | "evening" if before != "this" => ((Facet::Afternoon, 1), 1),
            "may" if before.parse::<u32>().is_err() && next.parse::<u32>().is_err() => return None,
            "twenty" | "thirty" => {
                ((Facet::Date, number(&[word])?.0 + place(ORDINALS, next)? + 1), 2)
            }
            _ if by_month && word.parse::<u32>().is_ok()
                || matches!(next, "st" | "nd" | "rd" | "th") =>
            {
                ((Facet::Date, word.parse().ok()?), 1)
            }
            _ => {
                let weekday =
                    place(WEEKDAYS, word.trim_end_matches('s')).map(|it| (Facet::Weekday, it));
                let month = place(MONTHS, word).map(|it| (Facet::Month, it));
                let date =
                    place(ORDINALS, word).filter(|_| ends_date).map(|it| (Facet::Date, it + 1));
                (weekday.or(month).or(date)?, 1)
            }
        };
        self.0.push(found);
        Some(length)
    }

    fn clock(&mut self, before: &str, words: &[&str]) -> Option<usize> {
        let (minutes, length) = dial(words)?;
        let after = words.get(length).copied().unwrap_or_default();
        // A bare number is a time only where nothing else could be counted.
        let placed = matches!(before, "at" | "by" | "around" | "from")
            || matches!(before, "for" | "to")
                && matches!(
                    after,
                    "" | "on"
                        | "to"
                        | "in"
                        | "this"
                        | "today"
                        | "tonight"
                        | "tomorrow"
                        | "instead"
                        | "now"
                        | "."
                        | "?"
                        | ","
                )
            || place(WEEKDAYS, before).or(place(WEEKDAYS, after)).is_some();
        let is_bare = number(words).is_some_and(|(_, bare)| bare == length);
        if is_bare && !placed && !matches!(after, "am" | "pm" | "o") {
            return None;
        }
        self.0.push((Facet::Clock, minutes % HALF_DAY));
        if matches!(after, "am" | "pm") || minutes >= HALF_DAY + 60 {
            self.0.push((Facet::Afternoon, u32::from(after != "am")));
        }
        Some(length)
    }
}

/// A time of day in minutes, and how many words it takes.
pub(super) fn dial(words: &[&str]) -> Option<(u32, usize)> {
    let hour = |words: &[&str]| match words {
        ["noon" | "midday" | "midnight", ..] => Some(HALF_DAY),
        _ => number(words.get(..1)?).filter(|it| it.0 < 24).map(|it| it.0 * 60),
    };
    let (minutes, length) = match words {
        ["quarter", ..] => (15, 1),
        ["half", next, ..] if *next != "past" => return Some((hour(&words[1..])? + 30, 2)),
        ["half", ..] => (30, 1),
        [word, ..] if word.contains(':') => {
            let (hours, minutes) = word.split_once(':')?;
            return Some((hour(&[hours])? + number(&[minutes])?.0, 1));
        }
        ["noon" | "midday" | "midnight", ..] => return Some((HALF_DAY, 1)),
        _ => number(words)?,
    };
    let rest = &words[length..];
    match (rest, rest.get(1..).and_then(hour)) {
        (["past", ..], Some(hour)) => Some((hour + minutes, length + 2)),
        // "Five to six" may as well be a range, so it is read as one.
        (["to", ..], Some(hour))
            if matches!(words[0], "quarter" | "twenty")
                || words[0] == "ten" && hour > 60 && hour < 600 =>
        {
            Some(((hour + HALF_DAY - minutes) % HALF_DAY, length + 2))
        }
        _ => {
            let skipped = usize::from(rest.first() == Some(&"oh"));
            let past =
                number(&rest[skipped..]).filter(|it| it.0 < 60 && (it.0 >= 10 || skipped == 1));
            let (past, more) = past.map_or((0, 0), |(past, more)| (past, more + skipped));
            Some((hour(words)? + past, 1 + more))
        }
    }
}

/// A number under a thousand, and how many words it takes.
pub(super) fn number(words: &[&str]) -> Option<(u32, usize)> {
    let word = words.first()?;
    if let Some(tens) = place(TENS, word) {
        let units = words.get(1).and_then(|word| place(NUMBERS, word)).filter(|it| *it < 10);
        return Some((20 + tens * 10 + units.unwrap_or(0), 1 + usize::from(units.is_some())));
    }
    let number = place(NUMBERS, word).or(word.parse().ok())?;
    (number < 1000).then_some((number, 1))
}

pub(super) fn place(names: &str, word: &str) -> Option<u32> {
    names.split(' ').zip(0..).find(|(name, _)| *name == word).map(|(_, place)| place)
}
