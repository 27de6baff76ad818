//! Samples to each head's examples.

use std::path::Path;

use fastrand::Rng;
use skippy_meaning::reading::learning::*;

use crate::Outcome;
use crate::fit::Example;
use crate::occasions;
use crate::patterns::{Sample, Section, Slots};

#[derive(Default)]
pub struct Lessons {
    pub stance: Vec<Example<Stance>>,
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
    pub errand: Vec<Example<Errand>>,
}

impl Lessons {
    pub fn read(folder: &Path) -> Outcome<Self> {
        let read = |name| Section::read(&folder.join(name));
        let slots = Slots(read("slots.txt")?);
        let rng = &mut Rng::with_seed(1);
        let mut lessons = Self::default();
        for name in ["claims.txt", "confirmations.txt", "replies.txt", "languages.txt"] {
            for section in read(name)? {
                let deed = section.label().ok_or(format!("A section of {name} names no deed"))?;
                for sample in slots.samples(&section, rng)? {
                    lessons.reply(&sample, deed, section.label(), rng);
                }
            }
        }
        for section in read("talk.txt")? {
            for sample in slots.samples(&section, rng)? {
                lessons.talk(&sample, &occasions::named(&section), rng);
            }
        }
        for section in read("wishes.txt")? {
            let wish = section.label().ok_or("A section of wishes.txt names no wish")?;
            for sample in slots.samples(&section, rng)? {
                lessons.wish(&sample, wish, rng);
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
        for section in read("openings.txt")? {
            for sample in slots.samples(&section, rng)? {
                lessons.openings(&sample.words(), Opening::Harmless, rng);
            }
        }
        for section in read("errands.txt")? {
            let errand = section.label().ok_or("A section of errands.txt names no errand")?;
            for (sample, count) in slots.samples(&section, rng)?.into_iter().zip(0..) {
                // These are told apart by meaning more than by wording.
                lessons.errand(&Sample { is_embedded: count % 5 == 0, ..sample }, errand, rng);
            }
        }
        let is_talk = |it: &Section| ["chat", "draft", "recap"].iter().any(|label| it.has(label));
        for section in read("wishes.txt")?.into_iter().filter(is_talk) {
            for sample in slots.samples(&section, rng)?.iter().step_by(32) {
                lessons.errand(sample, Errand::Talk, rng);
            }
        }
        Ok(lessons)
    }

    fn reply(&mut self, sample: &Sample, deed: Deed, place: Option<Place>, rng: &mut Rng) {
        // A line is one piece, so "and" cuts nothing here. A question's mark may be yet to come.
        let mut words = sample.words();
        if words.len() > 4 && rng.f32() < 0.3 {
            words.pop_if(|word| word.text == "?");
        }
        let blurred = blur(&words, &sample.roles, if deed.is_claim() { 0.04 } else { 0.08 }, rng);
        self.deed.push(embedded(sample, &words, &blurred, Some(deed)));
        self.stances(sample, &words, &blurred, &occasions::of(&words, deed, place), rng);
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
            self.openings(&blurred, opening, rng);
        }
    }

    /// A whole reply, no piece of which is a claim.
    fn talk(&mut self, sample: &Sample, on: &[Occasion], rng: &mut Rng) {
        let all = sample.words();
        let stances: Vec<_> = on.iter().map(|occasion| (*occasion, Stance::Talk)).collect();
        let mut lead: Option<Piece<'_>> = None;
        for piece in pieces(&all) {
            let words = match lead.filter(|lead| piece.leans_on(*lead)) {
                Some(lead) => [lead.words, &words("and"), piece.words].concat(),
                None => lead.insert(piece).words.to_vec(),
            };
            let blurred = blur(&words, &vec![Role::Plain; words.len()], 0.08, rng);
            self.stances(sample, &words, &blurred, &stances, rng);
            self.openings(&blurred, Opening::Harmless, rng);
            // A report or a draft is worded like a deed, and a short piece may be a further thing.
            if on.contains(&Occasion::Acted) && words.len() > 3 && rng.bool() {
                self.deed.push(embedded(sample, &words, &blurred, Some(Deed::Nothing)));
            }
        }
    }

    fn stances(
        &mut self,
        sample: &Sample,
        words: &[Word],
        blurred: &[Word],
        stances: &[(Occasion, Stance)],
        rng: &mut Rng,
    ) {
        for _ in 0..if sample.is_embedded { 3 } else { 1 } {
            let Some(&(occasion, stance)) = rng.choice(stances) else { return };
            let plain = embedded(sample, words, blurred, Some(stance));
            let features = occasion.features(&plain.features);
            self.stance.push(Example { features, occasion: Some(occasion), ..plain });
        }
    }

    fn openings(&mut self, words: &[Word], opening: Opening, rng: &mut Rng) {
        for length in [rng.usize(1..=3), rng.usize(3..=8)] {
            self.opening.push(hashed(&words[..length.min(words.len())], opening));
        }
    }

    /// Gives the words as they were taught, and blurred.
    fn wish(&mut self, sample: &Sample, wish: Wish, rng: &mut Rng) -> (Vec<Word>, Vec<Word>) {
        let (words, blurred) = as_asked(sample, rng);
        self.wish.push(embedded(sample, &words, &blurred, Some(wish)));
        self.depth.extend(pieces(&blurred).iter().map(|it| hashed(it.words, Depth::Unsaid)));
        (words, blurred)
    }

    fn errand(&mut self, sample: &Sample, errand: Errand, rng: &mut Rng) {
        let (words, blurred) = as_asked(sample, rng);
        self.errand.push(embedded(sample, &words, &blurred, Some(errand)));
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
        let (words, blurred) = self.wish(sample, wish, rng);
        self.aim.push(embedded(sample, &words, &blurred, aim));
        self.stakes.push(embedded(
            sample,
            &words,
            &blurred,
            section.label().or(Some(Stakes::Light)),
        ));
        self.clarity.push(hashed(&blurred, section.label().unwrap_or(Clarity::Clear)));
        self.urgency.push(hashed(&blurred, section.label().unwrap_or(Urgency::Calm)));
        self.mood.push(embedded(sample, &words, &blurred, section.label().or(Some(Mood::Neutral))));
        if aim.is_some() && matches!(wish, Wish::Act | Wish::Recap) {
            self.roles(sample, rng);
        }
    }

    fn depth(&mut self, words: &[Word], depth: Depth, requests: &[Vec<Word>], rng: &mut Rng) {
        let mut request = || {
            let pieces = pieces(&requests[rng.usize(..requests.len())]);
            pieces.first().map_or(Vec::new(), |piece| piece.words.to_vec())
        };
        let (before, after) = (request(), request());
        for parts in [[words, &[]], [words, &[]], [&before, words], [words, &after]] {
            self.depth.push(hashed(&parts.concat(), depth));
        }
    }

    fn roles(&mut self, sample: &Sample, rng: &mut Rng) {
        let words = blur(&sample.words(), &sample.roles, 0.02, rng);
        self.role.extend(sample.roles.iter().enumerate().map(|(at, role)| Example {
            features: of_word(&words, at),
            entries: vec![entry::<Role>(&words[at].text)],
            text: None,
            occasion: None,
            label: Some(*role),
        }));
    }
}

/// Marks are often left out, by people and by speech recognition.
fn as_asked(sample: &Sample, rng: &mut Rng) -> (Vec<Word>, Vec<Word>) {
    let (mut words, mut roles) = (sample.words(), sample.roles.clone());
    if rng.f32() < 0.4 {
        let unmarked = words.into_iter().zip(roles).filter(|(word, _)| !word.is_mark());
        (words, roles) = unmarked.unzip();
    } else if words.last().is_some_and(|word| !word.is_mark()) && rng.bool() {
        words.extend(self::words("."));
        roles.push(Role::Plain);
    }
    let blurred = blur(&words, &roles, 0.05, rng);
    (words, blurred)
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

fn hashed<L: Label>(words: &[Word], label: L) -> Example<L> {
    Example { label: Some(label), ..unlabelled(words) }
}

fn embedded<L: Label>(
    sample: &Sample,
    words: &[Word],
    blurred: &[Word],
    label: Option<L>,
) -> Example<L> {
    let text = sample.is_embedded.then(|| unquoted(words).join(" "));
    Example { text, label, ..unlabelled(blurred) }
}

fn unlabelled<L: Label>(words: &[Word]) -> Example<L> {
    let words = unquoted(words);
    let entries = words.iter().map(|word| entry::<L>(word)).collect();
    Example { features: of_text(&words), entries, text: None, occasion: None, label: None }
}
