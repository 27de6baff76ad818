//! A document or a photo in, text out. Each of its parsers runs in a process of its own, so one that
//! crashes, hangs or swells costs only that file.

mod bench;
pub mod helper;
mod kind;
mod ocr;
mod pdf;
mod picture;

use skippy_protocol::{Error, ErrorCode, Result};

use self::{
    bench::{Bench, INPUT},
    kind::Kind,
};

const LARGEST_MEGABYTES: usize = 64;
/// In bytes.
pub const LARGEST: usize = LARGEST_MEGABYTES << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Contents {
    /// With notes in brackets on what was left unread, or may be misread.
    Text(String),
    /// Its words are for a recogniser to find.
    Recording,
}

/// An error names the file and says why it cannot be read. Dropping the future stops the work.
pub async fn read(name: &str, bytes: &[u8]) -> Result<Contents> {
    contents(name, bytes).await.map_err(|Error { code, message }| {
        Error::new(code, format!("{name} could not be read. {message}"))
    })
}

async fn contents(name: &str, bytes: &[u8]) -> Result<Contents> {
    if bytes.len() > LARGEST {
        let message = format!("It is larger than {LARGEST_MEGABYTES} MB. Send it in parts.");
        return Err(Error::new(ErrorCode::TooLarge, message));
    }
    let bench = || Bench::with(bytes);
    let text = match Kind::of(name, bytes)? {
        Kind::Recording => return Ok(Contents::Recording),
        Kind::Text => bench().await?.run_helper(helper::TEXT, INPUT).await?,
        Kind::Office => bench().await?.run_helper(helper::OFFICE, INPUT).await?,
        Kind::Pdf => pdf::read(&bench().await?, bytes).await?,
        Kind::Picture { heic } => picture::read(&bench().await?, heic).await?,
    };
    if text.trim().is_empty() {
        return Err(unreadable("There is no text in it."));
    }
    Ok(Contents::Text(text.trim_end().into()))
}

fn unreadable(reason: impl Into<String>) -> Error {
    Error::new(ErrorCode::Invalid, reason)
}

fn cut_short() -> Error {
    unreadable("It is cut short or damaged. Save or download it again.")
}

fn encrypted() -> Error {
    unreadable("It is encrypted. Open it with its password, and save a copy without one.")
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
