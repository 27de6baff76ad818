//! Times of day.

use super::abbreviations::spell;
use super::{BOUNDARY, DASH, Found, Kind, Reading, Rule, join, say};
use crate::script::numbers::cardinal;

/// `3`, `3:30` or `3.30`: a time only when "am" or "pm" says so.
const LOOSE: &str = r"(?:2[0-3]|[01]?\d)(?:[:.][0-5]\d)?";
const CLOCK: &str = r"(?:2[0-4]|[01]?\d):[0-5]\d(?::[0-5]\d)?";
const HALF: &str = r"[aApP]\.?[mM]";
/// Models often put a no-break space before "PM".
const SPACE: &str = r"[ \x{A0}\x{202F}]?";

pub fn rules() -> Vec<Rule> {
    // The stop in "at 3 PM. " ends a sentence, which must not wait for the other end of a range.
    let from_half = r"[aApP](?:\.[mM]\.?|[mM])";
    let from = format!("(?<from>{LOOSE})(?:{SPACE}(?<from_half>{from_half}))?(?:{DASH}| to )");
    vec![
        Rule::new(format!("(?:{from})?(?<to>{CLOCK}|{LOOSE}){SPACE}(?<half>{HALF})"), times)
            .before(BOUNDARY),
        Rule::new(format!("(?:(?<from>{CLOCK}){DASH})?(?<to>{CLOCK})(?: o['’]clock)?"), times)
            .before(r"[^\d]"),
    ]
}

fn times(found: &Found) -> Option<Reading> {
    let half = found.get("half");
    let time = |group| clock(found.get(group)?, half.is_some());
    let words = join([
        time("from"),
        found.get("from_half").map(spell),
        found.get("from").map(|_| "to".into()),
        time("to"),
        half.map(spell),
    ]);
    let dotted = half.is_some_and(|half| half.contains('.'));
    Some(say(words, if dotted { Kind::Abbreviation } else { Kind::Number }))
}

fn clock(written: &str, has_half: bool) -> Option<String> {
    let mut parts = written.split([':', '.']);
    let (hour, minutes) = (parts.next()?, parts.next().unwrap_or("00"));
    let name = cardinal(hour);
    let time = match (hour.parse::<u8>().ok()?, minutes) {
        (_, "00") if has_half => name,
        (0 | 24, "00") => "midnight".into(),
        (1..=12, "00") => format!("{name} o'clock"),
        (_, "00") => format!("{name} hundred"),
        _ if minutes.starts_with('0') => format!("{name} oh {}", cardinal(minutes)),
        _ => format!("{name} {}", cardinal(minutes)),
    };
    Some(match parts.next() {
        None | Some("00") => time,
        Some("01") => format!("{time} and one second"),
        Some(seconds) => format!("{time} and {} seconds", cardinal(seconds)),
    })
}
