//! Turns a script into tokens, in the ChatML layout that the catalogue's models were trained on.

use llama_cpp_2::{model::LlamaModel, token::LlamaToken, token_type::LlamaTokenAttr};
use skippy_llm::wire::{Goal, Line, Script, Speaker};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::window;

/// Text with more bytes than this for each token of room cannot fit, and is not worth tokenising.
const MOST_BYTES_PER_TOKEN: usize = 16;

pub struct ChatMl<'m> {
    model: &'m LlamaModel,
    /// The model reasons aloud unless told not to.
    thinks: bool,
}

impl<'m> ChatMl<'m> {
    pub fn new(model: &'m LlamaModel) -> Result<Self> {
        let knows =
            |marker: &str| model.vocab().tokenize(marker.as_bytes(), false, true).len() == 1;
        if !knows("<|im_start|>") || !knows("<|im_end|>") {
            let message = "This model does not use the ChatML layout. Choose another, or run it in a model server.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        Ok(Self { model, thinks: knows("<think>") })
    }

    /// At most `room` tokens. The oldest messages give way, and so does any that could never fit.
    pub fn prompt(&self, script: &Script, goal: Goal, room: usize) -> Result<Vec<LlamaToken>> {
        let too_large = |what| {
            let message = format!(
                "{what} is too long for the built-in model, which reads about {} words at once. Shorten it, or set up a model server.",
                room / 100 * 70
            );
            Error::new(ErrorCode::TooLarge, message)
        };
        let cue =
            [self.markup(self.opening(Speaker::Assistant)), self.plain(&script.lead)].concat();
        let room = room.saturating_sub(cue.len());
        let mut prompt = Vec::new();
        for line in &script.opening {
            let turn = self.turn(line, room - prompt.len());
            prompt.extend(turn.ok_or_else(|| too_large("The system prompt"))?);
        }
        let room = room - prompt.len();

        let turns: Vec<_> = script.lines.iter().map(|line| self.turn(line, room)).collect();
        if goal != Goal::Warm && turns.last() == Some(&None) {
            return Err(too_large("That message"));
        }
        let turns: Vec<_> = turns.into_iter().flatten().collect();
        let lengths: Vec<_> = turns.iter().map(Vec::len).collect();
        prompt.extend(turns.into_iter().skip(window::first_kept(&lengths, room)).flatten());
        prompt.extend(match goal {
            Goal::Reply | Goal::Calls | Goal::Aside => cue,
            Goal::Warm => self.markup(self.opening(Speaker::User)),
        });
        Ok(prompt)
    }

    fn opening(&self, speaker: Speaker) -> &'static str {
        match speaker {
            Speaker::System if self.thinks => {
                "<|im_start|>system\n## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n"
            }
            Speaker::System => "<|im_start|>system\n",
            Speaker::User => "<|im_start|>user\n",
            Speaker::Assistant if self.thinks => "<|im_start|>assistant\n<think>\n\n</think>\n",
            Speaker::Assistant => "<|im_start|>assistant\n",
            Speaker::Tool => "<|im_start|>tool\n",
        }
    }

    /// None if it needs more than `room` tokens.
    fn turn(&self, Line { speaker, text }: &Line, room: usize) -> Option<Vec<LlamaToken>> {
        if text.len() > room * MOST_BYTES_PER_TOKEN {
            return None;
        }
        let opening = self.markup(self.opening(*speaker));
        let turn = [opening, self.plain(text.trim()), self.markup("<|im_end|>\n")].concat();
        (turn.len() <= room).then_some(turn)
    }

    fn markup(&self, markup: &str) -> Vec<LlamaToken> {
        self.model.vocab().tokenize(markup.as_bytes(), false, true)
    }

    /// People's text, in which nothing is a marker.
    fn plain(&self, text: &str) -> Vec<LlamaToken> {
        let vocab = self.model.vocab();
        let mut tokens = Vec::new();
        for token in vocab.tokenize(text.as_bytes(), false, false) {
            // llama.cpp matches markers such as <think> even when told not to, so spell those out.
            if vocab.attr(token).contains(LlamaTokenAttr::UserDefined) {
                for byte in vocab.token_to_piece(token, true, None) {
                    tokens.extend(vocab.tokenize(&[byte], false, false));
                }
            } else {
                tokens.push(token);
            }
        }
        tokens
    }
}
