use futures::Stream;
use serde::{Deserialize, Serialize};

use crate::{Error, Receipt, Timing};

/// One thing that a person said or typed. Clients never send history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ask {
    /// Sending an id again gives the first result and runs nothing twice.
    pub client_turn_id: String,
    /// An unknown id starts a conversation.
    pub conversation_id: String,
    pub surface: Surface,
    /// It may be empty if there are files. Their names then stand for it.
    pub text: String,
    /// The ids that `POST /api/files` gave.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub files: Vec<String>,
    /// Runs the same code on a separate record, which the household never sees.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub test_turn: bool,
    /// The words were heard, and the reply will be spoken.
    #[doc(hidden)]
    #[serde(skip)]
    pub spoken: bool,
    /// What a door tells the model about the message.
    #[doc(hidden)]
    #[serde(skip)]
    pub aside: Option<String>,
    /// What others wrote around it, oldest first: who, and their words.
    #[doc(hidden)]
    #[serde(skip)]
    pub overheard: Vec<(String, String)>,
    /// How the door reaches its thread again, as JSON.
    #[doc(hidden)]
    #[serde(skip)]
    pub way_back: Option<String>,
}

impl Ask {
    pub fn new(
        client_turn_id: impl Into<String>,
        conversation_id: impl Into<String>,
        surface: Surface,
        text: impl Into<String>,
    ) -> Self {
        Self {
            client_turn_id: client_turn_id.into(),
            conversation_id: conversation_id.into(),
            surface,
            text: text.into(),
            files: Vec::new(),
            test_turn: false,
            spoken: false,
            aside: None,
            overheard: Vec::new(),
            way_back: None,
        }
    }

    #[doc(hidden)]
    pub fn has_outside_text(&self) -> bool {
        !self.files.is_empty() || !self.overheard.is_empty()
    }

    #[doc(hidden)]
    #[must_use]
    pub fn spoken(self) -> Self {
        Self { spoken: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Surface {
    App,
    Hub,
    Cli,
    Slack,
    Whatsapp,
    Mail,
}

/// What a turn streams. `Done` or `Failed` is the last event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum ReplyEvent {
    /// The person's words are in the record. Nothing may be shown or played before this.
    Recorded {
        turn_id: String,
    },
    /// The next piece of the reply. In a spoken turn it may precede `Recorded`, as a draft, and
    /// the first piece is empty: it says only that the model has begun.
    Text {
        text: String,
    },
    /// Only in a spoken turn: a tool or a deep model is at work, so the next words may be a while.
    Working,
    /// What a look-up is doing. It is no part of the reply, and replaces the one before.
    Progress {
        text: String,
    },
    /// Something changed. It comes only after `Recorded`.
    Receipt {
        receipt: Receipt,
    },
    Done {
        answer: Answer,
    },
    Failed {
        error: Error,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Answer {
    pub turn_id: String,
    pub reply: String,
    #[serde(default)]
    pub receipts: Vec<Receipt>,
    /// The model that the provider says served.
    pub model: String,
}

impl Answer {
    #[doc(hidden)]
    pub fn new(turn_id: String, reply: String, receipts: Vec<Receipt>, model: String) -> Self {
        Self { turn_id, reply, receipts, model }
    }
}

/// How far a turn has come, for a client that lost its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "state", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum TurnState {
    Running,
    Done(Answer),
    /// What was changed before the failure stays changed.
    Failed {
        turn_id: String,
        error: Error,
        receipts: Vec<Receipt>,
    },
}

/// Skippy's mind, as one person reaches it.
pub trait Brain: Send + Sync {
    /// Starts thinking at once, though the person may still go on.
    fn begin(&self, ask: Ask) -> Box<dyn Turn>;
    /// Whether a turn that is withdrawn still costs money.
    fn is_paid(&self) -> bool {
        false
    }
    /// Somebody is speaking or being spoken to. Background reads give way until this is dropped.
    fn attend(&self) -> Box<dyn Send> {
        Box::new(())
    }
    /// Whether a task that was asked for in the conversation is still open.
    fn is_at_work(&self, _conversation_id: &str) -> bool {
        false
    }
}

/// A turn in progress. Dropping it before its commit withdraws it and leaves nothing behind;
/// dropping it afterwards stops the reply, and lets the changes that are under way finish.
pub trait Turn: Stream<Item = ReplyEvent> + Send + Unpin {
    /// The person has finished. Only now is anything recorded or changed.
    fn commit(&mut self);
    /// The person heard only the reply's first `offset` bytes, so history keeps only those.
    fn heard(&mut self, offset: usize);
    /// How long the person waited for the first sound.
    fn timed(&mut self, timing: Timing);
}
