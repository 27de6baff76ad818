//! The Hub, and pairing a device with it.

use serde::{Deserialize, Serialize};

use crate::Error;

/// Where other devices can reach Skippy now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HubStatus {
    /// URLs on this machine and the home network, the best first.
    pub addresses: Vec<String>,
    pub away: Option<String>,
    /// SHA-256 of the household's certificate, in hexadecimal. None until HTTPS is served.
    pub fingerprint: Option<String>,
    /// Why the Hub is on and cannot be reached, or the machine cannot be kept awake.
    pub trouble: Option<Error>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct InvitationRequest {
    /// Whose device it will be. Only the owner may name another.
    #[cfg_attr(test, ts(optional))]
    pub person: Option<String>,
    /// It will be nobody's, and reach only what the household shares. Only the owner may.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub shared: bool,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Invitation {
    /// It pairs one device.
    pub code: String,
    /// How long the code lasts.
    pub minutes: u32,
    /// Opens the Hub. After its `#` are `code`, `fingerprint`, each `address`, and `away`.
    pub link: String,
    /// The link's QR code, row by row. True is dark.
    pub qr: Vec<Vec<bool>>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pairing {
    pub code: String,
    /// What the device is called in Settings.
    pub label: String,
}
