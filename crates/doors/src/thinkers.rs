//! Chooses each tier's language model: the environment's server, else the tier's own setting, else
//! whatever serves the tier below.

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use futures::{
    StreamExt,
    stream::{self, BoxStream},
};
use skippy_llm::{Anthropic, BuiltIn, Event, OpenAi, Provider, Request, anthropic_model};
use skippy_models::{Cache, find};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{ModelKind, Server, Settings, Thinker, Tier},
};

use crate::settings::secrets::{Environment, Secrets};

/// All that it takes to reach a model. Tiers with equal sources share one provider.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    Anthropic { url: String, key: Option<String>, model: String, tier: Tier },
    Server { server: Server, key: Option<String> },
    BuiltIn { model: String },
}

/// For everyday, deep and super deep.
pub(crate) fn sources(
    settings: &Settings,
    secrets: &Secrets,
    environment: &Environment,
) -> [Source; 3] {
    let forced = environment.server_url().map(|url| {
        let model = environment.get("SKIPPY_MODEL").map(str::to_owned);
        Thinker::Server(Server { url: url.into(), model })
    });
    let anthropic_key = secrets.for_anthropic(environment);
    let mut below = match anthropic_key {
        Some(_) => &Thinker::Anthropic { model: None },
        None => &Thinker::BuiltIn,
    };
    let mut chosen_for = Tier::Everyday;
    let tiers = &settings.tiers;
    [
        (Tier::Everyday, &tiers.everyday),
        (Tier::Deep, &tiers.deep),
        (Tier::SuperDeep, &tiers.super_deep),
    ]
    .map(|(tier, chosen)| {
        if chosen.is_some() {
            chosen_for = tier;
        }
        below = forced.as_ref().or(chosen.as_ref()).unwrap_or(below);
        match below {
            Thinker::Anthropic { model } => {
                let named = model.as_deref().map(str::trim).filter(|model| !model.is_empty());
                Source::Anthropic {
                    url: environment.anthropic_url().into(),
                    key: anthropic_key.clone(),
                    model: named.unwrap_or(anthropic_model(tier)).into(),
                    tier: if named.is_some() { chosen_for } else { tier },
                }
            }
            Thinker::Server(server) => Source::Server {
                server: server.clone(),
                key: secrets.for_server(&server.url, environment),
            },
            Thinker::BuiltIn => Source::BuiltIn { model: settings.built_in_model.clone() },
        }
    })
}

impl Source {
    /// It makes no connection and starts no process.
    pub fn provider(&self, cache: &Cache, warm_folder: &Path) -> Result<Arc<dyn Provider>> {
        Ok(match self {
            Self::Anthropic { url, key: Some(key), model, tier } => {
                Arc::new(Anthropic::new(url, key.clone(), model)?.for_tier(*tier))
            }
            Self::Anthropic { key: None, .. } => Arc::new(Keyless),
            Self::Server { server, key } => Arc::new(OpenAi::new(server, key.clone())?),
            Self::BuiltIn { model } => {
                let model = find(ModelKind::Language, model)?;
                Arc::new(BuiltIn::new(cache.clone(), model, warm_folder.into()))
            }
        })
    }

    /// Without its key.
    pub fn shown(self) -> Thinker {
        match self {
            Self::Anthropic { model, .. } => Thinker::Anthropic { model: Some(model) },
            Self::Server { server, .. } => Thinker::Server(server),
            Self::BuiltIn { .. } => Thinker::BuiltIn,
        }
    }
}

pub(crate) fn no_anthropic_key() -> Error {
    let message = "A tier is set to Anthropic, but there is no key. \
                   Give one in Settings, or set ANTHROPIC_API_KEY.";
    Error::new(ErrorCode::ModelRefused, message)
}

/// Anthropic, on a day when its key is not in the environment. Skippy must still start, or nobody
/// could reach Settings to put it right.
struct Keyless;

#[async_trait]
impl Provider for Keyless {
    fn stream(&self, _: Request) -> BoxStream<'static, Result<Event>> {
        stream::iter([Err(no_anthropic_key())]).boxed()
    }

    async fn warm(&self, _: Request) -> Result<()> {
        Err(no_anthropic_key())
    }

    fn is_small(&self) -> bool {
        false
    }

    fn context_tokens(&self) -> usize {
        200_000
    }

    fn estimate(&self, _: &Request) -> f64 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;
    use crate::settings::{defaults, secrets::tests::environment};

    const KEY: (&str, &str) = ("ANTHROPIC_API_KEY", "k");

    fn served(tiers: Value, variables: &[(&str, &str)]) -> [String; 3] {
        let settings = Settings { tiers: from_value(tiers).unwrap(), ..defaults() };
        sources(&settings, &Secrets::default(), &environment(variables)).map(
            |source| match source {
                Source::Anthropic { model, .. } => model,
                Source::Server { server, .. } => server.url,
                Source::BuiltIn { .. } => "built-in".into(),
            },
        )
    }

    #[test]
    fn a_key_alone_gives_each_tier_its_own_model() {
        assert_eq!(served(json!({}), &[]), ["built-in"; 3]);
        let usual = [Tier::Everyday, Tier::Deep, Tier::SuperDeep].map(anthropic_model);
        assert_eq!(served(json!({}), &[KEY]), usual);
    }

    #[test]
    fn an_unset_tier_follows_the_one_below() {
        let den = json!({"provider": "server", "url": "den"});
        assert_eq!(served(json!({"deep": den}), &[]), ["built-in", "den", "den"]);
        // A key that happens to be there sends nothing out of a house that chose to stay local.
        assert_eq!(served(json!({"everyday": den}), &[KEY]), ["den"; 3]);
        assert_eq!(
            served(json!({"everyday": den, "deep": {"provider": "anthropic"}}), &[KEY]),
            ["den", anthropic_model(Tier::Deep), anthropic_model(Tier::SuperDeep)]
        );
    }

    #[test]
    fn the_environments_server_overrides_every_tier() {
        let tiers = json!({"deep": {"provider": "builtIn"}});
        assert_eq!(served(tiers, &[KEY, ("SKIPPY_MODEL_URL", "shed")]), ["shed"; 3]);
    }
}
