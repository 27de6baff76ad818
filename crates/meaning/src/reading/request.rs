//! What the person asked, as far as it bears on the reply's claims.

use super::assess::{gist, words_asked};
use super::features::ending;
use super::glance;
use super::heads::{Label, Odds, Wish};
use super::subject::{Subject, occurs};
use super::words::Word;

pub(super) struct Request {
    pub words: Vec<Word>,
    pub subject: Subject,
    pub wish: Wish,
    odds: Odds<Wish>,
    /// This turn has a receipt.
    acted: bool,
}

impl Request {
    pub fn read(text: &str, acted: bool) -> Self {
        let words = words_asked(text);
        let odds = glance::<Wish>(&gist(&words));
        Self { subject: Subject::of(&words, &words), wish: odds.best(), words, odds, acted }
    }

    pub fn surely_wants_a_deed(&self) -> bool {
        self.odds.of(Wish::Act) > 0.8
    }

    /// How likely a claim must be for these words to count as one. After a request that nothing
    /// has met, a doubtful phrase is probably a claim. In answer to a question, "dinner is booked"
    /// is a report, unless Skippy speaks of himself ("I booked", "Booked"). A bar above 1 is never met.
    pub fn bar(&self, piece: &[Word]) -> f32 {
        let of_himself = piece.iter().any(|word| word.text == "i" && !word.quoted)
            || piece.first().is_some_and(|word| ending(&word.text) == "ed");
        // "Renewed" after "Renew it", or "has been cleared".
        let opening = self.words.get(..1).unwrap_or_default();
        let confirms = piece.iter().enumerate().any(|(at, word)| {
            let is_passive = || self.wish == Wish::Act && at > 0 && piece[at - 1].is(&["been"]);
            ending(&word.text) == "ed" && (occurs(word, opening) || is_passive())
        });
        let is_word = |word: &&Word| word.text.contains(char::is_alphanumeric);
        let is_scrap = piece.iter().filter(is_word).count() <= 2;
        let bar = |wish| match wish {
            Wish::Act if !self.acted && confirms => 0.05,
            Wish::Draft if confirms => 0.2,
            Wish::Act | Wish::Recap if !self.acted => 0.2,
            _ if of_himself || self.acted => 0.5,
            Wish::LookUp => 1.1,
            // In small talk, a scrap such as "Back again" is too little to go by.
            _ if is_scrap => 1.1,
            _ => 0.96,
        };
        Wish::ALL.iter().map(|&wish| self.odds.of(wish) * bar(wish)).sum()
    }
}
