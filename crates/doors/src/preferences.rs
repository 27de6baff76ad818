//! The settings as they are stored. The person's name is not here: it belongs to the record.

use std::{fs, io, ops::RangeInclusive};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use skippy_models::{DEFAULT_HEARING, DEFAULT_LANGUAGE, DEFAULT_VOICE, Model, find};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{ModelKind, Server, Settings},
};

use crate::Home;

const SETTINGS: &str = "settings.json";
const SECRETS: &str = "secrets.json";
const SPEEDS: RangeInclusive<f32> = 0.5..=2.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    pub first_run_done: bool,
    pub microphone: Option<String>,
    pub loudspeaker: Option<String>,
    pub voice: String,
    pub speed: f32,
    pub hearing: String,
    pub built_in_model: String,
    pub server: Option<Server>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            first_run_done: false,
            microphone: None,
            loudspeaker: None,
            voice: DEFAULT_VOICE.into(),
            speed: 1.0,
            hearing: DEFAULT_HEARING.into(),
            built_in_model: DEFAULT_LANGUAGE.into(),
            server: None,
        }
    }
}

impl Preferences {
    pub fn read(home: &Home) -> Result<Self> {
        let preferences: Self = read(home, SETTINGS)?;
        preferences
            .check()
            .map_err(|cause| unreadable(home, SETTINGS, cause.message.trim_end_matches('.')))?;
        Ok(preferences)
    }

    pub(crate) fn save(&self, home: &Home) -> Result<()> {
        save(home, SETTINGS, self)
    }

    pub fn check(&self) -> Result<()> {
        self.voice()?;
        self.hearing()?;
        self.built_in_model()?;
        if !SPEEDS.contains(&self.speed) {
            let (slowest, fastest) = SPEEDS.into_inner();
            return Err(Error::new(
                ErrorCode::Invalid,
                format!("The speed must be from {slowest} to {fastest}."),
            ));
        }
        Ok(())
    }

    pub fn voice(&self) -> Result<&'static Model> {
        find(ModelKind::Voice, &self.voice)
    }

    pub fn hearing(&self) -> Result<&'static Model> {
        find(ModelKind::Hearing, &self.hearing)
    }

    pub(crate) fn built_in_model(&self) -> Result<&'static Model> {
        find(ModelKind::Language, &self.built_in_model)
    }

    pub(crate) fn from_settings(settings: Settings) -> (Self, String) {
        let Settings {
            name,
            first_run_done,
            microphone,
            loudspeaker,
            voice,
            speed,
            hearing,
            built_in_model,
            server,
        } = settings;
        (
            Self {
                first_run_done,
                microphone,
                loudspeaker,
                voice,
                speed,
                hearing,
                built_in_model,
                server,
            },
            name,
        )
    }

    pub(crate) fn into_settings(self, name: String) -> Settings {
        let Self {
            first_run_done,
            microphone,
            loudspeaker,
            voice,
            speed,
            hearing,
            built_in_model,
            server,
        } = self;
        Settings {
            name,
            first_run_done,
            microphone,
            loudspeaker,
            voice,
            speed,
            hearing,
            built_in_model,
            server,
        }
    }
}

/// Kept apart from the settings, so that those can be shown or copied.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Secrets {
    pub model_key: Option<Key>,
}

/// A key is only ever sent to the server that it was given for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Key {
    pub url: String,
    pub key: String,
}

impl Secrets {
    pub fn read(home: &Home) -> Result<Self> {
        read(home, SECRETS)
    }

    pub fn save(&self, home: &Home) -> Result<()> {
        save(home, SECRETS, self)
    }

    pub fn key_for(&self, url: &str) -> Option<String> {
        self.model_key
            .as_ref()
            .filter(|stored| same_server(&stored.url, url))
            .map(|stored| stored.key.clone())
    }
}

pub(crate) fn same_server(one: &str, other: &str) -> bool {
    one.trim().trim_end_matches('/') == other.trim().trim_end_matches('/')
}

fn read<T: Default + DeserializeOwned>(home: &Home, name: &str) -> Result<T> {
    match fs::read_to_string(home.file(name)) {
        Ok(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| unreadable(home, name, cause)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        Err(cause) => Err(Error::io(format_args!("read {}", home.file(name).display()), &cause)),
    }
}

fn save(home: &Home, name: &str, value: &impl Serialize) -> Result<()> {
    let json = serde_json::to_vec_pretty(value)
        .map_err(|cause| Error::io("save its settings", &cause.into()))?;
    home.save(name, &json)
}

fn unreadable(home: &Home, name: &str, cause: impl std::fmt::Display) -> Error {
    let message = format!(
        "{} has a mistake: {cause}. Correct it, or delete it to start afresh.",
        home.file(name).display()
    );
    Error::new(ErrorCode::Invalid, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_from(text: &str) -> Result<Preferences> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(SETTINGS), text).unwrap();
        Preferences::read(&Home::at(folder.path()))
    }

    #[test]
    fn a_file_from_an_editor_needs_only_what_it_changes() {
        let preferences =
            read_from("\u{feff}{\r\n  \"speed\": 1.25, \"later\": true\r\n}\r\n").unwrap();
        assert_eq!(preferences, Preferences { speed: 1.25, ..Preferences::default() });
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("{\n\"speed\": }", "line 2"),
            (r#"{"speed": 0}"#, "speed"),
            (r#"{"voice": "hal"}"#, "hal"),
        ] {
            let message = read_from(text).unwrap_err().message;
            assert!(message.contains(SETTINGS) && message.contains(cause), "{message}");
        }
    }
}
