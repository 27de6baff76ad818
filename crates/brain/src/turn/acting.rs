//! Runs a turn's tool calls.

use std::collections::HashSet;
use std::time::Instant;

use skippy_llm::{Call, CallResult, Picture};
use skippy_protocol::app::{Fired, Trace};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::{Cause, Step, StepCall};
use skippy_tools::{Effect, Outcome, Toolbox};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use super::milliseconds_since;
use crate::thread::Thread;

/// Enough for a long shopping list in one breath.
const MOST_CALLS: u32 = 100;
/// What later turns see of a read. It would go stale, and may quote words that are forgotten later.
const NOT_KEPT: &str = "(Not kept.)";
const ALREADY_MADE: &str =
    "Not run again: you have just made this call. Tell the person its result.";

pub(super) struct Hands<'a> {
    thread: &'a Thread,
    turn_id: &'a str,
    toolbox: Toolbox,
    /// Turns true once the person's words are in the record, and closes if they never will be.
    recorded: watch::Receiver<bool>,
    stop: &'a CancellationToken,
    calls: u32,
    steps: Vec<Step>,
    saved_steps: usize,
    /// The tools whose latest try at a change failed.
    failing: HashSet<String>,
    /// What the latest calls brought for the model to look at.
    pub pictures: Vec<Picture>,
}

impl<'a> Hands<'a> {
    pub fn new(
        thread: &'a Thread,
        turn_id: &'a str,
        recorded: watch::Receiver<bool>,
        stop: &'a CancellationToken,
    ) -> Self {
        let toolbox = thread.toolbox();
        let (calls, steps, saved_steps, failing, pictures) = Default::default();
        Self {
            thread,
            turn_id,
            toolbox,
            recorded,
            stop,
            calls,
            steps,
            saved_steps,
            failing,
            pictures,
        }
    }

    /// Runs one reply's calls in order. A failure is a result like any other.
    pub async fn run(
        &mut self,
        calls: Vec<Call>,
        trace: &mut Trace,
        mut changed: impl FnMut(Receipt),
    ) -> Vec<CallResult> {
        let (mut results, mut step) = (Vec::new(), Step::new());
        self.failing.retain(|tool| calls.iter().all(|call| call.name != *tool));
        for call in calls {
            let began = Instant::now();
            let outcome = self.call(&call).await;
            let failed = outcome.is_err();
            let Outcome { text, receipt, messages, picture } =
                outcome.unwrap_or_else(|error| error.message.into());
            let Call { id, name: tool, arguments } = call;

            trace.record.extend(messages);
            self.pictures.extend(picture.as_deref().map(Picture::from_jpeg));
            let ms = milliseconds_since(began);
            trace.tools_fired.push(Fired { tool: tool.clone(), failed, ms });
            if failed && self.writes(&tool) {
                self.failing.insert(tool);
            } else if !failed {
                let result = if self.writes(&tool) { text.clone() } else { NOT_KEPT.into() };
                step.push(StepCall { id: id.clone(), tool, arguments, result });
            }
            results.push(CallResult { id, text, failed });
            receipt.into_iter().for_each(&mut changed);
        }
        // Failed calls are left out of history, where they would teach the model to repeat them.
        if !step.is_empty() {
            self.steps.push(step);
        }
        if *self.recorded.borrow() {
            self.save().await;
        }
        results
    }

    pub fn has_failed(&self) -> bool {
        !self.failing.is_empty()
    }

    /// Lets later turns see what was done. The receipts stand even if this fails.
    pub async fn save(&mut self) {
        if self.steps.len() > self.saved_steps && self.is_recorded().await {
            match self.thread.record.save_steps(self.turn_id, &self.steps).await {
                Ok(()) => self.saved_steps = self.steps.len(),
                Err(error) => tracing::warn!(%error, "a turn's steps could not be written"),
            }
        }
    }

    async fn call(&mut self, call: &Call) -> Result<Outcome> {
        let stopped = || Error::new(ErrorCode::Disconnected, "The turn was stopped.");
        let tool = self.toolbox.find(&call.name)?.clone();
        self.calls += 1;
        if self.calls > MOST_CALLS {
            let message = format!("One turn may make {MOST_CALLS} calls. This one was not made.");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let cause = Cause::Turn { id: self.turn_id.into(), step: self.calls };
        match tool.effect {
            Effect::Read => {
                let reading = tool.run(&call.arguments, self.thread.scene(cause));
                self.stop.run_until_cancelled(reading).await.ok_or_else(stopped)?
            }
            // A model that has just seen a result and asks for the same change again is going round.
            Effect::Write => match self.steps.last().and_then(|step| twin(step, call)) {
                Some(_) => Ok(ALREADY_MADE.to_owned().into()),
                None if self.is_recorded().await => {
                    tool.run(&call.arguments, self.thread.scene(cause)).await
                }
                None => Err(stopped()),
            },
        }
    }

    fn writes(&self, tool: &str) -> bool {
        self.toolbox.find(tool).is_ok_and(|tool| tool.effect == Effect::Write)
    }

    fn is_recorded(&self) -> impl Future<Output = bool> + use<> {
        let mut recorded = self.recorded.clone();
        async move { recorded.wait_for(|&recorded| recorded).await.is_ok() }
    }
}

fn twin<'a>(step: &'a Step, call: &Call) -> Option<&'a StepCall> {
    step.iter().find(|made| made.tool == call.name && made.arguments == call.arguments)
}
