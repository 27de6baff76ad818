//! One reading of the person's words, before a tier is chosen.

use std::time::Instant;

use skippy_protocol::Result;
use skippy_protocol::app::{Assessment, Intent, Tier, Tone};

use super::clauses::pieces;
use super::heads::{Aim, Clarity, Depth, Mood, Stakes, Urgency};
use super::words::{Word, unquoted, words};
use super::{Reader, glance};

const AMBIGUOUS_ABOVE: f32 = 0.60;
/// A long message is weighed a passage at a time, so that one weighty part is not drowned.
const PASSAGE: usize = 32;
/// About ten minutes of speech. Of a longer message, the two ends are read.
const MOST_BYTES: usize = 10_000;

impl Reader {
    pub async fn assess(&self, text: &str) -> Result<Assessment> {
        let began = Instant::now();
        let words = words_asked(text);
        let gist = gist(&words);
        let aim = self.read::<Aim>(&gist).await;
        let entropy = aim.entropy();
        let asked = tier_asked(&words);
        let route = match asked {
            Some(tier) => tier,
            None if self.is_weighty(&words).await => Tier::Deep,
            None => Tier::Everyday,
        };
        Ok(Assessment {
            route,
            route_asked: asked.is_some(),
            intent: match aim.best() {
                _ if entropy > AMBIGUOUS_ABOVE => Intent::Ambiguous,
                Aim::Chat => Intent::Chat,
                Aim::LookUp => Intent::LookUp,
                Aim::Act => Intent::Act,
                Aim::Several => Intent::Several,
            },
            entropy,
            clarity: glance(&gist).of(Clarity::Clear),
            urgency: glance(&gist).of(Urgency::Urgent),
            tone: match self.read(&gist).await.best() {
                Mood::Neutral => Tone::Neutral,
                Mood::Warm => Tone::Warm,
                Mood::Worried => Tone::Worried,
                Mood::Annoyed => Tone::Annoyed,
            },
            ms: began.elapsed().as_secs_f32() * 1000.0,
        })
    }

    async fn is_weighty(&self, words: &[Word]) -> bool {
        let said = unquoted(words);
        let starts = (0..said.len().saturating_sub(PASSAGE / 2).max(1)).step_by(PASSAGE / 2);
        let weighed = starts.map(|start| {
            let passage = &said[start..said.len().min(start + PASSAGE)];
            (passage, glance(passage).of(Stakes::Weighty))
        });
        match weighed.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((passage, _)) => self.read::<Stakes>(passage).await.best() == Stakes::Weighty,
            None => false,
        }
    }
}

/// The last wish counts, as people correct themselves.
fn tier_asked(words: &[Word]) -> Option<Tier> {
    let pieces = pieces(words);
    pieces.iter().flat_map(|piece| piece.words.chunks(PASSAGE)).rev().find_map(|words| {
        let depth = glance::<Depth>(&unquoted(words));
        match depth.best() {
            _ if depth.of(Depth::Unsaid) > 0.3 => None,
            Depth::Unsaid => None,
            Depth::Everyday => Some(Tier::Everyday),
            Depth::Deep => Some(Tier::Deep),
            Depth::SuperDeep => Some(Tier::SuperDeep),
        }
    })
}

pub(super) fn words_asked(text: &str) -> Vec<Word> {
    if text.len() <= MOST_BYTES {
        return words(text);
    }
    let start = &text[..text.floor_char_boundary(MOST_BYTES / 2)];
    let end = &text[text.ceil_char_boundary(text.len() - MOST_BYTES / 2)..];
    [words(start), words(end)].concat()
}

/// People say what they want as they begin or, more often, as they finish.
pub(super) fn gist(words: &[Word]) -> Vec<&str> {
    let mut said = unquoted(words);
    if said.len() > PASSAGE {
        said.drain(PASSAGE / 4..said.len() - PASSAGE * 3 / 4);
    }
    said
}
