//! Text on its way into a list, and out to a receipt or a model.

use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::limits;

/// In characters. It leaves a small model room to answer.
const LISTING: usize = 4_000;

/// One change, as the words before and after the item's name: ("marked", "as done").
pub type Step = (&'static str, String);

/// Models and forms both send a blank for what they mean to leave out.
pub fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.trim().is_empty())
}

pub fn is_word(text: &str, word: &str) -> bool {
    text.trim().eq_ignore_ascii_case(word)
}

pub fn nothing_asked() -> Error {
    Error::new(ErrorCode::Invalid, "No change was given. Say what to change.")
}

pub fn title(what: &str, text: &str) -> Result<String> {
    limits::check_length(what, text, limits::TITLE)?;
    limits::line(what, text, limits::TITLE)
}

/// Keeps line breaks and tabs, and drops the other control characters.
pub fn prose(what: &str, text: &str, limit: usize) -> Result<String> {
    limits::check_length(what, text, limit)?;
    let prose = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
    limits::check(what, &prose, limit)?;
    Ok(prose.trim().into())
}

/// True if every one of the words is in the text, or there are none.
pub fn contains(text: &str, words: Option<&str>) -> bool {
    let text = text.to_lowercase();
    words.unwrap_or_default().to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// The start of a text, on one line.
pub fn opening(text: &str, length: usize) -> String {
    let line = limits::one_line(text);
    if line.chars().nth(length).is_none() {
        return line;
    }
    let start: String = line.chars().take(length).collect();
    format!("{}…", start.rsplit_once(' ').map_or(start.as_str(), |(words, _)| words))
}

/// Such as `Renamed "milk" to "oat milk" and marked it as done.` None if nothing was done.
pub fn sentence(subject: &str, steps: impl IntoIterator<Item = Option<Step>>) -> Option<String> {
    let clauses = steps.into_iter().flatten().enumerate().map(|(place, (before, after))| {
        let subject = if place == 0 { subject } else { "it" };
        format!("{before} {subject} {after}").trim_end().to_owned()
    });
    let mut sentence = match clauses.collect::<Vec<_>>().split_last()? {
        (only, []) => format!("{only}."),
        (last, others) => format!("{} and {last}.", others.join(", ")),
    };
    sentence.get_mut(..1)?.make_ascii_uppercase();
    Some(sentence)
}

/// As many lines as fit, and how many do not.
pub fn listing(lines: Vec<String>, if_empty: &str) -> String {
    let mut length = 0;
    let fitting = lines.iter().map(String::as_str).take_while(|line| {
        length += line.chars().count() + 1;
        length <= LISTING
    });
    let fitting: Vec<&str> = fitting.collect();
    match lines.len() - fitting.len() {
        _ if lines.is_empty() => if_empty.into(),
        0 => fitting.join("\n"),
        more => format!("{}\n{more} more are not shown.", fitting.join("\n")),
    }
}
