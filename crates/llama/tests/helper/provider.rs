//! The helper as the rest of Skippy meets it.

use futures::{StreamExt, TryStreamExt, stream::BoxStream};
use rustix::process::{Pid, Signal, kill_process};
use skippy_llm::{BuiltIn, Event, Provider, Request};
use skippy_protocol::{ErrorCode, Result};

use crate::{Bench, QUESTION, conversation};

pub fn built_in(bench: &Bench) -> BuiltIn {
    BuiltIn::new(bench.cache.clone(), bench.model, bench.state()).with_helper(bench.program())
}

async fn text(events: BoxStream<'static, Result<Event>>) -> Result<String> {
    let piece = |event| match event {
        Event::Text(text) => text,
        _ => String::new(),
    };
    events.map_ok(piece).try_collect().await
}

fn slow_to_read() -> Request {
    conversation(["one two three ".repeat(1000)])
}

pub async fn replies_take_turns(bench: &Bench) {
    let model = built_in(bench);
    let mut dropped = model.stream(slow_to_read());
    assert_eq!(dropped.next().await, Some(Ok(Event::Serving { model: "smollm2-135m".into() })));
    drop(dropped);
    let (warmed, france, italy) = futures::join!(
        model.warm(slow_to_read()),
        text(model.stream(conversation([QUESTION]))),
        text(model.stream(conversation(["What is the capital of Italy?"]))),
    );
    assert_eq!(warmed, Ok(()));
    assert!(france.unwrap().contains("Paris"));
    assert!(italy.unwrap().contains("Rome"));
}

pub async fn odd_and_oversized_messages_do_no_harm(bench: &Bench) {
    let model = built_in(bench);
    let odd = conversation(["", "\0\u{4}\u{1b}[0m \u{feff}\u{10ffff} Zoë 🙂 你好"]);
    assert_eq!(model.warm(odd).await, Ok(()));
    for long in
        ["word ".repeat(10_000), "7".repeat(50_000), "a".repeat(50_000), "x".repeat(5_000_000)]
    {
        let error = text(model.stream(conversation([&long]))).await.unwrap_err();
        assert_eq!(error.code, ErrorCode::TooLarge);
        let reply = text(model.stream(conversation([&long, "That is too long.", QUESTION]))).await;
        assert!(reply.unwrap().contains("Paris"));
    }
}

pub async fn a_crash_costs_one_reply(bench: &Bench) {
    let model = built_in(bench);
    let mut doomed = model.stream(slow_to_read());
    doomed.next().await.unwrap().unwrap();
    kill_process(Pid::from_raw(bench.pid()).unwrap(), Signal::KILL).unwrap();
    assert_eq!(text(doomed).await.unwrap_err().code, ErrorCode::ModelCutOff);
    assert!(text(model.stream(conversation([QUESTION]))).await.unwrap().contains("Paris"));
}
