//! To-dos, cards, notes and goals.
//!
//! In every write, a field that is left out or blank stays as it is. Some of the writes are also a
//! tool's arguments, so a model reads their comments.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::Item;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Todo {
    pub name: String,
    pub list: TodoList,
    pub done: bool,
    /// A date, or RFC 3339 in the reader's zone.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub due: Option<Due>,
    /// Put off with no date.
    pub someday: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TodoList {
    #[default]
    Own,
    Family,
    Shopping,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TodoWrite {
    pub action: TodoAction,
    /// For every action but `add`.
    pub id: Option<String>,
    pub name: Option<String>,
    /// `2026-03-06`, `2026-03-06T15:30` on the person's clock, `someday` or `none`.
    pub due: Option<String>,
    /// For `add` and `change`.
    pub list: Option<TodoList>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TodoAction {
    Add,
    Complete,
    Reopen,
    Date,
    Someday,
    Rename,
    /// Any of the name, the due date and the list, with one receipt.
    Change,
    Remove,
}

/// A day is the same day everywhere. A time is one moment, which each person sees on their clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Due {
    Day(Date),
    At(Timestamp, Offset),
}

impl From<Due> for String {
    fn from(due: Due) -> Self {
        match due {
            Due::Day(day) => day.to_string(),
            Due::At(moment, offset) => moment.display_with_offset(offset).to_string(),
        }
    }
}

impl TryFrom<String> for Due {
    type Error = jiff::Error;

    fn try_from(text: String) -> Result<Self, jiff::Error> {
        let pieces = Pieces::parse(&text)?;
        Ok(match pieces.to_numeric_offset() {
            Some(offset) => Self::At(text.parse()?, offset),
            None => Self::Day(pieces.date()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Board {
    pub items: Vec<Item<Card>>,
    /// Everyone to whom a card can be assigned.
    pub assignees: Vec<Actor>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub title: String,
    pub notes: String,
    pub column: Column,
    pub assignee: Option<Actor>,
    /// A date, or RFC 3339 in the reader's zone.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub due: Option<Due>,
    /// Oldest first.
    pub comments: Vec<CardComment>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Column {
    #[default]
    Todo,
    InProgress,
    Done,
}

/// A person of the household, or Skippy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Actor {
    /// The person's id, or none for Skippy.
    #[cfg_attr(test, ts(type = "number | null"))]
    pub person: Option<i64>,
    /// Looked up by the id at each reading, so it follows a rename.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CardComment {
    pub author: Actor,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub at: Timestamp,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum CardWrite {
    Add(NewCard),
    Change(CardChange),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NewCard {
    pub title: String,
    pub notes: Option<String>,
    /// A person's name, me or Skippy.
    pub assignee: Option<String>,
    /// Like 2026-03-06 or friday 15:30.
    pub due: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CardChange {
    pub id: String,
    pub column: Option<Column>,
    /// A comment to add, in the person's name.
    pub comment: Option<String>,
    /// A person's name, me, Skippy or none.
    pub assignee: Option<String>,
    /// Like 2026-03-06 or friday 15:30, or none.
    pub due: Option<String>,
    pub title: Option<String>,
    /// Replaces the notes. The word none empties them.
    pub notes: Option<String>,
    /// True deletes the card.
    pub remove: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub text: String,
    /// The whole household may read and change it.
    pub shared: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NoteWrite {
    pub text: Option<String>,
    /// The note to add the text to. Leave it out for a new note.
    pub id: Option<String>,
    /// True puts the text in place of all that the note says.
    pub replace: Option<bool>,
    /// True lets the whole household see it.
    pub shared: Option<bool>,
    /// True deletes the note.
    pub remove: Option<bool>,
}

/// Something that the household is working towards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Goal {
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum GoalWrite {
    Add { text: String },
    Change { id: String, text: String },
    Remove { id: String },
}
