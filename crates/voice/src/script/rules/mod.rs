//! How text is read aloud: tables of rules, tried in order at each point of the reply.

mod abbreviations;
mod addresses;
mod context;
mod dates;
mod markup;
mod money;
mod numerals;
mod prose;
mod quantities;
mod symbols;
mod times;

use std::sync::LazyLock;

use regex::Captures;

use super::pattern::Pattern;
pub use context::{Context, Inside, Kind, Reading};

/// Text without spaces is broken after this many bytes.
pub const LONGEST_WORD: usize = 96;
const LONGEST_MARKUP: usize = 256;
const LONGEST_EXPRESSION: usize = 48;

/// A character that cannot continue an English word or a numeral.
const BOUNDARY: &str = "[^0-9A-Za-zÀ-ÖØ-öø-ɏ]";

/// What joins the two ends of a range.
const DASH: &str = "(?: ?[-–] ?)";

/// Each table looks only so many bytes ahead, which bounds the work, the wait and the words at each
/// point of the reply.
pub static RULES: LazyLock<Vec<Compiled>> = LazyLock::new(|| {
    let tables = [
        (addresses::rules(), LONGEST_MARKUP),
        (markup::rules(), LONGEST_MARKUP),
        (dates::rules(), LONGEST_EXPRESSION),
        (times::rules(), LONGEST_EXPRESSION),
        (money::rules(), LONGEST_EXPRESSION),
        (abbreviations::rules(), LONGEST_EXPRESSION),
        (quantities::rules(), LONGEST_EXPRESSION),
        (numerals::rules(), LONGEST_EXPRESSION),
        (symbols::rules(), LONGEST_EXPRESSION),
        (prose::rules(), LONGEST_WORD),
    ];
    let compile = |(rules, reach): (Vec<Rule>, _)| rules.into_iter().map(move |r| r.compile(reach));
    tables.into_iter().flat_map(compile).collect()
});

/// Gives `None` to leave the text to a later rule.
type Read = Box<dyn Fn(&Found) -> Option<Reading> + Send + Sync>;

struct Rule {
    pattern: String,
    ahead: String,
    applies: fn(&Context) -> bool,
    read: Read,
}

impl Rule {
    /// `pattern` must take at least one character.
    fn new(
        pattern: impl Into<String>,
        read: impl Fn(&Found) -> Option<Reading> + Send + Sync + 'static,
    ) -> Self {
        let (pattern, read) = (pattern.into(), Box::new(read));
        Self { pattern, ahead: String::new(), applies: |_| true, read }
    }

    fn fixed(pattern: impl Into<String>, reading: Reading) -> Self {
        Self::new(pattern, move |_| Some(reading.clone()))
    }

    /// Only where `ahead` follows, which is left for the next rule.
    fn before(self, ahead: impl Into<String>) -> Self {
        Self { ahead: ahead.into(), ..self }
    }

    fn when(self, applies: fn(&Context) -> bool) -> Self {
        Self { applies, ..self }
    }

    #[expect(clippy::expect_used, reason = "constants that every test compiles")]
    fn compile(self, reach: usize) -> Compiled {
        let pattern = Pattern::new(&format!("(?<text>{})(?:{})", self.pattern, self.ahead));
        Compiled { pattern: pattern.expect("a valid pattern"), rule: self, reach }
    }
}

pub struct Compiled {
    rule: Rule,
    pattern: Pattern,
    reach: usize,
}

pub enum Verdict {
    Pass,
    /// It depends on text that has yet to come.
    Wait,
    /// So many bytes are read this way.
    Take(usize, Reading),
}

impl Compiled {
    pub fn apply(&self, rest: &str, finished: bool, context: &Context) -> Verdict {
        let Self { rule: Rule { applies, read, .. }, pattern, reach } = self;
        if !applies(context) {
            return Verdict::Pass;
        }
        if !finished && rest.len() < *reach && pattern.wants_more(rest) {
            return Verdict::Wait;
        }
        let taken = pattern.captures(&rest[..rest.floor_char_boundary(*reach)]);
        taken
            .map(|groups| Found { groups, context })
            .and_then(|found| Some(Verdict::Take(found.text().len(), read(&found)?)))
            .unwrap_or(Verdict::Pass)
    }
}

/// A match, and what came before it.
struct Found<'a> {
    groups: Captures<'a>,
    context: &'a Context,
}

impl Found<'_> {
    fn text(&self) -> &str {
        self.get("text").unwrap_or_default()
    }

    fn get(&self, group: &str) -> Option<&str> {
        self.groups.name(group).map(|found| found.as_str())
    }
}

/// Whether `word` is in a list with spaces between its entries, in any case.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Pairs of spellings, with spaces between them, and what they stand for.
struct Table<T: 'static>(&'static [(&'static str, T)]);

impl<T: Copy> Table<T> {
    /// Matches any of the spellings, longest first.
    fn pattern(&self) -> String {
        let mut spellings: Vec<&str> = self.0.iter().flat_map(|row| row.0.split(' ')).collect();
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
        format!("(?:{})", spellings.into_iter().map(regex::escape).collect::<Vec<_>>().join("|"))
    }

    fn get(&self, spelling: &str) -> Option<T> {
        self.0.iter().find(|row| row.0.split(' ').any(|known| known == spelling)).map(|row| row.1)
    }
}

fn say(words: impl Into<String>, kind: Kind) -> Reading {
    Reading::Words(words.into(), kind)
}

/// The parts that are present, with spaces between them.
fn join<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
