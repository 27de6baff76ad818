//! The lines of an export, and reading them back.

use jiff::Timestamp;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use skippy_protocol::app::{Archive, Card, Fact, Goal, Note, Reminder, Todo, Word};
use skippy_protocol::{Error, ErrorCode, ItemKind, Result, Role, Surface};

use crate::items::Snapshot;
use crate::{Record, Scope, Thing, limits};

const MOST_LINE_BYTES: usize = 1_000_000;
const MOST_ID_BYTES: usize = 64;

/// Only the first four fields are needed.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MessageLine {
    pub conversation_id: String,
    #[serde(deserialize_with = "moment")]
    pub at: Timestamp,
    #[serde(deserialize_with = "role")]
    pub role: Role,
    pub text: String,
    pub record: Option<Scope>,
    pub turn_id: Option<String>,
    pub surface: Option<Surface>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Of its conversation, on the first message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cleared: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spoken: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
}

#[derive(Deserialize)]
pub(super) struct ItemLine<Event> {
    pub id: String,
    pub record: Option<Scope>,
    #[serde(flatten)]
    pub body: Body<Event>,
}

/// Every kind of item but approvals, which are not the person's to keep.
#[derive(Deserialize)]
#[serde(tag = "kind", content = "item", rename_all = "camelCase")]
pub(super) enum Body<Event> {
    Fact(Fact),
    Word(Word),
    Todo(Todo),
    Event(Event),
    Reminder(Reminder),
    Card(Card),
    Note(Note),
    Goal(Goal),
}

impl<Event: Thing> Body<Event> {
    pub fn snapshot(&self, record: &Record) -> Result<(ItemKind, Snapshot)> {
        fn of<T: Thing>(record: &Record, body: &T) -> Result<(ItemKind, Snapshot)> {
            Ok((T::KIND, record.snapshot_of(body)?))
        }
        match self {
            Self::Fact(body) => of(record, body),
            Self::Word(body) => of(record, body),
            Self::Todo(body) => of(record, body),
            Self::Event(body) => of(record, body),
            Self::Reminder(body) => of(record, body),
            Self::Card(body) => of(record, body),
            Self::Note(body) => of(record, body),
            Self::Goal(body) => of(record, body),
        }
    }
}

pub(super) struct Lines<Event> {
    pub messages: Vec<MessageLine>,
    /// Each with its line's number.
    pub items: Vec<(usize, ItemLine<Event>)>,
}

impl<Event: Thing> Lines<Event> {
    pub fn read(text: &str) -> Result<Self> {
        Archive::check_size(text.len())?;
        let mut lines = Self { messages: Vec::new(), items: Vec::new() };
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            // Files that were joined have a byte order mark in the middle.
            let line = line.trim_start_matches('\u{feff}').trim();
            if !line.is_empty() {
                lines.add(line, number).map_err(|cause| on_line(number, cause))?;
            }
        }
        Ok(lines)
    }

    fn add(&mut self, line: &str, number: usize) -> Result<()> {
        #[derive(Deserialize)]
        struct Shape {
            item: Option<serde::de::IgnoredAny>,
        }
        if line.len() > MOST_LINE_BYTES {
            return Err(Error::new(ErrorCode::TooLarge, "It is longer than 1 MB."));
        }
        if !line.starts_with('{') {
            return Err(invalid("Each line must be one JSON object, as `skippy export` writes."));
        }
        if serde_json::from_str::<Shape>(line).map_err(malformed)?.item.is_some() {
            let item: ItemLine<Event> = serde_json::from_str(line).map_err(malformed)?;
            if !is_id(&item.id) {
                return Err(invalid("The id must be up to 64 letters, digits and hyphens."));
            }
            self.items.push((number, item));
        } else {
            let mut message: MessageLine = serde_json::from_str(line).map_err(malformed)?;
            limits::check("conversation id", &message.conversation_id, limits::ID)?;
            limits::check("text", &message.text, limits::TEXT)?;
            message.title = message.title.as_deref().map(limits::one_line);
            message
                .title
                .iter()
                .try_for_each(|title| limits::check("title", title, limits::TITLE))?;
            message.turn_id.take_if(|id| !is_id(id));
            self.messages.push(message);
        }
        Ok(())
    }
}

pub(super) fn on_line(number: usize, cause: Error) -> Error {
    Error::new(cause.code, format!("Nothing was imported, because of line {number}. {cause}"))
}

/// A model is shown ids as they are, so one must not be able to say anything.
fn is_id(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
    (1..=MOST_ID_BYTES).contains(&text.len()) && text.bytes().all(is_plain)
}

fn moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Timestamp, D::Error> {
    String::deserialize(deserializer)?.trim().parse().map_err(|_| {
        D::Error::custom("`at` needs a time and its offset, such as 2026-03-06T15:30:00-05:00")
    })
}

fn role<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Role, D::Error> {
    match String::deserialize(deserializer)?.trim().to_lowercase().as_str() {
        "user" => Ok(Role::User),
        "assistant" => Ok(Role::Assistant),
        _ => Err(D::Error::custom("`role` must be \"user\" or \"assistant\"")),
    }
}

fn malformed(cause: serde_json::Error) -> Error {
    // serde_json counts lines within the one that it was given.
    let cause = cause.to_string().replace(" at line 1 column ", ", at column ");
    invalid(format!("It is not a message or an item: {cause}."))
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::Invalid, message)
}
