//! Reads the events of one streamed message.

use serde_json::{Map, Value};

use super::request::thought;
use crate::{
    Call, Event, Usage,
    price::{Price, Tokens},
    remote::{Fault, count, filled},
};

pub(super) enum Ending {
    Done,
    /// The service wants its own content back, to go on from it.
    Paused,
}

pub(super) struct Reading {
    model: String,
    seal: u64,
    has_started: bool,
    tokens: Tokens,
    /// The block in progress, and the JSON of its input so far.
    open: Option<(Map<String, Value>, String)>,
    /// The finished blocks, as the service would have sent them whole.
    pub content: Vec<Value>,
    /// Thoughts and calls wait for text or for a good ending. So a reply that fails early can be
    /// tried again unseen, and a call that was cut off never goes out.
    held: Vec<Event>,
    stop_reason: String,
    pub ending: Option<Ending>,
}

impl Reading {
    /// `model` stands until the service names the one that serves.
    pub fn new(model: &str, seal: u64) -> Self {
        Self {
            model: model.to_owned(),
            seal,
            has_started: false,
            tokens: Tokens::default(),
            open: None,
            content: Vec::new(),
            held: Vec::new(),
            stop_reason: String::new(),
            ending: None,
        }
    }

    /// Gives what can now be passed on. An unknown event gives nothing.
    pub fn push(&mut self, event: &Value) -> Result<Vec<Event>, Fault> {
        match event["type"].as_str().ok_or(Fault::Foreign)? {
            "message_start" => {
                self.has_started = true;
                if let Some(model) = filled(&event["message"]["model"]) {
                    model.clone_into(&mut self.model);
                }
                let usage = self.count(&event["message"]["usage"]);
                return Ok(vec![Event::Serving { model: self.model.clone() }, usage]);
            }
            "content_block_start" | "message_delta" if !self.has_started => {
                return Err(Fault::Foreign);
            }
            "content_block_start" => {
                let block = event["content_block"].as_object().ok_or(Fault::Foreign)?;
                let is_named = filled(&event["content_block"]["id"]).is_some();
                if event["content_block"]["type"] == "tool_use" && !is_named {
                    return Err(Fault::Foreign);
                }
                self.open = Some((block.clone(), String::new()));
                return Ok(self.say(&event["content_block"]["text"]));
            }
            "content_block_delta" => {
                self.extend(&event["delta"])?;
                return Ok(self.say(&event["delta"]["text"]));
            }
            "content_block_stop" => self.close(),
            "message_delta" => {
                if let Some(reason) = filled(&event["delta"]["stop_reason"]) {
                    reason.clone_into(&mut self.stop_reason);
                }
                return Ok(vec![self.count(&event["usage"])]);
            }
            "message_stop" => {
                self.ending = Some(ending(&self.stop_reason)?);
                return Ok(std::mem::take(&mut self.held));
            }
            "error" => return Err(Fault::Reported(event.clone())),
            _ => {}
        }
        Ok(Vec::new())
    }

    /// Nothing has been said since the last thought, or at all.
    pub fn may_be_thinking(&self) -> bool {
        self.open.as_ref().is_none_or(|(block, _)| block.contains_key("thinking"))
    }

    pub fn usage(&self) -> Usage {
        Price::of(&self.model).charge(self.tokens)
    }

    /// Counts are cumulative, and one that is left out is unchanged.
    fn count(&mut self, usage: &Value) -> Event {
        let Tokens { plain, written, cached, output } = &mut self.tokens;
        for (field, tokens) in [
            ("input_tokens", plain),
            ("cache_creation_input_tokens", written),
            ("cache_read_input_tokens", cached),
            ("output_tokens", output),
        ] {
            *tokens = count(&usage[field]).unwrap_or(*tokens);
        }
        Event::Usage(self.usage())
    }

    fn say(&mut self, text: &Value) -> Vec<Event> {
        let Some(text) = filled(text) else { return Vec::new() };
        self.held.drain(..).chain([Event::Text(text.to_owned())]).collect()
    }

    fn extend(&mut self, delta: &Value) -> Result<(), Fault> {
        let (block, input) = self.open.as_mut().ok_or(Fault::Foreign)?;
        input.extend(filled(&delta["partial_json"]));
        for field in ["text", "thinking", "signature"] {
            if let Some(more) = filled(&delta[field]) {
                match block.get_mut(field) {
                    Some(Value::String(so_far)) => so_far.push_str(more),
                    _ => drop(block.insert(field.into(), more.into())),
                }
            }
        }
        Ok(())
    }

    fn close(&mut self) {
        let Some((mut block, input)) = self.open.take() else { return };
        if let Ok(input) = serde_json::from_str(&input) {
            block.insert("input".into(), input);
        }
        let block = Value::Object(block);
        let field = |name| filled(&block[name]).unwrap_or_default().to_owned();
        match block["type"].as_str() {
            Some("text") if field("text").trim().is_empty() => return,
            Some("text") => {}
            Some("tool_use") => {
                let whole = block.get("input").map_or("{}".into(), Value::to_string);
                let arguments = if input.is_empty() { whole } else { input };
                self.held.push(Event::Call(Call {
                    id: field("id"),
                    name: field("name"),
                    arguments,
                }));
            }
            _ => self.held.push(Event::Thought(thought(&block, self.seal))),
        }
        self.content.push(block);
    }
}

fn ending(stop_reason: &str) -> Result<Ending, Fault> {
    match stop_reason {
        "pause_turn" => Ok(Ending::Paused),
        "max_tokens" | "model_context_window_exceeded" => Err(Fault::TooLong),
        "refusal" => Err(Fault::Filtered),
        "schema_enforcement_failed" => Err(Fault::Misshapen),
        _ => Ok(Ending::Done),
    }
}
