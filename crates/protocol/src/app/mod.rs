//! Bodies of the routes that serve Skippy's own screens and commands.

mod calendar;
mod doors;
mod follow;
mod hub;
mod inbox;
mod items;
mod lists;
mod memory;
mod people;
mod recital;
mod settings;
mod socket;
mod tasks;
mod trace;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::{
    calendar::*, doors::*, follow::*, hub::*, inbox::*, items::*, lists::*, memory::*, people::*,
    recital::*, settings::*, socket::*, tasks::*, trace::*,
};
use crate::{ConversationChange, ItemKind, Surface};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Devices {
    pub microphones: Vec<Device>,
    pub loudspeakers: Vec<Device>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Device {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ModelInfo {
    pub id: String,
    pub kind: ModelKind,
    pub name: String,
    /// One line that helps to choose.
    pub note: String,
    #[cfg_attr(test, ts(type = "number"))]
    pub download_bytes: u64,
    /// This machine has the memory and the cores to run it.
    pub fits: bool,
    pub installed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ModelKind {
    Hearing,
    Voice,
    Language,
    /// It turns words into vectors, for recall and for reading a turn.
    Meaning,
}

/// How far a model is from being usable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    /// The model's name.
    pub model: String,
    pub step: Step,
    /// Bytes, for `Downloading`, `Checking` and `Converting`.
    #[cfg_attr(test, ts(type = "number"))]
    pub done: u64,
    /// Zero when it is not known.
    #[cfg_attr(test, ts(type = "number"))]
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Downloading,
    Checking,
    Converting,
    Loading,
    /// Nothing more is being done for this model, whether or not it worked.
    Finished,
}

/// What happens in the household, for any screen that is open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Notice {
    /// The first notice, and again after any were missed: read everything afresh.
    Connected,
    Progress {
        progress: Progress,
    },
    ConversationChanged {
        conversation_id: String,
    },
    SettingsChanged,
    /// Somebody was added or changed, or a token was made or revoked.
    PeopleChanged,
    /// Items of this kind, or their receipts, changed.
    ItemsChanged {
        kind: ItemKind,
    },
    InboxChanged,
    /// An open item, a nudge, a review or a lesson, or the health check's findings.
    FollowThroughChanged,
    /// A connection, its health, a contact or a group.
    DoorsChanged,
    /// The app was opened a second time, so the first should show its window.
    WindowWanted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ConversationWrite {
    pub conversation_id: String,
    #[serde(flatten)]
    pub change: ConversationChange,
}

/// Fetches and loads what a call needs, and has the model read the conversation so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Prepare {
    pub conversation_id: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CallRequest {
    pub conversation_id: String,
    pub surface: Surface,
    /// Files to use in place of the devices. Only over the socket.
    #[cfg_attr(test, ts(skip))]
    pub files: Option<CallFiles>,
}

/// What a hand can do to a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum CallControl {
    /// Stops the reply that is being spoken.
    Hush,
    /// What was said before it is still answered.
    Mute,
    Unmute,
    /// Push to talk: stops any reply and listens, even if muted. No pause ends the turn.
    Press,
    /// Ends the turn at once.
    Release,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CallFiles {
    pub input: PathBuf,
    pub output: PathBuf,
}

/// Over the person's most recent spoken turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Latency {
    pub turns: u32,
    pub median_ms: Option<u32>,
    pub p90_ms: Option<u32>,
}
