//! Dates, and the short names of months and days.

use super::{BOUNDARY, DASH, Found, Kind, Reading, Rule, Table, is_among, join, say};
use crate::script::numbers::{ordinal, year};

#[rustfmt::skip]
const MONTHS: Table<&str> = Table(&[
    ("January Jan", "January"), ("February Feb", "February"), ("March Mar", "March"),
    ("April Apr", "April"), ("May", "May"), ("June Jun", "June"), ("July Jul", "July"),
    ("August Aug", "August"), ("September Sept Sep", "September"), ("October Oct", "October"),
    ("November Nov", "November"), ("December Dec", "December"),
]);

#[rustfmt::skip]
const WEEKDAYS: Table<&str> = Table(&[
    ("Monday Mon", "Monday"), ("Tuesday Tues Tue", "Tuesday"), ("Wednesday Weds Wed", "Wednesday"),
    ("Thursday Thurs Thur Thu", "Thursday"), ("Friday Fri", "Friday"),
    ("Saturday Sat", "Saturday"), ("Sunday Sun", "Sunday"),
]);

/// Short names that are also words or people, and so need a sign of being dates.
const AMBIGUOUS: &str = "Jan Mar Jun Sat Sun";
const BEFORE_A_DATE: &str = "on in next last this every until since early late";
const BEFORE_A_SHORT_DATE: &str =
    "on due until since monday tuesday wednesday thursday friday saturday sunday";

const DAY: &str = r"(?:3[01]|[12]\d|0?[1-9])";
const MONTH_NUMBER: &str = "(?:1[0-2]|0?[1-9])";
const YEAR: &str = r"(?<year>[12]\d{3})";

pub fn rules() -> Vec<Rule> {
    let (month, weekday) = (MONTHS.pattern(), WEEKDAYS.pattern());
    let name = format!("(?:{month}|{weekday})");
    let days = format!("(?<day>{DAY})(?:st|nd|rd|th)?(?:[-–](?<last_day>{DAY})(?:st|nd|rd|th)?)?");
    let dated = |pattern: String, read: fn(&Found) -> _| Rule::new(pattern, read).before(BOUNDARY);
    vec![
        Rule::new(format!("{YEAR}[-/](?<month>{MONTH_NUMBER})[-/](?<day>{DAY})T?"), month_first)
            .before(r"[^\d]|\d\d:"),
        dated(format!("(?<month>{MONTH_NUMBER})/(?<day>{DAY})/{YEAR}"), month_first),
        // Elsewhere, "3/4" is a fraction.
        Rule::new(format!("(?<month>{MONTH_NUMBER})/(?<day>{DAY})"), month_first)
            .before("[^0-9A-Za-z/]")
            .when(|c| c.follows(BEFORE_A_SHORT_DATE)),
        dated(format!("(?<day>{DAY})[-/.](?<month>{MONTH_NUMBER})[-/.]{YEAR}"), day_first),
        // In "26 Dec 3:30" and "Dec 3.5%", the number after the month is not a day.
        Rule::new(format!(r"(?<month>{month})\.? {days}(?:,? {YEAR})?"), month_first)
            .before(r"[^0-9A-Za-z:.,%]|[:.,][^\d]"),
        dated(format!(r"{days} (?:of )?(?<month>{month})(?:\.?,? {YEAR})?"), day_first),
        Rule::new(format!(r"(?<from>{name})\.?{DASH}(?<to>{name})"), |found| {
            let (from, to) = (found.get("from")?, found.get("to")?);
            Some(say(format!("{} to {}", full_name(from)?, full_name(to)?), kind(to)))
        })
        .before(BOUNDARY),
        // Full names are left to be ordinary words, which wait for nothing.
        Rule::new(short_names(), short_name)
            .before(format!(r"(?<sign>\.?,? (?:\d|{month}|{weekday})|\. [a-z])|[^0-9A-Za-zÀ-ɏ'’]")),
    ]
}

/// Whether a capitalised word may carry on a sentence after a time, as in "5 p.m. Friday".
pub fn is_name(word: &str) -> bool {
    full_name(word).is_some()
}

fn full_name(written: &str) -> Option<&'static str> {
    MONTHS.get(written).or_else(|| WEEKDAYS.get(written))
}

fn short_names() -> String {
    let rows = MONTHS.0.iter().chain(WEEKDAYS.0);
    rows.flat_map(|row| row.0.split(' ').skip(1)).collect::<Vec<_>>().join("|")
}

fn short_name(found: &Found) -> Option<Reading> {
    let signed = found.get("sign").is_some() || found.context.follows(BEFORE_A_DATE);
    let dated = !is_among(found.text(), AMBIGUOUS) || (signed && !found.context.follows("the"));
    full_name(found.text()).filter(|_| dated).map(|name| say(name, Kind::Abbreviation))
}

fn kind(ending: &str) -> Kind {
    match full_name(ending) {
        Some(name) if name != ending => Kind::Abbreviation,
        _ => Kind::Word,
    }
}

fn month(found: &Found) -> Option<&'static str> {
    let written = found.get("month")?;
    match written.parse::<usize>() {
        Ok(number) => MONTHS.0.get(number.checked_sub(1)?).map(|row| row.1),
        Err(_) => MONTHS.get(written),
    }
}

fn days(found: &Found) -> Option<String> {
    let last = found.get("last_day").map(|day| format!("to {}", ordinal(day)));
    Some(join([Some(ordinal(found.get("day")?)), last]))
}

fn with_year(date: String, found: &Found) -> String {
    match found.get("year") {
        Some(written) => format!("{date}, {}", year(written)),
        None => date,
    }
}

fn month_first(found: &Found) -> Option<Reading> {
    let date = with_year(format!("{} {}", month(found)?, days(found)?), found);
    let before_time = found.text().ends_with('T').then(|| "at".into());
    Some(say(join([Some(date), before_time]), Kind::Word))
}

fn day_first(found: &Found) -> Option<Reading> {
    let article = if found.context.follows("the") { "" } else { "the " };
    let date = format!("{article}{} of {}", days(found)?, month(found)?);
    let ending = found.text().rsplit(' ').next()?;
    Some(say(with_year(date, found), kind(ending)))
}
