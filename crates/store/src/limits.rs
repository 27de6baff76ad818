//! How much the record takes. Lengths are in characters.

use skippy_protocol::{Ask, Error, ErrorCode, Result};

pub const ID: usize = 200;
pub const NAME: usize = 100;
pub const WORD: usize = 60;
pub const TITLE: usize = 200;
pub const TEXT: usize = 100_000;
/// Sent with one message.
pub const FILES: usize = 10;

/// Refuses an ask that could not be recorded, before any work is spent on it.
pub fn check_ask(ask: &Ask) -> Result<()> {
    check("client turn id", &ask.client_turn_id, ID)?;
    check("conversation id", &ask.conversation_id, ID)?;
    if ask.files.len() > FILES {
        let message = format!("A message takes up to {FILES} files. Send the rest with another.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    check("message", &ask.text, TEXT)
}

pub fn check(what: &str, text: &str, limit: usize) -> Result<()> {
    if text.trim().is_empty() {
        let message = format!("The {what} is empty. Put something in it and try again.");
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    check_length(what, text, limit)
}

pub fn check_length(what: &str, text: &str, limit: usize) -> Result<()> {
    if text.chars().nth(limit).is_some() {
        let message = format!("The {what} is longer than {limit} characters. Shorten it.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    Ok(())
}

/// Names and titles are single lines, whatever was pasted into them.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The text on one line, which is neither empty nor longer than `limit`.
pub fn line(what: &str, text: &str, limit: usize) -> Result<String> {
    let line = one_line(text);
    check(what, &line, limit).map(|()| line)
}

/// Case and trailing punctuation aside.
pub fn are_twins(one: &str, other: &str) -> bool {
    let gist =
        |text: &str| text.trim_end_matches(|c| " .,;:!?…。，！？".contains(c)).to_lowercase();
    gist(one) == gist(other)
}
