//! Keys, kept apart from the settings so that those can be shown or copied. A key is only ever
//! sent to the server that it was given for.

use std::{collections::BTreeMap, env};

use serde::{Deserialize, Serialize};
use skippy_llm::ANTHROPIC_URL;
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{Server, SettingsChange, Thinker, TierChoices},
};
use skippy_voice::hosted::Account;

use crate::Home;

const FILE: &str = "secrets.json";
const OPENAI: &str = "https://api.openai.com/v1";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Secrets {
    anthropic_key: Option<Key>,
    openai_key: Option<Key>,
    server_keys: Vec<Key>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Key {
    url: String,
    key: String,
}

impl Key {
    fn new(url: &str, key: &str) -> Option<Self> {
        let key = key.trim();
        (!key.is_empty()).then(|| Self { url: url.into(), key: key.into() })
    }

    fn opens(&self, url: &str) -> Option<String> {
        same_server(&self.url, url).then(|| self.key.clone())
    }
}

impl Secrets {
    pub fn read(home: &Home) -> Result<Self> {
        home.read(FILE)
    }

    pub fn save(&self, home: &Home) -> Result<()> {
        home.save(FILE, self)
    }

    /// The keys as they stand after a change of settings.
    pub fn after(&self, change: &SettingsChange, environment: &Environment) -> Result<Self> {
        let named = || servers(&change.settings.tiers).map(|server| &server.url);
        if change.server_keys.keys().any(|given| !named().any(|url| same_server(url, given))) {
            let message = "A key was given for a server that no tier names. Check its address.";
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        let server_keys = named().filter_map(|url| {
            let given = change.server_keys.iter().find(|(given, _)| same_server(given, url));
            Key::new(url, &given.map(|(_, key)| key.clone()).or_else(|| self.stored_for(url))?)
        });
        let anthropic_key = match &change.anthropic_key {
            Some(key) => Key::new(environment.anthropic_url(), key),
            None => self.anthropic_key.clone(),
        };
        let openai_key = match &change.openai_key {
            Some(key) => Key::new(environment.openai_url(), key),
            None => self.openai_key.clone(),
        };
        Ok(Self { anthropic_key, openai_key, server_keys: server_keys.collect() })
    }

    pub fn stored_for(&self, url: &str) -> Option<String> {
        self.server_keys.iter().find_map(|key| key.opens(url))
    }

    /// `OPENAI_API_KEY` is often set for other programs, so it never chooses a server: it only
    /// opens one that the owner chose.
    pub fn for_server(&self, url: &str, environment: &Environment) -> Option<String> {
        let from = |variable, its_url: Option<&str>| {
            Key::new(its_url?, environment.get(variable)?)?.opens(url)
        };
        from("SKIPPY_MODEL_KEY", environment.server_url())
            .or_else(|| self.stored_for(url))
            .or_else(|| from("OPENAI_API_KEY", Some(environment.openai_url())))
    }

    /// For hosted speech.
    pub fn for_openai(&self, environment: &Environment) -> Account {
        let url = environment.openai_url();
        let key = (self.openai_key.as_ref().and_then(|key| key.opens(url)))
            .or_else(|| self.stored_for(url))
            .or_else(|| environment.get("OPENAI_API_KEY").map(str::to_owned));
        Account { url: url.into(), key }
    }

    pub fn for_anthropic(&self, environment: &Environment) -> Option<String> {
        let stored = self.anthropic_key.as_ref();
        stored
            .and_then(|key| key.opens(environment.anthropic_url()))
            .or_else(|| environment.get("ANTHROPIC_API_KEY").map(str::to_owned))
    }
}

/// The variables of this process.
pub(crate) struct Environment(pub BTreeMap<String, String>);

impl Environment {
    pub fn read() -> Self {
        let text = env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self(text.collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    /// The server that overrides every tier.
    pub fn server_url(&self) -> Option<&str> {
        self.get("SKIPPY_MODEL_URL")
    }

    pub fn anthropic_url(&self) -> &str {
        self.get("ANTHROPIC_BASE_URL").unwrap_or(ANTHROPIC_URL)
    }

    fn openai_url(&self) -> &str {
        self.get("OPENAI_BASE_URL").unwrap_or(OPENAI)
    }
}

pub(crate) fn servers(tiers: &TierChoices) -> impl Iterator<Item = &Server> {
    [&tiers.everyday, &tiers.deep, &tiers.super_deep].into_iter().filter_map(|tier| match tier {
        Some(Thinker::Server(server)) => Some(server),
        _ => None,
    })
}

fn same_server(one: &str, other: &str) -> bool {
    one.trim().trim_end_matches('/') == other.trim().trim_end_matches('/')
}

#[cfg(test)]
pub(crate) mod tests {
    use serde_json::{Value, from_value, json};

    use super::*;
    use crate::settings::defaults;

    pub fn environment(variables: &[(&str, &str)]) -> Environment {
        Environment(variables.iter().map(|&(name, value)| (name.into(), value.into())).collect())
    }

    fn change(url: &str, mut keys: Value) -> SettingsChange {
        keys["settings"] = json!(defaults());
        keys["settings"]["tiers"]["deep"] = json!({"provider": "server", "url": url});
        from_value(keys).unwrap()
    }

    #[test]
    fn a_servers_key_lasts_as_long_as_a_tier_names_that_server() {
        let none = environment(&[]);
        let old: Secrets =
            from_value(json!({"serverKeys": [{"url": "http://a", "key": "k"}]})).unwrap();
        let kept = old.after(&change("http://a/", json!({})), &none).unwrap();
        assert_eq!(kept.for_server("http://a", &none).unwrap(), "k");
        assert_eq!(kept.for_server("http://b", &none), None);
        for change in [
            change("http://b", json!({})),
            change("http://a", json!({"serverKeys": {"http://a": ""}})),
        ] {
            assert!(kept.after(&change, &none).unwrap() == Secrets::default());
        }
        let stray = change("http://a", json!({"serverKeys": {"http://b": "k"}}));
        assert!(kept.after(&stray, &none).is_err());
    }

    #[test]
    fn no_key_follows_an_address_that_changed() {
        let given = change("http://a", json!({"anthropicKey": " stored\n"}));
        let secrets = Secrets::default().after(&given, &environment(&[])).unwrap();
        assert_eq!(secrets.for_anthropic(&environment(&[])).unwrap(), "stored");
        let moved = environment(&[
            ("ANTHROPIC_BASE_URL", "http://b"),
            ("OPENAI_API_KEY", "theirs"),
            ("SKIPPY_MODEL_URL", "http://c"),
            ("SKIPPY_MODEL_KEY", "mine"),
        ]);
        assert_eq!(secrets.for_anthropic(&moved), None);
        assert_eq!(secrets.for_server("http://a", &moved), None);
        assert_eq!(secrets.for_server(OPENAI, &moved).unwrap(), "theirs");
        assert_eq!(secrets.for_server("http://c", &moved).unwrap(), "mine");
    }
}
