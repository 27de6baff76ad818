use std::time::Duration;

use futures::{StreamExt, stream};
use skippy_protocol::{ErrorCode::*, app::Tier};
use tokio::time::sleep;

use super::*;
use crate::{
    ask, call, hear, request,
    stage::{KEY, Stage, refuses, streams_then},
    text,
};

#[tokio::test]
async fn the_service_says_who_served_and_what_was_used() {
    let unknown = sse(json!({ "type": "ping" })) + &sse(json!({ "type": "novelty" }));
    let stage = Stage::new([answers(&[unknown, words("Café")], "end_turn")]).await;
    let heard = hear(&stage.anthropic(SONNET), request()).await;
    assert_eq!((heard.model.unwrap().as_str(), heard.error), ("claude-sonnet-5-5", None));
    assert_eq!(heard.parts, [text("Café")]);
    let usage = heard.usage;
    assert_eq!((usage.input_tokens, usage.cached_tokens, usage.output_tokens), (2500, 2000, 30));
    assert!((usage.cost - (200.0 + 1000.0 + 200.0 + 300.0) / 1e6).abs() < 1e-12, "{usage:?}");
}

#[tokio::test]
async fn calls_are_joined_and_keep_their_place() {
    let blocks = [words("On it."), tool_use("a", &["{\"n\"", ": 1}"]), tool_use("b", &[""])];
    let stage = Stage::new([answers(&blocks, "tool_use")]).await;
    let expected = [text("On it."), call("a", "add", "{\"n\": 1}"), call("b", "add", "{}")];
    assert_eq!(hear(&stage.anthropic(SONNET), request()).await.parts, expected);
}

#[tokio::test]
async fn a_bad_ending_gives_no_call_but_is_paid_for() {
    for (reason, code) in [
        ("max_tokens", ModelCutOff),
        ("model_context_window_exceeded", ModelCutOff),
        ("refusal", ModelRefused),
        ("schema_enforcement_failed", ModelRefused),
    ] {
        let stage = Stage::new([answers(&[thinking(), tool_use("a", &["{}"])], reason)]).await;
        let heard = hear(&stage.anthropic(SONNET), request()).await;
        assert_eq!((heard.parts, heard.error.unwrap().code), (vec![], code), "{reason}");
        assert_eq!((heard.usage.output_tokens, stage.completions()), (30, 1));
    }
}

#[tokio::test]
async fn a_reply_needs_words_or_a_call_and_a_proper_end() {
    for (answer, said, code) in [
        (answers(&[words("Hi")], "stop_sequence"), "Hi", None),
        (answers(&[thinking()], "end_turn"), "", Some(ModelEmpty)),
        (streams(&[&start(), &words("It is")]), "It is", Some(ModelCutOff)),
        (streams(&["data: {\"choices\":[]}\n\n"]), "", Some(ModelRefused)),
    ] {
        let (text, error) = ask(&Stage::new([answer]).await.anthropic(SONNET)).await;
        assert_eq!((text.as_str(), error.map(|error| error.code)), (said, code));
    }
}

#[tokio::test]
async fn a_paused_reply_is_sent_back_and_goes_on() {
    let stage = Stage::new([answers(&[words("One. ")], "pause_turn"), says_hi()]).await;
    let heard = hear(&stage.anthropic(SONNET), request()).await;
    assert_eq!((heard.parts, heard.usage.output_tokens), (vec![text("One. Hi")], 60));
    let last = stage.body(1)["messages"].as_array().unwrap().last().unwrap().clone();
    assert_eq!(
        (&last["role"], &last["content"][0]["text"]),
        (&json!("assistant"), &json!("One. "))
    );

    let endless = Stage::new([(); 5].map(|()| answers(&[words("On")], "pause_turn"))).await;
    assert_eq!(ask(&endless.anthropic(SONNET)).await.1.unwrap().code, ModelCutOff);
}

#[tokio::test]
async fn overload_is_retried_only_while_nothing_has_been_said() {
    let error = json!({ "type": "overloaded_error", "message": "Overloaded" });
    let overloaded = sse(json!({ "type": "error", "error": error }));
    let stage = Stage::new([
        refuses(529, error),
        streams(&[&start(), &thinking(), &overloaded]),
        says_hi(),
        streams(&[&start(), &words("It is"), &overloaded]),
    ])
    .await;
    let client = stage.anthropic(SONNET);
    let heard = hear(&client, request()).await;
    assert_eq!((heard.parts, heard.usage.input_tokens), (vec![text("Hi")], 5000));
    let (said, error) = ask(&client).await;
    assert_eq!((said.as_str(), stage.completions()), ("It is", 4));
    assert!(error.unwrap().message.contains("overloaded"));
}

#[tokio::test]
async fn what_will_not_clear_is_explained_at_once() {
    let details = json!({ "error_code": "enforced_spend_limit_reached" });
    for (status, error, advice) in [
        (429, json!({ "type": "rate_limit_error", "details": details }), "spending limit"),
        (401, json!({ "type": "authentication_error", "message": KEY }), "Check the key"),
        (404, json!({ "type": "not_found_error" }), "the model's name"),
    ] {
        let stage = Stage::new([refuses(status, error)]).await;
        let message = ask(&stage.anthropic(SONNET)).await.1.unwrap().message;
        assert!(message.contains(advice) && !message.contains(KEY), "{message}");
        assert_eq!(stage.completions(), 1);
    }
}

#[tokio::test]
async fn only_a_deep_model_may_think_past_the_timeout() {
    let patience = Duration::from_secs(2);
    let outcome = async |tier| {
        let rest = stream::once(sleep(patience * 2))
            .map(|()| Ok((words("Hi") + &stop("end_turn")).into_bytes()));
        let stage = Stage::new([streams_then(&[&start()], rest)]).await;
        let client = stage.anthropic(SONNET).for_tier(tier).with_patience(patience);
        ask(&client).await.1.map(|error| error.code)
    };
    assert_eq!(
        tokio::join!(outcome(Tier::Everyday), outcome(Tier::Deep)),
        (Some(ModelTimedOut), None)
    );
}

#[tokio::test]
async fn a_message_with_no_start_or_a_call_with_no_id_is_not_this_protocol() {
    let unstarted = streams(&[&words("Hi"), &stop("end_turn")]);
    for answer in [unstarted, answers(&[tool_use("", &["{}"])], "tool_use")] {
        let heard = hear(&Stage::new([answer]).await.anthropic(SONNET), request()).await;
        assert_eq!((heard.parts, heard.error.unwrap().code), (vec![], ModelRefused));
    }
}
