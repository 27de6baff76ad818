//! What some words are about: which things, when, and on which list.

use super::features::of_word;
use super::heads::{Odds, Role};
use super::statements::PLACES;
use super::times::Times;
use super::vocabulary::as_taught;
use super::words::Word;

/// How sure the tagger must be of a thing. A word that the person did not use is more often the
/// model's own turn of phrase.
const SURE_IF_ASKED: f32 = 0.3;
const SURE_OTHERWISE: f32 = 0.7;
/// Words that stand in for a name, as "the class" does for "Yoga".
pub(super) const ANY_THING: &[&str] = &[
    "appointment",
    "class",
    "entry",
    "item",
    "lesson",
    "one",
    "request",
    "session",
    "slot",
    "visit",
];

#[derive(Clone, Debug)]
pub(super) struct Subject {
    pub things: Vec<Word>,
    pub times: Times,
    pub shelf: Option<Shelf>,
    /// How many things are spoken of, as by "both".
    pub count: usize,
    /// The words put the deed before this turn.
    pub past: bool,
}

/// Which list or calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shelf {
    Shopping,
    Family,
    Own,
    Todos,
    Yours,
}

impl Subject {
    pub fn of(words: &[Word], asked: &[Word]) -> Self {
        let (mut things, mut rest, mut past) = (Vec::new(), Vec::new(), false);
        let taught: Vec<Word> = words
            .iter()
            .map(|word| Word { text: as_taught::<Role>(&word.text).into(), ..*word })
            .collect();
        for (at, word) in words.iter().enumerate() {
            let role = Odds::<Role>::new(&of_word(&taught, at), None);
            let thing = role.of(Role::Thing);
            if role.best() == Role::Ago {
                past = true;
                continue;
            }
            let is_name = !word.is_mark() && word.text.starts_with(char::is_alphabetic);
            if is_name
                && !word.is(PLACES)
                && !word.is(&["shopping"])
                && (thing > SURE_OTHERWISE || thing > SURE_IF_ASKED && occurs(word, asked))
            {
                things.push(word.clone());
            }
            rest.push(word.text.as_str());
        }
        Self { things, times: Times::of(&rest), shelf: shelf(&rest), count: count(&rest), past }
    }

    pub fn is_among(&self, words: &[Word]) -> bool {
        self.things.iter().any(|thing| occurs(thing, words))
    }

    /// Whether the words do no more than name some of these things.
    pub fn is_all_of(&self, words: &[Word]) -> bool {
        words.iter().all(|word| word.text == "the" || occurs(word, &self.things))
    }

    pub fn names_all_of(&self, other: &Self) -> bool {
        !other.things.is_empty() && other.things.iter().all(|thing| occurs(thing, &self.things))
    }

    /// Saying less than the receipt is fine, and so is saying more. Putting one word in another's
    /// place is fine only if that word cannot be what tells two things apart.
    pub fn is_same_as(&self, receipt: &Self, summary: &[Word], asked: &[Word]) -> bool {
        let named = self.things.iter().filter(|it| !it.is(ANY_THING) || occurs(it, asked));
        let (shared, extra): (Vec<&Word>, Vec<&Word>) =
            named.partition(|thing| occurs(thing, summary));
        if extra.is_empty() || shared.is_empty() {
            return extra.is_empty();
        }
        // The last word is what a name is about: "Leo's football" may be "his football match".
        let keeps_the_point = receipt.things.last().is_some_and(|it| occurs(it, &self.things));
        let telling = |word: &&Word| {
            word.capital
                || occurs(word, asked)
                || !keeps_the_point
                    && self.things.last() == Some(word)
                    && extra.len() >= shared.len()
        };
        self.names_all_of(receipt) || !extra.iter().any(telling)
    }
}

pub(super) fn occurs(word: &Word, among: &[Word]) -> bool {
    among.iter().any(|other| akin(&word.text, &other.text))
}

/// The same but for an ending: "egg" and "eggs", "swim" and "swimming", "battery" and "batteries".
fn akin(a: &str, b: &str) -> bool {
    let stem = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let endings = (a.len().min(b.len()) - stem, a.len().max(b.len()) - stem);
    let is_inflected = |word: &str| matches!(word.get(stem..), Some("ing" | "ed"));
    stem == 3 && endings.0 == 0 && (is_inflected(a) || is_inflected(b))
        || matches!(
            (stem, endings),
            (_, (0, 0)) | (3, (0, 1)) | (4.., (0, ..=4)) | (4.., (1, 2..=3))
        )
}

/// The last one named, which is where a moved item ends up.
fn shelf(words: &[&str]) -> Option<Shelf> {
    (0..words.len()).rev().find_map(|end| match words[..=end] {
        [.., "shopping" | "grocery", "list"] | [.., "the" | "your", "groceries" | "shopping"] => {
            Some(Shelf::Shopping)
        }
        [.., "family" | "shared" | "household", "list" | "calendar"]
        | [.., "family", "'s", "list" | "calendar"]
        | [.., "family", "to", "do" | "dos"]
        | [.., "family", "to", "do", "list"] => Some(Shelf::Family),
        [.., "own" | "personal" | "private", "list" | "calendar"] => Some(Shelf::Own),
        [.., "to", "do", "list"] | [.., "to", "dos"] | [.., "todo", "list"] => Some(Shelf::Todos),
        [.., "your" | "'s", "list" | "calendar"] => Some(Shelf::Yours),
        _ => None,
    })
}

fn count(words: &[&str]) -> usize {
    let counts = (0..words.len()).filter_map(|at| match words[at..] {
        ["both", ..] if !words.contains(&"you") => Some(2),
        ["all", "three" | "3", ..] => Some(3),
        ["all", "four" | "4", ..] => Some(4),
        _ => None,
    });
    counts.max().unwrap_or(1)
}
