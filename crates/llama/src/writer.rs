//! Writes one reply, a token at a time: words, and then perhaps calls.

use llama_cpp_2::{model::LlamaModel, sampling::LlamaSampler, token::LlamaToken};
use skippy_llm::wire::{CALL_MARK, Piece};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{chooser::Chooser, memory::Memory, utf8};

pub const MOST_TOKENS: usize = 384;
/// From here on, the words end with their sentence.
const ENOUGH_TOKENS: usize = 256;
const FIRST_CHOICES: i32 = 40;

pub struct Writer<'m> {
    model: &'m LlamaModel,
    chooser: Chooser,
    /// Compiled only when a call begins, so that words cost nothing more.
    grammar: Option<String>,
    /// Reported but not yet read, so that each word goes out before the work on the next.
    unread: Option<LlamaToken>,
    unfinished_character: Vec<u8>,
    count: usize,
    words: String,
}

impl<'m> Writer<'m> {
    pub fn new(model: &'m LlamaModel, grammar: Option<String>) -> Self {
        Self {
            model,
            chooser: Chooser::words(model),
            grammar,
            unread: None,
            unfinished_character: Vec::new(),
            count: 0,
            words: String::new(),
        }
    }

    /// It writes no words, if there is a grammar.
    pub fn only_calling(mut self) -> Result<Self> {
        if let Some(grammar) = self.grammar.take() {
            self.chooser = Chooser::calls(self.model, &grammar)?;
        }
        Ok(self)
    }

    /// None at the end of the reply.
    pub fn next(&mut self, memory: &mut Memory<'_>) -> Result<Option<Piece>> {
        if self.count == MOST_TOKENS {
            let message = "The built-in model reached its length limit. Ask for less at a time.";
            return Err(Error::new(ErrorCode::ModelCutOff, message));
        }
        if let Some(token) = self.unread.take() {
            memory.append(token)?;
        }
        let Some(token) = self.choose(memory)? else { return Ok(None) };
        self.unfinished_character.extend(self.model.vocab().token_to_piece(token, false, None));
        let text = utf8::take_text(&mut self.unfinished_character);
        (self.unread, self.count) = (Some(token), self.count + 1);
        if matches!(self.chooser, Chooser::Calls(_)) {
            return Ok(Some(Piece::Calls(text)));
        }
        let sentence_is_over =
            self.words.ends_with(['.', '!', '?', '\n']) && text.starts_with(char::is_whitespace);
        if self.count > ENOUGH_TOKENS && sentence_is_over {
            return Ok(None);
        }
        self.words += &text;
        Ok(Some(Piece::Words(text)))
    }

    fn choose(&mut self, memory: &Memory<'_>) -> Result<Option<LlamaToken>> {
        let vocab = self.model.vocab();
        let mut candidates = memory.candidates();
        let piece = |token| vocab.token_to_piece(token, false, None);
        let is_mark = |token| piece(token) == CALL_MARK.as_bytes();
        let at_line_start = self.words.is_empty() || self.words.ends_with('\n');
        if at_line_start && matches!(self.chooser, Chooser::Words(_)) {
            // Left to itself, a small model copies the brackets of the notes that it is given.
            let is_barred = |token| {
                self.count == 0 && piece(token).starts_with(b"(")
                    || self.grammar.is_none() && is_mark(token)
            };
            candidates.apply_sampler(&mut LlamaSampler::top_k(FIRST_CHOICES));
            candidates.data.retain(|candidate| !is_barred(candidate.id()));
        }
        let mut token = self.chooser.choose(candidates);
        if let Some(grammar) = self.grammar.take_if(|_| at_line_start && token.is_some_and(is_mark))
        {
            self.chooser = Chooser::calls(self.model, &grammar)?;
            token = self.chooser.choose(memory.candidates());
        }
        Ok(token.filter(|&token| !vocab.is_eog(token) && !vocab.is_control(token)))
    }
}
