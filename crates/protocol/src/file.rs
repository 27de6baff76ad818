use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// A file that Skippy holds. `GET /api/file?id=` gives its bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct FileInfo {
    pub id: String,
    /// One line, and no path.
    pub name: String,
    /// In bytes.
    pub size: u32,
    /// RFC 3339.
    pub at: String,
}

impl FileInfo {
    #[doc(hidden)]
    pub fn new(id: String, name: String, size: u32, at: String) -> Self {
        Self { id, name, size, at }
    }
}

/// What `POST /api/files` takes.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct NewFile {
    pub name: String,
    pub base64: String,
    /// It is for an ask that is a test turn.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub test_turn: bool,
}

impl NewFile {
    pub fn new(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self { name: name.into(), base64: BASE64_STANDARD.encode(bytes), test_turn: false }
    }
}
