//! A file that is opened goes to Downloads, and then to the program that the system has for it.

use std::path::PathBuf;

use skippy_protocol::{Error, ErrorCode, Result};
use tauri::{AppHandle, Manager};

/// Any other might be run rather than shown, so its folder is opened instead.
const DOCUMENTS: &str =
    "pdf docx xlsx txt md csv tsv ics jpg jpeg png heic heif wav flac mp3 m4a ogg opus";

pub fn folder_for_files(app: &AppHandle) -> Result<PathBuf> {
    let folder =
        app.path().download_dir().or_else(|_| Ok(app.path().home_dir()?.join("Downloads")));
    folder.map_err(|_: tauri::Error| {
        Error::new(ErrorCode::NotFound, "This account has no Downloads folder.")
    })
}

pub async fn open(_: &AppHandle, file: PathBuf) -> Result<Option<String>> {
    let ending = file.extension().unwrap_or_default();
    let is_document = DOCUMENTS.split(' ').any(|known| ending.eq_ignore_ascii_case(known));
    let shown = file.parent().filter(|_| !is_document).unwrap_or(&file);
    // With no program for it, it is saved all the same, and the card says where.
    let _ = open::that_detached(shown);
    Ok(Some(file.display().to_string()))
}
