//! What a transcript's form says about the turn. Its meaning is left to the brain.

/// Sounds that listeners make to show that they are listening.
const MURMURS: &[&str] =
    &["ah", "er", "erm", "hm", "hmm", "huh", "mhm", "mm", "mmm", "oh", "uh", "um"];
/// Words that a sentence does not end on. Whisper puts a full stop after them all the same.
const LEAD_INS: &[&str] = &[
    "a", "an", "and", "because", "but", "er", "erm", "if", "my", "or", "our", "the", "their", "uh",
    "um", "your",
];

fn bare(text: &str) -> impl DoubleEndedIterator<Item = String> {
    let apart = |letter: char| !letter.is_alphanumeric() && letter != '\'';
    text.split(apart).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub(super) fn same(one: &str, other: &str) -> bool {
    bare(one).eq(bare(other))
}

pub(super) fn only_murmurs(text: &str) -> bool {
    bare(text).all(|word| MURMURS.contains(&word.as_str()))
}

/// Whether the words stop in the middle of a sentence.
pub(super) fn trail_off(text: &str) -> bool {
    text.ends_with("...")
        || text.ends_with([',', '-', '…'])
        || bare(text).next_back().is_some_and(|last| LEAD_INS.contains(&last.as_str()))
}
