//! Every model that Skippy can fetch, pinned to one revision and to the checksum of each file.

mod hearing;
mod kokoro;
mod language;
mod meaning;
mod voices;

use skippy_protocol::app::ModelKind;
use skippy_protocol::{Error, ErrorCode, Result};

pub use self::meaning::MEANING;
use crate::Model;

pub const DEFAULT_HEARING: &str = "whisper-base.en";
pub const DEFAULT_VOICE: &str = "john";
pub const DEFAULT_LANGUAGE: &str = "smollm2-1.7b";

pub(crate) fn all() -> impl Iterator<Item = &'static Model> {
    [hearing::MODELS, voices::MODELS, kokoro::MODELS, language::MODELS]
        .into_iter()
        .flatten()
        .chain([&MEANING])
}

pub fn find(kind: ModelKind, id: &str) -> Result<&'static Model> {
    let of_kind = || all().filter(|model| model.kind == kind);
    of_kind().find(|model| model.id == id).ok_or_else(|| {
        let noun = match kind {
            ModelKind::Hearing => "hearing model",
            ModelKind::Voice => "voice",
            ModelKind::Language => "built-in language model",
            ModelKind::Meaning => "model of meaning",
        };
        let choices = of_kind().map(|model| model.id).collect::<Vec<_>>().join(", ");
        let message = format!("There is no {noun} called {id:?}. Choose one of: {choices}.");
        Error::new(ErrorCode::Invalid, message)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_defaults_are_in_the_catalogue() {
        assert_eq!(find(ModelKind::Hearing, DEFAULT_HEARING).unwrap().name, "Whisper base");
        assert_eq!(find(ModelKind::Voice, DEFAULT_VOICE).unwrap().name, "John");
        assert_eq!(find(ModelKind::Language, DEFAULT_LANGUAGE).unwrap().name, "SmolLM2 1.7B");
    }

    #[test]
    fn a_model_of_another_kind_is_refused_with_the_choices() {
        let error = find(ModelKind::Hearing, "john").unwrap_err();
        assert_eq!(error.code, ErrorCode::Invalid);
        assert!(error.message.ends_with("whisper-tiny.en, whisper-base.en, whisper-small.en."));
    }

    #[test]
    fn every_model_has_its_own_id_and_every_file_is_pinned() {
        let mut ids = HashSet::new();
        for model in all() {
            assert!(ids.insert(model.id), "{}", model.id);
            assert_eq!(hex::decode(model.revision).unwrap().len(), 20, "{}", model.id);
            for source in model.sources {
                assert_eq!(hex::decode(source.sha256).unwrap().len(), 32, "{}", source.path);
            }
        }
    }

    #[test]
    fn a_voice_has_its_settings_beside_it() {
        for voice in voices::MODELS {
            let name = voice.file_name();
            assert!(name.ends_with(".onnx"));
            assert_eq!(voice.file_names(), [name.clone(), name + ".json"]);
        }
    }

    #[test]
    fn one_download_holds_all_of_kokoros_voices() {
        let first = &kokoro::MODELS[0];
        for voice in kokoro::MODELS {
            assert_eq!(voice.folder_name(), first.folder_name());
            assert!(first.file_names().contains(&voice.kokoro_voice().unwrap().to_owned()));
        }
    }
}
