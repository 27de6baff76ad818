//! The linear heads: what each tells apart, and its arithmetic.

use std::fmt::Debug;
use std::marker::PhantomData;

use super::features::Feature;

/// The classes of one head.
pub trait Label: Copy + Debug + PartialEq + 'static {
    const NAME: &str;
    const ALL: &[Self];
    /// How many rows the n-grams are hashed into.
    const BUCKETS: usize;
    /// An `f32` scale, then rows of one `i8` a class: one for each bucket, then one for each
    /// dimension of the embedding if the head uses it.
    const WEIGHTS: &[u8];
    /// How much the n-grams and the embedding count when there are both.
    const BLEND: (f32, f32);
}

macro_rules! head {
    ($(#[$doc:meta])* $label:ident, $name:literal, $buckets:literal, $blend:expr,
     { $($(#[$class_doc:meta])* $class:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $label { $($(#[$class_doc])* $class),+ }

        impl Label for $label {
            const NAME: &str = $name;
            const ALL: &[Self] = &[$(Self::$class),+];
            const BUCKETS: usize = $buckets;
            const BLEND: (f32, f32) = $blend;
            const WEIGHTS: &[u8] =
                include_bytes!(concat!("../../../../assets/reading/weights/", $name, ".bin"));
        }
    };
}

head!(
    /// What a piece of a reply says that Skippy did, or will do.
    Deed, "deed", 32768, BY_WORDING, {
        Nothing,
        /// An offer or advice, which may run on: "Shall I add it".
        Offer,
        /// What follows is a draft or hangs on a condition: "You could say", "If you like".
        Frame,
        /// Only a further thing or time: the "eggs" of "Added milk and eggs".
        More,
        /// "It's on your list", which is a claim or a report according to what was asked.
        Stands,
        /// "Swimming is at four", likewise.
        Timed,
        Already,
        Done,
        Added,
        Changed,
        Completed,
        Reopened,
        Removed,
        Undid,
        Waiting,
        /// What no tool does: a message, a purchase, a device, or work after the turn.
        Beyond,
    }
);
head!(
    /// Whether a piece of a reply, on its occasion, says that Skippy did or will do something.
    Stance, "stance", 131072, BY_WORDING, { Talk, Claim }
);
head!(
    /// Where a deed is said to be done.
    Place, "place", 8192, BY_WORDING, { Any, List, Calendar, Reminder, Board, Note, Message }
);
head!(
    /// What a sentence's first words will turn into.
    Opening, "opening", 65536, BY_WORDING, { Harmless, Claim }
);
head!(
    /// What one word does in a claim, a request or a receipt.
    Role, "role", 32768, BY_WORDING, {
        Plain,
        /// It names what was acted on.
        Thing,
        /// It puts the deed in the past: "earlier", "yesterday".
        Ago,
    }
);
head!(
    /// What the person wanted, as far as it bears on a claim.
    Wish, "wish", 16384, BY_WORDING, {
        Chat,
        LookUp,
        Act,
        /// To hear what Skippy has done: "Did you add it?"
        Recap,
        /// Words in another's voice: a draft, a story, or a message to explain.
        Draft,
    }
);
head!(
    /// What the person wants, finely enough to tell a small model which tool to use.
    Errand, "errand", 16384, BY_MEANING, {
        Talk,
        Buy,
        Todo,
        SeeList,
        Agenda,
        FreeTime,
        Book,
        Remind,
        Timer,
        SeeReminders,
        Finish,
        Shift,
        Cancel,
        Rename,
        Undo,
        Weather,
        Remember,
        Recall,
        Note,
        Card,
        Forget,
        /// Which day something falls on.
        Date,
        /// What Skippy can do, or whether he can do one of those things.
        Ability,
        /// Something for a tool that no class names.
        Other,
        /// What no tool does: a purchase, a call, a device.
        Beyond,
        /// What no tool could find out: a balance, the traffic, the future.
        Unknowable,
        /// It does not say what to act on.
        Vague,
        /// It only goes on from what was said before: "and eggs", "at five".
        More,
    }
);
head!(Aim, "intent", 8192, BY_WORDING, { Chat, LookUp, Act, Several });
head!(
    /// The tier that the person asks for.
    Depth, "depth", 4096, BY_WORDING, { Unsaid, Everyday, Deep, SuperDeep }
);
head!(Stakes, "stakes", 8192, BY_WORDING, { Light, Weighty });
head!(Clarity, "clarity", 4096, BY_WORDING, { Clear, Vague });
head!(Urgency, "urgency", 4096, BY_WORDING, { Calm, Urgent });
head!(Mood, "tone", 4096, BY_WORDING, { Neutral, Warm, Worried, Annoyed });

/// The n-grams and the embedding err in different places, so both count.
const BY_WORDING: (f32, f32) = (0.7, 0.4);
const BY_MEANING: (f32, f32) = (0.45, 0.75);

/// A probability for each class.
#[derive(Clone, Debug)]
pub struct Odds<L>(Vec<f32>, PhantomData<L>);

impl<L: Label> Odds<L> {
    pub fn new(features: &[Feature], embedding: Option<&[f32]>) -> Self {
        let (scale, rows) = L::WEIGHTS.split_first_chunk().unwrap_or((&[0; 4], &[]));
        let scale = f32::from_le_bytes(*scale);
        let (of_words, of_meaning) = if embedding.is_some() { L::BLEND } else { (1.0, 0.0) };
        let hashed = features.iter().map(|it| (it.hash as usize % L::BUCKETS, it.value * of_words));
        let dense =
            (L::BUCKETS..).zip(embedding.unwrap_or_default().iter().map(|it| it * of_meaning));
        let mut scores = vec![0.0; L::ALL.len()];
        for (row, value) in hashed.chain(dense) {
            let row = rows.get(row * scores.len()..).unwrap_or_default();
            for (score, weight) in scores.iter_mut().zip(row) {
                *score += f32::from(weight.cast_signed()) * value * scale;
            }
        }
        softmax(&mut scores);
        Self(scores, PhantomData)
    }

    pub fn certain(class: L) -> Self {
        Self(L::ALL.iter().map(|it| f32::from(*it == class)).collect(), PhantomData)
    }

    pub fn of(&self, class: L) -> f32 {
        self.sum(|other| other == class)
    }

    pub fn sum(&self, counts: impl Fn(L) -> bool) -> f32 {
        self.classes().filter(|(class, _)| counts(*class)).map(|(_, odds)| odds).sum()
    }

    pub fn best(&self) -> L {
        self.best_of(|_| true)
    }

    pub fn best_of(&self, counts: impl Fn(L) -> bool) -> L {
        let classes = self.classes().filter(|(class, _)| counts(*class));
        classes.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(L::ALL[0], |(class, _)| class)
    }

    /// From 0 for certainty to 1 for no idea.
    pub fn entropy(&self) -> f32 {
        let nats: f32 = self.0.iter().filter(|odds| **odds > 0.0).map(|p| -p * p.ln()).sum();
        (nats / (self.0.len() as f32).ln()).clamp(0.0, 1.0)
    }

    fn classes(&self) -> impl Iterator<Item = (L, f32)> {
        L::ALL.iter().copied().zip(self.0.iter().copied())
    }
}

pub fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

impl Deed {
    pub fn is_claim(self) -> bool {
        !matches!(self, Self::Nothing | Self::Offer | Self::Frame | Self::More)
    }
}
