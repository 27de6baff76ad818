//! A turn from its first thought to its last write.

use std::time::Instant;

use futures::FutureExt;
use futures::future::{BoxFuture, join, pending, ready, try_join};
use skippy_protocol::app::{LastWrite, Trace};
use skippy_protocol::{Action, Ask, Error, ErrorCode, ReplyEvent, Result};
use skippy_store::{NewTurn, Outcome, Reply};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time;
use tokio_util::sync::CancellationToken;

use super::acting::Hands;
use super::briefing::{self, Briefing};
use super::gate::Gate;
use super::narrator::Narrator;
use super::sight::Sight;
use super::thinking::{Thinking, Thought};
use super::{goal, milliseconds_since, warn_unwritten};
use crate::context::Present;
use crate::line::{Ahead, Place};
use crate::thread::Thread;

/// The task's view of whoever holds the turn.
pub(super) struct Caller {
    pub events: Events,
    /// None if the turn is withdrawn.
    pub committed: BoxFuture<'static, Option<Commit>>,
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

pub(super) struct Events {
    sender: mpsc::UnboundedSender<ReplyEvent>,
    last_words: watch::Sender<time::Instant>,
}

impl Events {
    pub fn new(sender: mpsc::UnboundedSender<ReplyEvent>) -> Self {
        Self { sender, last_words: watch::Sender::new(time::Instant::now()) }
    }

    pub fn send(&self, event: ReplyEvent) {
        if let ReplyEvent::Text { text } | ReplyEvent::Progress { text } = &event
            && !text.trim().is_empty()
        {
            self.last_words.send_replace(time::Instant::now());
        }
        // A caller who has left does not stop the turn from being written.
        self.sender.send(event).ok();
    }

    pub fn last_words(&self) -> time::Instant {
        *self.last_words.borrow()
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
        if committed.await.is_none() {
            return;
        }
        let Some(outcome) = stop.run_until_cancelled(outcome).await else { return };
        if let Ok(Outcome { turn_id, reply, receipts }) = &outcome {
            events.send(ReplyEvent::Recorded { turn_id: turn_id.clone() });
            for receipt in receipts {
                events.send(ReplyEvent::Receipt { receipt: receipt.clone() });
            }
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
    pub began: Instant,
}

impl Task {
    pub async fn run(mut self, mut caller: Caller, earlier_writes: Ahead) {
        // A typed turn has no draft, so its caller may hold it back until Skippy is ready for it.
        if !self.ask.spoken {
            let Some(commit) = caller.committed.await else { return };
            self.began = Instant::now();
            commit.earlier.gone().await;
            caller.committed = ready(Some(commit)).boxed();
        }
        let attention = self.thread.shared.attention.hold();
        earlier_writes.gone().await;
        let repeat = self.thread.record.outcome(&self.ask.client_turn_id);
        match try_join(repeat, Briefing::prepare(&self.thread, self.present(), self.began)).await {
            Err(error) => caller.answer_with(async { Err(error) }).await,
            Ok((Some(first), _)) => caller.answer_with(async { Ok(first) }).await,
            Ok((None, briefing)) => {
                self.converse(caller, briefing).await;
                self.thread.warm_if_idle().await;
            }
        }
        drop(attention);
    }

    /// The result of the turn that already holds this client id, once it has one.
    pub async fn outcome_of(self, first: Ahead) -> Result<Outcome> {
        first.gone().await;
        self.thread.record.outcome(&self.ask.client_turn_id).await?.ok_or_else(|| {
            let message = "This message was sent twice at once and was not saved. Send it again.";
            Error::new(ErrorCode::Busy, message)
        })
    }

    async fn converse(&self, caller: Caller, briefing: Briefing) {
        let Caller { events, committed, released, stop } = caller;
        let Briefing { window_from, opening, earlier, trace } = briefing;
        let note = opening.note.clone();
        let Self { thread, id, ask, .. } = self;
        let (may_write, mut recorded) = watch::channel(false);

        // The model goes on while the person finishes and while their words reach the disk.
        let narrator = Narrator::new(&events);
        let thinking = Thinking {
            thread,
            stop: &stop,
            present: self.present(),
            gate: Gate::new(&thread.shared.reader, &events, ask, earlier),
            hands: Hands::new(
                thread,
                id,
                recorded.clone(),
                &stop,
                &narrator,
                opening.provenance.clone(),
            ),
            opening,
            told: 0,
            trace,
            exchange: Vec::new(),
            sight: Sight::default(),
        };
        let thinking = async {
            // A screen shows text as it comes, and none may be shown before the turn is recorded.
            if !ask.spoken {
                recorded.changed().await.ok();
            }
            let company = async {
                if recorded.wait_for(|&recorded| recorded).await.is_ok() {
                    narrator.keep_company().await;
                }
                pending().await
            };
            tokio::select! {
                thought = thinking.run() => thought,
                thought = company => thought,
            }
        };
        let recording = async {
            // Owned here, so that it closes if the turn is withdrawn.
            let may_write = may_write;
            let Commit { claim, write, earlier } = committed.await?;
            earlier.gone().await;
            let turn = NewTurn { id, ask, note: note.as_deref(), window_from };
            let recorded = thread.record.start_turn(turn).await.inspect_err(warn_unwritten);
            match recorded {
                Ok(()) => events.send(ReplyEvent::Recorded { turn_id: id.clone() }),
                Err(_) => stop.cancel(),
            }
            may_write.send_replace(recorded.is_ok());
            drop(write);
            Some((claim, recorded))
        };
        let (thought, Some((claim, recorded))) = join(thinking, recording).await else {
            return;
        };
        match recorded {
            Ok(()) => self.conclude(thought, claim, events, released).await,
            Err(error) => {
                // The id is free before the caller hears, so that they can try it again.
                drop(claim);
                thread.note_write(LastWrite::Failed);
                events.end(Err(error));
                thread.raise_doubt().await;
            }
        }
    }

    async fn conclude(
        &self,
        Thought { mut reply, receipts, mut trace, partly_failed }: Thought,
        claim: Option<Place>,
        events: Events,
        mut released: oneshot::Receiver<Release>,
    ) {
        let (ending, _) = self.thread.promise_write();
        trace.total_ms = milliseconds_since(self.began);
        if !self.ask.spoken {
            self.reflect(&mut trace).await;
        }
        // If the turn is already dropped, words that nobody heard need never be written.
        let release = released.try_recv().ok();
        keep_heard(&mut reply, release.as_ref().and_then(|release| release.heard));
        let saved = self.save(&reply, &trace).await;
        self.thread.note_write(
            match receipts.iter().any(|receipt| receipt.action == Action::Queued) {
                _ if partly_failed || saved.is_err() => LastWrite::Failed,
                true => LastWrite::Unconfirmed,
                false => LastWrite::Landed,
            },
        );
        drop((claim, ending));
        let outcome = Outcome { turn_id: self.id.clone(), reply: reply.clone(), receipts };
        let has_failed = saved.is_err() || reply.failure.is_some();
        events.end(saved.map(|()| outcome));
        if has_failed {
            let _afterthought = self.thread.promise_afterthought();
            self.thread.raise_doubt().await;
        }

        // A call holds the turn until its reply has been played, or cut off.
        let release = if release.is_some() { release } else { released.await.ok() };
        let Some(Release { heard, write }) = release else { return };
        if keep_heard(&mut reply, heard) {
            self.save(&reply, &trace).await.ok();
        }
        // Until now, the voice needed the processor.
        if self.ask.spoken {
            let _afterthought = self.thread.promise_afterthought();
            drop(write);
            self.reflect(&mut trace).await;
            self.thread.record.save_trace(&self.id, &trace).await.inspect_err(warn_unwritten).ok();
        }
    }

    /// Adds to the trace what the reply did not need.
    async fn reflect(&self, trace: &mut Trace) {
        if briefing::is_assessed_later(&self.thread, &self.ask) {
            trace.assessment = briefing::assess(&self.thread, &self.ask).await;
        }
        trace.goal = goal::served(&self.thread, &self.ask.text).await;
    }

    fn present(&self) -> Present<'_> {
        Present { id: &self.id, ask: &self.ask }
    }

    async fn save(&self, reply: &Reply, trace: &Trace) -> Result<()> {
        self.thread.record.end_turn(&self.id, reply, trace).await.inspect_err(warn_unwritten)
    }
}

/// Cuts the reply down to its first `heard` bytes, and says whether that lost any words.
fn keep_heard(reply: &mut Reply, heard: Option<usize>) -> bool {
    let Some(offset) = heard else { return false };
    let end = reply.text.floor_char_boundary(offset);
    let cut = !reply.text[end..].trim().is_empty();
    if cut {
        reply.text.truncate(end);
        reply.cut_short = true;
    }
    cut
}
