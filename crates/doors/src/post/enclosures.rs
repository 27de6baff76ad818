//! The files that come with a letter.

use std::time::Duration;

use skippy_messengers::{Enclosure, Fault, Letter};
use skippy_protocol::{Ask, Error, ErrorCode, Result};
use skippy_store::{Person, files::plain_name, limits};
use tokio::time::sleep;

use super::Porter;

/// Between tries at a download.
const WAITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(5)];

impl Porter {
    /// Adds them to the ask, and gives the reason for each that could not be read.
    pub(super) async fn open_enclosures(
        &self,
        letter: &Letter,
        speaker: &Person,
        ask: &mut Ask,
    ) -> Vec<String> {
        let mut unread = Vec::new();
        for enclosure in letter.enclosures.iter().take(limits::FILES) {
            unread
                .extend(self.open(enclosure, speaker, ask).await.err().map(|error| error.message));
        }
        if letter.enclosures.len() > limits::FILES {
            unread.push(format!(
                "Only the first {} files were read. Send the rest again.",
                limits::FILES
            ));
        }
        unread
    }

    async fn open(&self, enclosure: &Enclosure, speaker: &Person, ask: &mut Ask) -> Result<()> {
        let (household, name) = (&self.household, plain_name(&enclosure.name));
        let failed =
            |why: &str| Error::new(ErrorCode::Invalid, format!("{name} could not be read. {why}."));
        let bytes = self
            .fetch(enclosure)
            .await
            .map_err(|fault| failed(&format!("It could not be fetched: {fault}")))?;
        if enclosure.is_voice
            && ask.text.is_empty()
            && let Some(words) = household.hear_note(&name, &bytes).await?
        {
            ask.text = words;
            return if ask.text.is_empty() {
                Err(failed("No words could be made out in it"))
            } else {
                Ok(())
            };
        }
        ask.files
            .push(household.take_file(&household.mind.record_of(speaker), &name, &bytes).await?.id);
        Ok(())
    }

    async fn fetch(&self, enclosure: &Enclosure) -> skippy_messengers::Result<Vec<u8>> {
        for wait in WAITS {
            match self.door.fetch(enclosure).await {
                Err(Fault::Later(..) | Fault::Unknown(_)) => sleep(wait).await,
                outcome => return outcome,
            }
        }
        self.door.fetch(enclosure).await
    }
}
