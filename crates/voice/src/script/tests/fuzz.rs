//! The examples with extreme numbers and awkward characters in the places that the rules read.

use regex::Regex;
use skippy_fuzzing::fuzz;

use super::properties::{stream, words};
use super::readings::WRITTEN;
use super::{Haste, phrases};

#[test]
fn a_spoiled_example_is_still_spoken() {
    let speakable = Regex::new(r"^[-\p{Alphabetic}\p{M}' ,.?!;:]+$").unwrap();
    let tokens = ["$", "%", "/", ":", ".", ",", "-", "th", " pm", "```", "**", "](", "www.", "°"];
    fuzz(300, |case| {
        let reply = case.text(WRITTEN, &tokens);
        let whole = phrases(&reply, Haste::Relaxed);
        assert!(words(&stream(&reply, 5, &mut case.random)) == words(&whole), "the cuts matter");
        for phrase in &whole {
            assert!(speakable.is_match(&phrase.words), "not speakable: {:?}", phrase.words);
            assert!(reply.get(phrase.source.clone()).is_some());
        }
        assert!(words(&whole).len() <= 4 * reply.len());
        !whole.is_empty()
    });
}
