//! Which voice speaks. All but Cedar are in the catalogue.

use skippy_models::{DEFAULT_VOICE, Model, find};
use skippy_protocol::{
    Error, Result,
    app::{ModelKind, Settings},
};

use super::secrets::{Environment, Secrets};
use crate::Home;

pub const CEDAR: &str = "cedar";

/// The voice's own model, or the one that stands in for Cedar.
pub fn local_model(id: &str) -> Result<&'static Model> {
    find(ModelKind::Voice, if id == CEDAR { DEFAULT_VOICE } else { id }).map_err(|cause| {
        Error::new(cause.code, format!("{cause} With an OpenAI key, there is also {CEDAR}."))
    })
}

/// For a command that has not opened the household.
pub fn read<'a>(home: &Home, settings: &'a Settings) -> Result<&'a str> {
    Ok(in_use(settings, &Secrets::read(home)?))
}

pub(crate) fn in_use<'a>(settings: &'a Settings, secrets: &Secrets) -> &'a str {
    settings.voice.as_deref().unwrap_or_else(|| default(secrets, &Environment::read()))
}

pub(crate) fn default(secrets: &Secrets, environment: &Environment) -> &'static str {
    if secrets.for_openai(environment).key.is_some() { CEDAR } else { DEFAULT_VOICE }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;
    use crate::settings::secrets::tests::environment;

    #[test]
    fn cedar_is_the_default_once_there_is_a_key_for_openai_itself() {
        let none = Secrets::default();
        assert_eq!(default(&none, &environment(&[("OPENAI_API_KEY", "k")])), CEDAR);
        let another =
            [("SKIPPY_MODEL_URL", "https://api.openai.com/v1"), ("SKIPPY_MODEL_KEY", "k")];
        assert_eq!(default(&none, &environment(&another)), DEFAULT_VOICE);

        let key = json!({"url": "https://api.openai.com/v1", "key": "k"});
        for stored in [json!({"openaiKey": key}), json!({"serverKeys": [key]})] {
            let secrets = from_value(stored).unwrap();
            assert_eq!(default(&secrets, &environment(&[])), CEDAR);
            let moved = environment(&[("OPENAI_BASE_URL", "http://den/v1")]);
            assert_eq!(default(&secrets, &moved), DEFAULT_VOICE);
        }
    }
}
