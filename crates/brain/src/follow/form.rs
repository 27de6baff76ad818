//! A read's answer is a list of calls, and an enum says which there may be. Anything else is nonsense.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skippy_llm::{Call, Request, ToolSpec};
use skippy_protocol::app::Tier;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::limits;
use skippy_tools::schema;

use super::Study;
use crate::background::question;

/// The cosine above which this embedder's sentences mostly say the same thing.
const ALIKE: f32 = 0.8;

impl Study {
    /// Gives the calls that make sense, of which there is at least one. Each variant of `T` is a tool, and has named fields.
    pub(super) async fn read<T: JsonSchema + DeserializeOwned>(
        &self,
        tier: Tier,
        prompt: &str,
        text: String,
        leaves_out: &[&str],
    ) -> Result<Vec<T>> {
        let (thread, mut tools) = (&self.thread, tools::<T>());
        tools.retain(|tool| !leaves_out.contains(&tool.name.as_str()));
        let request = Request { tools, ..question(prompt, text) };
        let ask = || thread.ask_apart(tier, request.clone());
        let message = if thread.tiers.provider(tier).estimate(&request) > 0.0 {
            ask().await?
        } else {
            let _alone = thread.shared.reading.lock().await;
            thread.shared.attention.in_a_lull(ask).await?
        };
        let calls = message.calls().filter(|call| !leaves_out.contains(&call.name.as_str()));
        Some(Vec::from_iter(calls.filter_map(filled)))
            .filter(|calls| !calls.is_empty())
            .ok_or_else(nonsense)
    }

    /// The place of another that says the same, in those words or in like ones.
    pub(super) async fn twin(&self, text: &str, others: &[String]) -> Option<usize> {
        match others.iter().position(|other| limits::are_twins(other, text)) {
            None => {
                self.likenesses(text, others).await?.iter().position(|&likeness| likeness > ALIKE)
            }
            place => place,
        }
    }

    /// Cosines. None without the embedder.
    pub(super) async fn likenesses(&self, text: &str, others: &[String]) -> Option<Vec<f32>> {
        let embedder =
            Some(&self.thread.shared.embedder).filter(|it| it.is_loaded() && !others.is_empty())?;
        let (own, others) =
            (embedder.embed(text).await.ok()?, embedder.embed_all(others).await.ok()?);
        Some(others.iter().map(|other| other.iter().zip(&own).map(|(a, b)| a * b).sum()).collect())
    }
}

/// A model's words, on one line.
pub(super) fn line(text: &str, longest: usize) -> Result<String> {
    limits::line("answer", text, longest).map_err(|_| nonsense())
}

pub(super) fn nonsense() -> Error {
    Error::new(
        ErrorCode::ModelEmpty,
        "A background read's answer made no sense. It will be tried again.",
    )
}

fn tools<T: JsonSchema>() -> Vec<ToolSpec> {
    let spec = |variant: &Value| {
        let (name, fields) = variant["properties"].as_object()?.iter().next()?;
        let mut parameters = fields.clone();
        parameters.as_object_mut()?.entry("properties").or_insert(json!({}));
        Some(ToolSpec {
            name: name.clone(),
            description: variant["description"].as_str()?.into(),
            parameters,
        })
    };
    schema::<T>()["oneOf"].as_array().into_iter().flatten().filter_map(spec).collect()
}

fn filled<T: DeserializeOwned>(Call { name, arguments, .. }: &Call) -> Option<T> {
    let arguments = if arguments.trim().is_empty() {
        json!({})
    } else {
        serde_json::from_str(arguments).ok()?
    };
    serde_json::from_value(json!({ name: arguments })).ok()
}
