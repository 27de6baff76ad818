//! Cedar's speech for the command line, which must go through the household to be paid for.

use serde::{Deserialize, Serialize};

use crate::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Recital {
    pub text: String,
    /// As in the settings.
    pub speed: f32,
}

/// `Ended` is the last event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum RecitalEvent {
    /// A sentence, as mono samples between -1 and 1.
    Sound {
        samples: Vec<f32>,
        rate: u32,
    },
    /// The local voice stands in.
    FellBack {
        cause: Error,
    },
    Ended {
        error: Option<Error>,
    },
}
