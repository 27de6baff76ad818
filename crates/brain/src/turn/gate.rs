//! No claim without a receipt. Every word of a model's reply reaches the person through here.

use std::ops::RangeInclusive;

use skippy_meaning::reading::{Claim, Reader, Verdict, clause_ends};
use skippy_protocol::{Ask, Receipt, ReplyEvent};

use super::task::Events;

/// The voice can begin on this many words, once the next shows that they are whole.
const OPENING_WORDS: RangeInclusive<usize> = 2..=4;
/// A reply that has begun may run this many words ahead of its first clause.
const MOST_WORDS_AHEAD: usize = 8;

pub(super) struct Gate<'a> {
    reader: &'a Reader,
    events: &'a Events,
    asked: &'a str,
    /// Oldest first, from before this turn.
    pub earlier: Vec<Receipt>,
    pub receipts: Vec<Receipt>,
    pub partly_failed: bool,
    /// The model has itself told of a change.
    pub has_claimed: bool,
    /// All that the person has been given.
    pub said: String,
    passage: Passage,
    /// A call lets the person go on for longer until it hears that the model has begun.
    call_is_waiting: bool,
    spoken: bool,
}

/// The text of one reply from the model. Positions are in bytes.
#[derive(Default)]
struct Passage {
    text: String,
    /// Where the sentence that is being judged starts.
    sentence: usize,
    judged: usize,
    shown: usize,
    /// How many words were last offered as an opening.
    offered: usize,
    /// They were let through, and their clause has not ended.
    ahead: bool,
    /// What was shown of the passage before, if that one was stopped. Models often start over.
    already_said: String,
    /// A claim is waiting for a receipt, and all that follows waits behind it.
    held: bool,
}

impl<'a> Gate<'a> {
    pub fn new(
        reader: &'a Reader,
        events: &'a Events,
        ask: &'a Ask,
        earlier: Vec<Receipt>,
    ) -> Self {
        let (receipts, partly_failed, said, passage) = Default::default();
        let (asked, call_is_waiting) = (&ask.text, ask.spoken);
        Self {
            reader,
            events,
            asked,
            earlier,
            receipts,
            partly_failed,
            has_claimed: false,
            said,
            passage,
            call_is_waiting,
            spoken: ask.spoken,
        }
    }

    pub fn model_has_begun(&mut self) {
        if std::mem::take(&mut self.call_is_waiting) {
            self.events.send(ReplyEvent::Text { text: String::new() });
        }
    }

    /// Tells a call that the next words may be a while.
    pub fn working(&self) {
        if self.spoken {
            self.events.send(ReplyEvent::Working);
        }
    }

    pub async fn offer(&mut self, text: &str) {
        self.passage.text.push_str(text);
        if !self.passage.held && self.pass_clauses().await {
            self.try_opening().await;
        }
    }

    /// Ends the passage, judging it by the receipts as they are now. Gives what is still unbacked.
    pub async fn finish(&mut self) -> Option<String> {
        let passed = self.pass_clauses().await && self.pass(self.passage.text.len(), true).await;
        let Passage { text, sentence, shown, .. } = std::mem::take(&mut self.passage);
        if passed {
            return None;
        }
        self.passage.already_said = text[..shown].into();
        Some(text[sentence..].trim().to_owned())
    }

    pub fn has_shown_any(&self) -> bool {
        self.passage.shown > 0
    }

    /// More will follow after a wait, and the voice holds its last words until the line ends.
    pub fn pause(&mut self) {
        if self.said.ends_with(['.', '!', '?', ':']) {
            self.send("\n".into());
        }
    }

    /// As `pause`, however the words so far end.
    pub fn end_line(&mut self) {
        if !self.said.is_empty() && !self.said.ends_with('\n') {
            self.send("\n".into());
        }
    }

    /// Drops what the passage has not shown.
    pub fn abandon(&mut self) {
        self.passage = Passage::default();
    }

    pub fn add(&mut self, receipt: Receipt) {
        self.events.send(ReplyEvent::Receipt { receipt: receipt.clone() });
        self.receipts.push(receipt);
    }

    /// For words that code wrote from the receipts, and for those that have passed.
    pub fn say_afresh(&mut self, words: &str) {
        let broken_off =
            self.said.trim_end().ends_with(|last: char| last.is_alphanumeric() || last == ',');
        let spaced = self.said.is_empty() || self.said.ends_with(char::is_whitespace);
        let joint = match (broken_off, spaced) {
            (true, _) => "… ",
            (false, true) => "",
            (false, false) => " ",
        };
        self.send(format!("{joint}{}", words.trim_start()));
    }

    async fn pass_clauses(&mut self) -> bool {
        let Passage { ref text, sentence, judged, .. } = self.passage;
        let ends = clause_ends(&text[sentence..]).map(|(end, last)| (sentence + end, last));
        for (end, last) in ends.filter(|&(end, _)| end > judged).collect::<Vec<_>>() {
            if !self.pass(end, last).await {
                return false;
            }
        }
        true
    }

    async fn pass(&mut self, end: usize, ends_sentence: bool) -> bool {
        let sentence = self.passage.text[self.passage.sentence..end].trim();
        let claim = Claim {
            sentence,
            asked: self.asked,
            this_turn: &self.receipts,
            earlier: &self.earlier,
            partly_failed: self.partly_failed,
        };
        let verdict =
            if sentence.is_empty() { Verdict::NoClaim } else { self.reader.check(claim).await };
        self.has_claimed |= verdict == Verdict::Backed;
        self.passage.held = verdict == Verdict::Unbacked;
        if self.passage.held {
            return false;
        }
        (self.passage.judged, self.passage.ahead) = (end, false);
        if ends_sentence {
            self.passage.sentence = end;
        }
        // The voice takes a clause as whole only once it has seen what follows the mark.
        let rest = &self.passage.text[end..];
        self.show(end + rest.len() - rest.trim_start().len());
        true
    }

    /// Waiting for a long first clause would delay the first sound.
    async fn try_opening(&mut self) {
        let Passage { text, offered, ahead, .. } = &mut self.passage;
        let most = match (self.said.is_empty(), *ahead) {
            (true, _) => *OPENING_WORDS.end(),
            (false, true) => MOST_WORDS_AHEAD,
            (false, false) => return,
        };
        // All the whole words are judged together, as the later ones may show a claim.
        let end = text.trim_end_matches(|character: char| !character.is_whitespace()).len();
        let words = text[..end].split_whitespace().count();
        if *offered >= most || words <= *offered || words < *OPENING_WORDS.start() {
            return;
        }
        (*offered, *ahead) = (words, self.reader.may_open(text[..end].trim()).await);
        if *ahead {
            self.show(end);
        }
    }

    fn show(&mut self, end: usize) {
        let start = self.passage.shown;
        let Some(words) = self.passage.text.get(start..end).map(str::to_owned) else { return };
        match start {
            0 if words.trim().is_empty() => return,
            _ if self.passage.already_said.starts_with(&self.passage.text[..end]) => {}
            0 => self.say_afresh(&words),
            _ => self.send(words),
        }
        self.passage.shown = end;
    }

    fn send(&mut self, text: String) {
        if !text.is_empty() {
            self.said.push_str(&text);
            self.events.send(ReplyEvent::Text { text });
        }
    }
}
