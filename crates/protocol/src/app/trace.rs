//! Why a turn went as it did.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Trace {
    /// None when it was off, failed or took too long.
    pub assessment: Option<Assessment>,
    pub tier: Tier,
    pub tier_reason: TierReason,
    /// The messages that the model was given from its window, by id.
    #[cfg_attr(test, ts(type = "number[]"))]
    pub window: Vec<i64>,
    /// The messages that it was given from outside its window, by id.
    #[cfg_attr(test, ts(type = "number[]"))]
    pub record: Vec<i64>,
    /// The lasting facts that it was given, by id.
    pub facts: Vec<String>,
    pub tools_offered: Vec<String>,
    pub tools_fired: Vec<Fired>,
    /// One for each request, in order.
    pub servings: Vec<Serving>,
    /// How many times a claim was stopped for want of a receipt.
    pub claims_stopped: u32,
    /// The household goal that the turn served.
    pub goal: Option<String>,
    /// From the start of the turn until the model's first request was ready.
    pub start_ms: u32,
    pub total_ms: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Fired {
    pub tool: String,
    pub failed: bool,
    pub ms: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Serving {
    pub tier: Tier,
    /// The model that the provider says served. None when it failed before saying.
    pub model: Option<String>,
    /// Cached ones included.
    pub input_tokens: u32,
    pub cached_tokens: u32,
    pub output_tokens: u32,
    /// US dollars.
    pub cost: f64,
    pub ms: u32,
    pub failure: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Tier {
    #[default]
    Everyday,
    Deep,
    SuperDeep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum TierReason {
    /// Nothing called for more than the everyday tier.
    #[default]
    Usual,
    /// The person asked for depth, or named a model.
    Asked,
    /// The assessment found a decision about health, money or the family.
    Weighty,
    /// The everyday model passed the turn up.
    PassedUp,
    /// The chosen tier could not answer.
    FellBack,
}

/// One local reading of the person's words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    pub route: Tier,
    /// The person asked for this route, by depth or by a model's name.
    pub route_asked: bool,
    pub intent: Intent,
    /// The normalised entropy of the distribution over intents, from 0 to 1.
    pub entropy: f32,
    /// From 0 to 1.
    pub clarity: f32,
    /// From 0 to 1.
    pub urgency: f32,
    pub tone: Tone,
    pub ms: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Intent {
    Chat,
    LookUp,
    Act,
    Several,
    Ambiguous,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Tone {
    Neutral,
    Warm,
    Worried,
    Annoyed,
}
