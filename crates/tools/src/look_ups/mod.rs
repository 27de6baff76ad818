//! Reading what lies outside the store. All that these tools bring back is outside text.

mod editing;
mod folders;
mod post;
mod web;

use serde_json::Value;
use skippy_files::Contents;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_services::Fault;

pub use self::editing::editing_tool;
pub(crate) use self::{
    folders::{Chosen, tools as folders},
    post::tools as post,
    web::tools as web,
};
use crate::memory::quoting::quoted;
use crate::wording;

/// How much of a long text a model is given at a time, in bytes.
const PART: usize = 12_000;
/// How much of a search's words a progress line repeats.
const TOLD: usize = 60;

async fn text_of(name: &str, bytes: &[u8]) -> Result<String> {
    match skippy_files::read(name, bytes).await? {
        Contents::Text { text, .. } => Ok(text),
        Contents::Recording(_) => {
            Err(Error::new(ErrorCode::Invalid, "That is a recording. They can send it to you."))
        }
    }
}

/// One part of a text, counted from 1.
fn part_of(text: &str, part: Option<usize>) -> String {
    let parts = text.len().div_ceil(PART).max(1);
    let part = part.unwrap_or(1).clamp(1, parts);
    let words =
        &text[text.floor_char_boundary((part - 1) * PART)..text.floor_char_boundary(part * PART)];
    let heading =
        if parts == 1 { "All its text".into() } else { format!("Part {part} of {parts}") };
    format!("{heading}: {}", quoted(words, usize::MAX))
}

fn searching(place: &str, arguments: &Value) -> Option<String> {
    Some(match arguments["query"].as_str().filter(|words| !words.trim().is_empty()) {
        Some(words) => format!("searching {place} for {}", told(words)),
        None => format!("reading {place}"),
    })
}

/// A model's words in a line of Skippy's own, which they cannot break out of.
fn told(words: &str) -> String {
    format!("\"{}\"", wording::opening(&words.replace(['"', '“', '”'], ""), TOLD))
}

fn failed(place: &str, fault: &Fault) -> Error {
    Error::new(ErrorCode::ServiceFailed, format!("{place} could not be read: {fault}."))
}
