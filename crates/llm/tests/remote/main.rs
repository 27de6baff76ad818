//! The clients of model servers, against scripted ones.

#![cfg(test)]

mod anthropic;
mod calls;
mod failures;
mod fuzz;
mod openai;
mod stage;

use futures::StreamExt;
use serde_json::json;
use skippy_llm::{Call, CallResult, Event, Message, Part, Provider, Request, ToolSpec, Usage};
use skippy_protocol::{Error, Role};

fn text(words: &str) -> Part {
    Part::Text(words.into())
}

fn call(id: &str, name: &str, arguments: &str) -> Part {
    Part::Call(Call { id: id.into(), name: name.into(), arguments: arguments.into() })
}

fn result(id: &str, text: &str, failed: bool) -> Part {
    Part::Result(CallResult { id: id.into(), text: text.into(), failed })
}

fn person(parts: impl Into<Vec<Part>>) -> Message {
    Message { role: Role::User, parts: parts.into() }
}

fn model(parts: impl Into<Vec<Part>>) -> Message {
    Message { role: Role::Assistant, parts: parts.into() }
}

fn request() -> Request {
    let messages = vec![model([text("Hello.")]), person([text("It is noon."), text("Hi")])];
    Request { system: "Be brief.".into(), messages, ..Request::default() }
}

fn with_a_tool(messages: impl Into<Vec<Message>>) -> Request {
    let parameters = json!({ "type": "object", "properties": {} });
    let tool = ToolSpec { name: "add".into(), description: "Add it.".into(), parameters };
    Request { tools: vec![tool], messages: messages.into(), ..request() }
}

#[derive(Debug, Default)]
struct Heard {
    model: Option<String>,
    parts: Vec<Part>,
    usage: Usage,
    error: Option<Error>,
}

/// Also checks what every stream promises.
async fn hear(client: &impl Provider, request: Request) -> Heard {
    let (mut events, mut heard) = (client.stream(request), Heard::default());
    while let Some(event) = events.next().await {
        assert_eq!(heard.error, None);
        assert!(
            event.is_err() || heard.model.is_some() != matches!(event, Ok(Event::Serving { .. }))
        );
        match (event, heard.parts.last_mut()) {
            (Ok(Event::Serving { model }), _) => heard.model = Some(model),
            (Ok(Event::Text(piece)), Some(Part::Text(before))) => *before += &piece,
            (Ok(Event::Text(piece)), _) => heard.parts.push(Part::Text(piece)),
            (Ok(Event::Call(call)), _) => heard.parts.push(Part::Call(call)),
            (Ok(Event::Thought(thought)), _) => heard.parts.push(Part::Thought(thought)),
            (Ok(Event::Usage(usage)), _) => heard.usage = usage,
            (Err(error), _) => heard.error = Some(error),
        }
    }
    heard
}

/// The text of a reply, and how it ended.
async fn ask(client: &impl Provider) -> (String, Option<Error>) {
    let Heard { parts, error, .. } = hear(client, request()).await;
    (model(parts).texts().collect(), error)
}
