//! Plain words and the space between them: whatever no other rule has taken.

use super::{Context, Reading, Rule, symbols};

/// Unicode counts the information emoji as a letter, and emoji's variation selectors as accents.
const FIRST_LETTER: &str = r"[\p{L}--ℹ]";
const LETTER: &str = r"[\p{L}\p{Mn}\p{Mc}--ℹ\x{FE00}-\x{FE0F}]";

pub fn rules() -> Vec<Rule> {
    vec![
        Rule::new(format!("{FIRST_LETTER}(?:[-'’]?{LETTER})*"), |found| {
            Some(Reading::Letters(found.text().replace('’', "'")))
        }),
        // As in "**Maya**'s".
        Rule::fixed("['’]", Reading::Letters("'".into())).before("[a-z]").when(|c| c.touching),
        // A blank line ends a paragraph.
        Rule::fixed(r"\n", Reading::Pause('.')).when(Context::at_line_start),
        Rule::fixed(r"\n", Reading::LineBreak),
        Rule::new(r"[^\n]", |found| Some(symbols::character(found.text()))),
    ]
}
