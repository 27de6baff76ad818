//! Takes each letter through a turn. A thread's letters go in order, and threads go side by side.

use std::{collections::HashMap, sync::Arc};

use serde_json::json;
use skippy_messengers::Letter;
use skippy_protocol::{Ask, ErrorCode, ReplyEvent, Result, TurnState, app::Company};
use skippy_store::{
    Person,
    doors::{Destination, NewParcel, Way},
    limits,
};
use tokio::{task::JoinSet, time::sleep};

use super::{AFTER_A_FAILURE, Porter, relaying::relay, wording::Reply};

const PASSED_ON: &str = "(Passed on, with no words.)";
const THREADS_AT_ONCE: usize = 4;
/// A message that stops Skippy this often is not tried again.
const TRIES: u32 = 3;

impl Porter {
    /// Runs for ever. It begins once the door has caught up, so that what came late keeps its order.
    pub async fn answer_all(self: &Arc<Self>) {
        self.vitals.caught_up().await;
        let (mut bell, mut answering) = (self.store().post_bell(), JoinSet::new());
        let mut busy = HashMap::new();
        loop {
            let waiting = self.store().unanswered(&self.connection().id).await;
            for (place, thread) in
                waiting.inspect_err(|error| tracing::warn!("{error}")).unwrap_or_default()
            {
                if busy.len() < THREADS_AT_ONCE && !busy.values().any(|it| *it == thread) {
                    let porter = self.clone();
                    let task = answering.spawn(async move {
                        if let Err(error) = porter.answer(place).await {
                            tracing::warn!("{error}");
                            sleep(AFTER_A_FAILURE).await;
                        }
                    });
                    busy.insert(task.id(), thread);
                }
            }
            tokio::select! {
                Some(ended) = answering.join_next_with_id() => {
                    // After a crash its thread stays busy, and so is not tried over and over.
                    busy.retain(|task, _| !ended.as_ref().is_ok_and(|(id, ())| id == task));
                }
                _ = bell.changed() => {}
            }
        }
    }

    async fn answer(&self, place: i64) -> Result<()> {
        let (mut letter, after) = self.store().letter::<Letter>(place).await?;
        // They may have been removed since.
        let Some(sender) = self.member(&letter.sender).await? else {
            return self.store().answer_letter(place, None).await;
        };
        let (key, person) = (format!("{}:{}", self.name(), letter.id), sender.id);
        let parcel = |destination, text, files| NewParcel {
            key: format!("{place} {key}"),
            way: self.way(destination),
            person,
            text,
            files,
        };

        let mut speaker = sender.clone();
        if let Some(gathering) = &letter.group {
            let group = self.group(gathering).await?;
            if group.company == Company::Clients || letter.id.is_empty() {
                let text = format!(
                    "I don't answer in {}, as it is marked client-facing. Ask me here.",
                    group.name
                );
                let refusal = parcel(Destination::Person(letter.sender.address), text, Vec::new());
                return self.store().answer_letter(place, Some(refusal)).await;
            }
            speaker = self
                .store()
                .enter_group(&group, &self.connection().id, &letter.reply_to)
                .await?
                .voiced_by(sender);
        }
        if let Err(fault) = self.door.unfold(&mut letter, after).await {
            tracing::warn!("{} left a message half read: {fault}.", self.connection().name());
        }
        let reply = self.reply_to(&mut letter, &speaker, &key).await?;
        let (text, files) = self.worded(reply, &speaker).await?;
        self.store()
            .answer_letter(place, Some(parcel(Destination::Thread(letter.reply_to), text, files)))
            .await
    }

    async fn reply_to(&self, letter: &mut Letter, speaker: &Person, key: &str) -> Result<Reply> {
        let mut reply = Reply::default();
        if let Some((answer, rest)) = self.take_approval(&letter.text, speaker).await {
            reply.lines.push(answer);
            // A mail's signature is no ask.
            if letter.enclosures.is_empty() && super::approving::is_only_a_sign_off(&rest) {
                return Ok(reply);
            }
            letter.text = rest;
        }
        let conversation = format!("{}:{}", self.name(), letter.thread);
        let mut ask = Ask::new(key, conversation, self.surface, letter.text.trim());
        let unread = self.open_enclosures(letter, speaker, &mut ask).await;
        reply.lines.extend(unread.iter().cloned());
        ask.aside = Some(self.aside(letter, speaker, &unread));
        let way = self.way(Destination::Thread(letter.reply_to.clone()));
        ask.way_back = Some(json!(way).to_string());
        ask.overheard = std::mem::take(&mut letter.overheard);
        if ask.text.is_empty() && unread.is_empty() {
            // The subject of what is forwarded is somebody else's words.
            ask.text =
                if ask.overheard.is_empty() { letter.subject.trim() } else { PASSED_ON }.into();
        }
        let ask = self.household.captioned(speaker, ask).await?;
        match limits::check_ask(&ask) {
            Ok(()) => reply.take(self.converse(ask, speaker, way).await?),
            Err(_) if ask.text.is_empty() && !unread.is_empty() => {}
            Err(refusal) => reply.lines.push(refusal.message),
        }
        Ok(reply)
    }

    /// A turn that a kill cut off is taken again, unless it had changed something.
    async fn converse(&self, mut ask: Ask, speaker: &Person, way: Way) -> Result<TurnState> {
        let (household, key) = (&self.household, ask.client_turn_id.clone());
        household.understand().await;
        for attempt in 2.. {
            // Apart from the door, so that a turn is finished though its door is closed meanwhile.
            let mut turn = household.mind.brain_for(speaker.clone()).begin(ask.clone());
            turn.commit();
            let ending =
                household.tasks.spawn(relay(turn, self.store().clone(), way.clone(), speaker.id));
            let error = match ending.await.ok().flatten() {
                Some(ReplyEvent::Done { answer }) => return Ok(TurnState::Done(answer)),
                Some(ReplyEvent::Failed { error }) => error,
                _ => break,
            };
            // If not even the words were saved, the letter waits.
            let state = household
                .mind
                .turn_state(speaker, &ask.client_turn_id)
                .await
                .map_err(|_| error.clone())?;
            let is_harmless =
                matches!(&state, TurnState::Failed { receipts, .. } if receipts.is_empty());
            if error.code != ErrorCode::Disconnected || !is_harmless || attempt > TRIES {
                return Ok(state);
            }
            // The letter still holds the words, and the next try records them.
            household.mind.record_of(speaker).take_back(&ask).await?;
            ask.client_turn_id = format!("{key} {attempt}");
        }
        household.mind.turn_state(speaker, &ask.client_turn_id).await
    }

    /// How the ids of its conversations and turns begin.
    fn name(&self) -> String {
        skippy_tools::messages::door_name(self.surface).to_lowercase()
    }
}
