//! A Realtime service that refuses whatever the real one is documented to refuse.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
};
use tokio_tungstenite::{
    accept_hdr_async,
    tungstenite::{
        Message,
        handshake::server::{Callback, ErrorResponse, Request, Response},
    },
};
use tokio_util::task::AbortOnDropHandle;

pub const KEY: &str = "sk-right";
/// The samples of each phrase, all at half the full level.
pub const PHRASE: usize = 4_800;
/// The US dollars that a phrase's tokens come to.
pub const PHRASE_COST: f64 = 100.0 * 0.6e-6 + 10.0 * 2.4e-6 + 500.0 * 20e-6;

/// What the service does with a request. With none left it reads rightly, and hears "hosted".
#[derive(Clone, Copy, Debug)]
pub enum Act {
    /// Says or hears these words.
    Words(&'static str),
    /// Begins, and goes no further until it is cancelled or gets another request.
    Stall,
    Fail,
    /// In the middle of the request.
    HangUp,
    /// After the answer, as when a session has lasted its hour.
    Expire,
    /// As a model that cannot be told how much to reason.
    RefuseEffort,
}

pub struct Realtime {
    pub url: String,
    received: watch::Sender<Vec<Value>>,
    _task: AbortOnDropHandle<()>,
}

impl Realtime {
    pub async fn start(acts: impl IntoIterator<Item = Act>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let acts = Arc::new(Mutex::new(VecDeque::from_iter(acts)));
        let received = watch::Sender::default();
        let blank = Session { received: received.clone(), acts, ..Session::default() };
        let task = tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(blank.clone().serve(stream));
            }
        });
        Self { url, received, _task: AbortOnDropHandle::new(task) }
    }

    /// The client's events of one type.
    pub fn received(&self, kind: &str) -> Vec<Value> {
        self.received.borrow().iter().filter(|event| event["type"] == kind).cloned().collect()
    }

    pub async fn wait_for(&self, kind: &str, count: usize) -> Vec<Value> {
        let mut changes = self.received.subscribe();
        while self.received(kind).len() < count {
            changes.changed().await.unwrap();
        }
        self.received(kind)
    }
}

#[derive(Clone, Default)]
struct Session {
    received: watch::Sender<Vec<Value>>,
    acts: Arc<Mutex<VecDeque<Act>>>,
    transcribes: bool,
    configured: bool,
    buffered_bytes: usize,
    requests: usize,
    stalled: Option<String>,
    closing: bool,
}

impl Callback for &mut Session {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let headers = request.headers();
        self.transcribes = request.uri() == "/v1/realtime?intent=transcription";
        let speaks = request.uri() == "/v1/realtime?model=gpt-realtime-2.1-mini";
        let status = match headers.get("authorization") {
            _ if !speaks && !self.transcribes => 404,
            _ if headers.contains_key("openai-beta") => 400,
            Some(given) if *given == format!("Bearer {KEY}") => return Ok(response),
            _ => 401,
        };
        Err(Response::builder().status(status).body(None).unwrap())
    }
}

impl Session {
    async fn serve(mut self, stream: TcpStream) {
        let Ok(mut socket) = accept_hdr_async(stream, &mut self).await else { return };
        let mut replies = vec![json!({"type": "session.created"})];
        loop {
            for reply in replies.drain(..) {
                let _ = socket.send(Message::text(reply.to_string())).await;
            }
            if self.closing {
                return;
            }
            let Some(Ok(message)) = socket.next().await else { return };
            if let Message::Text(text) = message {
                let event: Value = serde_json::from_str(&text).unwrap();
                replies = self.answer(&event).unwrap_or_else(|code| {
                    let message = format!("{code}, with the key {KEY}");
                    vec![json!({"type": "error", "error": {"code": code, "message": message}})]
                });
                self.received.send_modify(|received| received.push(event));
            }
        }
    }

    fn answer(&mut self, event: &Value) -> Result<Vec<Value>, &'static str> {
        match (event["type"].as_str().unwrap_or_default(), self.transcribes) {
            ("session.update", _) => {
                require(self.accepts(&event["session"]), "invalid_session")?;
                self.configured = true;
                Ok(vec![json!({"type": "session.updated"})])
            }
            _ if !self.configured => Err("not_configured"),
            ("response.create", false) => self.read(&event["response"]),
            ("response.cancel", false) => {
                let id = self.stalled.take_if(|id| event["response_id"] == **id);
                Ok(vec![done(&id.ok_or("response_cancel_not_active")?, "cancelled")])
            }
            ("input_audio_buffer.append", true) => {
                let audio = BASE64_STANDARD.decode(event["audio"].as_str().unwrap_or("?"));
                self.buffered_bytes += audio.map_err(|_| "invalid_audio")?.len();
                Ok(Vec::new())
            }
            ("input_audio_buffer.commit", true) => self.hear(),
            _ => Err("invalid_event"),
        }
    }

    fn accepts(&self, session: &Value) -> bool {
        let pcm = json!({"type": "audio/pcm", "rate": 24_000});
        let (input, output) = (&session["audio"]["input"], &session["audio"]["output"]);
        let hearing = &input["transcription"];
        let rest = match self.transcribes {
            true => {
                session["type"] == "transcription"
                    && input["format"] == pcm
                    && hearing["model"] == "gpt-transcribe"
                    && has_only(hearing, &["model", "languages", "keywords", "prompt"])
            }
            false => {
                session["type"] == "realtime"
                    && session["output_modalities"] == json!(["audio"])
                    && (&output["format"], &output["voice"]) == (&pcm, &json!("cedar"))
                    && output["speed"].as_f64().is_some_and(|speed| (0.25..=1.5).contains(&speed))
            }
        };
        rest && has_only(session, &["type", "output_modalities", "audio"])
            && input.get("turn_detection") == Some(&Value::Null)
    }

    fn read(&mut self, response: &Value) -> Result<Vec<Value>, &'static str> {
        let known = ["conversation", "instructions", "input", "max_output_tokens", "reasoning"];
        require(
            has_only(response, &known) && response["conversation"] == "none",
            "unknown_parameter",
        )?;
        require(response["max_output_tokens"].as_u64() <= Some(4_096), "integer_above_max_value")?;
        let content = &response["input"][0]["content"][0];
        let mut words = content["text"].as_str().filter(|_| content["type"] == "input_text");
        let (id, act) = self.begin();
        let audio = BASE64_STANDARD.encode(16_384i16.to_le_bytes().repeat(PHRASE / 2));
        let delta =
            json!({"type": "response.output_audio.delta", "response_id": id, "delta": audio});
        let mut events =
            vec![json!({"type": "response.created", "response": {"id": id}}), delta.clone()];
        match act {
            Some(Act::Words(other)) => words = Some(other),
            Some(Act::Stall | Act::HangUp) => return Ok(events),
            Some(Act::Fail) => return Ok([events, vec![done(&id, "failed")]].concat()),
            Some(Act::RefuseEffort) if response.get("reasoning").is_some() => {
                return Err("unsupported_reasoning");
            }
            Some(Act::Expire | Act::RefuseEffort) | None => {}
        }
        let words = words.ok_or("invalid_input")?;
        let transcript = json!({"type": "response.output_audio_transcript.done", "response_id": id, "transcript": words});
        events.extend([
            delta,
            json!({"type": "rate_limits.updated"}),
            transcript,
            done(&id, "completed"),
        ]);
        Ok(events)
    }

    fn hear(&mut self) -> Result<Vec<Value>, &'static str> {
        require(
            std::mem::take(&mut self.buffered_bytes) >= 4_800,
            "input_audio_buffer_commit_empty",
        )?;
        let heard = |id: &str, words: &str| {
            let kind = "conversation.item.input_audio_transcription.completed";
            json!({"type": kind, "item_id": id, "transcript": words})
        };
        let late = self.stalled.take().map(|id| heard(&id, "late"));
        let (id, act) = self.begin();
        let committed = json!({"type": "input_audio_buffer.committed", "item_id": id});
        let result = match act {
            Some(Act::Words(words)) => Some(heard(&id, words)),
            Some(Act::Stall | Act::HangUp) => None,
            Some(Act::Fail) => {
                let kind = "conversation.item.input_audio_transcription.failed";
                Some(json!({"type": kind, "item_id": id, "error": failure()}))
            }
            Some(Act::Expire | Act::RefuseEffort) | None => Some(heard(&id, "hosted")),
        };
        Ok([Some(committed), late, result].into_iter().flatten().collect())
    }

    fn begin(&mut self) -> (String, Option<Act>) {
        self.requests += 1;
        let (id, act) = (format!("id_{}", self.requests), self.acts.lock().unwrap().pop_front());
        self.stalled = matches!(act, Some(Act::Stall)).then(|| id.clone());
        self.closing = matches!(act, Some(Act::HangUp | Act::Expire));
        (id, act)
    }
}

fn done(id: &str, status: &str) -> Value {
    let usage = json!({"input_tokens": 100, "output_tokens": 510, "output_token_details": {"audio_tokens": 500}});
    let details = json!({"error": (status == "failed").then(failure)});
    let response = json!({"id": id, "status": status, "status_details": details, "usage": usage});
    json!({"type": "response.done", "response": response})
}

fn failure() -> Value {
    json!({"code": "insufficient_quota", "message": format!("No quota is left for {KEY}")})
}

fn has_only(object: &Value, names: &[&str]) -> bool {
    object.as_object().is_some_and(|object| object.keys().all(|name| names.contains(&&**name)))
}

fn require(holds: bool, code: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(code) }
}
