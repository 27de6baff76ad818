//! Writes a mail, and sends it.

use std::time::Duration;

use lettre::{
    AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor,
    message::{
        Attachment, Body, Mailbox as Named, MultiPart, SinglePart,
        header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue},
    },
    transport::smtp::{self, authentication::Credentials},
};
use reqwest::Url;
use skippy_services::address::is_local;
use tokio::time::timeout;

use super::letter::{Answering, is_plain};
use crate::{Fault, Part, Result};

const CONNECTING: Duration = Duration::from_secs(30);
const SENDING: Duration = Duration::from_secs(300);

pub struct Smtp(AsyncSmtpTransport<Tokio1Executor>);

impl Smtp {
    pub fn new(url: &Url, login: &str, password: &str) -> Result<Self> {
        type Transport = AsyncSmtpTransport<Tokio1Executor>;
        let host = url.host_str().unwrap_or_default();
        let mut transport = match url.scheme() {
            "smtps" => Transport::relay(host).map_err(Fault::later)?,
            _ if is_local(url) => Transport::builder_dangerous(host),
            _ => Transport::starttls_relay(host).map_err(Fault::later)?,
        };
        if let Some(port) = url.port() {
            transport = transport.port(port);
        }
        let credentials = Credentials::new(login.into(), password.into());
        Ok(Self(transport.credentials(credentials).timeout(Some(CONNECTING)).build()))
    }

    pub async fn test(&self) -> Result<()> {
        let tried = timeout(CONNECTING, self.0.test_connection()).await;
        tried
            .map_err(|_| Fault::later("it did not answer"))?
            .map(drop)
            .map_err(|it| explain(&it).repeatable())
    }

    pub async fn send(&self, mail: Message) -> Result<()> {
        let sent = timeout(SENDING, self.0.send(mail)).await;
        sent.map_err(|_| Fault::Unknown("it stopped answering".into()))?
            .map(drop)
            .map_err(|it| explain(&it))
    }
}

pub fn compose(from: &str, id: &str, answering: &Answering, part: &Part) -> Result<Message> {
    let Answering { to, subject, references, .. } = answering;
    let named = |name: Option<&str>, address: &str| {
        Ok::<_, Fault>(Named::new(name.map(String::from), address.parse().map_err(rejected)?))
    };
    let subject =
        subject.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty());
    let subject = subject.collect::<Vec<_>>().join(" ");
    let is_marked = references.is_empty() || subject.to_lowercase().starts_with("re:");
    let automatic = if references.is_empty() { "auto-generated" } else { "auto-replied" };
    let mut mail = Message::builder()
        .from(named(Some("Skippy"), from)?)
        .to(named(None, to)?)
        .subject(if is_marked { subject } else { format!("Re: {subject}") })
        .message_id(Some(format!("<{id}>")))
        .raw_header(HeaderValue::new(
            HeaderName::new_from_ascii_str("Auto-Submitted"),
            automatic.into(),
        ));
    let references: Vec<_> =
        references.iter().filter(|id| is_plain(id)).map(|id| format!("<{id}>")).collect();
    if let Some(parent) = references.last() {
        mail = mail.in_reply_to(parent.clone()).references(references.join(" "));
    }

    let text = SinglePart::plain(part.text.clone());
    if part.files.is_empty() {
        return mail.singlepart(text).map_err(rejected);
    }
    let mut parts = MultiPart::mixed().singlepart(text);
    for file in &part.files {
        let kind = ContentType::parse(&file.media_type()).map_err(rejected)?;
        // Base64 even for text, whose line ends would otherwise be changed.
        let body = Body::new_with_encoding(file.bytes.clone(), ContentTransferEncoding::Base64);
        let body = body.map_err(|_| rejected("a file could not be encoded"))?;
        parts = parts.singlepart(Attachment::new(file.name.clone()).body(body, kind));
    }
    mail.multipart(parts).map_err(rejected)
}

fn explain(error: &smtp::Error) -> Fault {
    let why = error.to_string();
    match error.status().map(u16::from) {
        Some(530 | 534 | 535) => Fault::LockedOut("it refused the address and password".into()),
        Some(500..) => Fault::Rejected(why),
        Some(_) => Fault::later(why),
        None if error.is_tls() || error.is_client() || why.starts_with("Connection error") => {
            Fault::later(why)
        }
        None => Fault::Unknown(why),
    }
}

fn rejected(why: impl ToString) -> Fault {
    Fault::Rejected(why.to_string())
}
