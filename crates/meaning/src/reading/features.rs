//! Words to hashed n-grams.

use super::words::Word;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feature {
    pub hash: u32,
    pub value: f32,
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub fn hash(parts: &[&str]) -> u32 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0xff]));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    (hash ^ (hash >> 32)) as u32
}

/// Runs of one to three words, pairs with a gap, and runs of letters.
pub fn of_text(words: &[&str]) -> Vec<Feature> {
    let padded: Vec<&str> =
        ["^"].into_iter().chain(words.iter().map(|word| shape(word))).chain(["$"]).collect();
    let mut runs: Vec<u32> = (1..=3).flat_map(|n| padded.windows(n).map(hash)).collect();
    let mut spelling = Vec::new();
    for (at, word) in padded.iter().enumerate().skip(1).take(words.len()) {
        runs.extend(padded.iter().skip(at + 2).take(3).map(|later| hash(&[word, "…", later])));
        if at <= 3 {
            // Who acts, and in what tense, shows in how a clause begins.
            runs.push(hash(&["early", word]));
            runs.push(hash(&["form", padded[at - 1], ending(word)]));
        }
        let word = format!("<{word}>");
        let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        spelling.extend(cuts.windows(5).map(|cut| hash(&["letters", &word[cut[0]..cut[4]]])));
    }
    let bias = Feature { hash: hash(&[]), value: 0.3 };
    scaled(runs, 1.0).chain(scaled(spelling, 0.5)).chain([bias]).collect()
}

/// One word among its neighbours, which tell the role even of a word never seen before.
pub fn of_word(words: &[Word], at: usize) -> Vec<Feature> {
    let near = |offset| {
        let word = at.checked_add_signed(offset).and_then(|at| words.get(at));
        word.map_or("", |word| shape(&word.text))
    };
    let quoted = if words.get(at).is_some_and(|word| word.quoted) { "quoted" } else { "bare" };
    let hashes = vec![
        hash(&[quoted]),
        hash(&["word", near(0)]),
        hash(&["same word", near(0)]),
        hash(&["ending", ending(near(0))]),
        hash(&["before", near(-1)]),
        hash(&["after", near(1)]),
        hash(&["second before", near(-2)]),
        hash(&["second after", near(2)]),
        hash(&["two before", near(-2), near(-1)]),
        hash(&["two after", near(1), near(2)]),
        hash(&["around", near(-1), near(1)]),
        hash(&["with before", near(-1), near(0)]),
        hash(&["with after", near(0), near(1)]),
    ];
    scaled(hashes, 1.0).collect()
}

fn scaled(hashes: Vec<u32>, length: f32) -> impl Iterator<Item = Feature> {
    let value = length / (hashes.len() as f32).sqrt();
    hashes.into_iter().map(move |hash| Feature { hash, value })
}

fn shape(word: &str) -> &str {
    if word.starts_with(char::is_numeric) { "0" } else { word }
}

/// Only endings that say what kind of word it is: others would tie "cumin" to "in".
pub fn ending(word: &str) -> &'static str {
    let is_ending = |ending: &&str| word.len() > ending.len() + 2 && word.ends_with(ending);
    ["ed", "ing", "ly", "s"].into_iter().find(is_ending).unwrap_or_default()
}
