//! Whether a mail is for Skippy, and if so what it says.

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::Timestamp;
use mail_parser::{HeaderValue, Message, MessageParser, MessagePart, MimeHeaders};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Mailbox, quoting, trust};
use crate::{
    Enclosure, Gathering, Letter, Sender,
    text::{digest, untagged},
};

/// How the ids of his own mails begin. The thread comes next, since some programs quote only the id
/// that they answer.
pub const OWN: &str = "skippy.";
/// The first and the latest, so that the header does not grow with its thread.
const REFERENCES: usize = 20;
const QUOTED_BYTES: usize = 20_000;
/// He has the conversation already, and needs only what an answer between the lines refers to.
const OWN_QUOTED_BYTES: usize = 600;

/// A letter's `reply_to`.
#[derive(Default, Serialize, Deserialize)]
pub struct Answering {
    pub to: String,
    pub subject: String,
    pub thread: String,
    /// The last is the mail that is answered.
    pub references: Vec<String>,
}

/// `is_sent` is true of the folder in which the account's own mail is filed.
pub fn read(raw: &[u8], at: Timestamp, mailbox: &Mailbox, is_sent: bool) -> Option<Letter> {
    let mail = MessageParser::new().parse(raw)?;
    let (address, name) = trust::sender(&mail)?;
    let is_holder = address == mailbox.address;
    let is_genuine = match trust::header(&mail, "Authentication-Results") {
        Some(results) => trust::passes(results, &mailbox.authenticator, &address),
        // It never left the account. One that was only received, and filed here, has the header.
        None => is_sent,
    };
    let id = mail
        .message_id()
        .map_or_else(|| format!("{}@unnamed", digest(&String::from_utf8_lossy(raw))), String::from);
    let is_his = id.starts_with(OWN) || is_holder && !mailbox.is_personal;
    if !is_genuine || is_sent && !is_holder || is_his || trust::is_automatic(&mail, &address) {
        return None;
    }

    let (parent, subject) = (ids(mail.in_reply_to()).pop(), mail.subject().unwrap_or_default());
    let answers_him = parent.as_ref().is_some_and(|id| id.starts_with(OWN));
    let (new, mut quoted) = quoting::split(&mail);
    // A reply keeps its thread's subject, and whoever answers did not write the tag in it.
    let tags_subject = parent.is_none() && untagged(subject).is_some();
    let is_between_us =
        answers_him && recipients(&mail).all(|it| it.eq_ignore_ascii_case(&mailbox.address));
    if mailbox.is_personal && !(tags_subject || is_between_us || untagged(&new).is_some()) {
        return None;
    }

    let mut references = ids(mail.references());
    references.extend(parent.filter(|parent| !references.contains(parent)));
    let named = references.iter().rev().find_map(|id| id.strip_prefix(OWN)?.split('.').next());
    let thread = named.filter(|it| it.len() == 24 && it.bytes().all(|it| it.is_ascii_hexdigit()));
    let thread = thread.map_or_else(|| digest(references.first().unwrap_or(&id)), String::from);
    references.push(id.clone());
    references.drain(1..references.len().saturating_sub(REFERENCES).max(1));
    quoted.truncate(quoted.floor_char_boundary(if answers_him {
        OWN_QUOTED_BYTES
    } else {
        QUOTED_BYTES
    }));

    // The mailbox's holder could read the answer in their Sent folder.
    let group = (mailbox.is_personal && !is_holder).then(|| {
        let id = format!("{address}, writing to {}", mailbox.address);
        Gathering { name: id.clone(), id, has_clients: false }
    });
    let mut overheard =
        Vec::from_iter((!quoted.is_empty()).then(|| ("quoted in the mail".into(), quoted)));
    let enclosures = enclosures(&mail, &mut overheard);
    Some(Letter {
        id: digest(&format!("{address} {id}")),
        reply_to: json!(Answering {
            to: address.clone(),
            subject: subject.into(),
            thread: thread.clone(),
            references
        }),
        sender: Sender { address, name, holds_account: is_holder },
        subject: if answers_him {
            String::new()
        } else {
            untagged(subject).unwrap_or(subject.into())
        },
        text: untagged(&new).unwrap_or(new),
        thread,
        group,
        at,
        enclosures,
        overheard,
    })
}

/// A mail that is attached is quoted text, and its own files count as this one's.
fn enclosures(mail: &Message, overheard: &mut Vec<(String, String)>) -> Vec<Enclosure> {
    let mut found = Vec::new();
    for part in mail.attachments() {
        if let Some(inner) = part.message() {
            let text = inner.body_text(0).unwrap_or_default();
            let text = format!(
                "{}\n{}",
                inner.subject().unwrap_or_default(),
                &text[..text.floor_char_boundary(QUOTED_BYTES)]
            );
            overheard.push(("a forwarded mail".into(), text));
            found.extend(
                inner.attachments().filter(|part| !part.is_message()).filter_map(enclosure),
            );
        } else {
            found.extend(enclosure(part));
        }
    }
    // An invitation comes both as a body and as a file.
    found.dedup_by(|one, other| one.source == other.source);
    found
}

fn enclosure(part: &MessagePart) -> Option<Enclosure> {
    const LOGO_BYTES: usize = 30_000;
    let (kind, bytes) = (part.content_type(), part.contents());
    let is_attached = part.content_disposition().is_some_and(|it| it.is_attachment());
    let is_logo = !is_attached && part.content_id().is_some() && bytes.len() < LOGO_BYTES;
    let name = match (part.attachment_name(), kind.and_then(|kind| kind.subtype())) {
        (_, Some("pgp-signature" | "pkcs7-signature" | "x-pkcs7-signature")) => return None,
        _ if is_logo => return None,
        (Some(name), _) => name.into(),
        (None, Some("calendar")) => "invitation.ics".into(),
        (None, _) => "attachment".into(),
    };
    let is_voice = kind.is_some_and(|kind| kind.ctype() == "audio");
    Some(Enclosure { name, is_voice, source: BASE64_STANDARD.encode(bytes) })
}

/// Only those that are safe to write back into a header.
fn ids(header: &HeaderValue) -> Vec<String> {
    let ids = header.as_text_list().unwrap_or_default().iter();
    ids.filter(|id| is_plain(id)).map(ToString::to_string).collect()
}

pub fn is_plain(id: &str) -> bool {
    id.len() < 900 && id.bytes().all(|it| it.is_ascii_graphic() && !b"<>".contains(&it))
}

fn recipients<'a>(mail: &'a Message) -> impl Iterator<Item = &'a str> {
    let lists = [mail.to(), mail.cc(), mail.bcc()].into_iter().flatten();
    lists.flat_map(|list| list.iter()).filter_map(|it| it.address())
}
