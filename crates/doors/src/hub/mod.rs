//! Serving other devices: over HTTP on this machine alone, and over HTTPS anywhere else.

pub(crate) mod addresses;
mod certificate;
mod invitations;
mod tls;

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Extension,
    serve::{Listener, ListenerExt},
};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{HubStatus, Notice},
};
use tokio::{
    net::TcpListener,
    sync::{Mutex, OnceCell},
};
use tokio_util::sync::{CancellationToken, DropGuard};

use self::{certificate::Authority, invitations::Invitations, tls::TlsListener};
use crate::{awake::Awake, household::Household, routes};

#[derive(Default)]
pub(crate) struct Hub {
    pub invitations: Invitations,
    authority: OnceCell<Arc<Authority>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Those that `skippy serve` was told to listen on.
    named: Vec<Entrance>,
    /// The one that the settings turn on, which closes when it is dropped.
    set: Option<(Entrance, DropGuard)>,
    awake: Option<Awake>,
    trouble: Option<Error>,
}

/// Where a request came in from the network.
#[derive(Clone)]
pub(crate) struct Entrance {
    pub address: SocketAddr,
    /// The owner has turned it off, so its streams and calls must end.
    pub shut: CancellationToken,
}

impl Entrance {
    pub fn is_secure(&self) -> bool {
        !self.address.ip().is_loopback()
    }
}

impl Hub {
    /// In DER. None until HTTPS has been served.
    pub fn certificate(&self) -> Option<&[u8]> {
        self.authority.get().map(|authority| authority.certificate())
    }
}

impl Household {
    /// Listens on a `HOST:PORT` for as long as Skippy runs, and gives its URL.
    pub async fn serve(self: &Arc<Self>, address: &str) -> Result<String> {
        let advice = "Give an address of this machine and a free port, such as 127.0.0.1:8080.";
        let entrance = self.open_entrance(address, advice).await?;
        let scheme = if entrance.is_secure() { "https" } else { "http" };
        let url = format!("{scheme}://{}", entrance.address);
        self.hub.state.lock().await.named.push(entrance);
        Ok(url)
    }

    /// Brings the Hub and the hold on sleep into line with the settings. A one-shot command has neither.
    pub async fn follow_settings(self: &Arc<Self>) {
        if !self.is_resident() {
            return;
        }
        let mut state = self.hub.state.lock().await;
        let (settings, mut trouble) = (self.settings().await, None);
        let port = settings.hub_port;
        let is_named = state.named.iter().any(|it| it.is_secure() && it.address.port() == port);
        let wanted = settings.hub && !is_named;
        // Port 0 is any free one.
        state.set.take_if(|(entrance, _)| !wanted || ![0, entrance.address.port()].contains(&port));
        if wanted && state.set.is_none() {
            match self
                .open_entrance(&format!("0.0.0.0:{port}"), "Choose another port for the Hub.")
                .await
            {
                Ok(entrance) => state.set = Some((entrance.clone(), entrance.shut.drop_guard())),
                Err(error) => trouble = Some(error),
            }
        }

        state.awake.take_if(|_| !settings.keep_awake);
        if settings.keep_awake && state.awake.is_none() {
            state.awake = Awake::hold().await.map_err(|error| trouble.get_or_insert(error)).ok();
        }
        if let Some(error) = trouble.as_ref().filter(|&error| state.trouble.as_ref() != Some(error))
        {
            tracing::warn!("{error}");
        }
        state.trouble = trouble;
        self.announce(None, Notice::SettingsChanged);
    }

    pub async fn hub_status(&self) -> HubStatus {
        let state = self.hub.state.lock().await;
        let mut open: Vec<_> =
            state.set.iter().map(|(entrance, _)| entrance).chain(&state.named).collect();
        open.sort_by_key(|entrance| !entrance.is_secure());
        let away = self.settings().await.away_address.filter(|_| !open.is_empty());
        HubStatus {
            addresses: open.iter().flat_map(|entrance| addresses::urls(entrance.address)).collect(),
            away,
            fingerprint: self.hub.certificate().map(skippy_remote::fingerprint),
            trouble: state.trouble.clone(),
        }
    }

    async fn open_entrance(self: &Arc<Self>, address: &str, advice: &str) -> Result<Entrance> {
        let failed = |cause| {
            let message = format!("Skippy could not listen on {address}: {cause}. {advice}");
            Error::new(ErrorCode::Invalid, message)
        };
        let listener = TcpListener::bind(address).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let entrance = Entrance { address, shut: CancellationToken::new() };
        // A reply's pieces are small, and each should leave at once.
        let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
        if entrance.is_secure() {
            let load = async || Authority::of(&self.home).map(Arc::new);
            let authority = self.hub.authority.get_or_try_init(load).await?.clone();
            self.admit(TlsListener::new(listener, authority)?, entrance.clone());
        } else {
            self.admit(listener, entrance.clone());
        }
        Ok(entrance)
    }

    fn admit(self: &Arc<Self>, listener: impl Listener<Addr = SocketAddr>, entrance: Entrance) {
        let (closing, shut) = (self.closing.clone(), entrance.shut.clone());
        let ending = async move { _ = closing.run_until_cancelled(shut.cancelled()).await };
        let router = routes::remote(self.clone()).layer(Extension(entrance));
        self.tasks
            .spawn(axum::serve(listener, router).with_graceful_shutdown(ending).into_future());
    }
}
