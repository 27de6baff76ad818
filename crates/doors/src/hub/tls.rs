//! A listener whose connections have finished their TLS handshakes. A slow one holds up no other.

use std::{io, sync::Arc, time::Duration};

use axum::serve::Listener;
use skippy_protocol::{Error, Result};
use tokio::{task::JoinSet, time::timeout};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, crypto::aws_lc_rs::default_provider, server::ResolvesServerCert},
    server::TlsStream,
};

const HANDSHAKE: Duration = Duration::from_secs(10);

pub(super) struct TlsListener<L: Listener> {
    plain: L,
    acceptor: TlsAcceptor,
    handshakes: JoinSet<Option<Accepted<L>>>,
}

type Accepted<L> = (TlsStream<<L as Listener>::Io>, <L as Listener>::Addr);

impl<L: Listener> TlsListener<L> {
    pub fn new(plain: L, certificates: Arc<dyn ResolvesServerCert>) -> Result<Self> {
        let config = ServerConfig::builder_with_provider(default_provider().into())
            .with_safe_default_protocol_versions()
            .map_err(|cause| Error::io("set up HTTPS", &io::Error::other(cause)))?
            .with_no_client_auth()
            .with_cert_resolver(certificates);
        Ok(Self { plain, acceptor: Arc::new(config).into(), handshakes: JoinSet::new() })
    }
}

impl<L: Listener> Listener for TlsListener<L> {
    type Io = TlsStream<L::Io>;
    type Addr = L::Addr;

    async fn accept(&mut self) -> Accepted<L> {
        loop {
            tokio::select! {
                (connection, peer) = self.plain.accept() => {
                    let handshake = timeout(HANDSHAKE, self.acceptor.accept(connection));
                    self.handshakes.spawn(async { Some((handshake.await.ok()?.ok()?, peer)) });
                }
                Some(finished) = self.handshakes.join_next() => {
                    if let Ok(Some(accepted)) = finished {
                        return accepted;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<L::Addr> {
        self.plain.local_addr()
    }
}
