//! Days and times as a model or a screen writes them, and as a person reads them. The model reads
//! the person's words; the arithmetic is all here.

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;
use jiff::{Timestamp, ZonedDateTime};
use skippy_protocol::{Error, ErrorCode, Result};

/// A day, with or without a time, on the person's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    pub day: Date,
    pub time: Option<Time>,
}

impl When {
    /// Reads `2026-03-06`, `today`, `tomorrow` or `friday`, then perhaps `15:30`. A weekday is the
    /// next one, or today if its time is still to come. A time alone is on `usual_day`. It also
    /// reads what `in_words` writes, which a model copies from a result.
    pub fn parse(text: &str, now: &ZonedDateTime, usual_day: Date) -> Result<Self> {
        let text = text.trim();
        let read = || {
            if let Ok(moment) = text.parse::<Timestamp>() {
                return Some(Self::from(now.time_zone().to_datetime(moment)));
            }
            let dated = text.get(..10).and_then(|day| Some((day.parse().ok()?, text.get(10..)?)));
            if let Some((day, rest)) = dated {
                return Some(Self { day, time: time(rest.trim_start_matches(['T', 't']))? });
            }
            if let Some(time @ Some(_)) = time(text) {
                return Some(Self { day: usual_day, time });
            }
            let (day, rest) = text.split_once(" at ").unwrap_or((text, ""));
            if let Some(day) = day_in_words(day, now.year()) {
                return Some(Self { day, time: time(rest)? });
            }
            let (word, rest) = text.split_once([' ', ',']).unwrap_or((text, ""));
            let time = time(rest)?;
            Some(Self { day: named_day(word, time, now)?, time })
        };
        let message = match read() {
            Some(when) if (1900..=2200).contains(&when.day.year()) => return Ok(when),
            Some(_) => "That is too far off. Give a year from 1900 to 2200.",
            None => {
                "That is not a day or a time. Write it like 2026-03-06, 2026-03-06T15:30, \
                 tomorrow 09:00 or friday 15:30."
            }
        };
        Err(Error::new(ErrorCode::Invalid, message))
    }

    /// For what makes no sense without a time.
    pub fn timed(self) -> Result<DateTime> {
        let missing = || Error::new(ErrorCode::Invalid, "A time of day is needed too.");
        Ok(self.day.to_datetime(self.time.ok_or_else(missing)?))
    }

    /// Such as "Friday 6 March at 3:30 PM", with the year if it is not this one.
    pub fn in_words(self, today: Date) -> String {
        let format = if self.day.year() == today.year() { "%A %-d %B" } else { "%A %-d %B %Y" };
        let day = self.day.strftime(format);
        match self.time {
            Some(time) => format!("{day} at {}", clock(time)),
            None => day.to_string(),
        }
    }
}

impl From<DateTime> for When {
    fn from(moment: DateTime) -> Self {
        Self { day: moment.date(), time: Some(moment.time()) }
    }
}

/// Such as "3:30 PM" or "9 AM".
pub fn clock(time: Time) -> String {
    time.strftime(if time.minute() == 0 { "%-I %p" } else { "%-I:%M %p" }).to_string()
}

/// The outer `None` is text that is not a time, and the inner one is no text.
fn time(text: &str) -> Option<Option<Time>> {
    let text = text.trim().trim_start_matches("at ");
    if text.is_empty() {
        return Some(None);
    }
    let formats = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I %p"];
    formats.iter().find_map(|format| Time::strptime(format, text).ok()).map(Some)
}

/// With no year given, the weekday tells this year from the next.
fn day_in_words(text: &str, this_year: i16) -> Option<Date> {
    [text.into(), format!("{text} {this_year}"), format!("{text} {}", this_year + 1)]
        .iter()
        .find_map(|dated| Date::strptime("%A %d %B %Y", dated).ok())
}

fn named_day(word: &str, time: Option<Time>, now: &ZonedDateTime) -> Option<Date> {
    let today = now.date();
    match word.to_lowercase().as_str() {
        "today" => Some(today),
        "tomorrow" => today.tomorrow().ok(),
        name => {
            let weekday = strtime::parse("%A", name).ok()?.weekday()?;
            let to_come = weekday == today.weekday() && time.is_none_or(|time| time > now.time());
            if to_come { Some(today) } else { today.nth_weekday(1, weekday).ok() }
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use jiff::tz::TimeZone;

    use super::*;

    fn read(text: &str) -> Result<String> {
        let zone = TimeZone::posix("AEST-10").unwrap();
        let now = date(2026, 3, 6).at(12, 0, 0, 0).to_zoned_datetime(zone).unwrap();
        Ok(When::parse(text, &now, date(2026, 3, 10))?.in_words(now.date()))
    }

    #[test]
    fn days_and_times_are_read_on_the_persons_clock() {
        for (text, expected) in [
            ("2027-01-02", "Saturday 2 January 2027"),
            ("2026-03-09T15:30:00", "Monday 9 March at 3:30 PM"),
            ("2026-03-09 09:00", "Monday 9 March at 9 AM"),
            ("2026-03-09T23:00:00Z", "Tuesday 10 March at 9 AM"),
            ("Tomorrow at 7 pm", "Saturday 7 March at 7 PM"),
            ("friday 15:30", "Friday 6 March at 3:30 PM"),
            ("friday 11:00", "Friday 13 March at 11 AM"),
            ("Thursday", "Thursday 12 March"),
            ("15:30", "Tuesday 10 March at 3:30 PM"),
            ("saturday 2 january at 09:00", "Saturday 2 January 2027 at 9 AM"),
        ] {
            assert_eq!(read(text).unwrap(), expected, "{text}");
            assert_eq!(read(expected).unwrap(), expected);
        }
    }

    #[test]
    fn a_far_year_is_refused_with_an_offset_too() {
        for text in ["9999-03-09T23:00:00Z", "0026-03-09T23:00:00+05:30"] {
            assert_eq!(read(text).unwrap_err().code, ErrorCode::Invalid, "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        let not_days =
            ["", "soon", "2026-02-30", "Monday 6 March", "9999-12-31", "日本語の日付です"];
        for text in not_days.into_iter().chain(["friday 25:00", "Friday 6 March at noon"]) {
            assert_eq!(read(text).unwrap_err().code, ErrorCode::Invalid, "{text}");
        }
    }
}
