//! Sums of money.

use super::{BOUNDARY, DASH, Found, Kind, Reading, Rule, Table, join, say};
use crate::script::numbers::{DECIMAL, cardinal, count, decimal};

/// The singular and the plural.
type Noun = [&'static str; 2];

const CENT: Noun = ["cent", "cents"];
const PENNY: Noun = ["penny", "pence"];

/// Each currency's unit, and its hundredth if it has one.
const CURRENCIES: Table<(Noun, Option<Noun>)> = Table(&[
    ("$ US$ USD", (["dollar", "dollars"], Some(CENT))),
    ("£ GBP", (["pound", "pounds"], Some(PENNY))),
    ("€ EUR", (["euro", "euros"], Some(CENT))),
    ("¥ JPY", (["yen", "yen"], None)),
    ("₹ INR", (["rupee", "rupees"], Some(["paisa", "paise"]))),
]);

const SCALES: Table<&str> = Table(&[
    ("thousand k K", "thousand"),
    ("million m M", "million"),
    ("billion bn B", "billion"),
    ("trillion tn T", "trillion"),
]);

pub fn rules() -> Vec<Rule> {
    let (currency, scale) = (CURRENCIES.pattern(), SCALES.pattern());
    let from = format!("(?:(?<from>{DECIMAL})(?<from_scale>{scale})?(?:[-–]|{DASH}{currency}))?");
    let sum = format!("{from}(?<sum>{DECIMAL})(?: ?(?<scale>{scale}))?");
    vec![
        Rule::new(format!("(?<currency>{currency}) ?{sum}"), money).before(BOUNDARY),
        Rule::new(format!("{sum} ?(?<currency>{currency})"), money).before(r"[^0-9A-Za-z]"),
        Rule::new(r"(?<sum>\d{1,2})(?<coin>[p¢])", |found| {
            let coin = if found.get("coin")? == "p" { PENNY } else { CENT };
            Some(say(count(found.get("sum")?, coin), Kind::Number))
        })
        .before(BOUNDARY),
    ]
}

fn money(found: &Found) -> Option<Reading> {
    let (mut unit, hundredth) = CURRENCIES.get(found.get("currency")?)?;
    if found.context.follows("a an") {
        // "A five dollar bill".
        unit = [unit[0]; 2];
    }
    let scale = |group| SCALES.get(found.get(group)?).map(String::from);
    let exact = |sum| exact(sum, unit, hundredth);
    let (from, sum) = (found.get("from"), found.get("sum")?);
    let (from, sum) = match scale("scale") {
        Some(scale) => (from.map(decimal), format!("{} {scale} {}", decimal(sum), unit[1])),
        None => (
            from.map(|from| if from.contains('.') { exact(from) } else { cardinal(from) }),
            exact(sum),
        ),
    };
    let to = from.as_ref().map(|_| "to".into());
    Some(say(join([from, scale("from_scale"), to, Some(sum)]), Kind::Number))
}

fn exact(sum: &str, unit: Noun, hundredth: Option<Noun>) -> String {
    match (sum.split_once('.'), hundredth) {
        (Some((whole, "00")), _) if !whole.is_empty() => count(whole, unit),
        (Some((whole, change)), Some(coin)) if change.len() == 2 => {
            let change = count(change.strip_prefix('0').unwrap_or(change), coin);
            match whole {
                "" | "0" => change,
                _ => format!("{} and {change}", count(whole, unit)),
            }
        }
        _ => count(sum, unit),
    }
}
