//! Samples to each head's examples.

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;
use skippy_meaning::reading::learning::*;

use crate::Outcome;
use crate::fit::Example;
use crate::patterns::{Sample, Section, Slots};

#[derive(Default)]
pub struct Lessons {
    pub vocabulary: BTreeSet<[u8; 4]>,
    pub deed: Vec<Example<Deed>>,
    pub place: Vec<Example<Place>>,
    pub opening: Vec<Example<Opening>>,
    pub role: Vec<Example<Role>>,
    pub wish: Vec<Example<Wish>>,
    pub aim: Vec<Example<Aim>>,
    pub depth: Vec<Example<Depth>>,
    pub stakes: Vec<Example<Stakes>>,
    pub clarity: Vec<Example<Clarity>>,
    pub urgency: Vec<Example<Urgency>>,
    pub mood: Vec<Example<Mood>>,
}

impl Lessons {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let read = |name| Section::read(&folder.join(name));
        let slots = Slots(read("slots.txt")?);
        let rng = &mut Rng::with_seed(1);
        let mut lessons = Self::default();
        for name in ["claims.txt", "replies.txt", "languages.txt"] {
            for section in read(name)? {
                let deed = section.label().ok_or(format!("A section of {name} names no deed"))?;
                for sample in slots.samples(&section, rng)? {
                    lessons.reply(&sample, deed, section.label(), rng);
                }
            }
        }
        let mut requests = Vec::new();
        for section in read("requests.txt")? {
            for sample in slots.samples(&section, rng)? {
                lessons.request(&sample, &section, rng);
                requests.push(sample.words());
            }
        }
        for section in read("depths.txt")? {
            let depth = section.label().ok_or("A section of depths.txt names no depth")?;
            for sample in slots.samples(&section, rng)? {
                lessons.depth(&sample.words(), depth, &requests, rng);
            }
        }
        Ok(lessons)
    }

    fn reply(&mut self, sample: &Sample, deed: Deed, place: Option<Place>, rng: &mut Rng) {
        // A line is one piece, so "and" cuts nothing here. A question's mark may be yet to come.
        let mut words = sample.words();
        self.learn(&words);
        if words.len() > 4 && rng.f32() < 0.3 {
            words.pop_if(|word| word.text == "?");
        }
        let blurred = blur(&words, &sample.roles, if deed.is_claim() { 0.04 } else { 0.08 }, rng);
        self.deed.push(embedded(&words, &blurred, Some(deed)));
        if let Some(place) = place {
            self.place.push(hashed(&blurred, place));
        }
        if deed == Deed::More || deed.is_claim() && deed != Deed::Beyond {
            self.roles(sample, rng);
        }
        if deed != Deed::More {
            // A time alone is nearly always an answer.
            let claims = deed.is_claim() && deed != Deed::Timed;
            let opening = if claims { Opening::Claim } else { Opening::Harmless };
            for length in [rng.usize(2..=4), rng.usize(4..=7)] {
                self.opening.push(hashed(&blurred[..length.min(blurred.len())], opening));
            }
        }
    }

    fn request(&mut self, sample: &Sample, section: &Section, rng: &mut Rng) {
        let (wish, aim) = match section.label() {
            Some(aim @ (Aim::Act | Aim::Several)) => (Wish::Act, Some(aim)),
            Some(Aim::LookUp) => (Wish::LookUp, Some(Aim::LookUp)),
            Some(Aim::Chat) => (Wish::Chat, Some(Aim::Chat)),
            None if section.has("recap") => (Wish::Recap, Some(Aim::LookUp)),
            None if section.has("draft") => (Wish::Draft, Some(Aim::Chat)),
            // A fragment may answer Skippy's question, and so finish a request.
            None => (Wish::Act, None),
        };
        let (mut words, mut roles) = (sample.words(), sample.roles.clone());
        self.learn(&words);
        // Marks are often left out, by people and by speech recognition.
        if rng.f32() < 0.4 {
            let unmarked = words.into_iter().zip(roles).filter(|(word, _)| !word.is_mark());
            (words, roles) = unmarked.unzip();
        } else if words.last().is_some_and(|word| !word.is_mark()) && rng.bool() {
            words.extend(self::words("."));
            roles.push(Role::Plain);
        }
        let blurred = blur(&words, &roles, 0.05, rng);
        self.wish.push(hashed(&blurred, wish));
        self.aim.push(embedded(&words, &blurred, aim));
        self.stakes.push(embedded(&words, &blurred, section.label().or(Some(Stakes::Light))));
        self.clarity.push(hashed(&blurred, section.label().unwrap_or(Clarity::Clear)));
        self.urgency.push(hashed(&blurred, section.label().unwrap_or(Urgency::Calm)));
        self.mood.push(embedded(&words, &blurred, section.label().or(Some(Mood::Neutral))));
        self.depth.extend(pieces(&blurred).iter().map(|it| hashed(it.words, Depth::Unsaid)));
        if aim.is_some() && matches!(wish, Wish::Act | Wish::Recap) {
            self.roles(sample, rng);
        }
    }

    fn depth(&mut self, words: &[Word], depth: Depth, requests: &[Vec<Word>], rng: &mut Rng) {
        self.learn(words);
        let mut request = || {
            let pieces = pieces(&requests[rng.usize(..requests.len())]);
            pieces.first().map_or(Vec::new(), |piece| piece.words.to_vec())
        };
        let (before, after) = (request(), request());
        for parts in [[words, &[]], [words, &[]], [&before, words], [words, &after]] {
            self.depth.push(hashed(&parts.concat(), depth));
        }
    }

    fn learn(&mut self, words: &[Word]) {
        self.vocabulary.extend(words.iter().map(|word| entry(&word.text)));
    }

    fn roles(&mut self, sample: &Sample, rng: &mut Rng) {
        let words = blur(&sample.words(), &sample.roles, 0.03, rng);
        self.role.extend(sample.roles.iter().enumerate().map(|(at, role)| Example {
            features: of_word(&words, at),
            text: None,
            label: Some(*role),
        }));
    }
}

/// Makes some words unknown, as real text is full of words that these files lack. The names
/// of things are the most often new.
fn blur(words: &[Word], roles: &[Role], share: f32, rng: &mut Rng) -> Vec<Word> {
    let mut words = words.to_vec();
    for (word, role) in words.iter_mut().zip(roles) {
        let share = match role {
            Role::Thing => 0.4,
            Role::Plain if word.text.len() > 3 && !word.text.ends_with("'t") => share * 2.0,
            Role::Plain | Role::Ago => 0.0,
        };
        if rng.f32() < share {
            word.text = unknown(&word.text).into();
        }
    }
    words
}

fn hashed<L>(words: &[Word], label: L) -> Example<L> {
    Example { features: of_text(&unquoted(words)), text: None, label: Some(label) }
}

fn embedded<L>(words: &[Word], blurred: &[Word], label: Option<L>) -> Example<L> {
    Example { features: of_text(&unquoted(blurred)), text: Some(unquoted(words).join(" ")), label }
}
