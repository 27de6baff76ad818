//! Numbers that stand alone: phone numbers, ordinals, years, ranges and the rest.

use super::{BOUNDARY, Context, DASH, Found, Kind, Reading, Rule, say};
use crate::script::numbers::{DECIMAL, cardinal, decimal, digits, ordinal, year};

const PHONES: [&str; 5] = [
    r"\+\d{1,3}(?:[-. ]?\(?\d{1,5}\)?){2,5}\d\d",
    r"(?:1[-. ])?(?:\(\d{3}\) ?|\d{3}[-. ])\d{3}[-. ]\d{4}",
    r"(?:0\d{2,4}|\(0\d{2,4}\))(?:[- ]\d{3,7}){1,2}",
    r"\d{4}(?: \d{4}){3}",
    r"\d+(?:-\d+){2,}",
];

const BEFORE_DIGITS: &str = "call dial code pin passcode zip extension";
const BEFORE_A_YEAR: &str =
    "in since until from by of year circa around before after between and to";

pub fn rules() -> Vec<Rule> {
    let whole = |pattern: &str, read: fn(&Found) -> Option<Reading>| {
        Rule::new(pattern, read).before(r"[^\d]")
    };
    vec![
        whole(&PHONES.join("|"), phone),
        whole(r"\d{3}-\d{4}", |found| phone(found).filter(|_| !is_round_range(found.text()))),
        Rule::new(r"(?<number>\d{1,3}(?:,\d{3})+|\d+)(?i:st|nd|rd|th)", |found| {
            Some(say(ordinal(found.get("number")?), Kind::Name))
        })
        .before(BOUNDARY),
        Rule::new(r"(?<number>[12]\d\d0|[2-9]0)['’]?s", decade).before(BOUNDARY),
        Rule::new(r"\d+(?:\.\d+){2,}", |found| {
            let parts: Vec<String> = found.text().split('.').map(cardinal).collect();
            number(parts.join(" point "))
        }),
        // "10 - 4" and "3 - 5 = -2" are sums.
        Rule::new(format!("(?<from>{DECIMAL})(?<dash>{DASH})(?<to>{DECIMAL})"), range)
            .before(r"(?<equals> ?=)|[^\d]"),
        whole(r"(?<from>\d+):(?<to>\d+)", |found| {
            number(format!("{} to {}", cardinal(found.get("from")?), cardinal(found.get("to")?)))
        }),
        Rule::new(DECIMAL, |found| number(plain(found.text(), found.context)))
            .when(|c| !c.touching),
        // Straight after a word, a dot is a full stop rather than a decimal point.
        Rule::new(DECIMAL, |found| {
            number(plain(found.text(), found.context)).filter(|_| !found.text().starts_with('.'))
        }),
    ]
}

fn number(words: String) -> Option<Reading> {
    Some(say(words, Kind::Number))
}

fn phone(found: &Found) -> Option<Reading> {
    let groups =
        found.text().split(|c: char| !c.is_ascii_digit()).filter(|group| !group.is_empty());
    let plus = if found.text().starts_with('+') { "plus " } else { "" };
    number(format!("{plus}{}", groups.map(digits).collect::<Vec<_>>().join(", ")))
}

/// `500-1000`, which has the shape of a local phone number.
fn is_round_range(written: &str) -> bool {
    written.contains("0-") && written.ends_with('0') && !written.contains("-0")
}

fn decade(found: &Found) -> Option<Reading> {
    let name = year(found.get("number")?);
    number(name.strip_suffix('y').map_or_else(|| format!("{name}s"), |stem| format!("{stem}ies")))
}

fn range(found: &Found) -> Option<Reading> {
    let (from, to) = (found.get("from")?, found.get("to")?);
    let falls = from.parse::<f64>().ok() > to.parse().ok();
    let is_sum = found.get("equals").is_some() || (falls && found.get("dash")? == " - ");
    let joint = if is_sum { "minus" } else { "to" };
    number(format!("{} {joint} {}", plain(from, found.context), plain(to, found.context)))
}

fn plain(numeral: &str, context: &Context) -> String {
    if numeral.contains([',', '.']) {
        return decimal(numeral);
    }
    let is_code = match numeral.len() {
        // The rest of a numeral that was too long to take at once.
        _ if context.touching && context.after(Kind::Number) => true,
        1 => false,
        _ if numeral.starts_with('0') => true,
        2 => false,
        3..=6 => context.follows(BEFORE_DIGITS),
        _ => !numeral.ends_with("000"),
    };
    match numeral.parse::<u16>() {
        _ if is_code => digits(numeral),
        Ok(1900..=2099) => year(numeral),
        Ok(1000..=1899) if context.follows(BEFORE_A_YEAR) || context.after(Kind::Name) => {
            year(numeral)
        }
        _ => cardinal(numeral),
    }
}
