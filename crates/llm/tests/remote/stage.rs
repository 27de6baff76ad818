//! A model server that follows a script.

use std::{
    collections::VecDeque,
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use axum::{
    Json, Router,
    body::Body,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
    routing::{get, post},
    serve::ListenerExt,
};
use futures::{Stream, StreamExt, stream};
use serde_json::{Value, json};
use skippy_llm::{Anthropic, OpenAi};
use skippy_protocol::app::Server;
use tokio::net::TcpListener;

pub const KEY: &str = "sk-not-for-showing";

#[derive(Default)]
pub struct Seen {
    pub completions: Vec<(HeaderMap, Value)>,
    pub listings: usize,
    pub connections: usize,
}

pub struct Stage {
    pub address: SocketAddr,
    pub seen: Arc<Mutex<Seen>>,
}

impl Stage {
    pub async fn new(answers: impl IntoIterator<Item = Response>) -> Self {
        Self::with_models(Some(json!({ "data": [{ "id": "first" }, { "id": "second" }] })), answers)
            .await
    }

    /// Gives each completion request the next answer, and hangs when there is none left.
    pub async fn with_models(
        models: Option<Value>,
        answers: impl IntoIterator<Item = Response>,
    ) -> Self {
        let seen = Arc::new(Mutex::new(Seen::default()));
        let answers = Arc::new(Mutex::new(VecDeque::from_iter(answers)));
        let [on_list, on_complete, on_connect] = [(); 3].map(|()| seen.clone());
        let list = move || async move {
            on_list.lock().unwrap().listings += 1;
            models.map(Json).ok_or(StatusCode::NOT_FOUND)
        };
        let complete = move |headers, Json(body)| async move {
            on_complete.lock().unwrap().completions.push((headers, body));
            let answer = answers.lock().unwrap().pop_front();
            match answer {
                Some(answer) => answer,
                None => std::future::pending().await,
            }
        };
        let routes = Router::new()
            .route("/v1/models", get(list.clone()))
            .route("/v1/models/{id}", get(list))
            .route("/v1/chat/completions", post(complete.clone()))
            .route("/v1/messages", post(complete));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let listener = listener.tap_io(move |_| on_connect.lock().unwrap().connections += 1);
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { address, seen }
    }

    pub fn client(&self) -> OpenAi {
        client(self.address, None)
    }

    pub fn client_of(&self, model: &str) -> OpenAi {
        client(self.address, Some(model))
    }

    pub fn anthropic(&self, model: &str) -> Anthropic {
        Anthropic::new(&format!("http://{}", self.address), KEY.into(), model).unwrap()
    }

    pub fn body(&self, index: usize) -> Value {
        self.seen.lock().unwrap().completions[index].1.clone()
    }

    pub fn completions(&self) -> usize {
        self.seen.lock().unwrap().completions.len()
    }
}

pub fn client(address: SocketAddr, model: Option<&str>) -> OpenAi {
    let server = Server { url: format!("http://{address}/v1"), model: model.map(Into::into) };
    OpenAi::new(&server, Some(format!("{KEY}\n"))).unwrap()
}

pub const DONE: &str = "data: [DONE]\n\n";

pub fn event(chunk: Value) -> String {
    format!("data: {chunk}\n\n")
}

pub fn says(text: &str) -> String {
    event(json!({ "model": "served", "choices": [{ "delta": { "content": text } }] }))
}

pub fn finishes(reason: &str) -> String {
    event(json!({ "choices": [{ "delta": {}, "finish_reason": reason }] }))
}

pub fn streams(events: &[&str]) -> Response {
    streams_then(events, stream::empty())
}

/// Sends the events a byte at a time, and then `rest`.
pub fn streams_then(
    events: &[&str],
    rest: impl Stream<Item = io::Result<Vec<u8>>> + Send + 'static,
) -> Response {
    let bytes = stream::iter(events.concat().into_bytes()).map(|byte| Ok(vec![byte]));
    ([("content-type", "text/event-stream")], Body::from_stream(bytes.chain(rest))).into_response()
}

pub fn refuses(status: u16, error: Value) -> Response {
    let status = StatusCode::from_u16(status).unwrap();
    (status, [("retry-after-ms", "1")], Json(json!({ "error": error }))).into_response()
}
