//! How many tokens each part of the context may take.

use super::Brief;

/// A small model reads about 65 tokens a second, and must read these before its first answer.
const SMALL_FACTS: usize = 100;
const SMALL_ELSEWHERE: usize = 150;
/// A small model is given only the start of each tool's description.
const SMALL_TOKENS_A_TOOL: usize = 50;
const TOKENS_A_TOOL: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    pub facts: usize,
    /// The person's other conversations.
    pub elsewhere: usize,
    /// This conversation's turns from before the window.
    pub earlier: usize,
    /// All of this conversation, the window included.
    pub conversation: usize,
    /// What the person's new words take from the conversation, when they are a long ramble.
    pub ramble: usize,
    /// The most of their new words that fits at all.
    pub ask: usize,
    /// The text of the files that came with those words.
    pub files: usize,
}

impl Budget {
    pub fn of(brief: &Brief, asked: &str) -> Self {
        let a_tool = if brief.small { SMALL_TOKENS_A_TOOL } else { TOKENS_A_TOOL };
        // A quarter is left for the turn itself, and for the error in counting.
        let free = (brief.context_tokens / 4 * 3)
            .saturating_sub(tokens(&brief.prompt) + brief.tools.len() * a_tool)
            .max(brief.context_tokens / 8);
        let (facts, elsewhere) =
            if brief.small { (SMALL_FACTS, SMALL_ELSEWHERE) } else { (2_000, 12_000) };
        let (facts, elsewhere) = (facts.min(free / 10), elsewhere.min(free / 3));
        let conversation = free - facts - elsewhere;
        // A small model has read its earlier turns already, and dropping one is what costs time.
        let earlier = if brief.small { conversation } else { 6_000.min(free / 5) };
        // Half of the turn's quarter is for their words. The first turn is never dropped for them.
        let usual = brief.context_tokens / 8;
        let ask = usual + conversation / 2;
        let ramble = tokens(asked).min(ask).saturating_sub(usual);
        // Later turns keep a message whole only if it is under a quarter of the conversation.
        let files = 12_000.min(conversation / 5);
        Self { facts, elsewhere, earlier, conversation, ramble, ask, files }
    }
}

pub(super) const BYTES_A_TOKEN: usize = 4;

/// An estimate, as each model counts in its own way. Other scripts take about a token a character.
pub(super) fn tokens(text: &str) -> usize {
    let characters = text.chars().count();
    characters.div_ceil(BYTES_A_TOKEN) + (text.len() - characters) / 2
}
