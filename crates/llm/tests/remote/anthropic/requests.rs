use skippy_llm::{Anthropic, Provider, Request};
use skippy_protocol::app::Tier;
use tokio::net::TcpListener;

use super::*;
use crate::{
    ask, call, hear, model, person, request, result,
    stage::{KEY, Stage},
    text, with_a_tool,
};

/// Every block, in the order in which the cache reads them, and whether it is marked.
fn blocks(body: &Value) -> Vec<(Value, bool)> {
    let messages = body["messages"].as_array().unwrap().iter().map(|it| &it["content"]);
    let lists = [&body["tools"], &body["system"]].into_iter().chain(messages);
    let unmarked = |mut block: Value| {
        let marked = block.as_object_mut().unwrap().remove("cache_control").is_some();
        (block, marked)
    };
    lists.flat_map(|list| list.as_array().cloned().unwrap_or_default()).map(unmarked).collect()
}

async fn sent(request: Request) -> Value {
    let stage = Stage::new([says_hi()]).await;
    assert_eq!(hear(&stage.anthropic(SONNET), request).await.error, None);
    stage.body(0)
}

#[tokio::test]
async fn a_request_has_what_the_service_asks_for_and_no_more() {
    let stage = Stage::new([says_hi()]).await;
    let pasted = format!("http://{}/v1/", stage.address);
    let client = Anthropic::new(&pasted, KEY.into(), SONNET).unwrap();
    hear(&client, with_a_tool([person([text("Hi")])])).await;

    let (headers, body) = stage.seen.lock().unwrap().completions[0].clone();
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(headers["anthropic-version"], "2026-10-21");
    let (mark, schema) =
        (json!({ "type": "ephemeral" }), json!({ "type": "object", "properties": {} }));
    let marked = |text| json!([{ "type": "text", "text": text, "cache_control": mark }]);
    let expected = json!({
        "model": SONNET,
        "max_tokens": 4096,
        "stream": true,
        "output_config": { "effort": "low" },
        "tools": [{ "name": "add", "description": "Add it.", "input_schema": schema, "cache_control": mark }],
        "system": marked("Be brief."),
        "messages": [{ "role": "user", "content": marked("Hi") }],
    });
    assert_eq!(body, expected);
}

#[tokio::test]
async fn limits_come_from_the_models_route() {
    let [yes, no] = [true, false].map(|it| json!({ "supported": it }));
    let capabilities =
        json!({ "effort": { "low": no }, "thinking": { "types": { "adaptive": yes } } });
    let limits =
        json!({ "max_input_tokens": 50_000, "max_tokens": 1000, "capabilities": capabilities });
    let stage = Stage::with_models(Some(limits), [says_hi(), says_hi()]).await;
    for client in [stage.anthropic(SONNET), stage.anthropic("new").for_tier(Tier::Deep)] {
        client.warm(request()).await.unwrap();
        assert_eq!(client.context_tokens(), 50_000);
        ask(&client).await;
    }
    let settings =
        |body: Value| json!([body["max_tokens"], body["output_config"], body["thinking"]]);
    assert_eq!(settings(stage.body(0)), json!([1000, null, null]));
    assert_eq!(settings(stage.body(1)), json!([1000, null, { "type": "adaptive" }]));
}

#[tokio::test]
async fn a_reply_does_not_wait_for_the_limits() {
    // The route never answers, and shows whether the client is still waiting on it.
    let (asked, mut asking) = tokio::sync::mpsc::channel::<tokio::sync::oneshot::Sender<()>>(1);
    let limits = move || async move {
        let (held, released) = tokio::sync::oneshot::channel();
        asked.send(held).await.unwrap();
        released.await.unwrap_err().to_string()
    };
    let routes = axum::Router::new()
        .route("/v1/models/{id}", axum::routing::get(limits))
        .route("/v1/messages", axum::routing::post(async || says_hi()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());

    assert_eq!(ask(&Anthropic::new(&url, KEY.into(), SONNET).unwrap()).await, ("Hi".into(), None));
    assert!(!asking.recv().await.unwrap().is_closed());
}

#[tokio::test]
async fn each_step_and_turn_finds_a_prefix_that_the_last_one_marked() {
    let earlier = vec![person([text("Hello")]), model([text("Hi.")])];
    let asking = [earlier.clone(), vec![person([text("(noon)"), text("Milk")])]].concat();
    let step = vec![model([call("a", "add", "{}")]), person([result("a", "Added.", false)])];
    let stepping = [asking.clone(), step].concat();
    let reworded =
        [earlier, vec![person([text("Milk")]), model([text("Done.")]), person([text("Ta")])]]
            .concat();

    let first = blocks(&sent(with_a_tool(asking)).await);
    for (next, shared) in [(stepping, first.len()), (reworded, first.len() - 2)] {
        let next = blocks(&sent(with_a_tool(next)).await);
        assert!(
            first[shared - 1].1 && first.iter().zip(&next).take(shared).all(|(a, b)| a.0 == b.0)
        );
        assert_eq!(next.iter().filter(|(_, marked)| *marked).count(), 4);
    }
}

#[tokio::test]
async fn what_a_first_message_recalls_is_cached_apart_from_its_words() {
    let first = person([text("Yesterday…"), text("(noon)"), text("Milk")]);
    let marks = blocks(&sent(with_a_tool([first])).await).into_iter().map(|(_, marked)| marked);
    assert_eq!(Vec::from_iter(marks), [true, true, true, false, true]);
}

#[tokio::test]
async fn thinking_goes_back_unchanged_but_only_where_it_was_signed() {
    let redacted = json!({ "type": "redacted_thinking", "data": "sealed" });
    let first = [thinking(), block(redacted.clone(), &[]), tool_use("a", &["{}"])];
    let stage =
        Stage::new([answers(&first, "tool_use")].into_iter().chain([(); 4].map(|()| says_hi())))
            .await;
    let mut turn = with_a_tool([person([text("Milk")])]);
    let reply = hear(&stage.anthropic(SONNET), turn.clone()).await.parts;
    turn.messages.extend([model(reply), person([result("a", "Added.", false)])]);

    let changed = Request { system: "Be long.".into(), ..turn.clone() };
    let mut later = turn.clone();
    later.messages.extend([model([text("Done.")]), person([text("Ta")])]);
    for (model, request) in
        [(SONNET, turn.clone()), ("other", turn), (SONNET, changed), (SONNET, later)]
    {
        hear(&stage.anthropic(model), request).await;
    }
    let content = |index| stage.body(index)["messages"][1]["content"].clone();
    let signed = json!({ "type": "thinking", "thinking": "", "signature": "signed" });
    let used = json!({ "type": "tool_use", "id": "a", "name": "add", "input": {} });
    assert_eq!(content(1), json!([signed, redacted, used]));
    assert_eq!([2, 3, 4].map(content), [(); 3].map(|()| json!([used])));
}

#[tokio::test]
async fn another_providers_history_is_made_valid() {
    let history = [
        model([
            text(" "),
            call("fn.add:0", "old tool", "[1"),
            call("fn.add:0", "add", "{\"n\":1}"),
        ]),
        person([result("fn.add:0", "No such tool.", true)]),
        model([text("Sorry.")]),
    ];
    let body = sent(with_a_tool(history.clone())).await;
    let roles = body["messages"].as_array().unwrap().iter().map(|it| it["role"].as_str().unwrap());
    assert_eq!(Vec::from_iter(roles), ["user", "assistant", "user", "assistant", "user"]);
    let (sent_blocks, _): (Vec<_>, Vec<_>) = blocks(&body).into_iter().unzip();
    let failed = |id, text| json!({ "type": "tool_result", "tool_use_id": id, "content": text, "is_error": true });
    assert_eq!(
        sent_blocks[3..7],
        [
            json!({ "type": "tool_use", "id": "fn_add_0", "name": "old_tool", "input": {} }),
            json!({ "type": "tool_use", "id": "call_1", "name": "add", "input": { "n": 1 } }),
            failed("fn_add_0", "No such tool."),
            failed("call_1", "No result was kept."),
        ]
    );

    let toolless = blocks(&sent(Request { messages: history.into(), ..request() }).await);
    assert!(toolless.iter().all(|(block, _)| block["type"] == "text"));
    assert_eq!(toolless[1].0["text"], "[Result: No such tool.]");
}
