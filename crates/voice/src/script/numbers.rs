//! Numerals as English words.

use num2words::Num2Words;

/// `1,200`, `3.14` or `.5`.
pub const DECIMAL: &str = r"(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)";

/// Past the trillions, nobody wants to hear the name of a number.
const MOST_DIGITS: usize = 15;

pub fn cardinal(numeral: &str) -> String {
    named(numeral, Num2Words::cardinal)
}

pub fn ordinal(numeral: &str) -> String {
    named(numeral, Num2Words::ordinal)
}

pub fn year(numeral: &str) -> String {
    named(numeral, Num2Words::year).replace("oh-", "oh ")
}

/// One digit at a time, leaving out whatever is between them.
pub fn digits(numeral: &str) -> String {
    const NAMES: [&str; 10] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let names = numeral.chars().filter_map(|digit| NAMES.get(digit.to_digit(10)? as usize));
    names.copied().collect::<Vec<_>>().join(" ")
}

pub fn decimal(numeral: &str) -> String {
    match numeral.split_once('.') {
        None => cardinal(numeral),
        Some(("", fraction)) => format!("point {}", digits(fraction)),
        Some((whole, fraction)) => format!("{} point {}", cardinal(whole), digits(fraction)),
    }
}

/// A number of things, given their singular and their plural.
pub fn count(numeral: &str, [one, many]: [&str; 2]) -> String {
    format!("{} {}", decimal(numeral), if numeral == "1" { one } else { many })
}

/// `3/4` as "three quarters". Only for fractions that people say that way.
pub fn fraction(numeral: &str) -> Option<String> {
    let (above, below) = numeral.split_once('/')?;
    let (parts, whole) = (above.parse::<u8>().ok()?, below.parse::<u8>().ok()?);
    let part = match whole {
        2 => "half".to_owned(),
        4 => "quarter".to_owned(),
        3..=10 | 12 | 16 | 32 => ordinal(below),
        _ => return None,
    };
    let plural = if parts == 1 { "" } else { "s" };
    (1..whole).contains(&parts).then(|| format!("{} {part}{plural}", cardinal(above)))
}

fn named(numeral: &str, style: fn(Num2Words) -> Num2Words) -> String {
    let plain = numeral.replace(',', "");
    let value = plain.parse::<i64>().ok().filter(|_| plain.len() <= MOST_DIGITS);
    let name = value.and_then(|value| style(Num2Words::new(value)).to_words().ok());
    // The library says "and" in some hundreds and not in others.
    name.map_or_else(|| digits(numeral), |name| name.replace(" and ", " "))
}
