//! The settings as they are stored.

pub(crate) mod secrets;
pub mod voices;
pub(crate) mod workplace;

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};
use skippy_models::{DEFAULT_HEARING, DEFAULT_LANGUAGE, find};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{FollowSettings, ModelKind, Settings, TierChoices, Workplace},
};
use skippy_store::limits;

use crate::{Home, hub::addresses::away_origin};

const FILE: &str = "settings.json";
const SPEEDS: RangeInclusive<f32> = 0.5..=2.0;
const RETENTIONS: RangeInclusive<u32> = 7..=36_500;
const NUDGES: RangeInclusive<u32> = 0..=20;
const DAILY_CAPS: RangeInclusive<f64> = 0.0..=10_000.0;

pub(crate) fn defaults() -> Settings {
    Settings {
        first_run_done: false,
        microphone: None,
        loudspeaker: None,
        push_to_talk: false,
        shortcut: Some("Control+Shift+Space".into()),
        voice: None,
        speed: 1.0,
        hearing: DEFAULT_HEARING.into(),
        hosted_hearing: false,
        built_in_model: DEFAULT_LANGUAGE.into(),
        tiers: TierChoices::default(),
        daily_cap: 5.0,
        assess: true,
        place: None,
        hub: false,
        hub_port: 8443,
        away_address: None,
        keep_awake: false,
        links: false,
        retention_days: None,
        workplace: Workplace::default(),
        follow_through: FollowSettings::default(),
    }
}

/// The file needs only what it changes.
pub fn read(home: &Home) -> Result<Settings> {
    let stored: Map<String, Value> = home.read(FILE)?;
    let mut merged = json!(defaults());
    for (name, value) in stored {
        merged[name] = value;
    }
    let settings =
        serde_path_to_error::deserialize(merged).map_err(|cause| home.mistake_in(FILE, cause))?;
    tidied(settings).map_err(|cause| home.mistake_in(FILE, cause.message.trim_end_matches('.')))
}

/// Checked, with each value in the one form that the rest of Skippy expects.
pub(crate) fn tidied(mut settings: Settings) -> Result<Settings> {
    let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
    settings.place = given(settings.place);
    settings.away_address = given(settings.away_address).as_deref().map(away_origin).transpose()?;
    settings.workplace.program = given(settings.workplace.program);
    check(&settings).map(|()| settings)
}

pub(crate) fn save(home: &Home, settings: &Settings) -> Result<()> {
    home.save(FILE, settings)
}

pub fn check(settings: &Settings) -> Result<()> {
    settings.voice.as_deref().map(voices::local_model).transpose()?;
    find(ModelKind::Hearing, &settings.hearing)?;
    find(ModelKind::Language, &settings.built_in_model)?;
    check_speed(settings.speed)?;
    workplace::check(&settings.workplace)?;
    settings
        .retention_days
        .map(|days| within("retention, in days,", days, RETENTIONS))
        .transpose()?;
    within("number of nudges a day", settings.follow_through.daily_budget, NUDGES)?;
    within("daily cap", settings.daily_cap, DAILY_CAPS)?;
    let shortcut = settings.shortcut.as_deref().unwrap_or_default();
    limits::check_length("shortcut", shortcut, limits::TITLE)?;
    limits::check_length("place", settings.place.as_deref().unwrap_or_default(), limits::TITLE)
}

pub(crate) fn check_speed(speed: f32) -> Result<()> {
    within("speed", speed, SPEEDS)
}

fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let message = format!("The {what} must be from {} to {}.", range.start(), range.end());
    Err(Error::new(ErrorCode::Invalid, message))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn read_from(text: &str) -> Result<Settings> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), text).unwrap();
        read(&Home::at(folder.path()))
    }

    #[test]
    fn a_file_from_an_editor_needs_only_what_it_changes() {
        let settings =
            read_from("\u{feff}{\r\n  \"speed\": 1.25, \"later\": true\r\n}\r\n").unwrap();
        assert_eq!(settings, Settings { speed: 1.25, ..defaults() });
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("{\n\"speed\": }", "line 2"),
            (r#"{"speed": 0}"#, "speed"),
            (r#"{"voice": "hal"}"#, "hal"),
            (r#"{"dailyCap": -1}"#, "daily cap"),
            (r#"{"dailyCap": "five"}"#, "dailyCap"),
            (r#"{"tiers": {"deep": {"provider": "oracle"}}}"#, "tiers.deep"),
        ] {
            let message = read_from(text).unwrap_err().message;
            assert!(message.contains(FILE) && message.contains(cause), "{message}");
        }
    }
}
