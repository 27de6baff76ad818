//! What the catalogue knows about a model.

use skippy_protocol::app::ModelKind;

use crate::convert::Encoding;
use crate::machine::Machine;

#[derive(Debug)]
pub struct Model {
    pub id: &'static str,
    pub kind: ModelKind,
    pub name: &'static str,
    /// One line that helps to choose.
    pub note: &'static str,
    /// The least that keeps up with a conversation.
    pub(crate) needs: Machine,
    pub(crate) repository: &'static str,
    pub(crate) revision: &'static str,
    pub(crate) sources: &'static [Source],
    pub(crate) recipe: Recipe,
}

/// One file in a model's repository.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

/// How the sources become what a runtime opens. `megabytes` is the result's size, rounded up.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipe {
    /// The sources are used as they are, and the first is the model.
    Keep,
    /// As `Keep`, but all these voices share one copy. `voice` names this one's file.
    Kokoro {
        voice: &'static str,
    },
    Whisper {
        megabytes: u64,
    },
    Llama {
        megabytes: u64,
        encoding: Encoding,
        /// llama.cpp's name for the way that this tokenizer splits text before merging.
        pre_tokenizer: &'static str,
    },
}

impl Model {
    /// The name of its file beside the model, if it is one of Kokoro's voices.
    pub fn kokoro_voice(&self) -> Option<&'static str> {
        match self.recipe {
            Recipe::Kokoro { voice } => Some(voice),
            _ => None,
        }
    }

    pub(crate) fn folder_name(&self) -> &'static str {
        self.kokoro_voice().map_or(self.id, |_| "kokoro")
    }

    pub(crate) fn download_bytes(&self) -> u64 {
        self.sources.iter().map(|source| source.bytes).sum()
    }

    /// The room that conversion takes beside the sources.
    pub(crate) fn converted_bytes(&self) -> u64 {
        match self.recipe {
            Recipe::Keep | Recipe::Kokoro { .. } => 0,
            Recipe::Whisper { megabytes } | Recipe::Llama { megabytes, .. } => {
                megabytes * 1_000_000
            }
        }
    }

    /// The name of the file that a runtime opens.
    pub(crate) fn file_name(&self) -> String {
        match self.recipe {
            Recipe::Keep | Recipe::Kokoro { .. } => {
                self.sources.first().map_or(self.id, Source::name).to_owned()
            }
            Recipe::Whisper { .. } => format!("{}-f16.bin", self.id),
            Recipe::Llama { encoding, .. } => format!("{}-{}.gguf", self.id, encoding.name()),
        }
    }

    /// The names of all the files that stay once the model is installed.
    pub(crate) fn file_names(&self) -> Vec<String> {
        match self.recipe {
            Recipe::Keep | Recipe::Kokoro { .. } => {
                self.sources.iter().map(|source| source.name().to_owned()).collect()
            }
            Recipe::Whisper { .. } | Recipe::Llama { .. } => vec![self.file_name()],
        }
    }
}

impl Source {
    pub fn name(&self) -> &'static str {
        self.path.rsplit_once('/').map_or(self.path, |(_, name)| name)
    }
}
