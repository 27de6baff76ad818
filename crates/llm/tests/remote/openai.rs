//! Plain replies from an OpenAI-compatible server.

use axum::{Json, response::IntoResponse};
use futures::{StreamExt, stream};
use serde_json::json;
use skippy_llm::{Event, Provider, Usage};
use tokio::sync::oneshot;

use crate::{ask, hear, request, stage::*};

#[tokio::test]
async fn a_reply_streams_from_the_chosen_model() {
    let stage =
        Stage::new([streams(&[&says("Café"), &says(" time."), &finishes("stop"), DONE])]).await;
    let mut events: Vec<_> = stage.client_of("chosen").stream(request()).collect().await;
    events.retain(|event| !matches!(event, Ok(Event::Usage(_))));
    let (serving, text) =
        (Event::Serving { model: "served".into() }, |it: &str| Event::Text(it.into()));
    assert_eq!(events, [serving, text("Café"), text(" time.")].map(Ok));

    let seen = stage.seen.lock().unwrap();
    let (headers, body) = &seen.completions[0];
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    let messages = json!([
        { "role": "system", "content": "Be brief." },
        { "role": "assistant", "content": "Hello." },
        { "role": "user", "content": [{ "type": "text", "text": "It is noon." }, { "type": "text", "text": "Hi" }] },
    ]);
    let options = json!({ "include_usage": true });
    assert_eq!(
        *body,
        json!({ "model": "chosen", "stream": true, "stream_options": options, "messages": messages })
    );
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

#[tokio::test]
async fn the_servers_count_follows_the_reply() {
    let details = json!({ "cached_tokens": 64 });
    let usage =
        json!({ "prompt_tokens": 90, "completion_tokens": 7, "prompt_tokens_details": details });
    let count = event(json!({ "choices": [], "usage": usage }));
    // In one piece, so that no pause in sending can pass for a server that does not count.
    let body = [says("Hi"), finishes("stop"), count, DONE.into()].concat();
    let stage = Stage::new([([("content-type", "text/event-stream")], body).into_response()]).await;
    assert_eq!(
        hear(&stage.client(), request()).await.usage,
        Usage { input_tokens: 90, cached_tokens: 64, output_tokens: 7, cost: 0.0 }
    );
}

#[tokio::test]
async fn without_a_count_even_a_failed_reply_is_estimated() {
    let thought = format!("<think>{}", "hm ".repeat(100));
    let stage = Stage::new([streams(&[&says(&thought), &finishes("length")])]).await;
    let heard = hear(&stage.client(), request()).await;
    assert!(heard.error.is_some());
    assert!(heard.usage.input_tokens > 10 && heard.usage.output_tokens >= 100, "{:?}", heard.usage);
}

#[tokio::test]
async fn the_context_is_what_the_server_lists() {
    let models = json!({ "data": [{ "id": "a", "max_model_len": 4096 }, { "id": "b", "meta": { "n_ctx": 8192 } }] });
    let stage = Stage::with_models(Some(models), []).await;
    for (client, tokens) in
        [(stage.client(), 4096), (stage.client_of("b"), 8192), (stage.client_of("c"), 128_000)]
    {
        client.warm(request()).await.unwrap();
        assert_eq!(client.context_tokens(), tokens);
    }
}
