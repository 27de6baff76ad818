//! The OpenAI-compatible client against scripted servers.

#![cfg(test)]

mod failures;
mod stage;

use axum::{Json, response::IntoResponse};
use futures::{StreamExt, TryStreamExt, stream};
use serde_json::json;
use skippy_llm::{Event, Message, OpenAi, Provider, Request};
use skippy_protocol::{Error, Role};
use tokio::sync::oneshot;

use crate::stage::*;

fn request() -> Request {
    let messages = vec![
        Message { role: Role::Assistant, parts: vec!["Hello.".into()] },
        Message { role: Role::User, parts: vec!["It is noon.".into(), "Hi".into()] },
    ];
    Request { system: "Be brief.".into(), messages }
}

/// The text of a reply, and how it ended.
async fn ask(client: &OpenAi) -> (String, Option<Error>) {
    let (mut events, mut text) = (client.stream(request()), String::new());
    while let Some(event) = events.next().await {
        match event {
            Ok(Event::Serving { .. }) => assert_eq!(text, ""),
            Ok(Event::Text(piece)) => text += &piece,
            Err(error) => {
                assert_eq!(events.next().await, None);
                return (text, Some(error));
            }
        }
    }
    (text, None)
}

#[tokio::test]
async fn a_reply_streams_from_the_chosen_model() {
    let stage =
        Stage::new([streams(&[&says("Café"), &says(" time."), &finishes("stop"), DONE])]).await;
    let events: Vec<_> = stage.client_of("chosen").stream(request()).try_collect().await.unwrap();
    let text = |text: &str| Event::Text(text.into());
    assert_eq!(events, [Event::Serving { model: "served".into() }, text("Café"), text(" time.")]);

    let seen = stage.seen.lock().unwrap();
    let (headers, body) = &seen.completions[0];
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    let messages = json!([
        { "role": "system", "content": "Be brief." },
        { "role": "assistant", "content": "Hello." },
        { "role": "user", "content": [{ "type": "text", "text": "It is noon." }, { "type": "text", "text": "Hi" }] },
    ]);
    assert_eq!(*body, json!({ "model": "chosen", "stream": true, "messages": messages }));
    assert_eq!(seen.listings, 0);
}

#[tokio::test]
async fn warming_leaves_the_first_reply_nothing_to_set_up() {
    let stage = Stage::new([streams(&[&says("Hi"), DONE])]).await;
    let client = stage.client();
    client.warm(request()).await.unwrap();
    assert_eq!(stage.completions(), 0);
    assert_eq!(ask(&client).await, ("Hi".into(), None));
    let seen = stage.seen.lock().unwrap();
    assert_eq!((seen.listings, seen.connections), (1, 1));
    assert_eq!(seen.completions[0].1["model"], "first");
}

#[tokio::test]
async fn models_are_listed_in_the_servers_order() {
    assert_eq!(Stage::new([]).await.client().models().await.unwrap(), ["first", "second"]);
    let none = Stage::with_models(Some(json!({ "object": "list", "data": null })), []).await;
    assert_eq!(none.client().models().await, Ok(vec![]));
}

#[tokio::test]
async fn a_server_without_a_list_of_models_still_answers() {
    let stage = Stage::with_models(None, [streams(&[&says("Hi"), DONE])]).await;
    let client = stage.client();
    client.warm(request()).await.unwrap();
    assert_eq!(ask(&client).await, ("Hi".into(), None));
    let seen = stage.seen.lock().unwrap();
    assert_eq!((seen.listings, seen.completions[0].1.get("model")), (1, None));
}

#[tokio::test]
async fn reasoning_and_what_is_unknown_are_left_out() {
    let stage = Stage::new([streams(&[
        ": keep-alive\r\n\r\nevent: ping\ndata: hello\n\n",
        &event(json!({ "choices": [] })),
        &event(json!({ "choices": [{ "delta": { "content": null, "reasoning_content": "Hm" } }], "error": null })),
        &event(json!({ "choices": [{ "delta": { "reasoning": "Hm" }, "finish_reason": "" }] })),
        &says("<thi"),
        &says("nk>Hm</th"),
        &says("ink>\n\nYes, 1 <"),
        &finishes("stop"),
    ])])
    .await;
    assert_eq!(ask(&stage.client()).await, ("Yes, 1 <".into(), None));
}

#[tokio::test]
async fn a_server_that_does_not_stream_still_answers() {
    let whole = json!({ "choices": [{ "message": { "content": "Hi" }, "finish_reason": "stop" }] });
    assert_eq!(
        ask(&Stage::new([Json(whole).into_response()]).await.client()).await,
        ("Hi".into(), None)
    );
}

#[tokio::test]
async fn a_finished_reply_does_not_wait_for_the_connection_to_close() {
    let stage =
        Stage::new([streams_then(&[&says("Hi"), &finishes("stop")], stream::pending())]).await;
    assert_eq!(ask(&stage.client()).await, ("Hi".into(), None));
}

#[tokio::test]
async fn dropping_the_stream_hangs_up() {
    let (mut held, hung_up) = oneshot::channel::<Vec<u8>>();
    let rest = stream::once(async { Ok(hung_up.await.unwrap()) });
    let stage = Stage::new([streams_then(&[&says("Hi")], rest)]).await;
    let client = stage.client();
    let mut events = client.stream(request());
    events.next().await.unwrap().unwrap();
    assert!(!held.is_closed());
    drop(events);
    tokio::time::timeout(std::time::Duration::from_secs(60), held.closed()).await.unwrap();
}
