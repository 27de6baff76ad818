//! The words that each head was taught. Any other would be hashed onto some taught word's weights,
//! so it is read as "an unknown word", which it was taught too.

use super::features::{ending, hash};
use super::heads::Label;

/// Sorted big-endian hashes.
const KNOWN: &[u8] = include_bytes!("../../../../assets/reading/weights/vocabulary.bin");

pub fn entry<L: Label>(word: &str) -> [u8; 4] {
    hash(&[L::NAME, word]).to_be_bytes()
}

pub fn unknown(word: &str) -> &'static str {
    let stand_ins = ["___ed", "___ing", "___ly", "___s"];
    stand_ins.into_iter().find(|it| ending(it) == ending(word)).unwrap_or("___")
}

pub(super) fn as_taught<L: Label>(word: &str) -> &str {
    let is_known = KNOWN.as_chunks().0.binary_search(&entry::<L>(word)).is_ok();
    if is_known || !word.starts_with(char::is_alphabetic) { word } else { unknown(word) }
}
