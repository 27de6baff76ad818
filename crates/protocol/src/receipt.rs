use serde::{Deserialize, Serialize};

/// What a change did, as read back from the store. Chips and links come from receipts, never from
/// a model's words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Receipt {
    pub id: String,
    pub action: Action,
    pub kind: ItemKind,
    /// None when the change touched many items, as an import does.
    pub item_id: Option<String>,
    /// One sentence that says what changed, and on whose list.
    pub summary: String,
    pub undo: Undo,
    /// RFC 3339.
    pub at: String,
}

impl Receipt {
    #[doc(hidden)]
    pub fn new(id: String, action: Action, kind: ItemKind, summary: String, at: String) -> Self {
        Self { id, action, kind, item_id: None, summary, undo: Undo::Impossible, at }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Action {
    Added,
    /// Renamed, moved, dated, assigned or commented on.
    Changed,
    Completed,
    Reopened,
    /// Cancelled, deleted or forgotten.
    Removed,
    Undid,
    /// Nothing is done until its owner approves it.
    Asked,
    /// Things already stood as asked.
    Unchanged,
    /// A message has not left yet, or a service has not confirmed. The receipt changes once it has.
    Queued,
    Sent,
    /// One that a newer Skippy sends. This one never does.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ItemKind {
    Todo,
    Event,
    /// A timer too.
    Reminder,
    Card,
    Note,
    Fact,
    /// A name or a word that hearing leans towards.
    Word,
    Goal,
    Approval,
    /// Words in the record.
    Message,
    /// One that Skippy handed over. The receipt's item is the file.
    File,
    /// Work that was handed off.
    Task,
    /// A call to an outside service's tool. It has no item.
    Service,
    /// One that a newer Skippy sends. This one never does.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Undo {
    Possible,
    Done,
    /// Also any state that a newer Skippy sends.
    #[serde(other)]
    Impossible,
}
