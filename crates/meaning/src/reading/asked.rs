//! One errand, and what its words say beyond its class.

use jiff::civil::Date;

use super::clauses::is_past;
use super::heads::Errand;
use super::moments::{CORRECTING, Moments};
use super::subject::{ANY_THING, Subject};
use super::times::{MONTHS, WEEKDAYS, place};
use super::words::{Word, unquoted};

const ASKING: &str = "did does has have is was should what which when where who why how";
const DENYING: &[&str] = &["not", "'t", "never"];
const DEEDS: &[&str] = &[
    "add", "put", "set", "book", "cancel", "delete", "remove", "move", "change", "tick", "cross",
    "mark", "take", "undo",
];
const KINDS: &[&str] = &["meeting", "event", "reminder", "timer", "alarm", "card", "task"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asked {
    pub errand: Errand,
    /// In lower case.
    pub words: Vec<String>,
    /// Those that name what it is about. "Move it to Friday" has none.
    pub things: Vec<String>,
    /// People and places, going by their capitals.
    pub names: Vec<String>,
    /// Of a move, those that it is to.
    pub moments: Moments,
    /// The day that the thing to be changed is said to be on.
    pub stands_on: Option<Date>,
}

impl Asked {
    pub(super) fn new(errand: Errand, words: &[Word], today: Date) -> Self {
        let (said, things) = (unquoted(words), Subject::of(words, words).things);
        let moments = |words: &[&str]| Moments::of(words, today);
        let first_day = |words| moments(words).days.first().map(|days| *days.start());
        let is_the_turn =
            |at: &usize| matches!(said[*at], "to" | "until") && !moments(&said[*at..]).is_empty();
        let (moments, stands_on) = match (errand, (0..said.len()).find(is_the_turn)) {
            (Errand::Shift, Some(at)) => (moments(&said[at..]), first_day(&said[..at])),
            (Errand::Cancel, _) => (moments(&said), first_day(&said)),
            _ => (moments(&said), None),
        };
        let mut asked = Self {
            errand,
            words: words.iter().map(|word| word.text.clone()).collect(),
            things: things.into_iter().filter(|it| !is_past(it)).map(|it| it.text).collect(),
            names: names(words),
            moments,
            stands_on,
        };
        if asked.wants_nothing_done() {
            asked.errand = Errand::Talk;
        }
        asked
    }

    pub fn says(&self, any_of: &[&str]) -> bool {
        self.words.iter().any(|word| any_of.contains(&word.as_str()))
    }

    /// Whether one of the first comes just before one of the second.
    pub fn says_together(&self, first: &[&str], second: &[&str]) -> bool {
        let are = |pair: &[String]| first.contains(&&*pair[0]) && second.contains(&&*pair[1]);
        self.words.windows(2).any(are)
    }

    pub fn is_a_question(&self) -> bool {
        self.words.first().is_some_and(|first| ASKING.split(' ').any(|word| word == first))
    }

    /// They changed their mind on the way: "pears, sorry, plums".
    pub fn corrects_itself(&self) -> bool {
        let mut from_a_thing = self.words.iter().skip_while(|word| !self.things.contains(word));
        from_a_thing.any(|word| CORRECTING.contains(&word.as_str()))
    }

    /// "No, I said plums".
    pub fn corrects_him(&self) -> bool {
        self.says(CORRECTING) || self.says(&["not", "oops"])
    }

    /// The things, less such words as "appointment", which an item's name may well lack.
    pub fn particulars(&self) -> Vec<String> {
        let is_general = |word: &str| ANY_THING.contains(&word) || KINDS.contains(&word);
        self.things.iter().filter(|word| !is_general(word)).cloned().collect()
    }

    /// "Did you cancel it?" and "Don't cancel it" are worded much like "Cancel it".
    fn wants_nothing_done(&self) -> bool {
        let asks_about_it =
            self.is_a_question() && !self.says_together(&["how", "what"], &["about"]);
        let is_undone = self.errand == Errand::Finish && self.says(DENYING);
        self.says_together(DENYING, DEEDS) || is_undone || self.errand.alters() && asks_about_it
    }
}

fn names(words: &[Word]) -> Vec<String> {
    let is_a_day = |word: &str| place(WEEKDAYS, word).or(place(MONTHS, word)).is_some();
    let after_a_word = words.windows(2).filter(|pair| !pair[0].is_mark()).map(|pair| &pair[1]);
    let capitals = after_a_word.filter(|word| word.capital && !word.is(&["i", "skippy"]));
    capitals.map(|word| word.text.as_str()).filter(|word| !is_a_day(word)).map(Into::into).collect()
}
