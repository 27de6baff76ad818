use futures::future::BoxFuture;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// In characters, which take about twenty seconds to say.
const GIST: usize = 300;

/// Something that Skippy says unasked, such as a reminder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Alert {
    pub id: String,
    /// The item that it is about.
    pub item_id: String,
    /// Skippy's own words, such as "Reminder". They say so if it is late.
    pub heading: String,
    pub text: String,
    #[cfg_attr(test, ts(type = "string"))]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub due: Timestamp,
    #[serde(default)]
    pub late: bool,
}

impl Alert {
    /// It is not late.
    #[doc(hidden)]
    pub fn new(id: String, item_id: String, heading: String, text: String, due: Timestamp) -> Self {
        Self { id, item_id, heading, text, due, late: false }
    }

    #[doc(hidden)]
    pub fn in_words(&self) -> String {
        format!("{}: {}", self.heading, self.text)
    }

    /// What a call says of it: the first sentences of a long one.
    #[doc(hidden)]
    pub fn gist(&self) -> String {
        let Some((limit, _)) = self.text.char_indices().nth(GIST) else { return self.in_words() };
        let start = &self.text[..limit];
        let sentences = || [". ", "! ", "? ", "\n"].iter().filter_map(|end| start.rfind(end)).max();
        let end = start.find("\n\n").or_else(|| Some(sentences()? + 1)).or(start.rfind(' '));
        format!("{}: {}\nThe rest is in writing.", self.heading, &start[..end.unwrap_or(limit)])
    }
}

/// A way to reach one person.
pub trait Outlet: Send + Sync {
    fn medium(&self) -> Medium;

    /// Whether the alert got there. Dropping the future withdraws one that is still waiting.
    fn deliver(&self, alert: Alert) -> BoxFuture<'static, bool>;
}

/// In the order in which outlets are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Medium {
    /// Said to someone who is in a call.
    Speech,
    /// Easy to miss, so the alert also stays in the Inbox.
    Notification,
    /// Sent through the door that the person chose.
    Message,
}
