//! The files that commands are given.

use std::path::Path;

use skippy_protocol::{Error, Result};
use tokio::{fs::File, io::AsyncReadExt};

/// All of a file, or enough of it to show that it is past `limit`.
pub async fn just_past(limit: usize, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        async { File::open(path).await?.take(limit as u64 + 1).read_to_end(&mut bytes).await };
    read.await.map_err(|cause| Error::io(format!("read {}", path.display()), &cause))?;
    Ok(bytes)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
