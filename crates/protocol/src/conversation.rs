use serde::{Deserialize, Serialize};

use crate::{Error, FileInfo, Receipt, Timing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Conversation {
    pub id: String,
    /// Its opening words, until it is renamed.
    pub title: String,
    /// RFC 3339.
    pub updated_at: String,
    #[serde(default)]
    pub closed: bool,
}

impl Conversation {
    #[doc(hidden)]
    pub fn new(id: String, title: String, updated_at: String, closed: bool) -> Self {
        Self { id, title, updated_at, closed }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
#[non_exhaustive]
pub enum ConversationChange {
    Rename {
        title: String,
    },
    /// Empties the screen and the model's window. The record keeps every message.
    Clear,
    /// Archives it. A new turn in it opens it again.
    Close,
    Reopen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Message {
    /// Rises with the order of the record.
    #[cfg_attr(test, ts(type = "number"))]
    pub id: i64,
    pub turn_id: String,
    pub role: Role,
    /// Of a spoken reply, the words that were heard.
    pub text: String,
    /// RFC 3339.
    pub at: String,
    #[serde(default)]
    pub spoken: bool,
    /// The reply was stopped before its end.
    #[serde(default)]
    pub cut_short: bool,
    /// On a spoken reply.
    pub timing: Option<Timing>,
    /// On a reply.
    pub model: Option<String>,
    /// On the last message of a turn that failed.
    pub failure: Option<Error>,
    /// On the last message of a turn.
    #[serde(default)]
    pub receipts: Vec<Receipt>,
    /// Those that the person sent with it.
    #[serde(default)]
    pub files: Vec<FileInfo>,
    /// What its turn was about, once that has been read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub topic: Option<String>,
}

impl Message {
    #[doc(hidden)]
    pub fn new(id: i64, turn_id: String, role: Role, text: String, at: String) -> Self {
        Self {
            id,
            turn_id,
            role,
            text,
            at,
            spoken: false,
            cut_short: false,
            timing: None,
            model: None,
            failure: None,
            receipts: Vec::new(),
            files: Vec::new(),
            topic: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Role {
    User,
    Assistant,
}
