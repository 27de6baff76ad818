//! Writes one reply, a token at a time.

use llama_cpp_2::{model::LlamaModel, sampling::LlamaSampler, token::LlamaToken};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{memory::Memory, utf8};

pub const MOST_TOKENS: usize = 384;
/// From here on, the reply ends with its sentence.
const ENOUGH_TOKENS: usize = 256;

pub struct Writer<'m> {
    model: &'m LlamaModel,
    sampler: LlamaSampler,
    /// Reported but not yet read, so that each word goes out before the work on the next.
    unread: Option<LlamaToken>,
    unfinished_character: Vec<u8>,
    count: usize,
    at_sentence_end: bool,
}

impl<'m> Writer<'m> {
    /// The prompt seeds the sampling, so that a reply can be reproduced.
    pub fn new(model: &'m LlamaModel, prompt: &[LlamaToken]) -> Self {
        let bytes: Vec<_> = prompt.iter().flat_map(|token| token.0.to_le_bytes()).collect();
        // A small model wanders when it is free to, and loops when it is not.
        let sampler = LlamaSampler::chain_simple([
            LlamaSampler::top_k(40),
            LlamaSampler::penalties(model.n_vocab(), 64, 1.1, 0.0, 0.0),
            LlamaSampler::min_p(0.1, 1),
            LlamaSampler::temp(0.4),
            LlamaSampler::dist(crc32fast::hash(&bytes)),
        ]);
        Self {
            model,
            sampler,
            unread: None,
            unfinished_character: Vec::new(),
            count: 0,
            at_sentence_end: false,
        }
    }

    /// The next token's text, which may be empty, or none at the end of the reply.
    pub fn next(&mut self, memory: &mut Memory<'_>) -> Result<Option<String>> {
        if self.count == MOST_TOKENS {
            let message = "The built-in model reached its length limit. Ask for less at a time.";
            return Err(Error::new(ErrorCode::ModelCutOff, message));
        }
        if let Some(token) = self.unread.take() {
            memory.append(token)?;
        }
        let (token, vocab) = (memory.sample(&mut self.sampler), self.model.vocab());
        if vocab.is_eog(token) || vocab.is_control(token) {
            return Ok(None);
        }
        self.unfinished_character.extend(vocab.token_to_piece(token, false, None));
        let text = utf8::take_text(&mut self.unfinished_character);
        if self.count >= ENOUGH_TOKENS
            && self.at_sentence_end
            && text.starts_with(char::is_whitespace)
        {
            return Ok(None);
        }
        self.at_sentence_end = text.ends_with(['.', '!', '?', '\n']);
        self.unread = Some(token);
        self.count += 1;
        Ok(Some(text))
    }
}
