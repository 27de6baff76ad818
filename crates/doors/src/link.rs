use std::{
    fs,
    os::unix::fs::MetadataExt,
    path::PathBuf,
    time::{Duration, Instant},
};

use skippy_client::Client;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::{net::UnixStream, sync::Mutex, time::sleep};

use crate::{
    Home,
    host::{Host, SOCKET},
};

/// An owner that is starting or stopping holds the lock with no socket open.
const PATIENCE: Duration = Duration::from_secs(70);
/// Long enough for a one-shot command to finish.
const BRIEF_OWNER: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(25);

/// A shell's way to its household. The first process to take the folder's lock becomes the
/// household, and others join it. When it exits, the next to ask for a client takes over.
pub struct Link {
    home: Home,
    host: Mutex<Option<Host>>,
    /// A resident's: the socket of the household that it last had start its jobs.
    roused: Option<Mutex<PathBuf>>,
}

impl Link {
    /// For a command that does one thing and exits. It starts no job.
    pub fn new(home: Home) -> Self {
        Self { home, host: Mutex::default(), roused: None }
    }

    /// For a shell that stays. Whichever process is the household fires reminders meanwhile.
    pub fn resident(home: Home) -> Self {
        Self { roused: Some(Mutex::default()), ..Self::new(home) }
    }

    /// Ask again for each request, since the owner may have changed.
    pub async fn client(&self) -> Result<Client> {
        let socket = self.socket().await?;
        let client = Client::local(&socket)?;
        if let Some(roused) = &self.roused {
            let mut roused = roused.lock().await;
            if *roused != socket {
                client.post::<()>("/api/jobs-start", &()).await?;
                *roused = socket;
            }
        }
        Ok(client)
    }

    /// Becomes the household, and also serves those who bring a token to `address`, a `HOST:PORT`.
    /// Gives its URL.
    pub async fn serve(&self, address: &str) -> Result<String> {
        let give_up = Instant::now() + BRIEF_OWNER;
        loop {
            self.socket().await?;
            if let Some(host) = &*self.host.lock().await {
                return host.serve(address).await;
            }
            if Instant::now() > give_up {
                let folder = self.home.folder().display();
                let message = format!(
                    "Another Skippy is using {folder}. Quit it, or set SKIPPY_HOME to another folder."
                );
                return Err(Error::new(ErrorCode::Busy, message));
            }
            sleep(RETRY).await;
        }
    }

    /// The process that is the household now, if there is one, with its id. This one never becomes it.
    pub async fn visit(&self) -> Option<(Client, Option<i32>)> {
        let (socket, process) = self.live_socket().await?;
        Some((Client::local(&socket).ok()?, process))
    }

    pub async fn is_host(&self) -> bool {
        self.host.lock().await.is_some()
    }

    /// If this process is the household, waits until every turn is answered and written.
    pub async fn close(&self) {
        if let Some(host) = self.host.lock().await.take() {
            host.stop().await;
        }
    }

    async fn socket(&self) -> Result<PathBuf> {
        let mut host = self.host.lock().await;
        let give_up = Instant::now() + PATIENCE;
        loop {
            if let Some(host) = &*host {
                return Ok(host.socket());
            }
            if let Some(lock) = self.home.try_lock("lock")? {
                *host = Some(Host::start(&self.home, lock).await?);
            } else if let Some((socket, _)) = self.live_socket().await {
                return Ok(socket);
            } else if Instant::now() < give_up {
                sleep(RETRY).await;
            } else {
                let folder = self.home.folder().display();
                let message = format!(
                    "Another Skippy has {folder} and does not answer. Quit it, and try again."
                );
                return Err(Error::new(ErrorCode::Busy, message));
            }
        }
    }

    async fn live_socket(&self) -> Option<(PathBuf, Option<i32>)> {
        let link = self.home.file(SOCKET);
        let socket = fs::read_link(&link).ok()?;
        let listener = UnixStream::connect(&socket).await.ok()?.peer_cred().ok()?;
        // Any account could listen at a stale link's path.
        (listener.uid() == fs::symlink_metadata(link).ok()?.uid())
            .then_some((socket, listener.pid()))
    }
}
