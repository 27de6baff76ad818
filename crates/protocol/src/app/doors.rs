//! The outside services that Skippy is connected to, and who is who on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Surface;

/// Only the owner is given more than their own `contacts`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Doors {
    pub connections: Vec<Connection>,
    pub contacts: Vec<Contact>,
    /// Who has lately written to Skippy and was not answered. None of their words are kept.
    pub strangers: Vec<Stranger>,
    pub groups: Vec<Group>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Connection {
    pub id: String,
    pub service: Service,
    /// Whose mailbox, calendar or agent it is. None is Skippy's own, or the family's.
    pub person: Option<String>,
    pub health: Health,
    /// An MCP server's, as it last listed them.
    pub tools: Vec<McpTool>,
}

/// Each names its secrets. An address that is left out is the service's usual one, and any other
/// must use TLS unless it is on this machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum Service {
    /// `botToken` and `appToken`.
    Slack {
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
    /// `key`. It is one person's.
    WhatsappAgent {
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
    /// It has no secret, but a QR code to scan. WhatsApp may ban the number for it.
    WhatsappLinked { risk_accepted: bool },
    /// `password`.
    Mail {
        address: String,
        /// Like `imaps://imap.gmail.com:993`.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        imap: Option<String>,
        /// Like `smtps://smtp.gmail.com:465`, or `smtp://` for STARTTLS.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        smtp: Option<String>,
        /// The server whose `Authentication-Results` are believed, like `mx.google.com`.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        authenticator: Option<String>,
    },
    /// `password`.
    Caldav {
        url: String,
        login: String,
        /// Its name, if the account has several.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        calendar: Option<String>,
    },
    /// `clientSecret`, and then a sign-in.
    GoogleCalendar {
        client_id: String,
        /// Its id. An account's main calendar has the account's address.
        calendar: String,
        /// One origin that stands for all of Google's.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
    /// `url`, since whoever has it can read the calendar.
    Subscription { name: String },
    /// `key`.
    BraveSearch {
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        url: Option<String>,
    },
    /// It has no secret. Its `search.formats` must allow `json`.
    Searxng { url: String },
    /// An MCP server that Skippy starts. Its secrets are its environment variables.
    McpProgram {
        name: String,
        /// The program, and then its arguments. No shell reads them.
        command: Vec<String>,
    },
    /// `token`, if it needs one. Plain HTTP is allowed within the home network.
    McpHttp { name: String, url: String },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct McpTool {
    pub name: String,
    /// The server's own words.
    pub description: String,
    pub class: ToolClass,
}

/// The owner's word on an MCP tool. What a server says of its own tools counts for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum ToolClass {
    /// Each call needs a tap. So does a tool that has not been classed.
    #[default]
    Tap,
    Reads,
    /// It needs a tap only once the turn has read outside text.
    Changes,
    /// No model is offered it.
    Off,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "state", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Health {
    /// Neither the app nor `skippy serve` is running.
    Stopped,
    Connecting,
    Connected,
    /// Rows of a QR code for WhatsApp to scan. True is dark.
    Scan {
        qr: Vec<Vec<bool>>,
    },
    /// A page to open in a browser on Skippy's own computer.
    SignIn {
        url: String,
    },
    /// Skippy goes on trying.
    Failing {
        message: String,
    },
}

/// An address that the owner vouches for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Contact {
    pub door: Surface,
    /// A Slack member's id, a phone number with its country code, or a mail address.
    pub address: String,
    pub person: String,
    /// What no open app showed goes here, and so do messages from the others.
    pub preferred: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stranger {
    pub door: Surface,
    pub address: String,
    /// What they call themselves, which proves nothing. It may be empty.
    pub name: String,
}

/// A channel or a chat that more than one person reads. No person's own record is reached from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Group {
    pub door: Surface,
    pub id: String,
    pub name: String,
    pub company: Company,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Company {
    /// It reaches what the household shares.
    Family,
    /// It has only a record of its own. A new group starts so.
    Outsiders,
    /// Skippy does not answer there.
    Clients,
}

/// All but `prefer` are the owner's.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum DoorWrite {
    /// With an id it replaces that connection, and needs all its secrets again.
    Connect {
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        id: Option<String>,
        service: Service,
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        person: Option<String>,
        #[serde(default)]
        secrets: BTreeMap<String, String>,
    },
    Disconnect {
        id: String,
    },
    Vouch {
        door: Surface,
        address: String,
        person: String,
    },
    Unvouch {
        door: Surface,
        address: String,
    },
    /// One of the asker's own contacts, or with false none of them.
    Prefer {
        door: Surface,
        address: String,
        preferred: bool,
    },
    Mark {
        door: Surface,
        id: String,
        company: Company,
    },
    /// `id` is the MCP server's connection.
    Class {
        id: String,
        tool: String,
        class: ToolClass,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DoorTest {
    pub id: String,
}
