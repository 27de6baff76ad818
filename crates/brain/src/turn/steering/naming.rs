//! What an item may be called. With several things in one breath, a small model would give one the
//! name of another, or of the list that it goes on.

use skippy_meaning::reading::{Asked, Errand};
use skippy_store::memory::telling_words;

const MOST_WORDS: usize = 7;
/// They tell what to do with a thing, and neither begin nor end its name.
const NO_NAME: &str = "add put stick pop need please list shopping grocery groceries calendar diary \
    board card remind reminder also so then out to-do to-dos todo due tomorrow today am pm okay ok \
    thanks hey skippy oh um uh well right anyway too some more";

/// Each run of the person's own words, within this errand, that could be a name.
pub(super) fn names(text: &str, asked: &Asked) -> Vec<String> {
    clauses(text).flat_map(|clause| runs(clause, asked)).collect()
}

/// The same for each thing that they list, as in "leeks, oat milk and foil".
pub(super) fn listed(text: &str, asked: &Asked) -> Vec<Vec<String>> {
    let things = clauses(text).flat_map(|clause| clause.split(" and ")).filter_map(|words| {
        let names = runs(words, asked);
        let is_bare = names.iter().any(|name| name == bare(words) && name.split(' ').count() <= 2);
        let has_a_thing =
            words.split(' ').any(|it| asked.things.contains(&bare(it).to_lowercase()));
        (!names.is_empty() && (is_bare || has_a_thing)).then_some(names)
    });
    things.collect()
}

fn clauses(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '!', '?', '\n']).flat_map(|part| part.split(". "))
}

fn runs(clause: &str, asked: &Asked) -> Vec<String> {
    let telling = telling_words(&asked.words.join(" "));
    let may_bound = |word: &&str| {
        let word = bare(word).to_lowercase();
        let is_asked = telling_words(&word).first().is_some_and(|it| telling.contains(it));
        let is_a_time = asked.errand != Errand::Buy && word.starts_with(char::is_numeric);
        is_asked && !is_a_time && !NO_NAME.split_whitespace().any(|other| other == word)
    };
    let words: Vec<_> = clause.split_whitespace().collect();
    (1..=MOST_WORDS)
        .flat_map(|length| words.windows(length))
        .filter(|run| run.first().into_iter().chain(run.last()).all(may_bound))
        .filter(|run| !run.iter().any(|word| bare(word) == "list"))
        .map(|run| bare(&run.join(" ")).to_owned())
        .collect()
}

fn bare(words: &str) -> &str {
    words.trim_matches(|letter: char| !letter.is_alphanumeric())
}
