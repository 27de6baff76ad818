//! The process that owns the data folder serves the router on a socket, and on the network if asked.

use std::{
    fs::{File, Permissions},
    io,
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use skippy_protocol::{Error, Result};
use tempfile::TempDir;
use tokio::{net::UnixListener, task::JoinHandle, time::timeout};

use crate::{Home, household::Household, routes};

/// A link in the data folder. The socket itself is elsewhere, because its path must be short.
pub(crate) const SOCKET: &str = "socket";
/// How long another process's turn may keep this one from exiting.
const LAST_ANSWERS: Duration = Duration::from_secs(60);

pub(crate) struct Host {
    household: Arc<Household>,
    server: JoinHandle<io::Result<()>>,
    folder: TempDir,
    _lock: File,
}

impl Host {
    pub async fn start(home: &Home, lock: File) -> Result<Self> {
        let household = Arc::new(Household::open(home.clone()).await?);
        household.know_services().await?;
        let (folder, listener) =
            listen(home).map_err(|cause| Error::io("open its socket", &cause))?;
        household.mind.world().bar(folder.path().into());
        let closing = household.closing.clone().cancelled_owned();
        let server =
            axum::serve(listener, routes::local(household.clone())).with_graceful_shutdown(closing);
        Ok(Self { household, server: tokio::spawn(server.into_future()), folder, _lock: lock })
    }

    pub async fn serve(&self, address: &str) -> Result<String> {
        self.household.serve(address).await
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(SOCKET)
    }

    pub async fn stop(self) {
        self.household.closing.cancel();
        let last_answers = async {
            let _ = self.server.await;
            self.household.close().await;
        };
        // What is cut off counts as interrupted at the next start.
        let _ = timeout(LAST_ANSWERS, last_answers).await;
    }
}

fn listen(home: &Home) -> io::Result<(TempDir, UnixListener)> {
    let private = Permissions::from_mode(0o700);
    let place =
        dirs::runtime_dir().filter(|folder| folder.is_dir()).unwrap_or_else(std::env::temp_dir);
    let folder =
        tempfile::Builder::new().prefix("skippy").permissions(private).tempdir_in(place)?;
    let socket = folder.path().join(SOCKET);
    let listener = UnixListener::bind(&socket)?;
    // The last owner's link is stale. If it cannot be removed, making the new one says why.
    let _ = std::fs::remove_file(home.file(SOCKET));
    symlink(socket, home.file(SOCKET))?;
    Ok((folder, listener))
}
