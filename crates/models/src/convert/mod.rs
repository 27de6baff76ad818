//! Turns the safetensors that a model's makers publish into the files that ggml's runtimes open.

mod encoding;
mod gguf;
mod llama;
mod tokenizer;
mod weights;
mod whisper;

use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;

pub(crate) use encoding::Encoding;
pub(crate) use llama::convert as llama;
pub(crate) use whisper::convert as whisper;

fn read_json<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn unsupported(what: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{what} is not supported"))
}
