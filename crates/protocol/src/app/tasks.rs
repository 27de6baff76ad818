//! Work that is handed off, and what Skippy may read and change for it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Tier;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub id: String,
    /// What is to be done, as the model put it.
    pub what: String,
    /// False if it may only read.
    pub changes: bool,
    pub worker: Worker,
    /// Where it was asked, which may be a group's conversation.
    pub conversation_id: String,
    pub state: TaskState,
    /// How long it was said to take.
    pub band: Band,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub asked_at: Timestamp,
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub started_at: Option<Timestamp>,
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub ended_at: Option<Timestamp>,
    /// It is stopped then, and never starts later.
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub deadline: Timestamp,
    /// What the worker was last seen to do, such as `reading "quote.txt"`.
    pub progress: Option<String>,
    /// Oldest first.
    pub corrections: Vec<String>,
    /// What the person was told at its end. One that was cancelled has none.
    pub result: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TaskState {
    Waiting,
    Running,
    Done,
    Failed,
    Cancelled,
}

impl TaskState {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Waiting | Self::Running)
    }
}

/// In minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Band {
    pub least: u32,
    pub most: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Worker {
    pub agent: Agent,
    pub tier: Tier,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Agent {
    #[default]
    BuiltIn,
    ClaudeCode,
    Codex,
}

/// Newest first: all that are open, and the latest that have ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Tasks {
    pub items: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TaskWrite {
    Cancel {
        id: String,
    },
    /// The worker starts again, and is given these words too.
    Correct {
        id: String,
        text: String,
    },
}

/// What Skippy may look into, and who does what he hands off. Only the owner is shown the paths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Workplace {
    pub folders: Vec<Folder>,
    /// Where a worker starts, and the only place in which it may change files. It is read too.
    pub project: Option<Folder>,
    /// An outside agent needs a project.
    pub agent: Agent,
    /// The agent's executable, if it is not `claude` or `codex` on the path.
    pub program: Option<String>,
    /// A task's deadline is this long after it was asked for.
    pub longest_minutes: u32,
}

impl Default for Workplace {
    fn default() -> Self {
        let (folders, project, agent, program) = Default::default();
        Self { folders, project, agent, program, longest_minutes: 30 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Folder {
    /// Absolute, or from `~/`.
    pub path: String,
    #[serde(default)]
    pub open_to: Circle,
}

/// In whose conversations a folder may be read. Each takes in the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Circle {
    #[default]
    Owner,
    /// Each member, shared devices and the family's groups.
    Household,
    /// Groups with outsiders too, such as a work channel.
    Groups,
}
