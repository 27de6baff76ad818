//! Turns a reply, as it streams, into phrases for the synthesiser.
//!
//! The `reader` applies the `rules` to each stretch of text once no later text could change its
//! reading, so the words never depend on how the reply was split. The `phraser` chooses the cuts.

mod numbers;
mod pattern;
mod phraser;
mod reader;
mod rules;
#[cfg(test)]
mod tests;

use std::ops::Range;

use phraser::Phraser;
use reader::Reader;

/// How soon the caller needs something to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Haste {
    /// Nothing has been heard yet: the first clause if it is short, or else three or four words.
    Opening,
    /// Playback is about to run dry: the next clause, or up to eight of the words so far.
    Urgent,
    /// There is time for a whole sentence, or up to twenty-five words of a long one.
    Relaxed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// Letters (at least one) with their accents, apostrophes, spaces, hyphens and `,.?!;:`.
    pub words: String,
    /// The bytes of the reply that it stands for, starting where the phrase before it ended.
    /// Unspeakable text that arrives after the last phrase was taken belongs to none.
    pub source: Range<usize>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Cut in mid-clause.
    Open,
    Clause,
    Sentence,
}

/// One reply. The first `push` in a process compiles every rule, so make it before anyone waits.
#[derive(Default)]
pub struct Script {
    reader: Reader,
    phraser: Phraser,
}

impl Script {
    /// Adds to the reply, which may be split anywhere. Does nothing after `finish`.
    pub fn push(&mut self, chunk: &str) {
        self.reader.push(chunk);
        self.read();
    }

    /// The reply is over, so `next` holds nothing back.
    pub fn finish(&mut self) {
        self.reader.finish();
        self.read();
        self.phraser.finish(self.reader.position());
    }

    /// The next phrase, or `None` if it is better to wait or nothing is left.
    pub fn next(&mut self, haste: Haste) -> Option<Phrase> {
        self.phraser.next(haste)
    }

    fn read(&mut self) {
        while let Some(reading) = self.reader.next() {
            self.phraser.add(reading, self.reader.position());
        }
    }
}
