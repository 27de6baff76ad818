//! Signs and punctuation.

use super::{BOUNDARY, Context, Kind, Reading, Rule, Table, say};

/// Said the same way wherever they stand.
#[rustfmt::skip]
const SIGNS: Table<&str> = Table(&[
    ("&", "and"), ("+", "plus"), ("= ==", "equals"), ("@", "at"), ("%", "percent"), ("/", "slash"),
    ("×", "times"), ("÷", "divided by"), ("−", "minus"), ("±", "plus or minus"), ("≈", "about"),
    ("≤ <=", "less than or equal to"), ("≥ >=", "greater than or equal to"), ("≠", "is not"),
    ("→ -> =>", "to"), ("²", "squared"), ("³", "cubed"), ("√", "the square root of"),
    ("∞", "infinity"), ("°", "degrees"), ("°C ℃", "degrees Celsius"), ("°F ℉", "degrees Fahrenheit"),
    ("$", "dollars"), ("£", "pounds"), ("€", "euros"), ("§", "section"), ("©", "copyright"),
]);

#[rustfmt::skip]
const PAUSES: Table<char> = Table(&[
    (", ， 、 ، ( ) （ ） — – | •", ','), (". 。 । …", '.'), ("? ？ ؟", '?'), ("! ！", '!'),
    ("; ；", ';'), (": ：", ':'),
]);

/// These may stand between a word and its punctuation, or inside a word. The last two are a soft
/// hyphen and a zero-width joiner.
const UNHEARD: &str = "*`\"'‘’“”«»]\\\u{AD}\u{200D}";

const AMOUNT: &str = r"[$£€]?\.?\d";

pub fn rules() -> Vec<Rule> {
    let sign = |pattern: &str, words| Rule::fixed(pattern, operator(words));
    let prefix = |pattern: &str, words| Rule::fixed(pattern, say(words, Kind::Prefix));
    let apart = |c: &Context| !c.touching;
    let mid_clause = |c: &Context| !c.touching && c.last.is_some();
    let after_number = |c: &Context| c.after(Kind::Number);
    let on_number = |c: &Context| c.touching && c.after(Kind::Number);
    let on_word = |c: &Context| c.touching && !c.after(Kind::Number);
    vec![
        prefix("[-−–]", "minus").before(AMOUNT).when(apart),
        prefix("~", "about").before(format!(" ?{AMOUNT}")),
        prefix("#", "number").before(r"\d"),
        sign("#", "sharp").when(|c| c.touching && c.follows("a c d f g")),
        prefix("#", "hashtag").before("[A-Za-z]"),
        sign("#", "hash"),
        sign(r"\*", "times").before(" ").when(mid_clause),
        sign(r"\*", "times").before(r"\d").when(on_number),
        sign("x", "times").before(r" ?\d").when(after_number),
        sign("x", "times").before(BOUNDARY).when(on_number),
        sign(r"\^2", "squared").before(r"[^\d]"),
        sign(r"\^", "to the power of").before(r"-?\d"),
        sign("/", "over").before(r"\d").when(on_number),
        sign("/", "divided by").before(r" \d").when(after_number),
        sign("/", "per")
            .before("[a-z]")
            .when(|c| c.after(Kind::Number) || c.after(Kind::Abbreviation)),
        sign("!=", "is not").when(mid_clause),
        sign("[-–]", "to")
            .before(AMOUNT)
            .when(|c| c.touching && (c.after(Kind::Number) || c.after(Kind::Abbreviation))),
        sign("<", "less than").before(format!(" |{AMOUNT}")).when(|c| c.last.is_some()),
        sign(">", "greater than").before(format!(" |{AMOUNT}")).when(|c| !c.touching),
        sign(">", "greater than").before(AMOUNT),
        sign(r"\.", "dot").before("[a-z]").when(on_word),
        Rule::new(SIGNS.pattern(), |found| Some(character(found.text()))),
        Rule::fixed("--+", Reading::Pause(',')),
        Rule::fixed("-", Reading::Pause(',')).before(" ").when(apart),
        Rule::fixed(r"\(s\)", Reading::Letters("s".into())).when(on_word),
        // The mark after the bracket is the one that counts.
        Rule::fixed(r"\)", Reading::Silent).before("[,.?!;:]"),
    ]
}

pub fn operator(words: &str) -> Reading {
    say(words, Kind::Word)
}

/// A sign or a mark by itself. Any that is not known, as emoji are not, only parts two words.
pub fn character(written: &str) -> Reading {
    let known =
        SIGNS.get(written).map(operator).or_else(|| PAUSES.get(written).map(Reading::Pause));
    known.unwrap_or(if UNHEARD.contains(written) { Reading::Silent } else { Reading::Gap })
}
