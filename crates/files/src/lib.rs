//! A document or a photo in, text out. Each of its parsers runs in a process of its own, so one that
//! crashes, hangs or swells costs only that file.

mod bench;
pub mod folders;
pub mod helper;
mod kind;
mod ocr;
mod pdf;
mod picture;

use skippy_audio::AudioFile;
use skippy_protocol::{Error, ErrorCode, Result};

use self::{
    bench::{Bench, INPUT},
    kind::Kind,
};

const LARGEST_MEGABYTES: usize = 64;
/// In bytes.
pub const LARGEST: usize = LARGEST_MEGABYTES << 20;

pub enum Contents {
    /// The text has notes in brackets on what was left unread, or may be misread.
    Text {
        text: String,
        /// Of a picture, a small and upright JPEG with none of its tags.
        picture: Option<Vec<u8>>,
    },
    /// Its words are for a recogniser to find.
    Recording(Box<AudioFile>),
}

/// An error names the file and says why it cannot be read. Dropping the future stops the work.
pub async fn read(name: &str, bytes: &[u8]) -> Result<Contents> {
    contents(name, bytes).await.map_err(|Error { code, message, .. }| {
        Error::new(code, format!("{name} could not be read. {message}"))
    })
}

/// The words of a web page, without its markup.
pub async fn read_html(bytes: &[u8]) -> Result<String> {
    Bench::with(bytes).await?.run_helper(helper::HTML, INPUT).await
}

async fn contents(name: &str, bytes: &[u8]) -> Result<Contents> {
    if bytes.len() > LARGEST {
        return Err(too_large());
    }
    let (kind, bench) = (Kind::of(name, bytes)?, Bench::with(bytes).await?);
    let (text, picture) = match kind {
        Kind::Recording => {
            bench.run_helper(helper::RECORDING, INPUT).await?;
            // It stays readable once it is open, though the bench is cleared.
            return AudioFile::open(&bench.path(helper::SPEECH))
                .map(|sound| Contents::Recording(sound.into()));
        }
        Kind::Text => (bench.run_helper(helper::TEXT, INPUT).await?, None),
        Kind::Office => (bench.run_helper(helper::OFFICE, INPUT).await?, None),
        Kind::Pdf => (pdf::read(&bench, bytes).await?, None),
        Kind::Picture { heic } => {
            (picture::read(&bench, heic).await?, Some(bench.read(helper::SMALL).await?))
        }
    };
    if text.trim().is_empty() {
        return Err(unreadable("There is no text in it."));
    }
    Ok(Contents::Text { text: text.trim_end().into(), picture })
}

pub fn too_large() -> Error {
    Error::new(
        ErrorCode::TooLarge,
        format!("It is larger than {LARGEST_MEGABYTES} MB. Send it in parts."),
    )
}

/// The packages to install, for the programs that some formats need.
pub fn missing_readers() -> Vec<&'static str> {
    let programs = [pdf::TO_TEXT, ocr::TESSERACT, picture::FROM_HEIC];
    programs.into_iter().filter(|it| !it.is_installed()).map(|it| it.package).collect()
}

/// What stands for a recording's text, once a recogniser has heard it.
pub fn transcript(words: &[String]) -> String {
    match words {
        [] => "(A recording, in which no words could be made out.)".into(),
        _ => format!("(A recording. Some words may be misheard.)\n{}", words.join("\n")),
    }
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
