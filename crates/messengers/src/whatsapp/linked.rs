//! Skippy as one of an account's linked devices. He is sent all its chats, and takes only what is
//! meant for him.

use std::{
    collections::{HashMap, VecDeque},
    convert::Infallible,
    sync::{Arc, Mutex, PoisonError},
};

use async_trait::async_trait;
use futures::future::BoxFuture;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use super::LONGEST;
use crate::{
    Door, Doorstep, Enclosure, File, Gathering, Letter, Part, Result, Sender, Sending, To, apart,
    text::{digest, pieces, untagged},
};

/// His replies come from the account holder's own number.
const SIGNATURE: &str = "\n— Skippy";
/// How the ids of his own messages begin. WhatsApp's own clients begin theirs with the first four.
const OWN: &str = "3EB05C1B";
/// After this, or once anybody else has written, the person has gone back to their own talk.
const FOLLOW_UP: SignedDuration = SignedDuration::from_mins(5);
const OVERHEARD: usize = 40;
const MOST_CHATS: usize = 200;
const MOST_OVERHEARD_BYTES: usize = 2_000;

/// A message in any of the account's chats.
#[derive(Clone, Debug, Default)]
pub struct Heard {
    pub id: String,
    pub chat: String,
    /// The account's chat with itself, which nobody else reads.
    pub is_own_chat: bool,
    /// A phone number's digits, or a whole id if the number is hidden.
    pub sender: String,
    pub name: String,
    pub at: Timestamp,
    pub text: String,
    /// Its words are somebody else's.
    pub is_forwarded: bool,
    pub replies_to: Option<String>,
    pub enclosure: Option<Enclosure>,
}

/// A message is acknowledged only if this succeeds.
pub type Hearer = Arc<dyn Fn(Heard) -> BoxFuture<'static, Result<()>> + Send + Sync>;

/// All that is used of the unofficial client.
#[async_trait]
pub trait Handset: Send + Sync + 'static {
    async fn run(&self, step: Arc<dyn Doorstep>, hear: Hearer) -> Result<Infallible>;
    async fn chat_name(&self, chat: &str) -> Option<String>;
    async fn download(&self, source: &str) -> Result<Vec<u8>>;
    /// WhatsApp shows a message once, however often its `id` is sent.
    async fn send(&self, chat: &str, id: String, part: &Part) -> Result<()>;
    fn number(&self) -> Result<String>;
}

pub struct Linked<H>(Arc<Listener<H>>);

struct Listener<H> {
    handset: H,
    /// In memory only, so that a chat with no tag never reaches the disk.
    chats: Mutex<HashMap<String, Chat>>,
}

/// A chat's bookmark: who asked and when, if nobody else has written since.
type Asked = (String, Timestamp);

#[derive(Default)]
struct Chat {
    /// What has been written since he was last asked.
    unasked: VecDeque<(String, String)>,
    last: Timestamp,
}

impl<H: Handset> Linked<H> {
    pub fn new(handset: H) -> Self {
        Self(Arc::new(Listener { handset, chats: Mutex::default() }))
    }
}

impl<H: Handset> Listener<H> {
    async fn hear(&self, heard: Heard, step: &dyn Doorstep) -> Result<()> {
        if heard.id.starts_with(OWN) || heard.at.as_second() < step.since().as_second() {
            return Ok(());
        }
        let bookmark = digest(&heard.chat);
        let asked =
            step.bookmark(&bookmark).await?.and_then(|it| serde_json::from_str::<Asked>(&it).ok());
        let follows_up = heard.replies_to.as_ref().is_some_and(|id| id.starts_with(OWN))
            || asked.as_ref().is_some_and(|(who, at)| {
                *who == heard.sender
                    && (SignedDuration::ZERO..FOLLOW_UP).contains(&heard.at.duration_since(*at))
            });
        let tagged = untagged(&heard.text).filter(|_| !heard.is_forwarded);
        let is_taken = match tagged.or(follows_up.then(|| heard.text.clone())) {
            Some(words) => step.leave(self.letter(heard.clone(), words).await).await?,
            None => false,
        };
        if asked.map_or(is_taken, |(_, at)| heard.at >= at) {
            let asked = is_taken.then_some((&heard.sender, heard.at));
            step.set_bookmark(&bookmark, &json!(asked).to_string()).await?;
        }
        self.in_chat(&heard.chat, |chat| {
            chat.last = heard.at;
            if is_taken {
                chat.unasked.clear();
            } else if !heard.text.is_empty() {
                let text = &heard.text[..heard.text.floor_char_boundary(MOST_OVERHEARD_BYTES)];
                chat.unasked.push_back((heard.name, text.into()));
                chat.unasked.drain(..chat.unasked.len().saturating_sub(OVERHEARD));
            }
        });
        Ok(())
    }

    async fn letter(&self, heard: Heard, mut text: String) -> Letter {
        let Heard { id, chat, is_own_chat, is_forwarded, sender, name, at, mut enclosure, .. } =
            heard;
        let mut overheard = self.in_chat(&chat, |chat| Vec::from(chat.unasked.clone()));
        if is_forwarded {
            overheard.push(("a forwarded message".into(), std::mem::take(&mut text)));
            enclosure = enclosure.map(|it| Enclosure { is_voice: false, ..it });
        }
        let mut group = None;
        if !is_own_chat {
            let name = self.handset.chat_name(&chat).await.unwrap_or_else(|| chat.clone());
            group = Some(Gathering { id: chat.clone(), name, has_clients: false });
        }
        Letter {
            id: digest(&format!("{chat} {sender} {id}")),
            thread: digest(&chat),
            sender: Sender { address: sender, name, holds_account: false },
            overheard,
            reply_to: chat.into(),
            enclosures: Vec::from_iter(enclosure),
            group,
            at,
            text,
            ..Letter::default()
        }
    }

    fn in_chat<T>(&self, id: &str, work: impl FnOnce(&mut Chat) -> T) -> T {
        let mut chats = self.chats.lock().unwrap_or_else(PoisonError::into_inner);
        if chats.len() >= MOST_CHATS && !chats.contains_key(id) {
            let stalest = chats.values().map(|chat| chat.last).min();
            chats.retain(|_, chat| Some(chat.last) != stalest);
        }
        work(chats.entry(id.into()).or_default())
    }
}

#[async_trait]
impl<H: Handset> Door for Linked<H> {
    async fn listen(&self, step: Arc<dyn Doorstep>) -> Result<Infallible> {
        let hearer = (self.0.clone(), step.clone());
        let hear: Hearer = Arc::new(move |heard| {
            let (listener, step) = hearer.clone();
            Box::pin(async move { listener.hear(heard, &*step).await })
        });
        self.0.handset.run(step, hear).await
    }

    async fn fetch(&self, enclosure: &Enclosure) -> Result<Vec<u8>> {
        self.0.handset.download(&enclosure.source).await
    }

    fn pack(&self, text: &str, files: Vec<File>) -> Vec<Part> {
        let texts = pieces(text, LONGEST - SIGNATURE.len(), char::len_utf16);
        apart(texts.map(|text| format!("{text}{SIGNATURE}")), files)
    }

    async fn send(&self, &Sending { key, to, part, .. }: &Sending<'_>) -> Result<()> {
        let chat = match to {
            To::Thread(chat) => chat.as_str().unwrap_or_default().into(),
            To::Person(hidden) if hidden.contains('@') => hidden.into(),
            To::Person(number) => format!("{number}@s.whatsapp.net"),
        };
        self.0.handset.send(&chat, format!("{OWN}{:.14}", digest(key).to_uppercase()), part).await
    }

    /// It is sent again under the same id, which is safe either way.
    async fn was_sent(&self, _: &Sending<'_>) -> Result<Option<bool>> {
        Ok(Some(false))
    }

    async fn test(&self) -> Result<String> {
        Ok(format!("Linked to +{}. Write @skippy in any of its chats.", self.0.handset.number()?))
    }
}
