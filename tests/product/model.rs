//! A scripted language model behind the OpenAI protocol.

use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response, Sse, sse::Event},
    routing::{get, post},
};
use futures::{FutureExt, future::BoxFuture};
use serde_json::{Value, json};
use tokio::net::TcpListener;

/// What Skippy asks by himself once a conversation has gone quiet. `tests/follow` covers these.
const QUIET_READS: [&str; 4] = [
    include_str!("../../assets/prompts/read-labels.txt"),
    include_str!("../../assets/prompts/read-language.txt"),
    include_str!("../../assets/prompts/read-hand-over.txt"),
    include_str!("../../assets/prompts/read-audit.txt"),
];

#[derive(Clone)]
pub enum Act {
    Say(&'static str),
    /// A tool, and its arguments. A JSON string is sent as the text that it holds.
    Call(&'static str, Value),
    Calls(Vec<(String, Value)>),
    Refuse,
    Hang,
    StopAfter(&'static str),
}

#[derive(Clone)]
pub struct Request {
    pub body: Value,
    pub authorization: Option<String>,
}

impl Request {
    /// What the person and Skippy said, each message as its last part.
    pub fn history(&self) -> Vec<String> {
        let said = |message: &&Value| message["role"] == "user" || message["role"] == "assistant";
        self.messages().iter().filter(said).map(words).filter(|words| !words.is_empty()).collect()
    }

    /// The person's latest words.
    pub fn asked(&self) -> String {
        words(self.messages().iter().rfind(|message| message["role"] == "user").unwrap())
    }

    /// What tools have answered since the person last spoke, in order.
    pub fn results(&self) -> Vec<String> {
        let turn = self.messages().rsplit(|message| message["role"] == "user").next().unwrap();
        turn.iter().filter(|message| message["role"] == "tool").map(words).collect()
    }

    /// The data URLs of the pictures in it.
    pub fn pictures(&self) -> Vec<String> {
        let parts = self.messages().iter().filter_map(|message| message["content"].as_array());
        parts.flatten().filter_map(|part| Some(part["image_url"]["url"].as_str()?.into())).collect()
    }

    /// Each offered tool's `name`, `description` and `parameters`.
    pub fn tools(&self) -> Vec<Value> {
        let offered = self.body["tools"].as_array().into_iter().flatten();
        offered.map(|tool| tool["function"].clone()).collect()
    }

    fn is_a_quiet_read(&self) -> bool {
        QUIET_READS.iter().any(|prompt| words(&self.messages()[0]).starts_with(prompt.trim()))
    }

    fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().unwrap()
    }
}

fn words(message: &Value) -> String {
    let content = &message["content"];
    let last = content.as_array().map_or(content, |parts| &parts.last().unwrap()["text"]);
    last.as_str().unwrap_or_default().to_owned()
}

type Answerer = dyn FnMut(&Request) -> BoxFuture<'static, Act> + Send;

struct Script {
    answer: Box<Answerer>,
    requests: Vec<Request>,
}

pub struct Model {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Model {
    pub async fn start() -> Self {
        let answer = Box::new(|_: &Request| async { Act::Say("All right.") }.boxed());
        let script = Arc::new(Mutex::new(Script { answer, requests: Vec::new() }));
        let routes = Router::new()
            .route("/v1/models", get(async || Json(json!({"data": [{"id": "scripted"}]}))))
            .route("/v1/chat/completions", post(complete))
            .layer(DefaultBodyLimit::disable())
            .with_state(script.clone());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { url, script }
    }

    /// One act for each request. The last repeats.
    pub fn will(&self, acts: impl IntoIterator<Item = Act>) {
        let mut acts: VecDeque<_> = acts.into_iter().collect();
        self.answers(
            move |_| if acts.len() > 1 { acts.pop_front().unwrap() } else { acts[0].clone() },
        );
    }

    pub fn answers(&self, mut answer: impl FnMut(&Request) -> Act + Send + 'static) {
        self.answers_in_time(move |request| std::future::ready(answer(request)));
    }

    pub fn answers_in_time<F: Future<Output = Act> + Send + 'static>(
        &self,
        mut answer: impl FnMut(&Request) -> F + Send + 'static,
    ) {
        self.script.lock().unwrap().answer = Box::new(move |request| answer(request).boxed());
    }

    pub fn requests(&self) -> Vec<Request> {
        self.script.lock().unwrap().requests.clone()
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.script.lock().unwrap().requests)
    }

    pub fn last_request(&self) -> Request {
        self.script.lock().unwrap().requests.last().cloned().expect("the model was never asked")
    }
}

async fn complete(
    State(script): State<Arc<Mutex<Script>>>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Response {
    let authorization =
        headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
    let request = Request { body, authorization };
    // It comes on a timer, and would take an act that is meant for a turn.
    if request.is_a_quiet_read() {
        let message = json!({"role": "assistant", "content": "Nothing."});
        return Json(json!({"choices": [{"message": message, "finish_reason": "stop"}]}))
            .into_response();
    }
    let act = {
        let mut script = script.lock().unwrap();
        script.requests.push(request.clone());
        (script.answer)(&request)
    };
    let (deltas, ending) = match act.await {
        Act::Say(words) => (saying(words), Some("stop")),
        Act::StopAfter(words) => (saying(words), None),
        Act::Call(tool, arguments) => (calling(vec![(tool.into(), arguments)]), Some("tool_calls")),
        Act::Calls(calls) => (calling(calls), Some("tool_calls")),
        Act::Refuse => {
            return (StatusCode::UNAUTHORIZED, Json(json!({"error": {"message": "Bad key"}})))
                .into_response();
        }
        Act::Hang => std::future::pending().await,
    };
    let chunk = |choice: Value| {
        Event::default().data(json!({"model": "scripted", "choices": [choice]}).to_string())
    };
    let mut events: Vec<_> =
        deltas.into_iter().map(|delta| chunk(json!({"delta": delta}))).collect();
    if let Some(reason) = ending {
        events.extend([
            chunk(json!({"delta": {}, "finish_reason": reason})),
            Event::default().data("[DONE]"),
        ]);
    }
    Sse::new(futures::stream::iter(events.into_iter().map(Ok::<_, Infallible>))).into_response()
}

fn saying(words: &str) -> Vec<Value> {
    words.split_inclusive(' ').map(|word| json!({"content": word})).collect()
}

fn calling(calls: Vec<(String, Value)>) -> Vec<Value> {
    let delta = |(index, (name, arguments)): (usize, (String, Value))| {
        let arguments = arguments.as_str().map_or_else(|| arguments.to_string(), str::to_owned);
        let function = json!({"name": name, "arguments": arguments});
        let id = format!("call_{}", fastrand::u32(..));
        json!({"tool_calls": [{"index": index, "id": id, "type": "function", "function": function}]})
    };
    calls.into_iter().enumerate().map(delta).collect()
}
