//! Gathers readings into terms, and chooses where to cut between them.

use std::collections::VecDeque;

use super::rules::{Kind, LONGEST_WORD, Reading, is_among};
use super::{Ending, Haste, Phrase};

/// The fewest words worth opening with, short of a clause.
const FEWEST: usize = 3;

// The most words in a phrase. Only an expression, which is never cut, may run over.
const OPENING: usize = 4;
const OPENING_CLAUSE: usize = 6;
const URGENT: usize = 8;
const RELAXED: usize = 25;

/// Text without spaces counts as one word for every so many bytes.
const BYTES_PER_WORD: usize = 12;

/// Words that sound stranded without the one after them.
const LEANING: &str = "a an the my your his her its our their every each some any another \
    of to in on at by for from with about into onto over under between through as than per \
    and or but nor if because whether i we they he she i'm i'll i've i'd very plus minus equals";

/// A word, or an expression that is never cut.
struct Term {
    words: String,
    /// Where its source ends.
    end: usize,
    pause: Option<char>,
    /// A gap or a pause has followed, so nothing more will join it.
    complete: bool,
}

impl Term {
    fn weight(&self) -> usize {
        self.words.split(' ').map(|word| (word.len() / BYTES_PER_WORD).max(1)).sum()
    }

    fn ending(&self) -> Ending {
        match self.pause {
            None => Ending::Open,
            Some('.' | '?' | '!') => Ending::Sentence,
            Some(_) => Ending::Clause,
        }
    }
}

/// A place between terms, and the phrase that would end there.
struct Cut {
    terms: usize,
    words: usize,
    ending: Ending,
    leans: bool,
}

#[derive(Default)]
pub struct Phraser {
    terms: VecDeque<Term>,
    /// Where the next phrase's source starts.
    start: usize,
    /// The last thing read was letters, which more letters continue: `un**believ**able`.
    in_word: bool,
    /// The last thing read needs the word after it: `Dr. Lee`.
    in_expression: bool,
}

impl Phraser {
    /// Takes a reading whose source ends at `end`.
    pub fn add(&mut self, reading: Reading, end: usize) {
        match reading {
            Reading::Letters(letters) => {
                self.say(letters, if self.in_word { "" } else { " " }, end);
                (self.in_word, self.in_expression) = (true, false);
            }
            Reading::Words(words, kind) => {
                self.say(words, " ", end);
                let binds = matches!(kind, Kind::Prefix | Kind::Initial);
                (self.in_word, self.in_expression) = (false, binds);
            }
            Reading::Gap => {
                self.in_word = false;
                if let Some(term) = self.terms.back_mut() {
                    term.complete |= !self.in_expression;
                }
            }
            Reading::Pause(mark) => self.pause(mark, end),
            Reading::LineBreak => self.pause(',', end),
            Reading::Silent | Reading::Skip(_) => {
                if let Some(term) = self.terms.back_mut().filter(|term| !term.complete) {
                    term.end = end;
                }
            }
        }
    }

    pub fn finish(&mut self, end: usize) {
        self.pause('.', end);
    }

    pub fn next(&mut self, haste: Haste) -> Option<Phrase> {
        let Cut { terms, ending, .. } = self.cut(haste)?;
        let terms: Vec<Term> = self.terms.drain(..terms).collect();
        let end = terms.last()?.end;
        let words: Vec<String> =
            terms.into_iter().map(|term| term.words.chars().chain(term.pause).collect()).collect();
        let start = std::mem::replace(&mut self.start, end);
        Some(Phrase { words: words.join(" "), source: start..end, ending })
    }

    fn say(&mut self, words: String, joint: &str, end: usize) {
        match self.terms.back_mut() {
            Some(term) if !term.complete && term.words.len() + words.len() <= LONGEST_WORD => {
                term.words.extend([joint, &words]);
                term.end = end;
            }
            _ if !words.contains(char::is_alphabetic) => {}
            last => {
                if let Some(term) = last {
                    term.complete = true;
                }
                self.terms.push_back(Term { words, end, pause: None, complete: false });
            }
        }
    }

    /// Of several marks in a row the first counts, unless a later one ends the sentence.
    fn pause(&mut self, mark: char, end: usize) {
        let Some(term) = self.terms.back_mut() else { return };
        match (term.ending(), mark) {
            (Ending::Open, _) | (Ending::Clause, '.' | '?' | '!') => term.pause = Some(mark),
            _ => {}
        }
        term.complete = true;
        term.end = end;
    }

    fn cut(&self, haste: Haste) -> Option<Cut> {
        let within = |most| self.cuts().take_while(move |cut| cut.words <= most);
        let reaching = |most| self.cuts().find(|cut| cut.words >= most);
        let first_clause = |most| within(most).find(|cut| cut.ending != Ending::Open);
        let last_natural = |most| within(most).filter(|cut| !cut.leans).last();
        match haste {
            Haste::Opening => first_clause(OPENING_CLAUSE)
                .or_else(|| within(OPENING).find(|cut| cut.words >= FEWEST && !cut.leans))
                .or_else(|| {
                    let full = reaching(OPENING)?;
                    let last = within(OPENING).last();
                    last.filter(|cut| cut.words >= FEWEST || !cut.leans).or(Some(full))
                }),
            Haste::Urgent => {
                first_clause(URGENT).or_else(|| last_natural(URGENT)).or_else(|| reaching(URGENT))
            }
            Haste::Relaxed => {
                within(RELAXED).find(|cut| cut.ending == Ending::Sentence).or_else(|| {
                    let full = reaching(RELAXED)?;
                    let clause = within(RELAXED).filter(|cut| cut.ending == Ending::Clause).last();
                    clause.or_else(|| last_natural(RELAXED)).or(Some(full))
                })
            }
        }
    }

    /// Every place where the next phrase could end, nearest first.
    fn cuts(&self) -> impl Iterator<Item = Cut> {
        let complete = self.terms.iter().take_while(|term| term.complete);
        complete.zip(1..).scan(0, |words, (term, terms)| {
            *words += term.weight();
            let leans = is_among(&term.words, LEANING);
            Some(Cut { terms, words: *words, ending: term.ending(), leans })
        })
    }
}
