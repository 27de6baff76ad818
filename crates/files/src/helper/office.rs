//! The zip that holds a Word or an Excel file.

use std::io::{self, Cursor, Read};

use skippy_protocol::{Error, ErrorCode, Result};
use zip::{ZipArchive, result::ZipError};

use super::{document, workbook};
use crate::{cut_short, encrypted, unreadable};

const MOST_UNPACKED_MEGABYTES: u64 = 512;
const UNREAD: [(&str, &[&str]); 4] = [
    ("pictures", &["word/media/", "xl/media/"]),
    ("charts or drawings", &["word/charts/", "word/diagrams/", "xl/drawings/drawing"]),
    ("comments", &["xl/comments"]),
    ("embedded files", &["word/embeddings/", "xl/embeddings/"]),
];

pub(super) type Package<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn read(bytes: &[u8]) -> Result<String> {
    let mut package = ZipArchive::new(Cursor::new(bytes)).map_err(|_| cut_short())?;
    check_size(&mut package)?;
    let parts: Vec<String> = package.file_names().flatten().map(Into::into).collect();
    let has = |start: &str| parts.iter().any(|part| part.starts_with(start));
    let mut text = if has("word/") {
        document::read(&mut package, &parts)?
    } else if has("xl/") {
        workbook::read(bytes)?
    } else {
        return Err(unreadable(
            "It is a zip, but no Word or Excel file. Save it as PDF, or send the files in it.",
        ));
    };
    if text.trim().is_empty() {
        return Ok(text);
    }
    for (what, folders) in UNREAD {
        if folders.iter().any(|folder| has(folder)) {
            text += &format!("\n(It also has {what}, which were not read.)");
        }
    }
    Ok(text)
}

/// Unpacks everything, since the sizes that a zip declares can be false.
fn check_size(package: &mut Package) -> Result<()> {
    let mut room = MOST_UNPACKED_MEGABYTES << 20;
    for index in 0..package.len() {
        let part = package.by_index(index).map_err(|cause| match cause {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => encrypted(),
            _ => cut_short(),
        })?;
        room -= io::copy(&mut part.take(room), &mut io::sink()).map_err(|_| cut_short())?;
        if room == 0 {
            let message =
                format!("It unpacks to more than {MOST_UNPACKED_MEGABYTES} MB. Send it in parts.");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
    }
    Ok(())
}
