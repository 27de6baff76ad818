//! A regular expression for text that is still arriving.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Stands for the text that has yet to come.
const MORE: char = '\0';

/// Splits a pattern into its structure and its atoms, each of which matches one character.
/// Nested classes and assertions are not understood.
#[expect(clippy::expect_used, reason = "a constant that every test compiles")]
static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    let structure = r"\(\?[a-z]*:|\(\?<[a-z_]+>|[()|*+?]|\{[0-9,]+\}";
    let atom = r"\[(?:\\.|[^\]\\])+\]|\\[px]\{[^}]+\}|\\.|.";
    Regex::new(&format!("(?<structure>{structure})|{atom}")).expect("a valid pattern")
});

/// Matches at the start of a text. `\d` means an ASCII digit.
pub struct Pattern {
    whole: Regex,
    /// The same pattern, except that the text may run out at any atom.
    unfinished: Regex,
}

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, regex::Error> {
        let unfinished =
            SYNTAX.replace_all(pattern, |part: &Captures| match part.name("structure") {
                Some(structure) => structure.as_str().to_owned(),
                None => format!(r"(?:{}|{MORE}?\z)", &part[0]),
            });
        let compile = |pattern: String| Regex::new(&pattern.replace(r"\d", "[0-9]"));
        Ok(Self {
            whole: compile(format!("^(?:{pattern})"))?,
            unfinished: compile(format!(r"^(?:{unfinished})\z"))?,
        })
    }

    pub fn captures<'t>(&self, text: &'t str) -> Option<Captures<'t>> {
        // Most patterns fail, and failing is cheaper without the groups.
        self.whole.is_match(text).then(|| self.whole.captures(text))?
    }

    /// Whether a match could run past the end of `text`. If not, `captures` is final.
    pub fn wants_more(&self, text: &str) -> bool {
        self.unfinished.is_match(&format!("{text}{MORE}"))
    }
}
