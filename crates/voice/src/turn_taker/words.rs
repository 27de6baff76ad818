//! What a transcript's form says about the turn. Its meaning is left to the brain.

/// Sounds that keep the floor while the speaker looks for a word.
const HESITATIONS: &[&str] = &["er", "erm", "uh", "um", "umm"];
/// Sounds that say nothing unless a question came first.
const MURMURS: &[&str] = &["ah", "hm", "hmm", "huh", "mhm", "mm", "mmm", "oh"];
/// Words with which a listener says "go on".
const NODS: &[&str] = &["okay", "ok", "right", "sure", "yeah", "yep", "yes"];
/// Words that a sentence does not end on. Whisper puts a full stop after them all the same.
const LEAD_INS: &[&str] =
    &["a", "an", "and", "because", "but", "if", "my", "or", "our", "the", "their", "your"];
/// Words that only a question is likely to end on, as in "Who is it for?"
const LOOSE_ENDS: &[&str] = &[
    "about", "actually", "also", "at", "for", "from", "i", "like", "of", "so", "to", "wait", "we",
    "with",
];

/// How a turn's words end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Close {
    Question,
    Statement,
    MidSentence,
    Hesitation,
}

fn bare(text: &str) -> impl DoubleEndedIterator<Item = String> {
    let apart = |letter: char| !letter.is_alphanumeric() && letter != '\'';
    text.split(apart).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn only(text: &str, kinds: &[&[&str]]) -> bool {
    bare(text).all(|word| kinds.iter().any(|kind| kind.contains(&word.as_str())))
}

pub(super) fn same(one: &str, other: &str) -> bool {
    bare(one).eq(bare(other))
}

/// Whether `text` leaves the floor to Skippy, whose latest words were `saying`.
pub(super) fn say_nothing(text: &str, saying: &str, replying: bool) -> bool {
    match (saying.contains('?'), replying) {
        (true, _) => only(text, &[HESITATIONS]) && !same(text, "uh-uh"),
        (false, true) => only(text, &[HESITATIONS, MURMURS, NODS]),
        (false, false) => only(text, &[HESITATIONS, MURMURS]),
    }
}

/// Whether `text` is a run of the words in `saying`.
pub(super) fn repeat(text: &str, saying: &str) -> bool {
    let (text, saying): (Vec<_>, Vec<_>) = (bare(text).collect(), bare(saying).collect());
    !text.is_empty() && saying.windows(text.len()).any(|run| run == text)
}

pub(super) fn close(text: &str) -> Close {
    let last = bare(text).next_back().unwrap_or_default();
    let among = |words: &[&str]| words.contains(&last.as_str());
    if (among(HESITATIONS) && !same(text, "uh-uh")) || same(text, "hmm") {
        Close::Hesitation
    } else if among(LEAD_INS) || text.ends_with("...") || text.ends_with([',', '-', '…']) {
        Close::MidSentence
    } else if text.ends_with('?') {
        Close::Question
    } else if among(LOOSE_ENDS) {
        Close::MidSentence
    } else {
        Close::Statement
    }
}
