//! The JSON of the chat completions protocol. Servers differ, so every field read is optional.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Request;

pub(super) fn body(request: &Request, model: Option<&str>) -> Value {
    let system = (!request.system.is_empty())
        .then(|| json!({ "role": "system", "content": request.system }));
    let said = request.messages.iter().map(|message| {
        let content = match message.parts.as_slice() {
            [] => json!(""),
            [text] => json!(text),
            parts => parts.iter().map(|text| json!({ "type": "text", "text": text })).collect(),
        };
        json!({ "role": message.role, "content": content })
    });
    let messages: Vec<_> = system.into_iter().chain(said).collect();
    let mut body = json!({ "messages": messages, "stream": true });
    if let Some(model) = model {
        body["model"] = json!(model);
    }
    body
}

/// The ids in an answer to `GET /models`, if it is one.
pub(super) fn model_ids(list: &Value) -> Option<Vec<String>> {
    // Ollama sends null while it has no models.
    let models = list.get("data")?.as_array().into_iter().flatten();
    Some(models.filter_map(|model| Some(model["id"].as_str()?.to_owned())).collect())
}

/// One streamed chunk, or a whole completion from a server that does not stream.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Chunk(Value);

impl Chunk {
    pub fn model(&self) -> Option<&str> {
        filled(&self.0["model"])
    }

    pub fn text(&self) -> Option<&str> {
        self.said("content").or_else(|| self.said("refusal"))
    }

    pub fn is_reasoning(&self) -> bool {
        self.said("reasoning_content").or_else(|| self.said("reasoning")).is_some()
    }

    pub fn finish_reason(&self) -> Option<&str> {
        filled(&self.0["choices"][0]["finish_reason"])
    }

    pub fn is_error(&self) -> bool {
        !self.0["error"].is_null()
            || self.0["object"] == "error"
            || self.finish_reason() == Some("error")
    }

    pub fn error_message(&self) -> Option<&str> {
        let body = &self.0;
        [&body["error"]["message"], &body["error"], &body["message"], &body["detail"]]
            .into_iter()
            .find_map(filled)
    }

    pub fn is_out_of_credit(&self) -> bool {
        let error = &self.0["error"];
        error["code"] == "insufficient_quota" || error["type"] == "insufficient_quota"
    }

    /// OpenAI has a code for this, and llama-server a type.
    pub fn is_past_the_context(&self) -> bool {
        let error = &self.0["error"];
        error["code"] == "context_length_exceeded" || error["type"] == "exceed_context_size_error"
    }

    fn said(&self, field: &str) -> Option<&str> {
        let choice = &self.0["choices"][0];
        filled(&choice["delta"][field]).or_else(|| filled(&choice["message"][field]))
    }
}

fn filled(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}
