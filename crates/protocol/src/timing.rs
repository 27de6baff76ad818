use serde::{Deserialize, Serialize};

/// Controlled digital playback onset: from the last sample of speech to the first audible sample
/// of the reply, on the clock of the device that the person holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Timing {
    pub total_ms: u32,
    pub stages: Vec<Stage>,
}

/// Times count from the last sample of speech. Stages overlap, and one that began while the person
/// was still speaking starts below zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Stage {
    pub name: StageName,
    pub start_ms: i32,
    pub end_ms: i32,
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
}
