//! The process that owns the data folder serves the router on a socket, and on the network if asked.

use std::{
    fs::{File, Permissions},
    io,
    net::SocketAddr,
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use axum::serve::ListenerExt;
use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::TempDir;
use tokio::{
    net::{TcpListener, UnixListener},
    task::JoinSet,
    time::timeout,
};

use crate::{Home, household::Household, routes};

/// A link in the data folder. The socket itself is elsewhere, because its path must be short.
pub(crate) const SOCKET: &str = "socket";
/// How long another process's turn may keep this one from exiting.
const LAST_ANSWERS: Duration = Duration::from_secs(60);

pub(crate) struct Host {
    household: Arc<Household>,
    servers: JoinSet<io::Result<()>>,
    folder: TempDir,
    _lock: File,
}

impl Host {
    pub async fn start(home: &Home, lock: File) -> Result<Self> {
        let household = Arc::new(Household::open(home.clone()).await?);
        let (folder, listener) =
            listen(home).map_err(|cause| Error::io("open its socket", &cause))?;
        let closing = household.closing.clone().cancelled_owned();
        let server =
            axum::serve(listener, routes::local(household.clone())).with_graceful_shutdown(closing);
        let servers = JoinSet::from_iter([server.into_future()]);
        Ok(Self { household, servers, folder, _lock: lock })
    }

    pub async fn serve(&mut self, address: &str) -> Result<SocketAddr> {
        let failed = |cause| {
            let message = format!(
                "Skippy could not listen on {address}: {cause}. \
                 Give an address of this machine and a free port, such as 127.0.0.1:8080."
            );
            Error::new(ErrorCode::Invalid, message)
        };
        let listener = TcpListener::bind(address).await.map_err(failed)?;
        let bound = listener.local_addr().map_err(failed)?;
        // A reply's pieces are small, and each should leave at once.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        let server = axum::serve(listener, routes::remote(self.household.clone()))
            .with_graceful_shutdown(self.household.closing.clone().cancelled_owned());
        self.servers.spawn(server.into_future());
        Ok(bound)
    }

    pub fn socket(&self) -> PathBuf {
        self.folder.path().join(SOCKET)
    }

    pub async fn stop(self) {
        self.household.closing.cancel();
        let last_answers = async {
            self.servers.join_all().await;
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
