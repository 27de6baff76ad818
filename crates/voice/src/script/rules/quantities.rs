//! Amounts with units, and fractions.

use super::{BOUNDARY, DASH, Found, Kind, Reading, Rule, Table, join, say};
use crate::script::numbers::{DECIMAL, cardinal, count, decimal, fraction};

/// The singular and the plural, with `|` between them unless the plural only adds an s.
#[rustfmt::skip]
const UNITS: Table<&str> = Table(&[
    ("mm", "millimeter"), ("cm", "centimeter"), ("m", "meter"), ("km", "kilometer"),
    ("ft", "foot|feet"), ("yd yds", "yard"), ("mi", "mile"),
    ("m² m2 sqm", "square meter"), ("km²", "square kilometer"), ("ft² sqft", "square foot|square feet"),
    ("mg", "milligram"), ("g", "gram"), ("kg kgs", "kilogram"), ("oz", "ounce"), ("lb lbs", "pound"),
    ("ml mL", "milliliter"), ("l L", "liter"), ("gal", "gallon"), ("qt", "quart"),
    ("tsp", "teaspoon"), ("tbsp Tbsp", "tablespoon"), ("cup", "cup"),
    ("ms", "millisecond"), ("sec secs", "second"), ("min mins", "minute"), ("h hr hrs", "hour"),
    ("wk wks", "week"), ("mo", "month"), ("yr yrs", "year"),
    ("mph MPH", "mile per hour|miles per hour"), ("mpg", "mile per gallon|miles per gallon"),
    ("km/h kph kmh", "kilometer per hour|kilometers per hour"),
    ("m/s", "meter per second|meters per second"), ("bpm", "beat per minute|beats per minute"),
    ("°F ºF ℉", "degree Fahrenheit|degrees Fahrenheit"), ("°C ºC ℃", "degree Celsius|degrees Celsius"),
    ("°", "degree"), ("%", "percent|percent"), ("k", "thousand|thousand"),
    ("KB kB", "kilobyte"), ("MB", "megabyte"), ("GB", "gigabyte"), ("TB", "terabyte"),
    ("Mbps", "megabit per second|megabits per second"),
    ("Hz", "hertz|hertz"), ("kHz", "kilohertz|kilohertz"), ("MHz", "megahertz|megahertz"),
    ("GHz", "gigahertz|gigahertz"), ("W", "watt"), ("kW", "kilowatt"), ("kWh", "kilowatt hour"),
    ("V", "volt"), ("cal kcal", "calorie"),
]);

#[rustfmt::skip]
const FRACTIONS: Table<&str> = Table(&[
    ("½", "1/2"), ("⅓", "1/3"), ("⅔", "2/3"), ("¼", "1/4"), ("¾", "3/4"), ("⅛", "1/8"),
]);

pub fn rules() -> Vec<Rule> {
    let (unit, sign) = (UNITS.pattern(), FRACTIONS.pattern());
    let mixed = format!(r"(?:(?:\d+ )?\d{{1,2}}/\d{{1,2}}|(?:\d+ ?)?{sign})");
    let amount = format!("(?:{mixed}|{DECIMAL})");
    let range = format!("(?:(?<from>{amount}){DASH})?(?<amount>{amount})");
    vec![
        // Here "m" is not meters.
        Rule::new(r"(?<hours>\d{1,2})h ?(?<minutes>\d{1,2})m(?:ins?)?", |found| {
            let hours = count(found.get("hours")?, ["hour", "hours"]);
            let minutes = count(found.get("minutes")?, ["minute", "minutes"]);
            Some(say(format!("{hours} {minutes}"), Kind::Number))
        })
        .before(BOUNDARY),
        Rule::new(format!(r"{range}[- \x{{A0}}\x{{202F}}]?(?<unit>{unit})"), measure)
            .before("[^0-9A-Za-zÀ-ɏ'’&]"),
        // "In" is a unit only when it touches the number or has a full stop in mid-sentence.
        Rule::new(format!("{range}in"), |found| measure_in(found, "inch|inches")).before(BOUNDARY),
        Rule::new(format!("{range} in"), |found| measure_in(found, "inch|inches"))
            .before(r"\. [a-z]"),
        Rule::new(format!(r"{range} sq\.? ft"), |found| {
            measure_in(found, "square foot|square feet")
        }),
        Rule::new(format!(r"{range} fl\.? oz"), |found| measure_in(found, "fluid ounce")),
        Rule::new(r#"(?<feet>\d)['’′] ?(?<inches>\d{1,2})["”″]"#, |found| {
            let (feet, inches) = (cardinal(found.get("feet")?), cardinal(found.get("inches")?));
            Some(say(format!("{feet} foot {inches}"), Kind::Number))
        }),
        Rule::new(format!("/(?<unit>{unit})"), |found| {
            let (one, _) = forms(UNITS.get(found.get("unit")?)?);
            Some(say(format!("per {one}"), Kind::Abbreviation))
        })
        .before(BOUNDARY)
        .when(|c| c.after(Kind::Number) || c.after(Kind::Abbreviation)),
        Rule::fixed("1/2|½", say("half", Kind::Word)).before(" (?:an?|the) "),
        Rule::new(mixed, |found| Some(say(self::amount(found.text())?, Kind::Number)))
            .before(r"[^\d/]"),
    ]
}

fn forms(noun: &str) -> (&str, String) {
    noun.split_once('|')
        .map_or_else(|| (noun, format!("{noun}s")), |(one, many)| (one, many.into()))
}

fn measure(found: &Found) -> Option<Reading> {
    measure_in(found, UNITS.get(found.get("unit")?)?)
}

fn measure_in(found: &Found, noun: &str) -> Option<Reading> {
    let (one, many) = forms(noun);
    let (from, written) = (found.get("from"), found.get("amount")?);
    let from = match from {
        Some(from) => Some(format!("{} to", amount(from)?)),
        None => None,
    };
    let number = amount(written)?;
    let article = if one.starts_with(['i', 'o']) || one == "hour" { "an" } else { "a" };
    let words = match split_fraction(written) {
        // "A five kilometer run".
        _ if found.context.follows("a an") || one == many => format!("{number} {one}"),
        Some(("", "1/2")) => format!("half {article} {one}"),
        Some(("", _)) => format!("{number} of {article} {one}"),
        _ if written == "1" && from.is_none() => format!("{number} {one}"),
        _ => format!("{number} {many}"),
    };
    let shortened = found.text().ends_with(|last: char| last.is_ascii_lowercase());
    Some(say(join([from, Some(words)]), if shortened { Kind::Abbreviation } else { Kind::Number }))
}

fn amount(written: &str) -> Option<String> {
    Some(match split_fraction(written) {
        None => decimal(written),
        Some(("", part)) => fraction(part)?,
        Some((whole, part)) => {
            let part =
                fraction(part)?.replace("one half", "a half").replace("one quarter", "a quarter");
            format!("{} and {part}", cardinal(whole))
        }
    })
}

/// `1 1/2` and `1½` as `1` and `1/2`.
fn split_fraction(written: &str) -> Option<(&str, &str)> {
    let signed = FRACTIONS
        .0
        .iter()
        .find_map(|(sign, part)| Some((written.strip_suffix(sign)?.trim(), *part)));
    signed
        .or_else(|| written.contains('/').then(|| written.split_once(' ').unwrap_or(("", written))))
}
