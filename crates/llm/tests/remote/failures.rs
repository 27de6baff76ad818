use std::{io, time::Duration};

use axum::{
    http::StatusCode,
    response::{Html, IntoResponse, Response},
};
use futures::{StreamExt, stream};
use serde_json::json;
use skippy_protocol::ErrorCode::{self, *};
use tokio::{net::TcpSocket, time::sleep};

use crate::{ask, stage::*};

const PATIENCE: Duration = Duration::from_secs(2);

/// Checks that `answer` fails after `text`, is not retried, and leaves the client working.
async fn fails(answer: Response, text: &str, code: ErrorCode, words: &str) {
    let stage = Stage::new([answer, streams(&[&says("Back"), DONE])]).await;
    let client = stage.client().with_patience(PATIENCE);
    let (said, error) = ask(&client).await;
    let error = error.unwrap();
    assert_eq!((said.as_str(), error.code), (text, code), "{error}");
    assert!(error.message.contains(words) && !error.message.contains(KEY), "{error}");
    assert_eq!(ask(&client).await, ("Back".into(), None));
}

fn breaks(events: &[&str]) -> Response {
    // The pause lets the server send what came before.
    let reset = stream::once(sleep(Duration::from_millis(50)))
        .map(|()| Err(io::ErrorKind::ConnectionReset.into()));
    streams_then(events, reset)
}

#[tokio::test]
async fn nothing_listens() {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = socket.local_addr().unwrap();
    let error = ask(&client(address, None)).await.1.unwrap();
    assert_eq!(error.code, ModelUnreachable);
    assert!(error.message.contains(&address.to_string()), "{error}");
}

#[tokio::test]
async fn a_refusal_is_explained_without_the_key() {
    fails(
        refuses(401, json!({ "message": format!("Bad key {KEY}") })),
        "",
        ModelRefused,
        "Check the key",
    )
    .await;
    fails(refuses(404, json!("model 'x' not found")), "", ModelRefused, "model 'x' not found")
        .await;
    fails(refuses(429, json!({ "code": "insufficient_quota" })), "", ModelRefused, "Add credit")
        .await;
    fails(Html("<p>Welcome").into_response(), "", ModelRefused, "/v1").await;
    let moved = (StatusCode::PERMANENT_REDIRECT, [("location", "/v2")]);
    fails(moved.into_response(), "", ModelRefused, "moved").await;
}

#[tokio::test]
async fn passing_trouble_is_retried_twice() {
    let loading = || refuses(503, json!({ "message": "Loading model" }));
    let stage =
        Stage::new([loading(), breaks(&[&says("<think>Hm")]), streams(&[&says("Hi"), DONE])]).await;
    assert_eq!(ask(&stage.client()).await, ("Hi".into(), None));

    let stage = Stage::new([loading(), loading(), loading(), loading()]).await;
    assert!(ask(&stage.client()).await.1.unwrap().message.contains("Loading model"));
    assert_eq!(stage.completions(), 3);
}

#[tokio::test]
async fn a_wait_that_nobody_would_sit_through_is_not_begun() {
    let later = (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "3600")]);
    fails(later.into_response(), "", ModelRefused, "busy").await;
}

#[tokio::test]
async fn a_reply_that_stops_keeps_its_text_and_is_not_repeated() {
    let start = says("It is");
    fails(breaks(&[&start]), "It is", ModelCutOff, "hung up").await;
    fails(streams(&[&start, "data: {\"choi"]), "It is", ModelCutOff, "hung up").await;
    fails(streams(&[&start, &finishes("length"), DONE]), "It is", ModelCutOff, "length limit")
        .await;
    fails(streams(&[&start, &finishes("content_filter")]), "It is", ModelRefused, "filter").await;
    fails(streams(&[&start, "data: {oops\n\n", DONE]), "It is", ModelRefused, "OpenAI-compatible")
        .await;
    let error = event(json!({ "error": { "message": "out of memory" } }));
    fails(streams(&[&start, &error, DONE]), "It is", ModelRefused, "out of memory").await;
}

#[tokio::test]
async fn an_empty_reply_is_a_failure() {
    fails(streams(&[]), "", ModelEmpty, "empty").await;
    fails(streams(&[&says(" \n"), &finishes("stop"), DONE]), "", ModelEmpty, "empty").await;
    fails(streams(&[&says("<think>Hm"), DONE]), "", ModelEmpty, "empty").await;
}

#[tokio::test]
async fn a_server_that_never_answers_is_asked_once() {
    let stage = Stage::new([]).await;
    assert_eq!(ask(&stage.client().with_patience(PATIENCE)).await.1.unwrap().code, ModelTimedOut);
    assert_eq!(stage.completions(), 1);
}

#[tokio::test]
async fn keep_alives_do_not_hide_a_stalled_reply() {
    let pings = stream::repeat(())
        .then(|()| sleep(Duration::from_millis(20)))
        .map(|()| Ok(says("").into_bytes()));
    fails(streams_then(&[&says("It is")], pings), "It is", ModelTimedOut, "SKIPPY_MODEL_TIMEOUT")
        .await;
}

#[tokio::test]
async fn more_than_the_model_holds_is_too_large() {
    for (status, error) in [
        (413, json!({ "message": "Too much" })),
        (400, json!({ "code": "context_length_exceeded" })),
        (400, json!({ "type": "exceed_context_size_error" })),
    ] {
        fails(refuses(status, error), "", TooLarge, "shorter message").await;
    }
}

#[tokio::test]
async fn a_line_that_never_ends_is_not_gathered_until_time_runs_out() {
    let endless = stream::repeat_with(|| Ok(vec![b'a'; 1 << 16]));
    let stage = Stage::new([streams_then(&[&says("So"), "data: "], endless)]).await;
    let (said, error) = ask(&stage.client()).await;
    assert_eq!((said.as_str(), error.unwrap().code), ("So", ModelCutOff));
}

#[tokio::test]
async fn an_empty_entry_among_the_calls_is_no_call() {
    let padding = event(json!({ "choices": [{ "delta": { "tool_calls": [{ "index": 0 }] } }] }));
    fails(streams(&[&padding, DONE]), "", ModelEmpty, "empty reply").await;
}
