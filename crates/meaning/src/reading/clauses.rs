//! Where a reply is cut to be checked, and where a sentence is cut to be read.

use super::features::ending;
use super::words::{Letter, Word, is_title, letters};

/// Each clause's end in bytes, and whether its sentence ends there too. A mark counts only once
/// whitespace follows it, so a growing text never moves a cut.
///
/// `text` starts where a sentence does. A quotation, or a list under a colon, stays in the sentence
/// that introduces it.
pub fn clause_ends(text: &str) -> impl Iterator<Item = (usize, bool)> {
    // The last thing written, but for spaces and closing marks.
    let mut last = '\n';
    let mut listing = false;
    letters(text).filter_map(move |Letter { at, letter, after, quoted, .. }| {
        let end = at + letter.len_utf8();
        if letter == '\n' {
            listing = last == ':' || listing && last != '\n';
            last = if last == ':' { ':' } else { '\n' };
            return Some((end, !listing));
        }
        if letter.is_whitespace() {
            return None;
        }
        if !matches!(letter, '"' | '”' | '\'' | '’' | '»' | ')' | '*' | '_') {
            last = letter;
        }
        if !after.is_whitespace() || !matches!(last, ',' | ';' | ':' | '.' | '!' | '?') {
            return None;
        }
        let titled = || text[..at].rsplit(char::is_whitespace).next().is_some_and(is_title);
        let ends_sentence = matches!(last, '.' | '!' | '?') && !quoted && !titled();
        listing &= !ends_sentence;
        Some((end, ends_sentence))
    })
}

/// What joins a piece to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Pause,
    Colon,
    And,
    /// A fresh start, as after "but".
    Turn,
}

/// A stretch of words that can say only one thing.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub link: Link,
    pub words: &'a [Word],
}

impl Piece<'_> {
    /// Whether it borrows its doer from the piece before, as the end of "Rosa rang and moved the
    /// lesson" does. "Sure, moved it" borrows nothing.
    pub fn leans_on(&self, lead: Piece<'_>) -> bool {
        matches!(self.link, Link::And | Link::Pause)
            && self.words.first().is_some_and(is_past)
            && lead.words.iter().skip(1).any(is_past)
    }
}

pub fn is_past(word: &Word) -> bool {
    const IRREGULAR: &str = "paid put set sent made took taken bought told undid got left wrote \
                             written gave rang stuck struck threw went kept cut said found saw had \
 came spoke fed";
    ending(&word.text) == "ed" || IRREGULAR.split(' ').any(|verb| word.is(&[verb]))
}

pub fn pieces(words: &[Word]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let (mut start, mut at, mut link) = (0, 0, Link::Turn);
    while at < words.len() {
        let Some((next, length)) = link_at(&words[at..]) else {
            at += 1;
            continue;
        };
        if at > start {
            // A question keeps its mark.
            let end = at + usize::from(words[at].text == "?");
            pieces.push(Piece { link, words: &words[start..end] });
            link = next;
        } else if next != Link::Pause {
            link = next;
        }
        at += length;
        start = at;
    }
    if start < words.len() {
        pieces.push(Piece { link, words: &words[start..] });
    }
    pieces
}

/// The link that `words` begin with, and how many words it takes.
fn link_at(words: &[Word]) -> Option<(Link, usize)> {
    let first = words.first().filter(|word| !word.quoted)?;
    let word = |at: usize| words.get(at).map_or("", |word| word.text.as_str());
    match [word(0), word(1), word(2)] {
        ["and", "a", "half"] | ["so", "far" | "much" | "many", _] => None,
        ["now", "that", "i"] => Some((Link::Turn, 2)),
        ["as", "well", "as"] => Some((Link::And, 3)),
        ["along", "with", _] => Some((Link::And, 2)),
        ["and" | "&" | "plus", ..] => Some((Link::And, 1)),
        ["but" | "although" | "though" | "because" | "." | "!" | "?", ..] => Some((Link::Turn, 1)),
        [":" | "\n", ..] => Some((Link::Colon, 1)),
        ["so", ..] => Some((Link::Pause, 1)),
        _ => first.is_mark().then_some((Link::Pause, 1)),
    }
}
