//! Sends what is in the post. A send whose outcome is unknown is looked for, and never just repeated.

use std::time::Duration;

use jiff::Timestamp;
use skippy_messengers::{Fault, File, Result, Sending, To};
use skippy_store::{
    Scope,
    doors::{Destination, Fate, Parcel},
};
use skippy_tools::messages::door_name;
use tokio::time::{sleep, timeout};

use super::{AFTER_A_FAILURE, Porter};
use crate::connections::WHEN_LOCKED_OUT;

const LONGEST_WAIT: Duration = Duration::from_mins(30);
/// About a day of them.
const TRIES: u32 = 60;

impl Porter {
    /// Runs for ever. What was waiting is tried at once, as its keys may have been replaced.
    pub async fn send_all(&self) {
        let (mut bell, id) = (self.store().post_bell(), &self.connection().id);
        self.store().hasten_parcels(id).await.unwrap_or_else(|error| tracing::warn!("{error}"));
        loop {
            let outcome = match self.store().next_parcel(id).await {
                Ok(Some(parcel)) if parcel.due <= Timestamp::now() => self.send(parcel).await,
                Ok(next) => {
                    let wait =
                        next.map(|it| Timestamp::now().duration_until(it.due).unsigned_abs());
                    let _ = timeout(wait.unwrap_or(LONGEST_WAIT), bell.changed()).await;
                    Ok(())
                }
                Err(error) => Err(error.into()),
            };
            if let Err(fault) = outcome {
                tracing::warn!("{fault}.");
                sleep(AFTER_A_FAILURE).await;
            }
        }
    }

    async fn send(&self, mut parcel: Parcel) -> Result<()> {
        if parcel.has_lapsed && parcel.parts_sent == 0 {
            return Ok(self.store().end_parcel(&parcel, Fate::Failed).await?);
        }
        let (fate, why) = match self.send_parts(&mut parcel).await {
            Ok(fate) => (fate, "its answer was lost".into()),
            Err(fault) if matches!(fault, Fault::Rejected(_)) || parcel.attempts >= TRIES => (
                if parcel.in_doubt.is_some() { Fate::Unknown } else { Fate::Failed },
                fault.to_string(),
            ),
            Err(fault) => {
                let backoff = Duration::from_secs(1 << parcel.attempts.min(12));
                let wait = match fault {
                    Fault::LockedOut(_) => {
                        self.vitals.note_sending(Some(&fault)).await;
                        WHEN_LOCKED_OUT
                    }
                    Fault::Later(_, Some(asked)) => asked,
                    _ => backoff,
                };
                parcel.due =
                    Timestamp::now().checked_add(wait.min(LONGEST_WAIT)).unwrap_or(parcel.due);
                parcel.attempts += 1;
                return Ok(self.store().note_progress(&parcel).await?);
            }
        };
        if fate == Fate::Sent {
            self.vitals.note_sending(None).await;
        } else {
            self.own_up(&parcel, fate, &why).await?;
        }
        Ok(self.store().end_parcel(&parcel, fate).await?)
    }

    /// `parcel` is left as far as it came.
    async fn send_parts(&self, parcel: &mut Parcel) -> Result<Fate> {
        let files = self
            .store()
            .files_in(parcel)
            .await?
            .into_iter()
            .map(|(name, bytes)| File { name, bytes });
        let (parts, destination) =
            (self.door.pack(&parcel.text, files.collect()), parcel.destination.clone());
        let to = match &destination {
            Destination::Thread(thread) => To::Thread(thread),
            Destination::Person(address) => To::Person(address),
        };
        let mut fate = Fate::Sent;
        for (number, part) in parts.iter().enumerate().skip(parcel.parts_sent as usize) {
            let key = format!("{} {number}", parcel.key);
            let sending = |first_tried| Sending { key: &key, to, part, first_tried };
            let was_sent = match parcel.in_doubt {
                Some(since) => self.door.was_sent(&sending(since)).await?,
                None => Some(false),
            };
            if was_sent.is_none() {
                fate = Fate::Unknown;
            } else if was_sent == Some(false) {
                self.door.await_turn().await;
                let now = Timestamp::now();
                parcel.in_doubt = Some(now);
                let outcome = async {
                    self.store().note_progress(parcel).await?;
                    self.door.send(&sending(now)).await
                };
                let outcome = outcome.await;
                parcel.in_doubt.take_if(|_| !matches!(outcome, Err(Fault::Unknown(_))));
                outcome?;
            }
            (parcel.parts_sent, parcel.in_doubt) = (parcel.parts_sent + 1, None);
            if number + 1 < parts.len() {
                self.store().note_progress(parcel).await?;
            }
        }
        Ok(fate)
    }

    async fn own_up(&self, parcel: &Parcel, fate: Fate, why: &str) -> Result<()> {
        // An alert that fails is in the Inbox already, and word of it would only fail in turn.
        if parcel.key.starts_with(super::alerts::KEY) {
            return Ok(());
        }
        let heading = if fate == Fate::Failed { "Not sent" } else { "It may not have arrived" };
        let text = format!(
            "A message by {} met trouble: {why}. It is not sent again.",
            door_name(self.surface)
        );
        let record =
            self.store().record_of(&self.store().person(parcel.person).await?, Scope::Personal);
        Ok(record
            .tell_once(&format!("{}{}", super::alerts::UNSENT, parcel.key), "", heading, &text)
            .await?)
    }
}
