//! Fetches one of Skippy's files onto this device.

use std::{
    io,
    path::{Path, PathBuf},
};

use skippy_client::Client;
use skippy_protocol::{Error, ErrorCode, FileInfo, Result};
use tokio::{fs, io::AsyncWriteExt};

/// Saves it in `folder` under its own name. If another file has that name, it is numbered.
pub async fn save_file(client: &Client, id: &str, folder: &Path) -> Result<PathBuf> {
    let FileInfo { name, .. } = client.get_with("/api/file-info", &[("id", id)]).await?;
    if Path::new(&name).file_name() != Some(name.as_ref()) {
        return Err(Error::new(
            ErrorCode::Invalid,
            "That file's name is a path, so it was not saved.",
        ));
    }
    let bytes = client.get_bytes("/api/file", &[("id", id)]).await?;
    let saved = save(Path::new(&name), &bytes, folder).await;
    saved.map_err(|cause| Error::io(format_args!("save {name} in {}", folder.display()), &cause))
}

async fn save(name: &Path, bytes: &[u8], folder: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(folder).await?;
    let stem = name.file_stem().unwrap_or_default().display();
    let ending = name.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
    let (mut path, mut copy) = (folder.join(name), 1);
    let mut file = loop {
        match fs::File::create_new(&path).await {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            created => break created?,
        }
        // Opening a file twice should not leave two of it.
        let is_alike = fs::metadata(&path).await.is_ok_and(|it| it.len() == bytes.len() as u64);
        if is_alike && fs::read(&path).await.is_ok_and(|there| there == bytes) {
            return Ok(path);
        }
        copy += 1;
        path = folder.join(format!("{stem} ({copy}){ending}"));
    };
    if let Err(cause) = file.write_all(bytes).await.and(file.flush().await) {
        // Half a file would pass for the whole.
        let _ = fs::remove_file(&path).await;
        return Err(cause);
    }
    Ok(path)
}
