//! Spoiled streams keep what every stream promises, however they are cut.

use std::io;

use axum::{body::Body, response::IntoResponse};
use futures::stream;
use serde_json::{Value, json};
use skippy_fuzzing::{Case, fuzz};
use skippy_llm::{Part, Provider};

use crate::{
    Heard, hear, request,
    stage::{DONE, KEY, Stage},
};

fn survives<P: Provider>(
    case: &mut Case,
    events: &Value,
    tokens: &[&str],
    client: impl Fn(&Stage) -> P,
) -> bool {
    let mut body = case.framed(events, ["data: ", "\n\n"], tokens);
    // A body that just stops is tried again, after a wait.
    body.extend(format!("\n\n{DONE}").bytes());
    let answers = [vec![body.clone()], case.chunks(&body)].map(|chunks| {
        let body = Body::from_stream(stream::iter(chunks.into_iter().map(io::Result::Ok)));
        ([("content-type", "text/event-stream")], body).into_response()
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let (whole, cut) = runtime.block_on(async {
        let client = client(&Stage::new(answers).await);
        (hear(&client, request()).await, hear(&client, request()).await)
    });

    let Heard { parts, usage, error, .. } = whole;
    assert_eq!(error, cut.error, "the ending depends on the cuts");
    assert!(usage.cost.is_finite() && usage.cost >= 0.0);
    assert!(usage.cached_tokens <= usage.input_tokens);
    if let Some(error) = error {
        assert!(error.message.len() < 2_000 && !error.message.contains(KEY), "{error}");
        return false;
    }
    assert_eq!(parts, cut.parts, "the reply depends on the cuts");
    assert!(parts.iter().any(|part| matches!(part, Part::Text(_) | Part::Call(_))));
    for part in parts {
        if let Part::Call(call) = part {
            assert!(!call.id.is_empty(), "a call's result could not be matched to it");
        }
    }
    true
}

#[test]
fn chat_completions() {
    let delta = |delta| json!({ "model": "served", "choices": [{ "delta": delta }] });
    let call = |call| delta(json!({ "tool_calls": [call] }));
    let calls = [
        call(
            json!({ "index": 0, "id": "a", "function": { "name": "add", "arguments": "{\"n\"" } }),
        ),
        call(json!({ "index": 0, "function": { "arguments": ": 1}" } })),
    ];
    let words = [
        delta(json!({ "reasoning": "Hm." })),
        delta(json!({ "content": "<think>Tea?</think> Café " })),
        delta(json!({ "content": "at 3 😀" })),
    ];
    let ending = [
        json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] }),
        json!({ "choices": [], "usage": {
            "prompt_tokens": 90, "completion_tokens": 9, "prompt_tokens_details": { "cached_tokens": 64 },
        } }),
    ];
    let failure = [json!({ "error": { "message": format!("No such key: {KEY}") } })];
    let replies = [
        json!([&words[..], &calls, &ending].concat()),
        json!([&calls[..1], &ending].concat()),
        json!([&words[..], &failure].concat()),
    ];
    let tokens = ["length", "error", "content_filter", "<think>", "</think>", " "];
    fuzz(30, |case| {
        let events = case.pick(&replies);
        survives(case, events, &tokens, |stage| stage.client_of("first"))
    });
}

#[test]
fn anthropic_messages() {
    let start = |block| json!({ "type": "content_block_start", "content_block": block });
    let delta = |delta| json!({ "type": "content_block_delta", "delta": delta });
    let stop = json!({ "type": "content_block_stop" });
    let events = json!([
        { "type": "message_start", "message": {
            "model": "served", "usage": { "input_tokens": 9, "cache_read_input_tokens": 64 },
        } },
        start(json!({ "type": "thinking", "thinking": "" })),
        delta(json!({ "thinking": "Hm.", "signature": "c2ln" })),
        stop,
        start(json!({ "type": "text", "text": "" })),
        delta(json!({ "text": "Café at 3 😀" })),
        stop,
        start(json!({ "type": "tool_use", "id": "a", "name": "add", "input": {} })),
        delta(json!({ "partial_json": "{\"n\": 1}" })),
        stop,
        { "type": "message_delta", "delta": { "stop_reason": "tool_use" }, "usage": { "output_tokens": 7 } },
        { "type": "message_stop" },
    ]);
    let tokens = ["ping", "error", "max_tokens", "refusal", "tool_use", "text", "message_stop"];
    fuzz(30, |case| survives(case, &events, &tokens, |stage| stage.anthropic("first")));
}
