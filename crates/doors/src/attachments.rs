//! Takes in the files that people send: reads each, and keeps it with its text.

use skippy_audio::AudioFile;
use skippy_files::Contents;
use skippy_protocol::{Ask, Error, ErrorCode, FileInfo, Result};
use skippy_store::{
    Person, Record,
    files::{self, names, plain_name},
    limits,
};
use skippy_voice::transcribe_file;
use tokio::{
    runtime::Handle,
    sync::{Semaphore, mpsc::unbounded_channel},
    task::spawn_blocking,
};

use crate::household::Household;

/// Each takes a core, and a call needs one too. A long voice note must not hold up a photo.
pub(crate) struct Readers {
    parsers: Semaphore,
    listener: Semaphore,
}

impl Default for Readers {
    fn default() -> Self {
        Self { parsers: Semaphore::new(2), listener: Semaphore::new(1) }
    }
}

impl Household {
    /// A file that cannot be read is refused with the reason, and is not kept.
    pub async fn take_file(&self, record: &Record, name: &str, bytes: &[u8]) -> Result<FileInfo> {
        let name = &plain_name(name);
        let (text, picture) = match self.parse(name, bytes).await? {
            Contents::Text { text, picture } => (text, picture),
            Contents::Recording(sound) => {
                (skippy_files::transcript(&self.words_in(sound).await?), None)
            }
        };
        record
            .add_file(files::Contents { name, bytes, text: &text, picture: picture.as_deref() })
            .await
    }

    /// An ask that has only files takes their names for its words.
    pub async fn captioned(&self, person: &Person, mut ask: Ask) -> Result<Ask> {
        if ask.text.trim().is_empty() {
            ask.files.truncate(limits::FILES + 1);
            let record = self.mind.record_for(person, ask.test_turn);
            ask.text = names(&record.files_named(&ask.files).await?);
        }
        Ok(ask)
    }

    /// The words of a voice note, which is not kept. None if it is another kind of file.
    pub async fn hear_note(&self, name: &str, bytes: &[u8]) -> Result<Option<String>> {
        let Contents::Recording(sound) = self.parse(&plain_name(name), bytes).await? else {
            return Ok(None);
        };
        Ok(Some(self.words_in(sound).await?.join(" ")))
    }

    async fn parse(&self, name: &str, bytes: &[u8]) -> Result<Contents> {
        let _parser = self.readers.parsers.acquire().await;
        skippy_files::read(name, bytes).await
    }

    async fn words_in(&self, sound: Box<AudioFile>) -> Result<Vec<String>> {
        let _listener = self.readers.listener.acquire().await;
        let (hearing, runtime) = (self.local_hearing().await?, Handle::current());
        let (heard, mut pieces) = unbounded_channel();
        let stopped = || {
            Error::new(ErrorCode::Disconnected, "The recording was not heard out. Send it again.")
        };
        // A thread of its own, because the voice detector cannot move between threads. It stops at
        // the next piece if the sender has left.
        let listening = spawn_blocking(move || {
            let pass_on = |words: &str| heard.send(words.to_owned()).map_err(|_| stopped());
            runtime.block_on(transcribe_file(&hearing, *sound, pass_on))
        });
        let mut words = Vec::new();
        while pieces.recv_many(&mut words, usize::MAX).await > 0 {}
        listening.await.map_err(|_| stopped())??;
        Ok(words)
    }
}
