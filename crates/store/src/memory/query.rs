//! The words of a query.

use jiff::fmt::strtime;

const MOST_WORDS: usize = 24;

/// The frame of an English question. These are rare enough in talk to pass for its subject.
const FRAME: &str = "a about an and any are as at be been by can could did do does for from had has \
    have he her his how i in is it its many me much my of on or our s said say she should t that the \
    their them they this to us was we were what when where which who why will with would you your";

/// The words worth searching for, each once and in lower case.
pub fn telling_words(query: &str) -> Vec<String> {
    let is_frame = |word: &String| FRAME.split(' ').any(|frame| frame == word);
    let all = || words(query).map(str::to_lowercase);
    let only_frame = all().all(|word| is_frame(&word));
    let mut telling = Vec::new();
    for word in all().filter(|word| only_frame || !is_frame(word)) {
        if telling.len() < MOST_WORDS && !telling.contains(&word) {
            telling.push(word);
        }
    }
    telling
}

/// The query as it was written, but for these words.
pub(super) fn without(query: &str, unwanted: &[&str]) -> String {
    let pieces = query.split_inclusive(is_gap).map(|piece| {
        let word = piece.trim_end_matches(is_gap);
        if unwanted.contains(&&*word.to_lowercase()) { &piece[word.len()..] } else { piece }
    });
    pieces.collect()
}

/// From 1 to 12. A "may" in lower case is the verb.
pub(super) fn month(query: &str) -> Option<i8> {
    words(query)
        .filter(|&word| word != "may")
        .find_map(|word| strtime::parse("%B", word).ok()?.month())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// An accent that is typed apart from its letter is part of the word.
fn is_gap(character: char) -> bool {
    !character.is_alphanumeric() && !('\u{300}'..='\u{36f}').contains(&character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_known_by_its_subject_unless_it_has_none() {
        assert_eq!(telling_words("What did Leo's \"coach\" say to LEO?"), ["leo", "coach"]);
        assert_eq!(telling_words("The Who"), ["the", "who"]);
    }

    #[test]
    fn only_whole_words_are_taken_out() {
        assert_eq!(without("Is Leo with Leon?", &["leo"]), "Is  with Leon?");
    }

    #[test]
    fn a_month_is_read_by_its_name() {
        assert_eq!(["in june", "I may go", "on 3 May"].map(month), [Some(6), None, Some(5)]);
    }
}
