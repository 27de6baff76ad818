//! A request as the chat completions protocol spells it.

use serde_json::{Value, json};
use skippy_protocol::Role;

use crate::{Message, Part, Picture, Request, remote::history};

pub(super) fn body(request: &Request, model: Option<&str>, streams: bool) -> Value {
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
    let mut body = json!({ "messages": messages, "stream": streams });
    if streams {
        body["stream_options"] = json!({ "include_usage": true });
    }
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
    let parts: Vec<_> = message.parts.iter().filter_map(content_part).collect();
    let content = match message.role {
        Role::User if parts.len() > 1 || parts.len() > message.texts().count() => json!(parts),
        _ => json!(message.texts().collect::<String>()),
    };
    let calls = message.calls().map(|call| {
        let function = json!({ "name": call.name, "arguments": call.arguments });
        json!({ "id": call.id, "type": "function", "function": function })
    });
    let calls: Vec<_> = calls.collect();
    if calls.is_empty() {
        return (!parts.is_empty()).then(|| json!({ "role": message.role, "content": content }));
    }
    Some(json!({ "role": "assistant", "content": content, "tool_calls": calls }))
}

fn content_part(part: &Part) -> Option<Value> {
    match part {
        Part::Text(text) => Some(json!({ "type": "text", "text": text })),
        Part::Picture(picture) => {
            let url = format!("data:{};base64,{}", Picture::MEDIA_TYPE, picture.base64());
            Some(json!({ "type": "image_url", "image_url": { "url": url } }))
        }
        _ => None,
    }
}
