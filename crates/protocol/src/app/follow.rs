//! What is still owed, what Skippy would say about it, and what he makes of his own work.

use jiff::Timestamp;
use jiff::civil::{Time, time};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct FollowSettings {
    pub mode: Mode,
    /// On each person's own clock, such as `21:00`. If the two are alike, there are no quiet hours.
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub quiet_from: Time,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub quiet_until: Time,
    /// How many nudges a person or a group may get in a day.
    pub daily_budget: u32,
    /// When each person is sent what is open, if anything is.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub digest_at: Option<Time>,
    /// Topics, languages, hand-over notes and reviews. With a paid model they stop in Off.
    pub reflects: bool,
    pub drift: bool,
    pub chains: bool,
}

impl Default for FollowSettings {
    fn default() -> Self {
        Self {
            mode: Mode::Off,
            quiet_from: time(21, 0, 0, 0),
            quiet_until: time(8, 0, 0, 0),
            daily_budget: 3,
            digest_at: None,
            reflects: true,
            drift: false,
            chains: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Nothing is read for what is owed.
    Off,
    /// What he would say is shown, and never sent.
    Preview,
    /// It is held in the Inbox, and sent by a tap.
    Supervised,
    Live,
}

/// A person's own, and that of the groups that they have written in. Each list is newest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct FollowThrough {
    /// All that are open, and the latest that have ended.
    pub items: Vec<OpenItem>,
    pub nudges: Vec<Remark<Nudge>>,
    /// Of all the nudges that have been rated.
    pub right_calls: u32,
    pub rated_calls: u32,
    pub reviews: Vec<Remark<Review>>,
    /// The owner is also given those that others have passed on.
    pub lessons: Vec<Remark<Lesson>>,
    pub purposes: Vec<Remark<Purpose>>,
    pub chains: Vec<Remark<Chain>>,
}

/// Something that our side owes, or a question of ours that has had no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct OpenItem {
    pub id: String,
    /// The audience whose record holds it.
    #[cfg_attr(test, ts(type = "number"))]
    pub household: i64,
    pub conversation_id: String,
    /// A member's name. None is Skippy.
    pub holder: Option<String>,
    pub owed: String,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub due: Timestamp,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub opened: Timestamp,
    /// One that is past its due time is never open.
    pub status: ItemStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ItemStatus {
    Open,
    Handled,
    Expired,
}

/// What a background read made of a conversation. Forgetting any of that conversation erases it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Remark<T> {
    pub id: String,
    pub conversation_id: String,
    /// The conversation's.
    pub title: String,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub at: Timestamp,
    #[serde(flatten)]
    pub body: T,
}

/// The call that was made when an item came due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Nudge {
    pub item_id: String,
    pub owed: String,
    /// None if he chose to say nothing.
    pub text: Option<String>,
    pub state: NudgeState,
    /// The person's rating.
    pub right: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum NudgeState {
    Silent,
    Preview,
    Held,
    Sent,
    /// It was held, and went stale or was dismissed.
    Withdrawn,
}

/// How a conversation went, up to its latest close.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Review {
    /// What the next conversation is told.
    pub hand_over: String,
    /// The auditor's, from 1 to 5.
    pub rating: Option<u8>,
    /// The person's, likewise.
    pub their_rating: Option<u8>,
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    pub kind: MistakeKind,
    pub what: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum MistakeKind {
    Error,
    Assumption,
    Repeated,
}

/// A rule for Skippy. Once the owner accepts it, it holds in the record that it came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Lesson {
    pub text: String,
    pub state: LessonState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum LessonState {
    /// It comes from a member's own conversation, so the owner sees it only if they pass it on.
    Private,
    Proposed,
    Accepted,
    Declined,
}

/// What a conversation was said to be for, and each time that it strayed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Purpose {
    pub text: String,
    pub their_drifts: Vec<String>,
    pub his_drifts: Vec<String>,
    /// His first reply after this checks in.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub check_in: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Chain {
    pub thing: String,
    /// The furthest that it has come.
    pub link: ChainLink,
    /// When the next link is expected. None once it has arrived, or its break has been raised.
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub next_by: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ChainLink {
    Needed,
    Listed,
    Bought,
    Arrived,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FollowWrite {
    /// An open item has been dealt with.
    Handle {
        id: String,
    },
    /// For a nudge that is held. Quiet hours and the day's budget hold for it too.
    Send {
        id: String,
    },
    Withdraw {
        id: String,
    },
    Rate {
        id: String,
        right: bool,
    },
    /// From 1 to 5.
    RateConversation {
        conversation_id: String,
        rating: u8,
    },
    /// A member may propose or decline a lesson of theirs. Only the owner accepts.
    Lesson {
        id: String,
        state: LessonState,
    },
}

/// For the strip under Talk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// Its name.
    pub persona: String,
    /// In this conversation, since its last Clear.
    pub turns: u32,
    /// US dollars, for the whole household.
    pub spent_today: f64,
    pub daily_cap: f64,
    pub nudges_today: u32,
    /// None in a mode that sends nothing.
    pub nudge_budget: Option<u32>,
    /// None until something has been written since the start.
    pub last_write: Option<LastWrite>,
    /// What the latest health check found. Only the owner is given it.
    pub troubles: Vec<String>,
    #[cfg_attr(test, ts(type = "string | null"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub checked_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum LastWrite {
    Landed,
    /// A service has not confirmed it.
    Unconfirmed,
    Failed,
}
