//! The one interface behind which every messenger stands.

use std::{convert::Infallible, sync::Arc};

use async_trait::async_trait;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use skippy_protocol::app::Health;
use skippy_services::Archive;
pub use skippy_services::Fault;

pub type Result<T> = std::result::Result<T, Fault>;

/// The most of a file that is fetched. Skippy reads no larger one.
pub(crate) const FILE_MEGABYTES: usize = 64;

#[async_trait]
pub trait Door: Send + Sync {
    /// Leaves each letter for Skippy on the step before it acknowledges it, beginning with those
    /// that came while nobody listened.
    async fn listen(&self, step: Arc<dyn Doorstep>) -> Result<Infallible>;

    /// Does what is too slow to do before acknowledging. `after` is the thread's last letter.
    async fn unfold(&self, _letter: &mut Letter, _after: Option<Timestamp>) -> Result<()> {
        Ok(())
    }

    async fn fetch(&self, enclosure: &Enclosure) -> Result<Vec<u8>>;

    /// A reply as this door's messages. It must cut the same text in the same places every time.
    fn pack(&self, text: &str, files: Vec<File>) -> Vec<Part>;

    /// Waits until a rate limit allows a send. A kill during this wait leaves nothing in doubt.
    async fn await_turn(&self) {}

    async fn send(&self, sending: &Sending<'_>) -> Result<()>;

    /// Of a send whose outcome was unknown. None if there is no telling.
    async fn was_sent(&self, sending: &Sending<'_>) -> Result<Option<bool>>;

    /// What can be looked up there, if anything.
    fn archive(self: Arc<Self>) -> Option<Arc<dyn Archive>> {
        None
    }

    /// Says who Skippy is there.
    async fn test(&self) -> Result<String>;
}

/// What a door may ask of the household.
#[async_trait]
pub trait Doorstep: Send + Sync {
    /// Once it returns, the letter is on the disk, or with false is not wanted. One that comes twice is
    /// kept once.
    async fn leave(&self, letter: Letter) -> Result<bool>;
    /// Lets the owner mark a group before anybody writes in it.
    async fn meet(&self, group: &Gathering) -> Result<()>;
    /// None if no letter has come in that thread.
    async fn thread(&self, id: &str) -> Result<Option<Thread>>;
    /// The latest first.
    async fn threads(&self) -> Result<Vec<String>>;
    async fn bookmark(&self, name: &str) -> Result<Option<String>>;
    async fn set_bookmark(&self, name: &str, value: &str) -> Result<()>;
    /// Nothing from before this is answered.
    fn since(&self) -> Timestamp;
    fn report(&self, health: Health);
    /// For a phone to scan.
    fn show_code(&self, code: &str);
}

/// A message that is meant for Skippy. Later releases must still read its JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Letter {
    /// The same each time that it is delivered.
    pub id: String,
    /// The letters of one thread are one conversation.
    pub thread: String,
    pub sender: Sender,
    /// None if only the sender will read the reply.
    pub group: Option<Gathering>,
    pub reply_to: Value,
    pub at: Timestamp,
    pub subject: String,
    pub text: String,
    pub enclosures: Vec<Enclosure>,
    /// What others wrote, oldest first: who, and their words.
    pub overheard: Vec<(String, String)>,
}

/// One whom the service itself vouches for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sender {
    pub address: String,
    pub name: String,
    /// The connection is theirs.
    pub holds_account: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gathering {
    pub id: String,
    pub name: String,
    /// It is shared with another organisation.
    pub has_clients: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enclosure {
    pub name: String,
    pub is_voice: bool,
    /// What the door needs to fetch it.
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thread {
    pub first: Timestamp,
    pub in_the_last_hour: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// One message, in the door's own markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub text: String,
    pub files: Vec<File>,
}

#[derive(Clone, Copy, Debug)]
pub struct Sending<'a> {
    /// The same at every try, and for no other part.
    pub key: &'a str,
    pub to: To<'a>,
    pub part: &'a Part,
    pub first_tried: Timestamp,
}

#[derive(Clone, Copy, Debug)]
pub enum To<'a> {
    /// A letter's `reply_to`.
    Thread(&'a Value),
    /// A sender's address.
    Person(&'a str),
}

impl File {
    pub(crate) fn media_type(&self) -> String {
        mime_guess::from_path(&self.name).first_or_octet_stream().to_string()
    }
}

/// For a door whose messages hold either words or one file.
pub(crate) fn apart(texts: impl Iterator<Item = String>, files: Vec<File>) -> Vec<Part> {
    let files = files.into_iter().map(|file| Part { files: vec![file], ..Part::default() });
    texts.map(|text| Part { text, ..Part::default() }).chain(files).collect()
}
