//! Tool calls. This model is too small to choose well, so the history shows it what to do.

use futures::TryStreamExt;
use serde_json::{Value, json};
use skippy_llm::{
    BuiltIn, Call, CallResult, Event, Message, Part, Provider, Request, ToolSpec, Usage,
};
use skippy_protocol::Role;

use crate::{Bench, conversation, provider::built_in};

fn offering_a_tool(lines: &[&str]) -> Request {
    let properties = json!({
        "colour": { "enum": ["red", "blue"] },
        "coats": { "type": ["number", "null"] },
        "rooms": { "type": "array", "items": { "type": "string" } },
    });
    let parameters = json!({ "type": "object", "properties": properties, "required": ["colour"] });
    let tool = ToolSpec { name: "paint".into(), description: "Paint a wall.".into(), parameters };
    Request { tools: vec![tool], ..conversation(lines) }
}

fn step(calls: Vec<Call>) -> [Message; 2] {
    let result = |call: &Call| CallResult { id: call.id.clone(), text: "OK".into(), failed: false };
    let results = calls.iter().map(result).map(Part::Result).collect();
    [
        Message { role: Role::Assistant, parts: calls.into_iter().map(Part::Call).collect() },
        Message { role: Role::User, parts: results },
    ]
}

async fn reply(model: &BuiltIn, request: &Request) -> (Vec<Call>, Usage) {
    let (mut events, mut calls, mut used) = (model.stream(request.clone()), Vec::new(), None);
    while let Some(event) = events.try_next().await.unwrap() {
        match event {
            Event::Call(call) => calls.push(call),
            Event::Usage(usage) => used = Some(usage),
            _ => {}
        }
    }
    (calls, used.unwrap())
}

pub async fn calls_follow_the_schema_and_are_not_read_again(bench: &Bench) {
    let mut request = offering_a_tool(&[]);
    // The schema forbids the colour of these, so a mere copy would fail.
    let shown =
        Call { id: "a".into(), name: "paint".into(), arguments: r#"{"colour":"pink"}"#.into() };
    for _ in 0..4 {
        request.messages.extend(conversation(["Paint two walls."]).messages);
        request.messages.extend(step(vec![shown.clone(); 2]));
    }
    request.messages.extend(conversation(["Paint two walls."]).messages);

    let model = built_in(bench);
    let (calls, first) = reply(&model, &request).await;
    assert!(calls.len() == 2 && calls[0].id != calls[1].id, "{calls:?}");
    for call in &calls {
        let colour = serde_json::from_str::<Value>(&call.arguments).unwrap()["colour"].clone();
        assert!(call.name == "paint" && (colour == "red" || colour == "blue"), "{call:?}");
    }
    assert_eq!(reply(&model, &request).await.0, calls);

    request.messages.extend(step(calls));
    let (_, second) = reply(&model, &request).await;
    assert_eq!(second.cached_tokens, first.input_tokens + first.output_tokens);
}

pub async fn the_tools_are_read_once_for_every_conversation_and_process(bench: &Bench) {
    let (_, first) = reply(&built_in(bench), &offering_a_tool(&["Say hello."])).await;
    assert_eq!(first.cached_tokens, 0);
    // The first helper saves as it exits.
    while !bench.state().join("prefix.kv").exists() {
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    }
    let another = Request { system: "You are Sam.".into(), ..offering_a_tool(&["Hi"]) };
    let model = built_in(bench);
    let (_, second) = reply(&model, &another).await;
    assert!(second.cached_tokens > 50, "the tools were read again: {second:?}");
    let (_, third) =
        reply(&model, &Request { system: another.system, ..offering_a_tool(&["Bye"]) }).await;
    assert!(third.input_tokens - third.cached_tokens < 10, "{third:?}");
}
