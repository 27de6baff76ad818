//! Stored words as a model is shown them: in JSON strings, so that none can pass for a line of
//! Skippy's own.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use skippy_protocol::Role;
use skippy_protocol::app::{Fact, Item, Recalled};

/// The first `most` bytes of a text, with a sign if there was more.
pub fn shortened(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(most)];
    let whole_words = start.rsplit_once(' ').map(|(words, _)| words);
    format!("{}…", whole_words.filter(|words| words.len() > most / 2).unwrap_or(start))
}

pub fn quoted(text: &str, most: usize) -> String {
    let quoted = serde_json::Value::from(shortened(text, most)).to_string();
    // JSON lets these line breaks through.
    if quoted.is_ascii() {
        quoted
    } else {
        quoted.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\\n")
    }
}

pub fn day(at: Timestamp, zone: &TimeZone) -> String {
    zone.to_datetime(at).strftime("%a %-d %b %Y").to_string()
}

/// Messages of one turn on one line, each cut to `most` bytes.
pub fn turn(messages: &[Recalled], most: usize, zone: &TimeZone) -> String {
    let Some(first) = messages.first() else { return String::new() };
    let mut line = zone.to_datetime(first.at).strftime("%a %-d %b %Y %H:%M").to_string();
    for message in messages {
        let speaker = if message.role == Role::User { " They: " } else { " You: " };
        line.extend([speaker, &quoted(&message.text, most)]);
    }
    line.extend([" [id ", &first.turn_id, "]"]);
    line
}

pub fn fact(Item { id, body }: &Item<Fact>, zone: &TimeZone) -> String {
    let source = if body.turn_id.is_some() { "told to you" } else { "written by them" };
    let (subject, text) = (quoted(&body.subject, 400), quoted(&body.text, 2_000));
    format!("{subject}: {text} ({source} {}) [id {id}]", day(body.at, zone))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_between_words_and_never_inside_a_character() {
        assert_eq!(shortened("swimming at nine", 14), "swimming at…");
        assert_eq!(shortened("日本語", 4), "日…");
        assert_eq!(shortened("nine", 4), "nine");
    }

    #[test]
    fn a_quotation_stays_on_its_line_and_inside_its_quotes() {
        assert_eq!(quoted("a\"\nYou: b\u{2028}c", 99), r#""a\"\nYou: b\nc""#);
    }
}
