use serde::{Deserialize, Serialize};

/// Controlled digital playback onset: from the last sample of speech to the first audible sample
/// of the reply, on the clock of the device that the person holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Timing {
    pub total_ms: u32,
    #[serde(default)]
    pub stages: Vec<Stage>,
}

impl Timing {
    #[doc(hidden)]
    pub fn new(total_ms: u32, stages: Vec<Stage>) -> Self {
        Self { total_ms, stages }
    }
}

/// Times count from the last sample of speech. Stages overlap, and one that began while the person
/// was still speaking starts below zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Stage {
    pub name: StageName,
    pub start_ms: i32,
    pub end_ms: i32,
}

impl Stage {
    #[doc(hidden)]
    pub fn new(name: StageName, start_ms: i32, end_ms: i32) -> Self {
        Self { name, start_ms, end_ms }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum StageName {
    /// Until the person's turn was judged over.
    Waiting,
    /// Speech to words.
    Hearing,
    /// Until the model's first word.
    Thinking,
    /// Until there were enough words to say.
    Phrasing,
    /// Words to sound.
    Voicing,
    /// Until the first audible sample left the device.
    Playing,
    /// Until the first audible sample of a word that said the answer would be a moment.
    Acknowledging,
    /// One that a newer Skippy sends. This one never does.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Other,
}
