//! `skippy serve`, and its routes as any HTTP client meets them.

use std::process::Stdio;

use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::{Client, Method, RequestBuilder, Response, header::HeaderMap};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

use crate::household::Household;

pub const SERVE: &[&str] = &["serve", "--listen", "127.0.0.1:0"];

/// Dropping it kills the process.
pub struct Server {
    pub url: String,
    pub process: Child,
}

impl Household {
    pub async fn serve(&self) -> Server {
        Server::start(&mut self.command(SERVE)).await
    }

    pub async fn token(&self, name: &str) -> String {
        self.skippy(&["token", name]).await.ok().trim().to_owned()
    }

    /// Adds a person, and gives a token of theirs.
    pub async fn add(&self, name: &str) -> String {
        self.skippy(&["people", "add", name]).await.ok();
        self.token(name).await
    }
}

impl Server {
    pub async fn start(serve: &mut Command) -> Self {
        let mut process = serve.stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.as_mut().unwrap()).lines().next_line().await;
        let line = line.unwrap().expect("the server did not start");
        Self { url: line.strip_prefix("serving ").unwrap().to_owned(), process }
    }

    pub fn caller(&self, token: &str) -> Caller {
        let http = Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Caller { http, url: self.url.clone(), token: token.to_owned() }
    }

    /// As `kill -9` does.
    pub async fn kill(mut self) {
        self.process.kill().await.unwrap();
    }

    /// Signals it, and expects a clean exit.
    pub async fn stop(mut self) {
        let signal = format!("kill -TERM {}", self.process.id().unwrap());
        assert!(Command::new("sh").args(["-c", &signal]).status().await.unwrap().success());
        assert!(self.process.wait().await.unwrap().success());
    }
}

#[derive(Clone)]
pub struct Caller {
    pub http: Client,
    url: String,
    token: String,
}

impl Caller {
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).bearer_auth(&self.token)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await.unwrap()
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.request(Method::POST, path).json(&body)).await.unwrap()
    }

    pub async fn upload(&self, name: &str, bytes: &[u8]) -> Reply {
        self.post("/api/files", json!({"name": name, "base64": BASE64_STANDARD.encode(bytes)}))
            .await
    }

    /// Sends a file with a turn, and gives its id and the turn's.
    pub async fn attach(&self, name: &str, bytes: &[u8]) -> [String; 2] {
        let id = self.upload(name, bytes).await.ok()["id"].take();
        let mut ask = ask(&format!("with-{id}"), "kitchen", "Keep this");
        ask["files"] = json!([id]);
        let turn_id = self.post("/api/chat", ask).await.ok()["turnId"].take();
        [id, turn_id].map(|id| id.as_str().unwrap().into())
    }

    pub async fn download(&self, id: &str) -> Response {
        self.request(Method::GET, "/api/file").query(&[("id", id)]).send().await.unwrap()
    }

    pub async fn chat(&self, client_turn_id: &str, conversation_id: &str, text: &str) -> Reply {
        self.post("/api/chat", ask(client_turn_id, conversation_id, text)).await
    }
}

pub fn ask(client_turn_id: &str, conversation_id: &str, text: &str) -> Value {
    json!({
        "clientTurnId": client_turn_id,
        "conversationId": conversation_id,
        "surface": "hub",
        "text": text,
    })
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let body = match headers["content-type"] == "application/octet-stream" {
            true => response.text().await?.into(),
            false => response.json().await?,
        };
        Ok(Self { status, headers, body })
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        self.body
    }

    /// Gives the refusal's message.
    #[track_caller]
    pub fn refused(self, status: u16) -> String {
        assert!(self.status == status && self.body["code"].is_string(), "{self:?}");
        self.body["message"].as_str().unwrap().to_owned()
    }
}
