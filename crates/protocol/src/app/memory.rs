//! What Skippy holds about a person: seeing it, correcting it, forgetting it and moving it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, Result, Role};

/// Something lasting that a person told Skippy. A newer one on the same subject replaces it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Fact {
    /// What it is about, such as "Leo's shoe size".
    pub subject: String,
    pub text: String,
    /// When it was learned, or last corrected.
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub at: Timestamp,
    /// The turn in which it was said. None when it was written by hand.
    pub turn_id: Option<String>,
}

/// Adds a fact by hand, or corrects the one with this id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct FactWrite {
    #[cfg_attr(test, ts(optional))]
    pub id: Option<String>,
    pub subject: String,
    pub text: String,
}

/// A name or a word of the household's own, which hearing leans towards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Word {
    pub text: String,
    /// It is listened for in everybody's calls, and anyone may change it.
    pub shared: bool,
    /// The turn in which it was corrected. None when it was written by hand.
    pub turn_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum WordWrite {
    Add { text: String, shared: bool },
    Change { id: String, text: String, shared: bool },
    Remove { id: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum BackupRequest {
    /// Among the others, in the data folder.
    Here,
    /// Into a new folder, given by its whole path.
    To { folder: std::path::PathBuf },
    /// The same, with each record as JSON Lines too.
    Export { folder: std::path::PathBuf },
}

/// What to erase for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Forget {
    pub what: Forgettable,
    pub id: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Forgettable {
    Fact,
    Turn,
    Conversation,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RecallQuery {
    pub query: String,
    /// From 1 to 100. The default is 10.
    #[cfg_attr(test, ts(optional))]
    pub limit: Option<u32>,
}

/// A message that a search found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Recalled {
    #[cfg_attr(test, ts(type = "number"))]
    pub id: i64,
    pub turn_id: String,
    pub conversation_id: String,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub at: Timestamp,
    pub role: Role,
    pub text: String,
}

/// What an import added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ImportTally {
    pub messages: u32,
    /// Facts, to-dos and the like.
    pub items: u32,
    /// Messages and items that were held already.
    pub skipped: u32,
    /// Messages that are found only by their words until Skippy has had idle time.
    pub unindexed: u32,
}

/// All that is held about one person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Archive {
    /// JSON Lines: a message or an item on each.
    pub lines: String,
}

impl Archive {
    /// The most bytes that one import takes.
    pub const LARGEST: usize = 100_000_000;

    pub fn check_size(bytes: usize) -> Result<()> {
        if bytes > Self::LARGEST {
            let message = "An import takes up to 100 MB. Split the file between its lines.";
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        Ok(())
    }
}
