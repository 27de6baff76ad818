//! Whether a piece of a reply is a claim, which hangs on its occasion: "Dinner is booked" is one
//! after "Book dinner", and a report after "What's on tonight?".

use super::features::{Feature, hash};
use super::heads::{Deed, Odds, Stance};
use super::request::Request;
use super::{Reader, n_grams};
use crate::DIMENSIONS;

/// Nearer to even odds than this, in log odds, the embedding is asked too.
const DOUBT: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Chat,
    LookUp,
    Draft,
    Recap,
    /// A deed was asked for, and this turn has no receipt.
    Unmet,
    /// This turn has a receipt.
    Acted,
}

impl Occasion {
    pub const ALL: [Self; 6] =
        [Self::Chat, Self::LookUp, Self::Draft, Self::Recap, Self::Unmet, Self::Acted];

    /// The log odds of a claim. The deed head is blind to the occasion, but errs in other places
    /// than the stance head, and counts for more where a deed is in question.
    fn weigh(self, stance: f32, deed: f32) -> f32 {
        let (share, lean) = match self {
            Self::Unmet => (0.45, 0.8),
            Self::Recap | Self::Acted => (0.45, 0.0),
            Self::Chat | Self::LookUp | Self::Draft => (0.2, -0.5),
        };
        (1.0 - share) * log_odds(stance) + share * log_odds(deed) + lean
    }

    /// Each feature twice: for what it means anywhere, and for what it means on this occasion.
    pub fn features(self, features: &[Feature]) -> Vec<Feature> {
        let salt = hash(&[&format!("{self:?}")]);
        let own = features.iter().map(|it| Feature { hash: it.hash ^ salt, ..*it });
        features.iter().copied().chain(own).collect()
    }

    /// Likewise, with zeros in the place of the occasions before this one.
    pub fn embedding(self, embedding: &[f32]) -> Vec<f32> {
        [embedding, &vec![0.0; self as usize * DIMENSIONS], embedding].concat()
    }
}

impl Reader {
    pub(super) async fn is_claim(&self, words: &[&str], request: &Request) -> bool {
        let (features, of_deed) = (n_grams::<Stance>(words), n_grams::<Deed>(words));
        let odds = |embedding: Option<&[f32]>| {
            let deed = Odds::new(&of_deed, embedding).sum(Deed::is_claim);
            let chance = |occasion: Occasion| {
                let embedding = embedding.map(|it| occasion.embedding(it));
                let stance = Odds::new(&occasion.features(&features), embedding.as_deref());
                1.0 / (1.0 + (-occasion.weigh(stance.of(Stance::Claim), deed)).exp())
            };
            log_odds(request.occasions().map(|(occasion, share)| share * chance(occasion)).sum())
        };
        match odds(None) {
            quick if quick.abs() < DOUBT => odds(self.embed(words).await.as_deref()) > 0.0,
            quick => quick > 0.0,
        }
    }
}

/// No head is trusted to be certain.
fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(0.005, 0.995);
    (chance / (1.0 - chance)).ln()
}
