//! Small learned readings of text: whether a reply claims a deed that no receipt backs, and what
//! kind of thing a person has asked. `docs/claims.md` describes both.

mod asked;
mod assess;
mod backing;
mod check;
mod clauses;
mod errands;
mod features;
#[cfg(test)]
mod fuzz;
mod heads;
mod moments;
mod request;
mod stance;
mod statements;
mod subject;
mod times;
mod vocabulary;
mod words;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use skippy_protocol::Receipt;

pub use self::asked::Asked;
pub use self::clauses::clause_ends;
pub use self::heads::Errand;
use self::heads::{Label, Odds};
pub use self::moments::Moments;
use crate::Embedder;

/// What the trainer shares with the reader.
#[doc(hidden)]
pub mod learning {
    pub use super::clauses::{Piece, is_past, pieces};
    pub use super::features::*;
    pub use super::heads::*;
    pub use super::stance::Occasion;
    pub use super::vocabulary::{entry, unknown};
    pub use super::words::{Word, unquoted, words};

    /// Changes with the training files, and with how text becomes features.
    pub fn fingerprint(folder: &std::path::Path) -> std::io::Result<String> {
        let mut texts = Vec::new();
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "txt") {
                texts.push(std::fs::read_to_string(path)?);
            }
        }
        let mut sum = 0_u64;
        for line in texts.iter().flat_map(|text| text.lines().zip(1_u64..)) {
            let (words, place) = (words(line.0), line.1);
            let features = [of_text(&unquoted(&words)), of_word(&words, 1)].concat();
            for hash in features.iter().map(|feature| feature.hash).chain([hash(&[line.0])]) {
                sum = sum.wrapping_add(u64::from(hash).wrapping_mul(place));
            }
        }
        Ok(format!("{sum:016x}"))
    }
}

/// A sentence of a reply, and what could make it true.
#[derive(Clone, Copy, Debug)]
pub struct Claim<'a> {
    /// The sentence so far, ending at a clause or at its end.
    pub sentence: &'a str,
    /// The person's words in this turn.
    pub asked: &'a str,
    pub this_turn: &'a [Receipt],
    /// Oldest first.
    pub earlier: &'a [Receipt],
    /// One of this turn's changes failed, so a claim must say which it means.
    pub partly_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    NoClaim,
    Backed,
    Unbacked,
}

/// Uses the embedder once someone else has loaded it, and n-grams alone until then.
#[derive(Clone)]
pub struct Reader {
    embedder: Embedder,
    /// A growing sentence is read again at each clause, and so is the request.
    recent: Arc<Mutex<VecDeque<Embedded>>>,
}

type Embedded = (String, Vec<f32>);

const RECENT: usize = 64;
/// Above this, the n-grams' reading stands without the embedding's.
const SURE: f32 = 0.75;
/// An embedding's cost grows with its text.
const MOST_WORDS_EMBEDDED: usize = 32;

/// By n-grams alone.
fn glance<L: Label>(words: &[&str]) -> Odds<L> {
    Odds::new(&n_grams::<L>(words), None)
}

fn n_grams<L: Label>(words: &[&str]) -> Vec<features::Feature> {
    features::of_text(
        &words.iter().map(|word| vocabulary::as_taught::<L>(word)).collect::<Vec<_>>(),
    )
}

impl Reader {
    pub fn new(embedder: Embedder) -> Self {
        Self { embedder, recent: Arc::default() }
    }

    /// By n-grams, and by the embedding too if they leave doubt.
    async fn read<L: Label>(&self, words: &[&str]) -> Odds<L> {
        self.read_unless(words, SURE).await
    }

    async fn read_unless<L: Label>(&self, words: &[&str], sure: f32) -> Odds<L> {
        let quick: Odds<L> = glance(words);
        if quick.of(quick.best()) >= sure {
            return quick;
        }
        Odds::new(&n_grams::<L>(words), self.embed(words).await.as_deref())
    }

    async fn embed(&self, words: &[&str]) -> Option<Vec<f32>> {
        if !self.embedder.is_loaded() {
            return None;
        }
        let text = words[..words.len().min(MOST_WORDS_EMBEDDED)].join(" ");
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, embedding)) = recent().iter().find(|(known, _)| *known == text) {
            return Some(embedding.clone());
        }
        let embedding = self.embedder.embed(&text).await;
        let embedding = embedding
            .inspect_err(|error| tracing::warn!(%error, "reading by n-grams alone"))
            .ok()?;
        let mut recent = recent();
        recent.truncate(RECENT - 1);
        recent.push_front((text, embedding.clone()));
        Some(embedding)
    }
}
