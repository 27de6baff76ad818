use std::{fmt, io};

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure as a person meets it. Programs branch on `code`; `message` names the cause and says
/// what to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(test, ts(rename = "Failure"))]
#[non_exhaustive]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ErrorCode {
    NoMicrophone,
    MicrophoneDenied,
    NoLoudspeaker,
    NotAudio,
    /// Someone spoke, and their words could not be made out.
    NotCaught,
    /// A model could not be downloaded.
    Offline,
    /// A model's file is damaged.
    ModelCorrupt,
    DiskFull,
    /// Nothing answers at the model server's address.
    ModelUnreachable,
    /// The model server answered with an error, such as a bad key.
    ModelRefused,
    ModelTimedOut,
    /// The model stopped in the middle of its reply.
    ModelCutOff,
    ModelEmpty,
    /// The process that owns the data folder went away.
    Disconnected,
    Invalid,
    NotFound,
    TooLarge,
    Busy,
    /// The token is missing, or is nobody's.
    Unauthorized,
    /// This person may not do that.
    Forbidden,
    TooFrequent,
    /// The day's spending cap is reached.
    SpendingCap,
    /// An outside service, such as the weather's, failed.
    ServiceFailed,
    /// Hosted speech failed and this machine's stands in, so nothing was lost.
    FellBack,
    /// Also any code that a newer Skippy sends.
    #[serde(other)]
    Internal,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// A file operation failed while Skippy tried to `action`, such as "save the settings".
    #[doc(hidden)]
    pub fn io(action: impl fmt::Display, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::new(
                ErrorCode::DiskFull,
                format!(
                    "The disk is full, so Skippy could not {action}. Free some space and try again."
                ),
            ),
            kind => Self::new(
                if kind == io::ErrorKind::NotFound {
                    ErrorCode::NotFound
                } else {
                    ErrorCode::Internal
                },
                format!("Skippy could not {action}: {cause}."),
            ),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_from_a_newer_skippy_still_carries_its_message() {
        let error: Error = serde_json::from_str(r#"{"code":"tooPolite","message":"Hm."}"#).unwrap();
        assert_eq!(error, Error::new(ErrorCode::Internal, "Hm."));
    }

    #[test]
    fn a_full_disk_has_its_own_code() {
        let error = Error::io("save the settings", &io::ErrorKind::StorageFull.into());
        assert_eq!(error.code, ErrorCode::DiskFull);
        assert!(error.message.contains("save the settings"));
    }
}
