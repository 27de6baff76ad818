//! A scripted language model behind the OpenAI protocol.

use std::{
    collections::VecDeque,
    convert::Infallible,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response, Sse, sse::Event},
    routing::{get, post},
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

#[derive(Clone)]
pub enum Act {
    Say(&'static str),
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
    /// Each message but the system's, as its last part.
    pub fn history(&self) -> Vec<String> {
        let messages = self.body["messages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|message| message["role"] != "system");
        let words = |content: &Value| match content.as_array() {
            Some(parts) => parts.last().unwrap()["text"].as_str().unwrap().to_owned(),
            None => content.as_str().unwrap().to_owned(),
        };
        messages.map(|message| words(&message["content"])).collect()
    }
}

#[derive(Default)]
struct Script {
    acts: VecDeque<Act>,
    requests: Vec<Request>,
}

pub struct Model {
    pub url: String,
    script: Arc<Mutex<Script>>,
}

impl Model {
    pub async fn start() -> Self {
        let script = Arc::<Mutex<Script>>::default();
        let routes = Router::new()
            .route("/v1/models", get(async || Json(json!({"data": [{"id": "scripted"}]}))))
            .route("/v1/chat/completions", post(complete))
            .with_state(script.clone());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, routes).into_future());
        let model = Self { url, script };
        model.will([Act::Say("All right.")]);
        model
    }

    /// The last act repeats.
    pub fn will(&self, acts: impl IntoIterator<Item = Act>) {
        self.script.lock().unwrap().acts = acts.into_iter().collect();
    }

    pub fn requests(&self) -> Vec<Request> {
        self.script.lock().unwrap().requests.clone()
    }

    pub fn last_request(&self) -> Request {
        self.requests().pop().expect("the model was never asked")
    }
}

async fn complete(
    State(script): State<Arc<Mutex<Script>>>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> Response {
    let act = {
        let mut script = script.lock().unwrap();
        let authorization =
            headers.get("authorization").map(|value| value.to_str().unwrap().to_owned());
        script.requests.push(Request { body, authorization });
        if script.acts.len() > 1 {
            script.acts.pop_front().unwrap()
        } else {
            script.acts[0].clone()
        }
    };
    let (words, finishes) = match act {
        Act::Say(words) => (words, true),
        Act::StopAfter(words) => (words, false),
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
        words.split_inclusive(' ').map(|word| chunk(json!({"delta": {"content": word}}))).collect();
    if finishes {
        events.extend([
            chunk(json!({"delta": {}, "finish_reason": "stop"})),
            Event::default().data("[DONE]"),
        ]);
    }
    Sse::new(futures::stream::iter(events.into_iter().map(Ok::<_, Infallible>))).into_response()
}
