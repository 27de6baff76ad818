//! A request as the chat completions protocol spells it.

use serde_json::{Value, json};
use skippy_protocol::Role;

use crate::{Message, Request, remote::history};

pub(super) fn body(request: &Request, model: Option<&str>) -> Value {
    let mut messages = Vec::new();
    if !request.system.is_empty() {
        messages.push(json!({ "role": "system", "content": request.system }));
    }
    for message in history::mended(request) {
        messages.extend(message.results().map(|result| {
            // The protocol has no flag for a failure.
            let content = format!("{}{}", if result.failed { "Error: " } else { "" }, result.text);
            json!({ "role": "tool", "tool_call_id": result.id, "content": content })
        }));
        messages.extend(said(&message));
    }
    let mut body = json!({
        "messages": messages,
        "stream": true,
        "stream_options": { "include_usage": true },
    });
    if let Some(model) = model {
        body["model"] = json!(model);
    }
    if !request.tools.is_empty() {
        let tools = request.tools.iter();
        body["tools"] = tools.map(|tool| json!({ "type": "function", "function": tool })).collect();
    }
    body
}

/// None if the message has neither words nor calls.
fn said(message: &Message) -> Option<Value> {
    let texts: Vec<_> = message.texts().collect();
    let content = match texts.as_slice() {
        [_, _, ..] if message.role == Role::User => {
            texts.iter().map(|text| json!({ "type": "text", "text": text })).collect()
        }
        _ => json!(texts.concat()),
    };
    let calls = message.calls().map(|call| {
        let function = json!({ "name": call.name, "arguments": call.arguments });
        json!({ "id": call.id, "type": "function", "function": function })
    });
    let calls: Vec<_> = calls.collect();
    if calls.is_empty() {
        return (!texts.is_empty()).then(|| json!({ "role": message.role, "content": content }));
    }
    Some(json!({ "role": "assistant", "content": content, "tool_calls": calls }))
}
