//! The turn as its caller holds it. The work is a task of its own, which outlives this handle
//! until the record is right.

mod acting;
mod briefing;
mod gate;
mod goal;
mod narrator;
mod notice;
mod serving;
mod sight;
mod steering;
mod task;
mod thinking;

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Instant;

use futures::{FutureExt, Stream};
use skippy_protocol::{Ask, Error, ReplyEvent, Timing, Turn};
use skippy_store::{ids, limits};
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::{CancellationToken, DropGuard};

pub(crate) use self::narrator::sources;
use self::task::{Caller, Commit, Events, Release, Task};
use crate::line::Place;
use crate::thread::Thread;

pub(crate) struct LiveTurn {
    thread: Thread,
    id: String,
    events: mpsc::UnboundedReceiver<ReplyEvent>,
    /// Passes to the task with the commit, so a withdrawn turn frees its client id at once.
    claim: Option<Place>,
    commit: Option<oneshot::Sender<Commit>>,
    release: Option<oneshot::Sender<Release>>,
    heard: Option<usize>,
    _stop: DropGuard,
}

pub(crate) fn begin(thread: Thread, ask: Ask) -> LiveTurn {
    let id = ids::turn_id();
    let (sender, events) = mpsc::unbounded_channel();
    let (commit, committed) = oneshot::channel();
    let committed = committed.map(Result::ok).boxed();
    let (release, released) = oneshot::channel();
    let stop = CancellationToken::new();
    let caller = Caller { events: Events::new(sender), committed, released, stop: stop.clone() };

    let claim = match limits::check_ask(&ask) {
        Err(error) => {
            thread.spawn(caller.answer_with(async { Err(error) }));
            None
        }
        Ok(()) => {
            let (claim, first) = thread.claim(&ask.client_turn_id);
            let task = Task { thread: thread.clone(), id: id.clone(), ask, began: Instant::now() };
            if first.is_empty() {
                thread.spawn(task.run(caller, thread.writes_due()));
                Some(claim)
            } else {
                thread.spawn(caller.answer_with(task.outcome_of(first)));
                None
            }
        }
    };
    LiveTurn {
        thread,
        id,
        events,
        claim,
        commit: Some(commit),
        release: Some(release),
        heard: None,
        _stop: stop.drop_guard(),
    }
}

impl Turn for LiveTurn {
    fn commit(&mut self) {
        if let Some(commit) = self.commit.take() {
            let (write, earlier) = self.thread.promise_write();
            commit.send(Commit { claim: self.claim.take(), write, earlier }).ok();
        }
    }

    fn heard(&mut self, offset: usize) {
        self.heard = Some(offset);
    }

    /// Written at once, so that the figure is on screen while the reply still plays.
    fn timed(&mut self, timing: Timing) {
        let (thread, id) = (self.thread.clone(), self.id.clone());
        let (write, earlier) = thread.promise_write();
        self.thread.spawn(async move {
            earlier.gone().await;
            thread.record.time_turn(&id, &timing).await.inspect_err(warn_unwritten).ok();
            drop(write);
        });
    }
}

impl Stream for LiveTurn {
    type Item = ReplyEvent;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<ReplyEvent>> {
        self.events.poll_recv(context)
    }
}

impl Drop for LiveTurn {
    fn drop(&mut self) {
        let committed = self.commit.is_none();
        if let Some(release) = self.release.take().filter(|_| committed) {
            let (write, _) = self.thread.promise_write();
            release.send(Release { heard: self.heard, write }).ok();
        }
    }
}

fn milliseconds_since(began: Instant) -> u32 {
    began.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
}

/// The caller may have left by the time that a write fails.
fn warn_unwritten(error: &Error) {
    tracing::warn!(%error, "a turn could not be written");
}
