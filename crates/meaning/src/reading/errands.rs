//! What a person asks for, one errand at a time. Only a small model needs telling.

use jiff::civil::Date;

use super::Reader;
use super::asked::Asked;
use super::assess::words_asked;
use super::clauses::pieces;
use super::heads::{Errand, Odds};
use super::subject::Subject;
use super::words::{Word, unquoted};

/// Below this, the model is left to choose.
const LIKELY: f32 = 0.45;
/// A piece is an errand of its own only if it plainly is one, and so is a change to what is stored.
const PLAIN: f32 = 0.6;
/// Longer talk wanders, and no one class fits it.
const MOST_WORDS: usize = 70;
const A_SENTENCE: usize = 20;

impl Reader {
    /// In the order in which they were asked. What cannot be told is one `Other`.
    pub async fn errands(&self, text: &str, today: Date) -> Vec<Asked> {
        let words = words_asked(text);
        let asked = |errand, words: &[Word]| Asked::new(errand, words, today);
        if words.len() > MOST_WORDS {
            return vec![asked(Errand::Other, &[])];
        }
        let (parts, has_talk) = self.parts(&words).await;
        if parts.len() > 1 {
            return parts.iter().map(|(errand, words)| asked(*errand, words)).collect();
        }
        let odds = self.odds(&words).await;
        let best = odds.best();
        let is_likely = match best {
            // To refuse wrongly is worse than to leave it to the model, and a ramble holds many things.
            Errand::Talk | Errand::Beyond | Errand::Unknowable | Errand::Vague
                if !parts.is_empty() && words.len() > A_SENTENCE =>
            {
                false
            }
            Errand::Talk | Errand::Ability => odds.of(best) >= PLAIN,
            _ => odds.of(best) >= if best.alters() { PLAIN } else { LIKELY },
        };
        vec![match parts.first() {
            // Talk around it would drown it, or be taken for more of it.
            Some((errand, part))
                if !is_likely || has_talk && [*errand, Errand::Talk].contains(&best) =>
            {
                asked(*errand, part)
            }
            _ => asked(if is_likely { best } else { Errand::Other }, &words),
        }]
    }

    /// Talk is left out, and any other piece that asks for nothing stays with its neighbour.
    /// Also says whether there was talk.
    async fn parts(&self, words: &[Word]) -> (Vec<(Errand, Vec<Word>)>, bool) {
        let (mut parts, mut before) = (Vec::<(Errand, Vec<Word>)>::new(), Vec::new());
        let comma = Word { text: ",".into(), capital: false, quoted: false };
        let mut has_talk = false;
        for piece in pieces(words) {
            let odds = self.odds(piece.words).await;
            let (errand, last) = (odds.best(), parts.last().map(|(errand, _)| *errand));
            let is_plain = odds.of(errand) >= PLAIN;
            let is_asked = piece.words.last().is_some_and(|word| word.text == "?");
            if errand == Errand::Talk && piece.words.len() > 2 && (is_plain || is_asked) {
                has_talk = true;
                continue;
            }
            if is_plain && errand.starts_afresh(last, &[&before, piece.words].concat()) {
                parts.push((errand, std::mem::take(&mut before)));
            }
            let part = parts.last_mut().map_or(&mut before, |(_, words)| words);
            part.extend((!part.is_empty()).then(|| comma.clone()));
            part.extend_from_slice(piece.words);
        }
        (parts, has_talk)
    }

    async fn odds(&self, words: &[Word]) -> Odds<Errand> {
        self.read_unless(&unquoted(words), f32::INFINITY).await
    }
}

impl Errand {
    /// It changes or removes something that is stored.
    pub(super) fn alters(self) -> bool {
        matches!(self, Self::Finish | Self::Shift | Self::Cancel | Self::Rename | Self::Undo)
    }

    fn starts_afresh(self, last: Option<Self>, words: &[Word]) -> bool {
        let names_nothing = || Subject::of(words, words).things.is_empty();
        match (last, self) {
            (
                _,
                Self::More | Self::Talk | Self::Vague | Self::Other | Self::Recall | Self::Date,
            ) => false,
            // "Remind me to ring Sam and pay the rent" is one reminder.
            (Some(Self::Remind | Self::Todo | Self::Note), Self::Beyond) => false,
            (Some(Self::Note | Self::Remember), Self::Remember | Self::Rename) => false,
            (Some(Self::Buy), Self::Buy) => false,
            (None, Self::Finish) => true,
            // "No, make that Friday" and "put it on my list" finish what went before.
            (Some(_), Self::Buy | Self::Todo | Self::Book) => !names_nothing(),
            _ => !(self.alters() && names_nothing()),
        }
    }
}
