//! Any text can be cut into clauses and read for its times.

use skippy_fuzzing::fuzz;

use super::clauses::{clause_ends, pieces};
use super::times::Times;
use super::words::{unquoted, words};

const SENTENCES: [&str; 5] = [
    "I've moved Dr. Rao to 3:30 p.m. on Friday the 6th, and told “Leo, Zoë.” Done!",
    "Set for twenty to six tomorrow morning instead of half past 7, on May 21.",
    "Your list:\n- tea\n- milk\n\nI'll ring in 1 hour 30 minutes, or two and a half hours.",
    "> 'It's at ten oh five' (they said); so far, a quarter of an hour later?",
    "From Monday to the thirty first of March at noon",
];
const TOKENS: [&str; 12] = [
    " half ",
    " and a half ",
    " to ",
    " past ",
    "quarter",
    "twenty",
    "hours",
    "oh",
    ":",
    ". ",
    "\"",
    "'",
];

#[test]
fn a_growing_text_never_moves_a_cut() {
    fuzz(2_000, |case| {
        let text = case.text(&SENTENCES, &TOKENS);
        let ends = Vec::from_iter(clause_ends(&text));
        assert!(ends.is_sorted_by(|a, b| a.0 < b.0));
        assert!(ends.iter().all(|&(end, _)| text.is_char_boundary(end)));
        let start = &text[..text.floor_char_boundary(case.random.usize(..=text.len()))];
        assert!(ends.starts_with(&Vec::from_iter(clause_ends(start))));
        !ends.is_empty()
    });
}

#[test]
fn the_times_in_a_text_agree_with_themselves() {
    fuzz(1_000, |case| {
        let words = words(&case.text(&SENTENCES, &TOKENS));
        assert!(words.iter().all(|word| !word.text.is_empty()));
        assert!(pieces(&words).iter().all(|piece| !piece.words.is_empty()));
        let mut times = Times::of(&unquoted(&words));
        times.written_at(&case.text(&["2026-03-06T15:30:00Z"], &[]));
        assert_eq!(times.echoes(&times), !times.is_empty());
        !times.is_empty()
    });
}
