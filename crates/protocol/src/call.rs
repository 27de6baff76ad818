use serde::{Deserialize, Serialize};

use crate::{Alert, Error, Receipt, Timing};

/// What a spoken call streams. `Ended` is the last event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum CallEvent {
    /// The first `Listening` comes once a word would be heard.
    State {
        state: CallState,
    },
    /// How loud the voice is, from 0 to 1: Skippy's while he speaks, otherwise the person's.
    Level {
        level: f32,
    },
    /// The person's words so far. Empty when a sound turned out to hold none.
    Hearing {
        text: String,
    },
    /// The person's turn is over and in the record.
    Recorded {
        turn_id: String,
        text: String,
    },
    /// The reply, from its start to the end of the phrase that is being spoken.
    Speaking {
        turn_id: String,
        text: String,
    },
    Receipt {
        turn_id: String,
        receipt: Receipt,
    },
    /// What a look-up is doing. It is said aloud too.
    Progress {
        turn_id: String,
        text: String,
    },
    Timed {
        turn_id: String,
        timing: Timing,
    },
    /// The reply is over, and `text` is what was heard of it.
    Replied {
        turn_id: String,
        text: String,
    },
    /// Skippy has begun to say something unasked. It comes again if he is cut off and starts over.
    Alert {
        alert: Alert,
    },
    /// The microphone is being ignored, or is heard again.
    Muted {
        muted: bool,
    },
    /// A turn failed, and the call goes on.
    Failed {
        error: Error,
    },
    Ended {
        error: Option<Error>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum CallState {
    Listening,
    Thinking,
    Speaking,
}
