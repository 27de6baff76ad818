//! The household's settings. What is one person's is in their `Member`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{FollowSettings, Workplace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub first_run_done: bool,
    /// A device's id, or none to follow the system's choice.
    pub microphone: Option<String>,
    pub loudspeaker: Option<String>,
    /// A call in the window starts muted, and hears only while a control is held.
    pub push_to_talk: bool,
    /// The keys that reach the window from any program, such as `Control+Shift+Space`.
    pub shortcut: Option<String>,
    /// The id of a `voice` model, or `cedar`. None is Cedar if there is an OpenAI key, else John.
    pub voice: Option<String>,
    /// From 0.5 to 2, where 1 is the voice's own pace.
    pub speed: f32,
    /// The id of a `hearing` model.
    pub hearing: String,
    /// What is said in a call is sent to OpenAI to be heard.
    pub hosted_hearing: bool,
    /// The id of the `language` model that runs on this machine.
    pub built_in_model: String,
    pub tiers: TierChoices,
    /// US dollars, for all paid calls together.
    pub daily_cap: f64,
    /// Read each message on this machine first, to choose its tier.
    pub assess: bool,
    /// Where "the weather" is, such as "Leeds".
    pub place: Option<String>,
    /// Serve the home network over HTTPS.
    pub hub: bool,
    pub hub_port: u16,
    /// A URL that reaches the Hub from outside the house, through Tailscale or a proxy.
    pub away_address: Option<String>,
    /// Keep this machine from sleeping while Skippy runs.
    pub keep_awake: bool,
    /// A reply in Slack, WhatsApp or mail has a link to each thing that it changed.
    pub links: bool,
    /// Conversations are erased after this many days. None keeps them for ever.
    #[serde(default)]
    pub retention_days: Option<u32>,
    #[serde(default)]
    pub workplace: Workplace,
    #[serde(default)]
    pub follow_through: FollowSettings,
}

/// An unset tier follows the one below. An unset everyday tier is Anthropic if there is a key for
/// it, and otherwise the built-in model.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TierChoices {
    pub everyday: Option<Thinker>,
    pub deep: Option<Thinker>,
    pub super_deep: Option<Thinker>,
}

/// Where a tier's replies come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "provider", rename_all = "camelCase")]
pub enum Thinker {
    Anthropic {
        /// None takes Sonnet, Opus or Fable, by tier.
        model: Option<String>,
    },
    Server(Server),
    BuiltIn,
}

/// An OpenAI-compatible model server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Server {
    /// The base URL, which usually ends in `/v1`.
    pub url: String,
    /// None takes the first model that the server lists.
    pub model: Option<String>,
}

/// A key is never sent back, and only the owner is shown a server's address.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SettingsView {
    pub settings: Settings,
    /// This person is the owner.
    pub can_change: bool,
    /// What serves each tier now, with every tier filled in.
    pub in_use: TierChoices,
    /// Stored, or from `ANTHROPIC_API_KEY`.
    pub has_anthropic_key: bool,
    /// Stored, or from `OPENAI_API_KEY`.
    pub has_openai_key: bool,
    /// The voice that speaks while `settings` names none.
    pub default_voice: String,
    /// The default among the voices that run on this machine.
    pub local_voice: String,
    /// The URLs in `settings` for which a key is stored.
    pub servers_with_keys: Vec<String>,
    /// `SKIPPY_MODEL_URL`, which overrides every tier while it is set.
    pub server_from_environment: Option<String>,
    /// US dollars.
    pub spent_today: f64,
}

/// A key that is left out is kept, for as long as a tier names its server. An empty one is removed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SettingsChange {
    pub settings: Settings,
    #[cfg_attr(test, ts(optional))]
    pub anthropic_key: Option<String>,
    /// For Cedar and hosted hearing.
    #[cfg_attr(test, ts(optional))]
    pub openai_key: Option<String>,
    /// By the server's URL.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<BTreeMap<String, String>>", optional))]
    pub server_keys: BTreeMap<String, String>,
}

/// Asks a server for its models before it is saved.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ServerCheck {
    pub url: String,
    /// None uses the stored key, if it was stored for this URL.
    pub key: Option<String>,
}
