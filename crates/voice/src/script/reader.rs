//! Walks through the reply, giving each stretch to the first rule that takes it.

use super::rules::{Context, RULES, Reading, Verdict};

#[derive(Default)]
pub struct Reader {
    text: String,
    position: usize,
    /// The length of the reply, once it is over.
    length: Option<usize>,
    context: Context,
}

impl Reader {
    pub fn push(&mut self, chunk: &str) {
        if self.length.is_none() {
            self.text.push_str(chunk);
        }
    }

    pub fn finish(&mut self) {
        // Gives the rules that look at the next character one to look at.
        let length = self.text.len();
        self.push("\n");
        self.length.get_or_insert(length);
    }

    /// How many bytes of the reply have been read.
    pub fn position(&self) -> usize {
        self.length.map_or(self.position, |length| self.position.min(length))
    }

    /// The next reading, unless text that is still to come could change it.
    pub fn next(&mut self) -> Option<Reading> {
        let rest = self.text.get(self.position..)?;
        for rule in RULES.iter() {
            match rule.apply(rest, self.length.is_some(), &self.context) {
                Verdict::Pass => {}
                Verdict::Wait => return None,
                Verdict::Take(bytes, reading) => {
                    self.position += bytes;
                    self.context.advance(&reading);
                    return Some(reading);
                }
            }
        }
        None
    }
}
