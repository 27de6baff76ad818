//! Watches a folder, and looks in one.

use std::{convert::Infallible, sync::Arc, time::Duration};

use async_imap::{Client, Session, error::Error as ImapError, types::NameAttribute};
use futures::TryStreamExt;
use jiff::Timestamp;
use reqwest::Url;
use rustls_platform_verifier::BuilderVerifierExt;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::{net::TcpStream, time::timeout};
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{ClientConfig, crypto::aws_lc_rs::default_provider, pki_types::ServerName},
};
use tokio_util::either::Either;

use crate::{Doorstep, Fault, Result};

const ANSWERING: Duration = Duration::from_secs(30);
const DOWNLOADING: Duration = Duration::from_secs(600);
/// A socket dies without a word, so it is not left idle for as long as it may be.
const IDLING: Duration = Duration::from_secs(4 * 60);
/// A mail that is refused this often is passed over. By then the owner has been told.
const REFUSALS: u8 = 20;
/// More than Gmail takes. The rest of a larger mail is left, and its last file is found cut short.
const MOST_BYTES: usize = 80 << 20;
/// A mail's words come before its files.
const OPENING_BYTES: usize = 256 << 10;

pub struct Imap(Session<Either<TcpStream, TlsStream<TcpStream>>>);

/// How far a folder has been read. Its numbers mean nothing once its validity changes.
#[derive(Serialize, Deserialize)]
struct Place {
    validity: u32,
    next: u32,
    at: Timestamp,
    /// How often the next mail has been refused.
    refusals: u8,
}

impl Imap {
    pub async fn open(url: &Url, login: &str, password: &str) -> Result<Self> {
        let (host, is_secure) = (url.host_str().unwrap_or_default(), url.scheme() == "imaps");
        let connect = async {
            let port = url.port().unwrap_or(if is_secure { 993 } else { 143 });
            let plain = TcpStream::connect(format!("{host}:{port}")).await.map_err(Fault::later)?;
            plain.set_nodelay(true).map_err(Fault::later)?;
            let stream = if is_secure {
                Either::Right(secure(plain, host).await?)
            } else {
                Either::Left(plain)
            };
            let mut client = Client::new(stream);
            client.read_response().await.map_err(Fault::later)?;
            client.login(login, password).await.map(Self).map_err(|(error, _)| match error {
                ImapError::No(why) if !why.to_lowercase().contains("unavailable") => {
                    Fault::LockedOut("it refused the address and password".into())
                }
                error => Fault::later(error),
            })
        };
        timeout(ANSWERING, connect).await.map_err(|_| silent())?
    }

    pub async fn sent_folder(&mut self) -> Result<Option<String>> {
        self.folder(NameAttribute::Sent, "Sent").await
    }

    /// The start of each of the latest mails that have all the words, among all mail where the server
    /// has such a folder, and otherwise in the inbox.
    pub async fn latest_with(
        &mut self,
        words: &str,
        most: usize,
    ) -> Result<Vec<(Vec<u8>, Timestamp)>> {
        let folder = self.folder(NameAttribute::All, "INBOX").await?;
        within(ANSWERING, self.0.examine(folder.as_deref().unwrap_or("INBOX"))).await?;
        let words = words
            .split(|it: char| !it.is_alphanumeric() && !"@.-".contains(it))
            .filter(|it| !it.is_empty());
        // A literal takes any letter, and nothing in one can be read as a command.
        let terms = words.map(|word| match word.is_ascii() {
            true => format!(" TEXT \"{word}\""),
            false => format!(" TEXT {{{}+}}\r\n{word}", word.len()),
        });
        let search = self.0.uid_search(format!("CHARSET UTF-8 ALL{}", terms.collect::<String>()));
        let mut found = Vec::from_iter(within(ANSWERING, search).await?);
        found.sort_unstable();
        let mut mails = Vec::new();
        for uid in found.into_iter().rev().take(most) {
            mails.extend(self.download(uid, OPENING_BYTES).await?);
        }
        Ok(mails)
    }

    async fn folder(
        &mut self,
        role: NameAttribute<'static>,
        usual_name: &str,
    ) -> Result<Option<String>> {
        let list = async { self.0.list(None, Some("*")).await?.try_collect::<Vec<_>>().await };
        let folders = within(ANSWERING, list).await?;
        let flagged = folders.iter().find(|it| it.attributes().contains(&role));
        Ok(flagged.or(folders.iter().find(|it| it.name() == usual_name)).map(|it| it.name().into()))
    }

    /// None if it is not in the Sent folder, but this server may not file mail there.
    pub async fn has_sent(&mut self, message_id: &str) -> Result<Option<bool>> {
        let Some(folder) = self.sent_folder().await? else { return Ok(None) };
        within(ANSWERING, self.0.examine(folder)).await?;
        let search = self.0.uid_search(format!("HEADER Message-ID \"{message_id}\""));
        let is_there = !within(ANSWERING, search).await?.is_empty();
        let is_gmail = within(ANSWERING, self.0.capabilities()).await?.has_str("X-GM-EXT-1");
        Ok((is_there || is_gmail).then_some(is_there))
    }

    /// Gives `take` each mail that arrives, with its time. `caught_up` is called before each wait.
    pub async fn watch<F: Future<Output = Result<()>>>(
        mut self,
        folder: &str,
        step: &dyn Doorstep,
        take: impl Fn(Vec<u8>, Timestamp) -> F,
        caught_up: impl Fn(),
    ) -> Result<Infallible> {
        let status = within(ANSWERING, self.0.examine(folder)).await?;
        let validity = status.uid_validity.unwrap_or(0);
        let kept =
            step.bookmark(folder).await?.and_then(|json| serde_json::from_str::<Place>(&json).ok());
        let mut place = match kept {
            Some(place) if place.validity == validity => place,
            kept => {
                let at = kept.map_or(step.since(), |place| place.at);
                Place {
                    validity,
                    next: self.first_since(at).await?.or(status.uid_next).unwrap_or(1),
                    at,
                    refusals: 0,
                }
            }
        };
        let save = async |place: &Place| step.set_bookmark(folder, &json!(place).to_string()).await;
        save(&place).await?;
        loop {
            while let Some(uid) = self.first_from(place.next).await? {
                match self.download(uid, MOST_BYTES).await? {
                    Some((raw, at)) => place.at = take(raw, at).await.map(|()| at)?,
                    // A refusal looks like a deletion, but for this.
                    None if place.refusals < REFUSALS
                        && self.first_from(uid).await? == Some(uid) =>
                    {
                        place.refusals += 1;
                        return save(&place)
                            .await
                            .and(Err(Fault::later("it will not give out a mail")));
                    }
                    None => {}
                }
                (place.next, place.refusals) = (uid.saturating_add(1), 0);
                save(&place).await?;
            }
            caught_up();
            self = self.await_news().await?;
        }
    }

    async fn first_since(&mut self, since: Timestamp) -> Result<Option<u32>> {
        // A search goes by whole days, in the server's own zone.
        let eve = since
            .checked_sub(Duration::from_hours(24))
            .unwrap_or(since)
            .strftime("%d-%b-%Y")
            .to_string();
        let found = within(ANSWERING, self.0.uid_search(format!("SINCE {eve}"))).await?;
        let Some(first) = found.into_iter().min() else { return Ok(None) };
        let dates = async {
            self.0
                .uid_fetch(format!("{first}:*"), "INTERNALDATE")
                .await?
                .try_collect::<Vec<_>>()
                .await
        };
        let dates = within(ANSWERING, dates).await?;
        let later = dates
            .iter()
            .filter(|it| it.internal_date().is_some_and(|at| at.timestamp() >= since.as_second()));
        Ok(later.filter_map(|it| it.uid).min())
    }

    async fn first_from(&mut self, next: u32) -> Result<Option<u32>> {
        // What the server has said so far is covered by this search.
        while self.0.unsolicited_responses.try_recv().is_ok() {}
        let found = within(ANSWERING, self.0.uid_search(format!("UID {next}:*"))).await?;
        // The range always holds the newest mail, even an old one.
        Ok(found.into_iter().filter(|&uid| uid >= next).min())
    }

    /// None if it has been deleted meanwhile.
    async fn download(
        &mut self,
        uid: u32,
        most_bytes: usize,
    ) -> Result<Option<(Vec<u8>, Timestamp)>> {
        let wanted = format!("(INTERNALDATE BODY.PEEK[]<0.{most_bytes}>)");
        let fetch = async {
            self.0.uid_fetch(uid.to_string(), wanted).await?.try_collect::<Vec<_>>().await
        };
        Ok(within(DOWNLOADING, fetch).await?.iter().find_map(|mail| {
            let at =
                mail.internal_date().and_then(|at| Timestamp::from_second(at.timestamp()).ok());
            Some((mail.body()?.to_vec(), at.unwrap_or_else(Timestamp::now)))
        }))
    }

    async fn await_news(self) -> Result<Self> {
        let news = self.0.unsolicited_responses.clone();
        let mut idle = self.0.idle();
        within(ANSWERING, idle.init()).await?;
        // Mail may have been announced between the last search and now.
        if news.is_empty() {
            let (waiting, _keep) = idle.wait();
            timeout(IDLING, waiting).await.ok().transpose().map_err(Fault::later)?;
        }
        within(ANSWERING, idle.done()).await.map(Self)
    }
}

async fn secure(plain: TcpStream, host: &str) -> Result<TlsStream<TcpStream>> {
    let config = ClientConfig::builder_with_provider(default_provider().into())
        .with_safe_default_protocol_versions();
    let config =
        config.and_then(BuilderVerifierExt::with_platform_verifier).map_err(Fault::later)?;
    let name = ServerName::try_from(host.to_owned()).map_err(Fault::later)?;
    let connector = TlsConnector::from(Arc::new(config.with_no_client_auth()));
    connector.connect(name, plain).await.map_err(Fault::later)
}

async fn within<T>(
    limit: Duration,
    work: impl Future<Output = async_imap::error::Result<T>>,
) -> Result<T> {
    timeout(limit, work).await.map_err(|_| silent())?.map_err(Fault::later)
}

fn silent() -> Fault {
    Fault::later("it stopped answering")
}
