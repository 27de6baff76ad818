//! What a rule makes of its text, and what the rules after it may know of that.

use super::is_among;

#[derive(Clone)]
pub enum Reading {
    /// Said as written.
    Letters(String),
    /// Said in place of what is written.
    Words(String, Kind),
    /// Space between words.
    Gap,
    /// One of `,.?!;:`.
    Pause(char),
    LineBreak,
    /// As if it were not there.
    Silent,
    /// Unspoken, and the text after it may be too.
    Skip(Inside),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// A capitalised word in mid-sentence, or an ordinal: what a street is called.
    Name,
    Number,
    /// Belongs with the next word, as "Doctor" and "minus" do.
    Prefix,
    /// A full stop after it ends the sentence if a capital follows: `etc.`, `p.m.`
    Abbreviation,
    /// A full stop after it seldom ends the sentence: `J.`, `U.S.`
    Initial,
    /// A web site, whose path may follow.
    Site,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Inside {
    /// The rest of a URL, after its site.
    Path,
    /// The round brackets of a Markdown link.
    Target,
}

#[derive(Default)]
pub struct Context {
    /// What was said last, unless a pause has followed.
    pub last: Option<Kind>,
    /// No space has followed it.
    pub touching: bool,
    pub inside: Option<Inside>,
    /// Something has been said in this reply.
    pub begun: bool,
    mid_line: bool,
    last_words: String,
}

impl Context {
    pub fn at_line_start(&self) -> bool {
        !self.mid_line
    }

    pub fn after(&self, kind: Kind) -> bool {
        self.last == Some(kind)
    }

    /// Whether the last word, with no pause since, is in a list with spaces between its entries.
    pub fn follows(&self, words: &str) -> bool {
        self.last.is_some() && is_among(&self.last_words, words)
    }

    pub fn advance(&mut self, reading: &Reading) {
        self.inside = None;
        match reading {
            Reading::Letters(word) => {
                let named = self.last.is_some() && word.starts_with(char::is_uppercase);
                self.said(
                    word,
                    if named && !word.ends_with("'s") { Kind::Name } else { Kind::Word },
                );
            }
            Reading::Words(words, kind) => self.said(words, *kind),
            Reading::Gap => self.touching = false,
            Reading::Pause(_) => (self.last, self.touching) = (None, false),
            Reading::LineBreak => (self.last, self.touching, self.mid_line) = (None, false, false),
            Reading::Silent => {}
            Reading::Skip(inside) => self.inside = Some(*inside),
        }
    }

    fn said(&mut self, words: &str, kind: Kind) {
        words.clone_into(&mut self.last_words);
        self.last = Some(kind);
        self.inside = (kind == Kind::Site).then_some(Inside::Path);
        (self.touching, self.mid_line, self.begun) = (true, true, true);
    }
}
