//! A call over a WebSocket, as `docs/devices.md` describes it.

use serde::{Deserialize, Serialize};

use super::CallControl;
use crate::{CallEvent, Error, Surface};

/// The socket's query.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Dial {
    /// Chosen by the device.
    pub call_id: String,
    pub conversation_id: String,
    pub surface: Surface,
    pub codec: Codec,
    /// The microphone's samples a second.
    pub rate: u32,
    /// The call has begun, and its last socket was lost.
    pub again: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Codec {
    Opus,
    /// 16 bits, little-endian.
    Pcm,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum FromDevice {
    /// Times are in seconds: `from` and `to` within the sound, and `at` on the device's clock.
    Played {
        sound: u32,
        from: f64,
        to: f64,
        at: f64,
        peak: f32,
        finished: bool,
    },
    Control {
        control: CallControl,
    },
    /// A device was lost, and the call goes on.
    Trouble {
        error: Error,
    },
    InputEnded,
    HangUp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ToDevice {
    /// Start sending the microphone's sound.
    Ready,
    Hold,
    Resume,
    /// Forget all that has not been played, and end any hold.
    Drop,
    Event {
        event: CallEvent,
    },
}
