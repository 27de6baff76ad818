//! Who lives here, whom they talk to, and how they prove who they are.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct People {
    /// Whoever asked.
    pub me: Member,
    /// Everybody, the owner first.
    pub members: Vec<Member>,
    pub personas: Vec<PersonaInfo>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Member {
    /// No two are alike. The owner's is empty until they say; `owner` always names them.
    pub name: String,
    pub owner: bool,
    /// This is no person, but whoever is at a shared device.
    pub shared: bool,
    /// An IANA name, such as `Europe/London`. None follows the machine.
    pub zone: Option<String>,
    /// The IANA name of the zone that their times are in now, if it has one.
    pub zone_in_use: Option<String>,
    /// A persona's id.
    pub persona: String,
    /// The language that they want, as two letters of ISO 639-1. None is not known.
    #[serde(default)]
    pub language: Option<String>,
}

/// Names the owner, whatever else they are called.
pub const OWNER: &str = "owner";

impl Member {
    /// A name that finds them. It is never empty.
    pub fn handle(&self) -> &str {
        if self.name.is_empty() { OWNER } else { &self.name }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PersonaInfo {
    pub id: String,
    pub name: String,
    pub manner: String,
    /// It reaches the person's own memory and what the household shares.
    pub personal: bool,
}

/// What is left out stays as it is. A new person needs a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Profile {
    #[cfg_attr(test, ts(optional))]
    pub name: Option<String>,
    /// An empty one follows the machine.
    #[cfg_attr(test, ts(optional))]
    pub zone: Option<String>,
    #[cfg_attr(test, ts(optional))]
    pub persona: Option<String>,
    /// An empty one is not known.
    #[cfg_attr(test, ts(optional))]
    pub language: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TokenInfo {
    pub id: String,
    /// Their name, or `owner`.
    pub person: String,
    /// What it is for, such as "Phone". It may be empty.
    pub label: String,
    /// RFC 3339.
    pub created_at: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TokenRequest {
    /// A name. Only the owner may give another's.
    #[cfg_attr(test, ts(optional))]
    pub person: Option<String>,
    #[cfg_attr(test, ts(optional))]
    pub label: Option<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct NewToken {
    pub id: String,
    /// It is shown only this once.
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TokenRevocation {
    pub id: String,
}
