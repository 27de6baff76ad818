//! A byte-level BPE tokenizer and its chat template, as GGUF keys.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::{fs, io};

use serde::Deserialize;

use super::gguf::Header;
use super::{read_json, unsupported};

/// llama.cpp's kinds of token.
const NORMAL: i32 = 1;
/// Marks the shape of a conversation: never shown, and never matched in a person's text.
const CONTROL: i32 = 3;
/// Matched whole, and shown, such as `<think>`.
const USER_DEFINED: i32 = 4;

#[derive(Deserialize)]
struct Tokenizer {
    model: Bpe,
    added_tokens: Vec<AddedToken>,
}

#[derive(Deserialize)]
struct Bpe {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Pair(String, String),
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
    content: String,
    special: bool,
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

pub(super) fn describe(sources: &Path, vocab_size: u32, header: &mut Header) -> io::Result<()> {
    let Tokenizer { model, added_tokens } = read_json(&sources.join("tokenizer.json"))?;
    let ordinary = model.vocab.iter().map(|(text, &id)| (id, (text.as_str(), NORMAL)));
    let mut by_id: BTreeMap<_, _> = ordinary.collect();
    for token in &added_tokens {
        let kind = if token.special { CONTROL } else { USER_DEFINED };
        by_id.insert(token.id, (token.content.as_str(), kind));
    }
    if !by_id.keys().copied().eq(0..vocab_size) {
        return Err(unsupported("a vocabulary with gaps".to_owned()));
    }
    let (tokens, kinds): (Vec<&str>, Vec<i32>) = by_id.into_values().unzip();
    let merges: Vec<String> = model.merges.into_iter().map(Merge::joined).collect();

    header.set("tokenizer.ggml.model", "gpt2");
    header.set("tokenizer.ggml.tokens", tokens);
    header.set("tokenizer.ggml.token_type", kinds);
    header.set("tokenizer.ggml.merges", merges.iter().map(String::as_str).collect::<Vec<_>>());
    // The chat template writes every special token itself.
    header.set("tokenizer.ggml.add_bos_token", false);
    header.set("tokenizer.chat_template", chat_template(sources)?.as_str());
    Ok(())
}

/// Newer models keep the template in a file of its own.
fn chat_template(sources: &Path) -> io::Result<String> {
    let own_file = sources.join("chat_template.jinja");
    if own_file.exists() {
        return fs::read_to_string(own_file);
    }
    Ok(read_json::<TokenizerConfig>(&sources.join("tokenizer_config.json"))?.chat_template)
}

impl Merge {
    fn joined(self) -> String {
        match self {
            Self::Joined(pair) => pair,
            Self::Pair(left, right) => format!("{left} {right}"),
        }
    }
}
