//! Reads a completion, streamed or whole. Servers differ, so every field is optional.

use serde_json::Value;

use super::calls::Calls;
use crate::{
    Call,
    price::{Tokens, tokens_in},
    remote::{Fault, Frame, count, filled},
    reply::Reply,
};

#[derive(Default)]
pub(super) struct Reading {
    /// As the server names it.
    pub model: Option<String>,
    /// All that the model has written, its reasoning included.
    pub output_bytes: usize,
    /// The server's own count.
    pub counted: Option<Tokens>,
    pub ending: Option<Result<(), Fault>>,
    reply: Reply,
    calls: Calls,
}

impl Reading {
    /// Gives the text that is now safe to show. No frame means that the body has ended.
    pub fn push(&mut self, frame: Option<Frame>) -> Option<String> {
        let mut text = String::new();
        match frame {
            Some(Frame::Data(chunk)) if is_error(&chunk) => {
                self.ending = Some(Err(Fault::Reported(chunk)));
            }
            Some(Frame::Data(chunk)) => text.extend(self.read(&chunk)),
            Some(Frame::Done) => self.ending = Some(Ok(())),
            None if self.output_bytes > 0 => self.ending = Some(Err(Fault::Dropped)),
            None => self.ending = Some(Err(Fault::Empty)),
        }
        if matches!(self.ending, Some(Ok(()))) {
            text.extend(self.reply.finish());
        }
        (!text.is_empty()).then_some(text)
    }

    pub fn count(&mut self, chunk: &Value) {
        let usage = &chunk["usage"];
        // Some servers send zeros in every chunk.
        let Some(input) = count(&usage["prompt_tokens"]).filter(|&input| input > 0) else { return };
        let cached =
            count(&usage["prompt_tokens_details"]["cached_tokens"]).unwrap_or(0).min(input);
        let output = count(&usage["completion_tokens"]).unwrap_or(tokens_in(self.output_bytes));
        self.counted = Some(Tokens { plain: input - cached, written: 0, cached, output });
    }

    /// The calls of a reply that ended well.
    pub fn finish(mut self) -> Result<Vec<Call>, Fault> {
        self.ending.transpose()?;
        let calls = self.calls.take();
        if calls.is_empty() && !self.reply.has_begun() { Err(Fault::Empty) } else { Ok(calls) }
    }

    fn read(&mut self, chunk: &Value) -> Option<String> {
        let choice = &chunk["choices"][0];
        let said = if choice["delta"].is_object() { &choice["delta"] } else { &choice["message"] };
        let text = filled(&said["content"]).or(filled(&said["refusal"]));
        let reasoning = filled(&said["reasoning_content"]).or(filled(&said["reasoning"]));
        self.output_bytes += text.iter().chain(&reasoning).map(|text| text.len()).sum::<usize>();
        for piece in said["tool_calls"].as_array().into_iter().flatten() {
            self.output_bytes += self.calls.push(piece);
        }
        if let Some(model) = filled(&chunk["model"]) {
            self.model = Some(model.to_owned());
        }
        self.ending = filled(&choice["finish_reason"]).map(outcome);
        // A count that comes earlier may be a running one.
        if self.ending.is_some() || choice.is_null() {
            self.count(chunk);
        }
        self.reply.push(text?)
    }
}

fn is_error(chunk: &Value) -> bool {
    !chunk["error"].is_null()
        || chunk["object"] == "error"
        || chunk["choices"][0]["finish_reason"] == "error"
}

fn outcome(finish_reason: &str) -> Result<(), Fault> {
    match finish_reason {
        "length" => Err(Fault::TooLong),
        "content_filter" => Err(Fault::Filtered),
        "abort" => Err(Fault::Dropped),
        _ => Ok(()),
    }
}
