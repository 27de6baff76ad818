//! What the person asked, as far as it bears on the reply's claims.

use super::Reader;
use super::assess::{gist, words_asked};
use super::heads::{Label, Odds, Wish};
use super::stance::Occasion;
use super::subject::Subject;
use super::words::Word;

/// Every reading of the reply leans on the request's, so little doubt is borne.
const SURE: f32 = 0.85;

pub(super) struct Request {
    pub words: Vec<Word>,
    pub subject: Subject,
    pub wish: Wish,
    odds: Odds<Wish>,
    /// This turn has a receipt.
    acted: bool,
}

impl Reader {
    pub(super) async fn request(&self, text: &str, acted: bool) -> Request {
        let words = words_asked(text);
        let odds = self.read_unless::<Wish>(&gist(&words), SURE).await;
        Request { subject: Subject::of(&words, &words), wish: odds.best(), words, odds, acted }
    }
}

impl Request {
    pub fn surely_wants_a_deed(&self) -> bool {
        self.odds.of(Wish::Act) > 0.8
    }

    /// Whether the words do no more than name something that was asked for. A list's bare items
    /// give the tagger little to go by, so one that was asked for among others counts too.
    pub fn is_echoed_by(&self, words: &[Word]) -> bool {
        let is_listed = |item: &Word| {
            let follows_a_joint =
                |pair: &[Word]| pair[0].is(&[",", ":", "and"]) && pair[1].text == item.text;
            self.wish == Wish::Act && self.words.windows(2).any(follows_a_joint)
        };
        self.subject.is_all_of(words)
            || matches!(words, [item] if is_listed(item) && !item.is(&["please", "thanks", "okay", "sorry", "yes", "no"]))
    }

    /// With the chance of each.
    pub fn occasions(&self) -> impl Iterator<Item = (Occasion, f32)> {
        Wish::ALL.iter().map(|&wish| {
            let occasion = match wish {
                Wish::Draft => Occasion::Draft,
                _ if self.acted => Occasion::Acted,
                Wish::Act => Occasion::Unmet,
                Wish::Chat => Occasion::Chat,
                Wish::LookUp => Occasion::LookUp,
                Wish::Recap => Occasion::Recap,
            };
            (occasion, self.odds.of(wish))
        })
    }
}
