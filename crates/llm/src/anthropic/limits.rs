//! What one model takes, as the service says.

use serde_json::Value;
use skippy_protocol::app::Tier;

use super::anthropic_model;
use crate::remote::count;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub input_tokens: u32,
    pub output_tokens: u32,
    pub low_effort: bool,
    pub adaptive_thinking: bool,
}

impl Limits {
    /// Safe until the service has said. For the usual models they lead to the same requests as the
    /// real ones, so that the cache survives the change.
    pub fn assumed(model: &str) -> Self {
        let is_usual =
            [Tier::Everyday, Tier::Deep, Tier::SuperDeep].map(anthropic_model).contains(&model);
        Self {
            input_tokens: 200_000,
            output_tokens: 32_000,
            low_effort: is_usual,
            adaptive_thinking: is_usual,
        }
    }

    /// Takes in an answer to `GET /v1/models/{id}`, in which anything may be null.
    pub fn updated(self, model: &Value) -> Self {
        let size = |field, assumed| count(&model[field]).filter(|&n| n > 0).unwrap_or(assumed);
        let supports = |path, assumed| {
            let capability = model["capabilities"].pointer(path);
            capability.and_then(|it| it["supported"].as_bool()).unwrap_or(assumed)
        };
        Self {
            input_tokens: size("max_input_tokens", self.input_tokens),
            output_tokens: size("max_tokens", self.output_tokens),
            low_effort: supports("/effort/low", self.low_effort),
            adaptive_thinking: supports("/thinking/types/adaptive", self.adaptive_thinking),
        }
    }
}
