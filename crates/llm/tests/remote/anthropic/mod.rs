//! Anthropic's protocol. `evidence/tiers` runs the whole product against a strict fake of it.

mod replies;
mod requests;

use axum::response::Response;
use serde_json::{Value, json};

use crate::stage::streams;

const SONNET: &str = "claude-sonnet-5-6";

fn sse(event: Value) -> String {
    format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap())
}

fn start() -> String {
    let usage = json!({
        "input_tokens": 100,
        "cache_creation_input_tokens": 400,
        "cache_read_input_tokens": 2000,
        "output_tokens": 1,
    });
    sse(
        json!({ "type": "message_start", "message": { "model": "claude-sonnet-5-5", "usage": usage } }),
    )
}

fn block(opening: Value, deltas: &[Value]) -> String {
    let opening = sse(json!({ "type": "content_block_start", "content_block": opening }));
    let deltas = deltas.iter().map(|it| sse(json!({ "type": "content_block_delta", "delta": it })));
    opening + &deltas.collect::<String>() + &sse(json!({ "type": "content_block_stop" }))
}

fn words(text: &str) -> String {
    block(json!({ "type": "text", "text": "" }), &[json!({ "type": "text_delta", "text": text })])
}

fn thinking() -> String {
    let signature = json!({ "type": "signature_delta", "signature": "signed" });
    block(json!({ "type": "thinking", "thinking": "", "signature": "" }), &[signature])
}

fn tool_use(id: &str, pieces: &[&str]) -> String {
    let deltas = pieces.iter().map(|it| json!({ "type": "input_json_delta", "partial_json": it }));
    let opening = json!({ "type": "tool_use", "id": id, "name": "add", "input": {} });
    block(opening, &Vec::from_iter(deltas))
}

fn stop(reason: &str) -> String {
    let usage = json!({ "output_tokens": 30, "input_tokens": null });
    sse(json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": usage }))
        + &sse(json!({ "type": "message_stop" }))
}

fn answers(blocks: &[String], reason: &str) -> Response {
    streams(&[&start(), &blocks.concat(), &stop(reason)])
}

fn says_hi() -> Response {
    answers(&[words("Hi")], "end_turn")
}
