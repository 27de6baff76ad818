//! Chooses Whisper's tokens, and knows when to stop.
//!
//! A transcript is a run of segments, each of them words between two times. With a short window
//! the decoder tends to start again at the end, so the times are what tells that the sound is over.

use std::sync::LazyLock;

use regex::Regex;

use super::names::Names;

pub(super) type Token = i32;

/// Times and lengths are in the encoder's positions of 20 ms.
const LATEST_START: usize = 50;
/// A segment that ends this near the end of the sound is the last.
const NEAR_THE_END: usize = 25;
/// Quicker than anyone speaks.
const POSITIONS_PER_TOKEN: usize = 5;
/// In tokens.
const A_SENTENCE: usize = 6;
/// Half of the decoder's memory; the rest is for earlier words.
const MOST_TOKENS: usize = 220;

/// Words come first, then `end`, then other controls, then one token for each time.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    pub end: Token,
    pub first_time: Token,
}

pub(super) struct Transcript {
    vocabulary: Vocabulary,
    length: usize,
    words: Vec<Token>,
    next: Next,
    time: usize,
    no_speech: f32,
    log_likelihoods: Vec<f32>,
    astray: bool,
}

#[derive(Clone, Copy)]
enum Next {
    FirstStart,
    FirstWord,
    WordOrStop,
    StartOrEnd,
}

impl Transcript {
    pub fn new(vocabulary: Vocabulary, length: usize) -> Self {
        Self {
            vocabulary,
            length,
            words: Vec::new(),
            next: Next::FirstStart,
            time: 0,
            no_speech: 0.0,
            log_likelihoods: Vec::new(),
            astray: false,
        }
    }

    /// The token to feed next, or None when the transcript is over.
    pub fn choose(&mut self, logits: &[f32], no_speech: Token, names: &Names) -> Option<Token> {
        let Vocabulary { end, first_time } = self.vocabulary;
        let words = logits.get(..=end as usize)?;
        let times = logits.get(first_time as usize..)?;
        let total = log_sum(logits);
        let (word, word_logit) = best(words)?;

        match self.next {
            Next::FirstStart => {
                self.no_speech = (logits.get(no_speech as usize)? - total).exp();
                self.time = best(times.get(..=LATEST_START.min(self.length))?)?.0;
                self.next = Next::FirstWord;
            }
            Next::StartOrEnd if log_sum(times.get(self.time..)?) < *words.last()? => return None,
            Next::StartOrEnd => {
                self.time += best(times.get(self.time..)?)?.0;
                self.next = Next::FirstWord;
            }
            // The chance of a stop is spread over many times, so they are weighed together.
            Next::WordOrStop if log_sum(times) > word_logit => {
                self.time += best(times.get(self.time..)?)?.0;
                self.next = Next::StartOrEnd;
            }
            Next::FirstWord | Next::WordOrStop => {
                let (word, logit) = self.favoured(names, words, (word, word_logit));
                self.log_likelihoods.push(logit - total);
                self.next = Next::WordOrStop;
                return self.add(word as Token);
            }
        }
        let over = !self.words.is_empty() && self.time + NEAR_THE_END >= self.length;
        (!over).then_some(first_time + self.time as Token)
    }

    /// The likeliest word once the names are leant towards, with its own logit.
    fn favoured(&self, names: &Names, logits: &[f32], likeliest: (usize, f32)) -> (usize, f32) {
        let rivals = names.leanings(&self.words).filter_map(|(token, lean)| {
            let logit = *logits.get(token as usize)?;
            Some((logit + lean, (token as usize, logit)))
        });
        let best = rivals.max_by(|one, other| one.0.total_cmp(&other.0));
        best.filter(|best| best.0 > likeliest.1).map_or(likeliest, |best| best.1)
    }

    fn add(&mut self, word: Token) -> Option<Token> {
        if word == self.vocabulary.end {
            // Words that were followed to their end are closed by a time.
            self.astray = !self.words.is_empty();
            return None;
        }
        self.words.push(word);
        if let Some(surplus) = looped(&self.words) {
            self.words.truncate(self.words.len() - surplus);
            self.astray = true;
        }
        self.astray |= self.words.len() >= (8 + self.length / POSITIONS_PER_TOKEN).min(MOST_TOKENS);
        (!self.astray).then_some(word)
    }

    pub fn words(&self) -> impl Iterator<Item = Token> {
        self.words.iter().copied()
    }

    /// A sentence that comes twice is kept, as people do repeat one, but is worth a second hearing.
    pub fn went_astray(&self) -> bool {
        let comes_twice = |round: usize| {
            let (first, second) = self.words[self.words.len() - 2 * round..].split_at(round);
            first == second
        };
        self.astray || (A_SENTENCE..=self.words.len() / 2).any(comes_twice)
    }

    /// The model thinks that nobody spoke, and is unsure of the words that it wrote down anyway.
    pub fn is_doubtful(&self) -> bool {
        self.no_speech > 0.6 && self.confidence() < -1.0
    }

    /// The model wrote down words that it gives no real chance of being right.
    pub fn is_a_guess(&self) -> bool {
        self.confidence() < -2.2
    }

    fn confidence(&self) -> f32 {
        let kept = &self.log_likelihoods[..self.words.len()];
        kept.iter().sum::<f32>() / kept.len().max(1) as f32
    }
}

/// If the words end in a loop, how many of them repeat its first round. People repeat themselves
/// too, so a short round has to come more often than a long one.
fn looped(words: &[Token]) -> Option<usize> {
    (1..=words.len() / 3).find_map(|round| {
        let span = round * (12 / round).max(3);
        let tail = &words[words.len().checked_sub(span)?..];
        (tail[round..] == tail[..span - round]).then_some(span - round)
    })
}

fn best(logits: &[f32]) -> Option<(usize, f32)> {
    logits
        .iter()
        .copied()
        .enumerate()
        .reduce(|best, other| if other.1 > best.1 { other } else { best })
}

fn log_sum(logits: &[f32]) -> f32 {
    let most = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // Nearly all are too small to count, and skipping them saves most of the time.
    let sum: f32 =
        logits.iter().filter(|&&logit| logit > most - 14.0).map(|logit| (logit - most).exp()).sum();
    most + sum.ln()
}

/// Whether Whisper wrote a note such as "[inaudible]" or "(mumbles)".
pub(super) fn notes_mumbling(text: &str) -> bool {
    let text = text.to_lowercase();
    ["inaudible", "indistinct", "mumbl", "unintelligible"].iter().any(|note| text.contains(note))
}

/// Drops Whisper's notes on what is not speech, such as "[BLANK_AUDIO]", "(coughs)" and songs.
pub(super) fn spoken_words(text: &str) -> String {
    #[expect(clippy::unwrap_used, reason = "the pattern is fixed, and tested")]
    static NOTES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[[^\]]*\]?|\([^)]*\)?|\*[^*]*\*|♪[^♪]*♪?|>>|^\s*-").unwrap()
    });
    let words = NOTES.replace_all(text, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    // Whisper sometimes takes a whole request for a quotation.
    let quoted = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let words = quoted.filter(|inner| !inner.contains('"')).unwrap_or(&words);
    if words.contains(char::is_alphanumeric) { words.into() } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VOCABULARY: Vocabulary = Vocabulary { end: 10, first_time: 12 };

    /// Decodes a sound of `length` with a model that is sure of each of these tokens in turn.
    fn decode(length: usize, tokens: impl IntoIterator<Item = Token>) -> Transcript {
        let mut transcript = Transcript::new(VOCABULARY, length);
        for token in tokens {
            let mut logits = vec![0.0; 12 + 1_501];
            logits[token as usize] = 30.0;
            if transcript.choose(&logits, 11, &Names::default()).is_none() {
                break;
            }
        }
        transcript
    }

    const fn time(position: Token) -> Token {
        VOCABULARY.first_time + position
    }

    #[test]
    fn words_after_the_end_of_the_sound_are_not_taken() {
        let transcript = decode(100, [time(0), 1, 2, time(90), time(90), 1, 2, time(180)]);
        assert_eq!(transcript.words, [1, 2]);
        assert!(!transcript.went_astray());
    }

    #[test]
    fn a_second_segment_within_the_sound_is_taken() {
        assert_eq!(decode(200, [time(0), 1, 2, time(90), time(95), 3, time(190)]).words, [1, 2, 3]);
    }

    #[test]
    fn a_loop_is_cut_back_to_one_round() {
        let transcript = decode(500, [time(0), 7].into_iter().chain([1, 2, 3].into_iter().cycle()));
        assert_eq!(transcript.words, [7, 1, 2, 3]);
        assert!(transcript.went_astray());
    }

    #[test]
    fn a_sentence_that_comes_twice_is_kept_and_doubted() {
        let words = [7, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6];
        let transcript = decode(300, [&[time(0)], &words[..], &[time(290)]].concat());
        assert_eq!(transcript.words, words);
        assert!(transcript.went_astray());
    }

    #[test]
    fn no_no_no_is_not_a_loop() {
        assert!(!decode(100, [time(0), 1, 2, 1, 2, 1, 2, 1, time(95)]).went_astray());
    }

    #[test]
    fn only_words_that_the_model_gives_no_chance_are_a_guess() {
        assert!(!decode(100, [time(0), 1, 2, time(90)]).is_a_guess());
        let mut transcript = decode(100, [time(0)]);
        transcript.choose(&vec![0.0; 12 + 1_501], 11, &Names::default());
        assert!(transcript.is_a_guess());
        assert!(notes_mumbling(" [INAUDIBLE]") && !notes_mumbling(" (dog barking)"));
    }

    #[test]
    fn notes_are_not_words() {
        for note in
            [" [BLANK_AUDIO]", " (dog barking).", " *cough*", " ♪ la la ♪", " ...", " [Music"]
        {
            assert_eq!(spoken_words(note), "");
        }
        assert_eq!(spoken_words(" - Well (laughs) that's two-thirds."), "Well that's two-thirds.");
        assert_eq!(spoken_words(r#" "Call my mother.""#), "Call my mother.");
        assert_eq!(spoken_words(r#""Up" or "down""#), r#""Up" or "down""#);
    }
}
