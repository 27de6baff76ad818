//! A request as the Messages API spells it, with its cache marks and signed thinking.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde_json::{Value, json};
use skippy_protocol::Role;

use crate::{Message, Part, Picture, Request, remote::history};

/// The person must have the first word and the last.
const FILLER: &str = "[Go on.]";

/// All that the model reads.
pub(super) struct Prompt {
    tools: Vec<Value>,
    system: Vec<Value>,
    messages: Vec<(Role, Vec<Value>)>,
    /// How many messages come before the person's latest words.
    earlier: usize,
    /// Of the model and all of the above.
    fingerprint: DefaultHasher,
}

impl Prompt {
    pub fn new(request: &Request, model: &str) -> Self {
        let tools = request.tools.iter().map(|tool| {
            json!({ "name": tool.name, "description": tool.description, "input_schema": tool.parameters })
        });
        let system = (!request.system.trim().is_empty()).then(|| text(&request.system));
        let (tools, system) = (Vec::from_iter(tools), Vec::from_iter(system));
        let mut fingerprint = DefaultHasher::new();
        (model, &tools, &system).hash(&mut fingerprint);
        let mut prompt = Self { tools, system, messages: Vec::new(), earlier: 0, fingerprint };

        let history = history::mended(request);
        let is_ask = |said: &Message| said.role == Role::User && said.results().next().is_none();
        let turn = history.iter().rposition(is_ask).unwrap_or(0);
        if history.first().is_some_and(|first| first.role != Role::User) {
            prompt.push(Role::User, vec![text(FILLER)]);
        }
        for (index, message) in history.iter().enumerate() {
            if index == turn {
                prompt.earlier = prompt.messages.len();
            }
            let seal = (index > turn).then(|| prompt.seal());
            let blocks = message.parts.iter().filter_map(|part| block(part, seal));
            prompt.push(message.role, blocks.collect());
        }
        if prompt.messages.last().is_none_or(|(role, _)| *role != Role::User) {
            prompt.push(Role::User, vec![text(FILLER)]);
        }
        prompt
    }

    /// The service binds a thought to the model and to all that came before it, and refuses it
    /// anywhere else. So each is kept with this, and is sent back only where this is the same.
    pub fn seal(&self) -> u64 {
        self.fingerprint.finish()
    }

    pub fn push(&mut self, role: Role, blocks: Vec<Value>) {
        if !blocks.is_empty() {
            (role == Role::User, &blocks).hash(&mut self.fingerprint);
            self.messages.push((role, blocks));
        }
    }

    /// Uses all four cache marks. The tools serve every person, the system prompt every
    /// conversation, the earlier messages the next turn, and the whole the next step of this one.
    pub fn body(&self) -> Value {
        let messages = self.messages.iter().enumerate().map(|(index, (role, blocks))| {
            let ends_a_prefix = [self.earlier, self.messages.len()].contains(&(index + 1));
            json!({ "role": role, "content": if ends_a_prefix { marked(blocks) } else { json!(blocks) } })
        });
        let mut body = json!({ "messages": Value::from_iter(messages) });
        if self.earlier == 0 {
            // A first message opens with what is recalled, which outlasts a change of its words.
            body["messages"][0]["content"][0]["cache_control"] = mark();
        }
        for (field, blocks) in [("tools", &self.tools), ("system", &self.system)] {
            if !blocks.is_empty() {
                body[field] = marked(blocks);
            }
        }
        body
    }
}

pub(super) fn thought(block: &Value, seal: u64) -> Value {
    json!({ "block": block, "seal": seal })
}

fn block(part: &Part, seal: Option<u64>) -> Option<Value> {
    Some(match part {
        Part::Text(words) => text(words),
        Part::Picture(picture) => json!({
            "type": "image",
            "source": { "type": "base64", "media_type": Picture::MEDIA_TYPE, "data": picture.base64() },
        }),
        Part::Call(call) => {
            let input: Value = serde_json::from_str(&call.arguments).unwrap_or_default();
            json!({ "type": "tool_use", "id": call.id, "name": call.name, "input": input })
        }
        Part::Result(result) => json!({
            "type": "tool_result",
            "tool_use_id": result.id,
            "content": result.text,
            "is_error": result.failed,
        }),
        Part::Thought(thought) if thought["seal"] == seal? => thought["block"].clone(),
        Part::Thought(_) => return None,
    })
}

fn text(words: &str) -> Value {
    json!({ "type": "text", "text": words })
}

fn mark() -> Value {
    json!({ "type": "ephemeral" })
}

fn marked(blocks: &[Value]) -> Value {
    let mut blocks = blocks.to_vec();
    // Thinking takes no mark.
    let is_markable =
        |block: &&mut Value| !block["type"].as_str().is_some_and(|kind| kind.ends_with("thinking"));
    if let Some(Value::Object(last)) = blocks.iter_mut().rev().find(is_markable) {
        last.insert("cache_control".into(), mark());
    }
    blocks.into()
}
