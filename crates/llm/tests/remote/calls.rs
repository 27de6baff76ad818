//! Tool calls, as OpenAI and its many imitators send them.

use axum::{Json, response::IntoResponse};
use serde_json::{Value, json};
use skippy_llm::Part;
use skippy_protocol::ErrorCode;

use crate::{stage::*, *};

const MILK: &str = r#"{"name":"milk"}"#;
const EGGS: &str = r#"{"name":"eggs"}"#;

fn piece(index: Option<u32>, id: &str, name: &str, arguments: impl Into<Value>) -> String {
    let function = json!({ "name": name, "arguments": arguments.into() });
    let calls = json!([{ "index": index, "id": id, "function": function }]);
    event(json!({ "choices": [{ "delta": { "tool_calls": calls } }] }))
}

async fn heard(pieces: &[String], reason: &str) -> Heard {
    let stage = Stage::new([streams(&[&pieces.concat(), &finishes(reason), DONE])]).await;
    hear(&stage.client(), with_a_tool([person([text("Hi")])])).await
}

async fn parts(pieces: &[String]) -> Vec<Part> {
    let heard = heard(pieces, "stop").await;
    assert_eq!(heard.error, None);
    heard.parts
}

#[tokio::test]
async fn interleaved_pieces_are_joined_by_index() {
    let pieces = [
        says("On it."),
        piece(Some(0), "a", "add", ""),
        piece(Some(1), "b", "add", &EGGS[..5]),
        piece(Some(0), "", "", MILK),
        piece(Some(1), "b", "add", &EGGS[5..]),
    ];
    let expected = [text("On it."), call("a", "add", MILK), call("b", "add", EGGS)];
    assert_eq!(heard(&pieces, "tool_calls").await.parts, expected);
}

#[tokio::test]
async fn a_new_id_is_a_new_call_whatever_its_index() {
    for index in [Some(0), None] {
        let pieces = [
            piece(index, "a", "add", MILK),
            piece(index, "b", "add", ""),
            piece(index, "", "", EGGS),
        ];
        assert_eq!(parts(&pieces).await, [call("a", "add", MILK), call("b", "add", EGGS)]);
    }
}

#[tokio::test]
async fn whole_calls_without_ids_are_told_apart_and_given_some() {
    let pieces = [
        piece(Some(0), "", "add", json!({ "name": "milk" })),
        piece(Some(0), "", "add", EGGS),
        piece(Some(0), "", "undo", Value::Null),
    ];
    let expected =
        [call("call_0", "add", MILK), call("call_1", "add", EGGS), call("call_2", "undo", "")];
    assert_eq!(parts(&pieces).await, expected);
}

#[tokio::test]
async fn broken_arguments_are_passed_on_for_the_model_to_hear_of() {
    let broken = [piece(Some(0), "a", "add", &MILK[..11])];
    assert_eq!(heard(&broken, "tool_calls").await.parts, [call("a", "add", &MILK[..11])]);
}

#[tokio::test]
async fn a_reply_that_is_cut_off_gives_no_call() {
    let heard = heard(&[piece(Some(0), "a", "add", MILK)], "length").await;
    assert_eq!((heard.parts, heard.error.unwrap().code), (vec![], ErrorCode::ModelCutOff));
}

#[tokio::test]
async fn a_hang_up_within_a_call_is_tried_again_and_doubles_nothing() {
    let whole = piece(Some(0), "a", "add", MILK);
    let stage = Stage::new([streams(&[&whole]), streams(&[&whole, DONE])]).await;
    assert_eq!(hear(&stage.client(), request()).await.parts, [call("a", "add", MILK)]);
    assert_eq!(stage.completions(), 2);
}

#[tokio::test]
async fn a_server_that_does_not_stream_can_call() {
    let calls = [MILK, EGGS]
        .map(|it| json!({ "id": &it[9..13], "function": { "name": "add", "arguments": it } }));
    let whole = json!({ "choices": [{ "message": { "content": null, "tool_calls": calls } }] });
    let stage = Stage::new([Json(whole).into_response()]).await;
    let expected = [call("milk", "add", MILK), call("eggs", "add", EGGS)];
    assert_eq!(hear(&stage.client(), request()).await.parts, expected);
}

#[tokio::test]
async fn results_go_back_as_tool_messages_before_the_persons_words() {
    let stage = Stage::new([streams(&[&says("Done."), DONE])]).await;
    let history = [
        person([text("Milk")]),
        model([Part::Thought(json!({})), call("a", "add", MILK), call("b", "add", "{oops")]),
        person([result("b", "Malformed.", true), result("a", "Added.", false), text("Thanks")]),
    ];
    hear(&stage.client(), with_a_tool(history)).await;

    let made = |id, arguments| json!({ "id": id, "type": "function", "function": { "name": "add", "arguments": arguments } });
    let body = stage.body(0);
    assert_eq!(
        body["messages"].as_array().unwrap()[2..],
        [
            json!({ "role": "assistant", "content": "", "tool_calls": [made("a", MILK), made("b", "{}")] }),
            json!({ "role": "tool", "tool_call_id": "a", "content": "Added." }),
            json!({ "role": "tool", "tool_call_id": "b", "content": "Error: Malformed." }),
            json!({ "role": "user", "content": "Thanks" }),
        ]
    );
    let function = json!({ "name": "add", "description": "Add it.", "parameters": { "type": "object", "properties": {} } });
    assert_eq!(body["tools"], json!([{ "type": "function", "function": function }]));
}
