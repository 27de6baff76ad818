//! The kinds of value that a property holds.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use super::Length;

const LONGEST_TEXT: usize = 200;

/// A day or a time as it is written, before its zone is known.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub wall: DateTime,
    pub is_date: bool,
    pub is_utc: bool,
}

/// Reads `20260306`, `20260306T153000` or `20260306T153000Z`.
pub fn stamp(text: &str) -> Option<Stamp> {
    let text = text.trim().trim_matches('"');
    let local = text.strip_suffix(['Z', 'z']).unwrap_or(text);
    let (day, time) = match local.split_once(['T', 't']) {
        Some((day, time)) => (day, Some(time)),
        None => (local, None),
    };
    let (year, month, day) = digits(day, 8)?;
    let (hour, minute, second) = time.map_or(Some((0, 0, 0)), |time| digits(time, 6))?;
    let second = if second == 60 { 59 } else { second };
    let clock = Time::new(hour.try_into().ok()?, minute, second, 0).ok()?;
    let wall = Date::new(year, month, day).ok()?.to_datetime(clock);
    Some(Stamp { wall, is_date: time.is_none(), is_utc: time.is_some() && local != text })
}

/// Splits off the last two pairs of digits.
fn digits(text: &str, count: usize) -> Option<(i16, i8, i8)> {
    let (first, pairs) = (text.len() == count && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.split_at(count - 4))?;
    let (second, third) = pairs.split_at(2);
    Some((first.parse().ok()?, second.parse().ok()?, third.parse().ok()?))
}

/// Reads `+0530`, `-000115` or `+5:30`, as seconds east of UTC.
pub fn offset(text: &str) -> Option<i32> {
    let (sign, size) = match text.trim().split_at_checked(1)? {
        ("+", size) => (1, size),
        ("-", size) => (-1, size),
        _ => return None,
    };
    let mut size = size.replace([':', '.'], "");
    if size.len() % 2 == 1 {
        size.insert(0, '0');
    }
    let (hours, minutes, seconds) = digits(&format!("{size:0<6}"), 6)?;
    let total = i32::from(hours) * 3600 + i32::from(minutes) * 60 + i32::from(seconds);
    (hours < 24).then_some(sign * total)
}

/// Reads `P1DT2H30M` or `P2W`. No event ends before it starts, so a negative one is no time.
pub fn duration(text: &str) -> Option<Length> {
    let text = text.to_uppercase();
    let parts = text.trim_start_matches(['+', '-']).strip_prefix('P')?;
    let (mut days, mut seconds, mut in_time) = (0_i64, 0_i64, false);
    for part in parts.split_inclusive(|letter: char| letter.is_ascii_alphabetic()) {
        if part == "T" {
            in_time = true;
            continue;
        }
        let (number, unit) = part.split_at_checked(part.len() - 1)?;
        let (total, size) = match unit {
            "W" => (&mut days, 7),
            "D" => (&mut days, 1),
            "H" => (&mut seconds, 3600),
            "M" if in_time => (&mut seconds, 60),
            "S" => (&mut seconds, 1),
            _ => return None,
        };
        *total = total.checked_add(i64::from(number.parse::<u32>().ok()?) * size)?;
    }
    let length = Length { days: days.try_into().ok()?, exact: SignedDuration::from_secs(seconds) };
    Some(if text.starts_with('-') { Length::default() } else { length })
}

/// Unescaped, on one line, and cut to the length of a title.
pub fn text(value: &str) -> String {
    let (mut plain, mut letters) = (String::new(), value.chars().peekable());
    while let Some(letter) = letters.next() {
        match letters.next_if(|next| letter == '\\' && "nN,;:\"\\".contains(*next)) {
            Some('n' | 'N') => plain.push(' '),
            escaped => plain.push(escaped.unwrap_or(letter)),
        }
    }
    let words = plain.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(LONGEST_TEXT).collect()
}
