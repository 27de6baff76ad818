//! What a file is. Its bytes decide, and its name must not say otherwise.

use std::path::Path;

use infer::MatcherType;
use skippy_protocol::{Error, Result};

use crate::{encrypted, holds, unreadable};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Office files from before 2007, and of any that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const ENCRYPTED_PACKAGE: &[u8] = b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
const UTF_16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];
/// Any binary format has a zero byte within this many.
const TELLING: usize = 8_192;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Pdf,
    Office,
    Picture { heic: bool },
    Recording,
}

impl Kind {
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self> {
        let named = Self::by_name(name);
        let found = Self::by_bytes(bytes, named)?;
        // Phones often keep a name while they turn one kind of picture or sound into another.
        match named.filter(|named| named.noun() != found.noun()) {
            Some(named) => Err(unreadable(format!(
                "It is named as {}, but it is {}. Rename it, or get it again.",
                named.noun(),
                found.noun()
            ))),
            None => Ok(found),
        }
    }

    fn by_name(name: &str) -> Option<Self> {
        Some(match Path::new(name).extension()?.to_str()?.to_lowercase().as_str() {
            "txt" | "md" | "csv" | "tsv" | "ics" => Self::Text,
            "pdf" => Self::Pdf,
            "docx" | "xlsx" => Self::Office,
            "jpg" | "jpeg" | "png" | "heic" | "heif" => Self::Picture { heic: false },
            "wav" | "flac" | "mp3" | "m4a" | "ogg" | "opus" => Self::Recording,
            _ => return None,
        })
    }

    fn by_bytes(bytes: &[u8], named: Option<Self>) -> Result<Self> {
        if bytes.is_empty() {
            return Err(unreadable("It is empty."));
        }
        // A PDF may have other bytes before its mark, but a note may mention that mark too.
        if bytes.starts_with(b"%PDF-") || named == Some(Self::Pdf) && infer::archive::is_pdf(bytes)
        {
            return Ok(Self::Pdf);
        }
        if bytes.starts_with(br"{\rtf") {
            return Err(other_format("rtf"));
        }
        // Text comes before the short marks of other formats, since "BMI" begins as a bitmap does.
        if UTF_16_MARKS.iter().any(|mark| bytes.starts_with(mark))
            || !bytes.iter().take(TELLING).any(|&byte| byte == 0)
        {
            return Ok(Self::Text);
        }
        if bytes.starts_with(ZIP) {
            return Ok(Self::Office);
        }
        if bytes.starts_with(COMPOUND_FILE) {
            let old = "It is in an old Office format. Save it as docx, xlsx or PDF.";
            return Err(if holds(bytes, ENCRYPTED_PACKAGE) {
                encrypted()
            } else {
                unreadable(old)
            });
        }
        match infer::get(bytes).map(|found| (found.matcher_type(), found.extension())) {
            Some((_, "jpg" | "png")) => Ok(Self::Picture { heic: false }),
            Some((_, "heif")) => Ok(Self::Picture { heic: true }),
            Some((MatcherType::Audio, _)) => Ok(Self::Recording),
            // Recorders give their M4A files the brands of video.
            _ if named == Some(Self::Recording) && bytes.get(4..8) == Some(b"ftyp") => {
                Ok(Self::Recording)
            }
            None if named == Some(Self::Text) => {
                Err(unreadable("It has NUL bytes, which text does not. Save it again as UTF-8."))
            }
            other => Err(other_format(other.map_or("unknown", |(_, extension)| extension))),
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Pdf => "a PDF",
            Self::Office => "an Office file or a zip",
            Self::Picture { .. } => "a picture",
            Self::Recording => "a recording",
        }
    }
}

fn other_format(format: &str) -> Error {
    unreadable(format!(
        "Skippy does not read its format ({format}). Save it as PDF, docx, xlsx, UTF-8 text, JPEG, \
         PNG or MP3."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";

    #[test]
    fn the_bytes_decide_where_the_name_does_not_contradict_them() {
        for (name, bytes, kind) in [
            ("scan", b"%PDF-1.7\n".as_slice(), Kind::Pdf),
            ("bill.PDF", b"\r\n%PDF-1.7\n", Kind::Pdf),
            ("notes.txt", b"It begins with %PDF-1.7", Kind::Text),
            ("health.csv", b"BMI,Weight\n", Kind::Text),
            ("list.txt", b"\xff\xfeH\0i\0", Kind::Text),
            ("memo.m4a", b"\0\0\0\x18ftyp3gp4\0\0\0\0", Kind::Recording),
            ("IMG_1.HEIC", PNG, Kind::Picture { heic: false }),
        ] {
            assert_eq!(Kind::of(name, bytes), Ok(kind), "{name}");
        }
    }

    #[test]
    fn a_refusal_gives_its_reason() {
        let locked = [COMPOUND_FILE, b"\0", ENCRYPTED_PACKAGE].concat();
        for (name, bytes, reason) in [
            ("bill.pdf", b"<html>Sign in</html>".as_slice(), "named as a PDF, but it is text"),
            ("notes.txt", PNG, "named as text, but it is a picture"),
            ("notes.txt", b"", "empty"),
            ("notes.txt", b"H\0i\0", "NUL bytes"),
            ("pay.xlsx", &locked, "encrypted"),
            ("letter.doc", &locked[..5], "old Office format"),
            ("letter.doc", br"{\rtf1 Hello}", "(rtf)"),
            ("cat.gif", b"GIF89a\0", "(gif)"),
        ] {
            let message = Kind::of(name, bytes).unwrap_err().message;
            assert!(message.contains(reason), "{name}: {message}");
        }
    }
}
