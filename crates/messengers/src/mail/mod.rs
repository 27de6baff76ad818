//! Mail, in by IMAP and out by SMTP. An answer goes only to the verified sender.

mod archive;
#[cfg(test)]
mod fuzz;
mod imap;
mod letter;
mod quoting;
mod smtp;
mod trust;

use std::{collections::HashMap, convert::Infallible, sync::Arc, time::Duration};

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use reqwest::Url;
use skippy_protocol::app::Health;
use skippy_services::{Archive, address::guarded};
use tokio::{sync::Mutex, task::spawn_blocking, time::sleep};

use self::{
    imap::Imap,
    letter::{Answering, OWN},
    smtp::Smtp,
};
use crate::{Door, Doorstep, Enclosure, Fault, File, Part, Result, Sending, To, text::digest};

/// No person writes more in one thread, so it is a loop that no header gave away.
const MOST_AN_HOUR: u32 = 60;
/// The same, for a loop that is slow or starts a new thread each time.
const MOST_A_DAY: u32 = 250;
/// A mail may take a moment to show in the Sent folder.
const FILING: Duration = Duration::from_secs(30);

/// What is left out is Gmail's.
pub struct Account<'a> {
    pub address: &'a str,
    pub password: String,
    pub imap: Option<&'a str>,
    pub smtp: Option<&'a str>,
    pub authenticator: Option<&'a str>,
    /// It is a person's and not Skippy's own, so only mail that tags him is read.
    pub is_personal: bool,
}

#[derive(Clone)]
struct Mailbox {
    address: String,
    authenticator: String,
    is_personal: bool,
}

pub struct Mail {
    mailbox: Mailbox,
    password: String,
    imap: Url,
    smtp: Smtp,
    /// How many mails each sender has written, and on which day.
    counts: Mutex<HashMap<(String, i64), u32>>,
}

impl Mail {
    pub fn new(account: Account<'_>) -> Result<Self> {
        let Account { password, is_personal, .. } = account;
        let address = account.address.trim().to_lowercase();
        address
            .parse::<lettre::Address>()
            .map_err(|_| Fault::Rejected("That is no mail address".into()))?;
        let imap = guarded(account.imap.unwrap_or("imaps://imap.gmail.com"), "imaps", "imap")?;
        let smtp = account.smtp.unwrap_or("smtps://smtp.gmail.com");
        // Beyond this machine, `smtp` is given STARTTLS or nothing.
        let smtp = guarded(smtp, "smtp", "").or_else(|_| guarded(smtp, "smtps", ""))?;
        let smtp = Smtp::new(&smtp, &address, &password)?;
        let authenticator = account.authenticator.unwrap_or("mx.google.com").trim().into();
        Ok(Self {
            mailbox: Mailbox { address, authenticator, is_personal },
            password,
            imap,
            smtp,
            counts: Mutex::default(),
        })
    }

    async fn open(&self) -> Result<Imap> {
        Imap::open(&self.imap, &self.mailbox.address, &self.password).await
    }

    async fn take(
        &self,
        raw: Vec<u8>,
        at: jiff::Timestamp,
        is_sent: bool,
        step: &dyn Doorstep,
    ) -> Result<()> {
        let mailbox = self.mailbox.clone();
        // A mail on which the parser panics is passed over, or it would stop all that follow.
        let read = spawn_blocking(move || letter::read(&raw, at, &mailbox, is_sent)).await;
        let Ok(Some(letter)) = read else { return Ok(()) };
        let (key, mut counts) =
            ((letter.sender.address.clone(), at.as_second() / 86_400), self.counts.lock().await);
        let is_a_loop = counts.get(&key) >= Some(&MOST_A_DAY)
            || step
                .thread(&letter.thread)
                .await?
                .is_some_and(|it| it.in_the_last_hour >= MOST_AN_HOUR);
        if !is_a_loop && step.leave(letter).await? {
            counts.retain(|(_, day), _| *day >= key.1);
            *counts.entry(key).or_default() += 1;
        }
        Ok(())
    }

    /// What it answers, and its own `Message-ID`.
    fn addressing(&self, &Sending { key, to, .. }: &Sending<'_>) -> Result<(Answering, String)> {
        let answering = match to {
            To::Thread(thread) => serde_json::from_value(thread.clone())
                .map_err(|it| Fault::Rejected(it.to_string()))?,
            To::Person(to) => Answering {
                to: to.into(),
                subject: "From Skippy".into(),
                thread: digest(key),
                references: Vec::new(),
            },
        };
        let domain = self.mailbox.address.rsplit('@').next().unwrap_or_default();
        let id = format!("{OWN}{}.{}@{domain}", answering.thread, digest(key));
        Ok((answering, id))
    }
}

#[async_trait]
impl Door for Mail {
    async fn listen(&self, step: Arc<dyn Doorstep>) -> Result<Infallible> {
        let step = &*step;
        let sent = async {
            if self.mailbox.is_personal {
                let mut imap = self.open().await?;
                if let Some(folder) = imap.sent_folder().await? {
                    return imap
                        .watch(&folder, step, |raw, at| self.take(raw, at, true, step), || ())
                        .await;
                }
            }
            std::future::pending().await
        };
        let (take, caught_up) =
            (|raw, at| self.take(raw, at, false, step), || step.report(Health::Connected));
        let inbox = self.open().await?.watch("INBOX", step, take, caught_up);
        tokio::select! {
            outcome = inbox => outcome,
            outcome = sent => outcome,
        }
    }

    async fn fetch(&self, enclosure: &Enclosure) -> Result<Vec<u8>> {
        BASE64_STANDARD.decode(&enclosure.source).map_err(|it| Fault::Rejected(it.to_string()))
    }

    fn pack(&self, text: &str, files: Vec<File>) -> Vec<Part> {
        vec![Part { text: text.into(), files }]
    }

    async fn send(&self, sending: &Sending<'_>) -> Result<()> {
        let (answering, id) = self.addressing(sending)?;
        self.smtp.send(smtp::compose(&self.mailbox.address, &id, &answering, sending.part)?).await
    }

    async fn was_sent(&self, sending: &Sending<'_>) -> Result<Option<bool>> {
        let (_, id) = self.addressing(sending)?;
        match self.open().await?.has_sent(&id).await? {
            Some(false) => sleep(FILING).await,
            known => return Ok(known),
        }
        self.open().await?.has_sent(&id).await
    }

    fn archive(self: Arc<Self>) -> Option<Arc<dyn Archive>> {
        Some(self)
    }

    async fn test(&self) -> Result<String> {
        self.open().await?;
        self.smtp.test().await?;
        Ok(format!("He can read and send as {}.", self.mailbox.address))
    }
}
