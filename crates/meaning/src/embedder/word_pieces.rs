//! Uncased BERT's tokens. rten-text's tokenizer cannot be shared between threads.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The model was trained on no more.
const MOST_TOKENS: usize = 128;
/// In bytes. BERT does not try to spell anything longer.
const LONGEST_WORD: usize = 100;
/// Enough to fill the tokens, whatever the words.
const MOST_CHARACTERS: usize = 4_000;

pub(super) struct WordPieces {
    ids: HashMap<String, i32>,
    start: i32,
    end: i32,
    unknown: i32,
}

impl WordPieces {
    pub fn new(vocabulary: &str) -> Option<Self> {
        let ids: HashMap<_, _> = vocabulary.lines().map(str::to_owned).zip(0..).collect();
        let (start, end, unknown) = (*ids.get("[CLS]")?, *ids.get("[SEP]")?, *ids.get("[UNK]")?);
        Some(Self { ids, start, end, unknown })
    }

    pub fn ids(&self, text: &str) -> Vec<i32> {
        let text = spaced(text);
        let spell = |word| self.spell(word).unwrap_or_else(|| vec![self.unknown]);
        let pieces = text.split_whitespace().flat_map(spell).take(MOST_TOKENS - 2);
        [self.start].into_iter().chain(pieces).chain([self.end]).collect()
    }

    pub fn has_whole(&self, word: &str) -> bool {
        self.ids.contains_key(spaced(word).trim())
    }

    /// Takes the longest piece that fits, again and again.
    fn spell(&self, word: &str) -> Option<Vec<i32>> {
        if word.len() > LONGEST_WORD {
            return None;
        }
        let (mut pieces, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let mark = if pieces.is_empty() { "" } else { "##" };
            let (id, length) = (1..=rest.len()).rev().find_map(|length| {
                Some((*self.ids.get(&format!("{mark}{}", rest.get(..length)?))?, length))
            })?;
            pieces.push(id);
            rest = &rest[length..];
        }
        Some(pieces)
    }
}

/// Lower case without accents, in which each sign and each Chinese character is a word.
fn spaced(text: &str) -> String {
    let mut spaced = String::new();
    let plain = text.chars().take(MOST_CHARACTERS).nfd().filter(|&c| !is_combining_mark(c));
    for character in plain.flat_map(char::to_lowercase) {
        match character {
            // Whether an apostrophe is curly says nothing about the meaning.
            '’' => spaced.push_str(" ' "),
            '\u{3400}'..='\u{9fff}' => spaced.extend([' ', character, ' ']),
            _ if character.is_alphanumeric() => spaced.push(character),
            _ if character.is_control() => spaced.push(' '),
            _ => spaced.extend([' ', character, ' ']),
        }
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_spelled_with_the_longest_pieces() {
        let vocabulary = ["[UNK]", "[CLS]", "[SEP]", "cafe", "ca", "##s", "'", "s", "日", "!"];
        let word_pieces = WordPieces::new(&vocabulary.join("\n")).unwrap();
        let ids = word_pieces.ids("CAFÉS\tcafe’s cafex 日日!");
        let pieces: Vec<_> = ids.into_iter().map(|id| vocabulary[id as usize]).collect();
        assert_eq!(pieces.join(" "), "[CLS] cafe ##s cafe ' s [UNK] 日 日 ! [SEP]");
    }
}
