//! A turn from its first thought to its last write.

use futures::future::{join, try_join};
use jiff::ZonedDateTime;
use skippy_protocol::{Ask, Error, ErrorCode, ReplyEvent, Result};
use skippy_store::{NewTurn, Outcome, Reply, Window};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::reply;
use crate::context::Context;
use crate::line::{Ahead, Place};
use crate::mind::Thread;

/// The task's view of whoever holds the turn.
pub(super) struct Caller {
    pub events: Events,
    /// Closes unsent if the turn is withdrawn.
    pub committed: oneshot::Receiver<Commit>,
    /// Sent when a committed turn is dropped, before `stop` fires.
    pub released: oneshot::Receiver<Release>,
    pub stop: CancellationToken,
}

pub(super) struct Commit {
    pub claim: Option<Place>,
    pub write: Place,
    pub earlier: Ahead,
}

pub(super) struct Release {
    pub heard: Option<usize>,
    pub write: Place,
}

pub(super) struct Events(pub mpsc::UnboundedSender<ReplyEvent>);

impl Events {
    pub fn send(&self, event: ReplyEvent) {
        // A caller who has left does not stop the turn from being written.
        self.0.send(event).ok();
    }

    fn end(self, outcome: Result<Outcome>) {
        self.send(match outcome.and_then(Outcome::answer) {
            Ok(answer) => ReplyEvent::Done { answer },
            Err(error) => ReplyEvent::Failed { error },
        });
    }
}

impl Caller {
    /// Ends a turn that runs and writes nothing: one that is refused, or a repeat.
    pub async fn answer_with(self, outcome: impl Future<Output = Result<Outcome>>) {
        let Self { events, committed, released, stop } = self;
        drop(released);
        if committed.await.is_err() {
            return;
        }
        let Some(outcome) = stop.run_until_cancelled(outcome).await else { return };
        if let Ok(Outcome { turn_id, reply }) = &outcome {
            events.send(ReplyEvent::Recorded { turn_id: turn_id.clone() });
            if !reply.text.is_empty() {
                events.send(ReplyEvent::Text { text: reply.text.clone() });
            }
        }
        events.end(outcome);
    }
}

pub(super) struct Task {
    pub thread: Thread,
    pub id: String,
    pub ask: Ask,
}

impl Task {
    pub async fn run(self, caller: Caller, earlier_writes: Ahead) {
        let record = &self.thread.record;
        earlier_writes.gone().await;
        let repeat = record.outcome(&self.ask.client_turn_id);
        match try_join(repeat, record.window(&self.ask.conversation_id)).await {
            Err(error) => caller.answer_with(async { Err(error) }).await,
            Ok((Some(first), _)) => caller.answer_with(async { Ok(first) }).await,
            Ok((None, window)) => {
                self.converse(caller, window).await;
                self.thread.warm_if_idle().await;
            }
        }
    }

    /// The result of the turn that already holds this client id, once it has one.
    pub async fn outcome_of(self, first: Ahead) -> Result<Outcome> {
        first.gone().await;
        self.thread.record.outcome(&self.ask.client_turn_id).await?.ok_or_else(|| {
            let message = "This message was sent twice at once and was not saved. Send it again.";
            Error::new(ErrorCode::Busy, message)
        })
    }

    async fn converse(&self, caller: Caller, window: Window) {
        let Caller { events, committed, released, stop } = caller;
        let provider = self.thread.provider();
        let context = Context::new(window, provider.is_small());
        let note = context.note(&ZonedDateTime::now(), self.ask.spoken);
        let turn = NewTurn {
            id: &self.id,
            ask: &self.ask,
            note: note.as_deref(),
            window_from: context.window_from(),
        };

        // The model goes on while the person finishes and while their words reach the disk.
        let request = context.asking(turn.note, &self.ask.text);
        let thinking = reply::think(&*provider, request, &events, &stop);
        let recording = async {
            let Commit { claim, write, earlier } = committed.await.ok()?;
            earlier.gone().await;
            let recorded = self.thread.write(self.thread.record.start_turn(turn)).await;
            match recorded {
                Ok(()) => events.send(ReplyEvent::Recorded { turn_id: self.id.clone() }),
                Err(_) => stop.cancel(),
            }
            drop(write);
            Some((claim, recorded))
        };
        let (reply, Some((claim, recorded))) = join(thinking, recording).await else { return };
        match recorded {
            Ok(()) => self.conclude(reply, claim, events, released).await,
            Err(error) => {
                // The id is free before the caller hears, so that they can try it again.
                drop(claim);
                events.end(Err(error));
            }
        }
    }

    async fn conclude(
        &self,
        mut reply: Reply,
        claim: Option<Place>,
        events: Events,
        mut released: oneshot::Receiver<Release>,
    ) {
        // If the turn is already dropped, words that nobody heard need never be written.
        let (ending, _) = self.thread.promise_write();
        let release = released.try_recv().ok();
        reply::keep_heard(&mut reply, release.as_ref().and_then(|release| release.heard));
        let saved = self.save(&reply).await;
        drop((claim, ending));
        events.end(saved.map(|()| Outcome { turn_id: self.id.clone(), reply: reply.clone() }));

        // A call holds the turn until its reply has been played, or cut off.
        if release.is_none()
            && let Ok(Release { heard, write }) = released.await
        {
            if reply::keep_heard(&mut reply, heard) {
                self.save(&reply).await.ok();
            }
            drop(write);
        }
    }

    async fn save(&self, reply: &Reply) -> Result<()> {
        self.thread.write(self.thread.record.end_turn(&self.id, reply)).await
    }
}
