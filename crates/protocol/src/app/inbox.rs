//! Reminders, and what waits for a tap.

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Item;
use crate::Alert;

/// A timer too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Reminder {
    pub text: String,
    /// When it next goes off.
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub at: Timestamp,
    pub repeat: Cadence,
    /// Repeats count from this time on the person's own clock, so that neither a clock change nor a
    /// short month shifts the ones after it.
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub first: DateTime,
    /// How long it was set to run, if it is a timer.
    pub timer_seconds: Option<u32>,
    /// When it last went off.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub rang_at: Option<Timestamp>,
}

impl Reminder {
    pub fn is_to_come(&self) -> bool {
        self.rang_at.is_none() || self.repeat != Cadence::Once
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Cadence {
    #[default]
    #[serde(alias = "none", alias = "never", alias = "")]
    Once,
    Daily,
    Weekdays,
    Weekly,
    Fortnightly,
    Monthly,
    Yearly,
}

/// `at` is on the person's own clock, such as `2026-03-06T15:30`, or is like `in 20 minutes`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum ReminderWrite {
    Add {
        text: String,
        at: String,
        #[cfg_attr(test, ts(optional))]
        repeat: Option<Cadence>,
    },
    Timer {
        seconds: u32,
        #[cfg_attr(test, ts(optional))]
        text: Option<String>,
    },
    /// What is left out stays as it is.
    Change {
        id: String,
        #[cfg_attr(test, ts(optional))]
        text: Option<String>,
        #[cfg_attr(test, ts(optional))]
        at: Option<String>,
        #[cfg_attr(test, ts(optional))]
        repeat: Option<Cadence>,
    },
    Cancel {
        id: String,
    },
}

/// Something that Skippy will do only after its owner's tap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Approval {
    /// What approving it will do.
    pub summary: String,
    pub tool: String,
    /// Exactly what the tool will be given. Nothing can change them.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub arguments: Value,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub asked_at: Timestamp,
}

/// Each list is oldest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Inbox {
    pub approvals: Vec<Item<Approval>>,
    pub alerts: Vec<Alert>,
    /// The ids of those alerts that are a reminder's, and so can be put off.
    pub snoozable: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum InboxWrite {
    Approve {
        id: String,
    },
    Decline {
        id: String,
    },
    /// For an alert.
    Dismiss {
        id: String,
    },
}
