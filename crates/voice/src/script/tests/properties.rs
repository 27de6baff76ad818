//! What holds for every reply, however it arrives.

use fastrand::Rng;
use regex::Regex;

use super::readings::WRITTEN;
use super::{Haste, Phrase, Script, drain, phrases};

const HASTES: [Haste; 3] = [Haste::Opening, Haste::Urgent, Haste::Relaxed];

/// Scraps of the examples, run together with arbitrary characters.
fn reply(rng: &mut Rng) -> String {
    let mut reply = String::new();
    for _ in 0..rng.usize(1..8) {
        let example = rng.choice(WRITTEN).unwrap().chars();
        match rng.u8(..5) {
            0 => reply.extend([rng.char(..), rng.char(..'\u{3000}'), rng.char(..'\u{80}')]),
            1 => reply.extend(example.skip(rng.usize(..12)).take(rng.usize(..12))),
            2 => (0..rng.usize(..300)).for_each(|_| reply.extend(rng.choice(['1', 'é', '.', 'x']))),
            _ => reply.extend(example),
        }
        reply.push_str(rng.choice(["", " ", " ", ". ", "\n"]).unwrap());
    }
    reply
}

pub fn stream(reply: &str, longest_chunk: usize, rng: &mut Rng) -> Vec<Phrase> {
    let (mut script, mut phrases, mut rest) = (Script::default(), Vec::new(), reply);
    while !rest.is_empty() {
        let chunk;
        (chunk, rest) = rest.split_at(rest.ceil_char_boundary(rng.usize(1..=longest_chunk)));
        script.push(chunk);
        phrases.extend(script.next(rng.choice(HASTES).unwrap()));
    }
    script.finish();
    phrases.extend(drain(&mut script, rng.choice(HASTES).unwrap()));
    phrases
}

/// Without the pauses, since one that arrives after its phrase was taken is lost.
pub fn words(phrases: &[Phrase]) -> Vec<&str> {
    let words = phrases.iter().flat_map(|phrase| phrase.words.split(' '));
    words.map(|word| word.trim_end_matches([',', '.', '?', '!', ';', ':'])).collect()
}

#[test]
fn the_words_are_the_same_for_every_chunking_and_haste() {
    let mut rng = Rng::with_seed(1);
    let mixed: Vec<String> = (0..300).map(|_| reply(&mut rng)).collect();
    for reply in WRITTEN.iter().copied().chain(mixed.iter().map(String::as_str)) {
        let whole = phrases(reply, Haste::Relaxed);
        for longest_chunk in [1, 12] {
            assert_eq!(words(&stream(reply, longest_chunk, &mut rng)), words(&whole), "{reply:?}");
        }
    }
}

#[test]
fn sources_tile_the_reply() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let reply = reply(&mut rng) + "\n\nThe end";
        let mut covered = 0;
        for Phrase { source, .. } in stream(&reply, 12, &mut rng) {
            assert_eq!(source.start, covered, "{reply:?}");
            covered = source.end;
            assert!(reply.get(source).is_some_and(|text| !text.is_empty()), "{reply:?}");
        }
        assert_eq!(covered, reply.len(), "{reply:?}");
    }
}

#[test]
fn any_text_gives_only_speakable_phrases() {
    let speakable = Regex::new(r"^[-\p{Alphabetic}\p{M}' ,.?!;:]+$").unwrap();
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let noise: String = (0..40).map(|_| rng.char(..'\u{20000}')).collect();
        let reply = reply(&mut rng) + &noise;
        for Phrase { words, .. } in stream(&reply, 12, &mut rng) {
            assert!(speakable.is_match(&words), "{words:?} from {reply:?}");
            assert!(words.contains(char::is_alphabetic), "{words:?} from {reply:?}");
        }
    }
}
