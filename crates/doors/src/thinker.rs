//! Chooses the language model: the environment's server, else the settings' server, else the
//! built-in one.

use std::{env, sync::Arc};

use skippy_llm::{BuiltIn, OpenAi, Provider};
use skippy_models::{Cache, Model};
use skippy_protocol::{Result, app::Server};

use crate::{
    Home, Preferences,
    preferences::{Secrets, same_server},
};

const OPENAI: &str = "https://api.openai.com/v1";

#[derive(Clone)]
pub(crate) enum Thinker {
    Server { server: Server, key: Option<String> },
    BuiltIn(&'static Model),
}

impl Thinker {
    pub fn choose(preferences: &Preferences, secrets: &Secrets) -> Result<Self> {
        let (server, key) = match (url_from_environment(), &preferences.server) {
            (Some(url), _) => {
                (Server { url, model: variable("SKIPPY_MODEL") }, variable("SKIPPY_MODEL_KEY"))
            }
            (None, Some(server)) => (server.clone(), None),
            (None, None) => return preferences.built_in_model().map(Self::BuiltIn),
        };
        Ok(Self::Server { key: key.or_else(|| key_for(&server.url, secrets)), server })
    }

    pub fn provider(&self, cache: &Cache, home: &Home) -> Result<Arc<dyn Provider>> {
        Ok(match self {
            Self::Server { server, key } => Arc::new(OpenAi::new(server, key.clone())?),
            Self::BuiltIn(model) => Arc::new(BuiltIn::new(cache.clone(), model, home.file("warm"))),
        })
    }
}

impl PartialEq for Thinker {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Server { server, key }, Self::Server { server: other, key: other_key }) => {
                (server, key) == (other, other_key)
            }
            (Self::BuiltIn(model), Self::BuiltIn(other)) => model.id == other.id,
            _ => false,
        }
    }
}

pub(crate) fn url_from_environment() -> Option<String> {
    variable("SKIPPY_MODEL_URL")
}

/// `OPENAI_API_KEY` is often set for other programs, so it never chooses a server: it only opens
/// one that the owner chose.
pub(crate) fn key_for(url: &str, secrets: &Secrets) -> Option<String> {
    let openai = variable("OPENAI_BASE_URL").unwrap_or_else(|| OPENAI.into());
    secrets
        .key_for(url)
        .or_else(|| variable("OPENAI_API_KEY").filter(|_| same_server(url, &openai)))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
