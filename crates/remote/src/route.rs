//! Which of Skippy's addresses answers from here, and whether it is really him.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures::{FutureExt, future::select_ok};
use reqwest::{Certificate, ClientBuilder, redirect::Policy};
use serde::{Deserialize, Serialize};
use skippy_client::Client;
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{HubStatus, NewToken, Pairing, People},
};
use tokio::time::{sleep, timeout};

use crate::{PairingLink, fingerprint};

const ANSWERING: Duration = Duration::from_secs(3);
/// At home the direct way should win.
const HEAD_START: Duration = Duration::from_millis(150);
/// Finds out a connection whose network has gone.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
/// A household's certificate is under a kilobyte.
const MOST_CERTIFICATE_BYTES: u64 = 16_384;

/// What a paired device keeps. Later releases must still read its JSON.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    token: String,
    addresses: Vec<String>,
    away: Option<String>,
    /// In DER. Without it, only public authorities are trusted.
    certificate: Option<Vec<u8>>,
}

impl Credentials {
    /// With a token that was made beforehand.
    pub async fn with_token(link: PairingLink, token: &str) -> Result<Self> {
        let certificate = match &link.fingerprint {
            Some(wanted) => Some(certificate(&link, wanted).await?),
            None => None,
        };
        Ok(Self { token: token.into(), addresses: link.addresses, away: link.away, certificate })
    }

    /// Spends the link's code, which goes only to the Skippy that the link names.
    pub async fn pair(link: PairingLink, label: &str) -> Result<Self> {
        let code = link.code.clone().ok_or_else(|| {
            Error::new(ErrorCode::Invalid, "That link has no code. Make a new one in Settings.")
        })?;
        let stranger = Self::with_token(link, "").await?;
        let client = stranger.find().await?;
        let NewToken { token, .. } =
            client.post("/pair", &Pairing { code, label: label.into() }).await?;
        Ok(Self { token, ..stranger })
    }

    /// The first address to answer as Skippy does, even with a refusal.
    async fn find(&self) -> Result<Client> {
        let at_home =
            self.addresses.iter().map(|url| (url, self.certificate.as_deref(), Duration::ZERO));
        let tries = at_home.chain(self.away.iter().map(|url| (url, None, HEAD_START)));
        first_of(tries.map(|(url, certificate, wait)| async move {
            sleep(wait).await;
            let client = Client::over(trusting(certificate)?, url, &self.token)?;
            match client.get::<People>("/api/people").await {
                Err(error) if error.code != ErrorCode::Unauthorized => Err(error),
                _ => Ok(client),
            }
        }))
        .await
    }
}

/// The way to one Skippy, from wherever this device is now.
#[derive(Clone)]
pub struct Route {
    credentials: Arc<Mutex<Credentials>>,
    found: Arc<Mutex<Option<Client>>>,
}

impl Route {
    pub fn new(credentials: Credentials) -> Self {
        Self { credentials: Arc::new(credentials.into()), found: Arc::default() }
    }

    pub async fn client(&self) -> Result<Client> {
        if let Some(client) = lock(&self.found).clone() {
            return Ok(client);
        }
        let credentials = lock(&self.credentials).clone();
        let client = credentials.find().await?;
        Ok(lock(&self.found).insert(client).clone())
    }

    /// For when the last address has stopped answering.
    pub fn look_again(&self) {
        *lock(&self.found) = None;
    }

    /// Asks Skippy where he can be reached now. If that has changed, it gives what to keep.
    pub async fn learn_addresses(&self) -> Result<Option<Credentials>> {
        let status: HubStatus = self.client().await?.get("/api/hub").await?;
        let PairingLink { addresses, away, .. } = status.into();
        let mut credentials = lock(&self.credentials);
        let learned = Credentials { addresses, away, ..credentials.clone() };
        // As when the Hub has just been turned off.
        let leads_nowhere =
            !learned.addresses.iter().chain(&learned.away).any(|it| it.starts_with("https:"));
        if leads_nowhere || learned == *credentials {
            return Ok(None);
        }
        *credentials = learned.clone();
        Ok(Some(learned))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The certificate is public and its fingerprint is known, so the connection that brings it need
/// not be trusted. Nothing else goes over that connection.
async fn certificate(link: &PairingLink, wanted: &str) -> Result<Vec<u8>> {
    first_of(link.addresses.iter().chain(&link.away).map(|url| async move {
        let unchecked = builder().tls_certs_only([]).tls_danger_accept_invalid_certs(true);
        let response =
            Client::over(unchecked, url, "")?.get_response("/skippy.crt", |it| it).await?;
        let is_small = response.content_length().is_some_and(|it| it < MOST_CERTIFICATE_BYTES);
        let bytes = if is_small { response.bytes().await.ok() } else { None };
        bytes.filter(|bytes| fingerprint(bytes) == wanted).map(Vec::from).ok_or_else(|| {
            let message = "What answers at that address is not the Skippy that made the link, so \
                           nothing was sent to it. Make a new link in his Settings.";
            Error::new(ErrorCode::Forbidden, message)
        })
    }))
    .await
}

async fn first_of<T>(
    tries: impl Iterator<Item = impl Future<Output = Result<T>> + Send>,
) -> Result<T> {
    let out_of_reach = || {
        let message = "Skippy cannot be reached. Check that he is running with the Hub on, and that \
                       this device is on his network and has his certificate's fingerprint.";
        Error::new(ErrorCode::Disconnected, message)
    };
    let tries: Vec<_> = tries.map(FutureExt::boxed).collect();
    if tries.is_empty() {
        return Err(out_of_reach());
    }
    match timeout(ANSWERING, select_ok(tries)).await {
        Ok(Ok((found, _))) => Ok(found),
        Ok(Err(error)) if error.code != ErrorCode::Disconnected => Err(error),
        _ => Err(out_of_reach()),
    }
}

fn builder() -> ClientBuilder {
    ClientBuilder::new()
        // A WebSocket begins as HTTP/1.1.
        .http1_only()
        .redirect(Policy::none())
        .connect_timeout(ANSWERING)
        .tcp_keepalive(KEEP_ALIVE)
        .tcp_keepalive_interval(KEEP_ALIVE)
        .tcp_keepalive_retries(2)
}

fn trusting(certificate: Option<&[u8]>) -> Result<ClientBuilder> {
    let only = |authorities: &[&[u8]]| {
        let authorities = authorities.iter().map(|der| Certificate::from_der(der));
        let authorities = authorities.collect::<reqwest::Result<Vec<_>>>().map_err(|_| {
            Error::new(
                ErrorCode::Invalid,
                "Skippy's certificate is damaged. Pair this device again.",
            )
        })?;
        Ok(builder().tls_certs_only(authorities))
    };
    match certificate {
        Some(certificate) => only(&[certificate]),
        #[cfg(target_os = "android")]
        None => {
            only(&Vec::from_iter(webpki_root_certs::TLS_SERVER_ROOT_CERTS.iter().map(|it| &**it)))
        }
        #[cfg(not(target_os = "android"))]
        None => Ok(builder()),
    }
}
