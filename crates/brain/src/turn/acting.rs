//! Runs a turn's tool calls.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use skippy_llm::{Call, CallResult, Picture};
use skippy_protocol::app::{Fired, Trace};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::{Cause, Step, StepCall};
use skippy_tools::{Effect, Outcome, Provenance, Scene, Source, Toolbox, tasks};
use tokio::sync::watch;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::milliseconds_since;
use super::narrator::Narrator;
use crate::thread::Thread;

/// Enough for a long shopping list in one breath.
const MOST_CALLS: u32 = 100;
const LONGEST_LOOK_UP: Duration = Duration::from_secs(30);
/// From its first call. A turn that is still making calls by then is handed off.
const TURN_TIME: Duration = Duration::from_secs(50);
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
    narrator: &'a Narrator<'a>,
    calls: u32,
    first_call: Option<Instant>,
    steps: Vec<Step>,
    saved_steps: usize,
    /// The calls of the model's latest message.
    step: Step,
    /// The tools whose latest try at a change failed.
    failing: HashSet<String>,
    /// As the model stood when it wrote its latest message, and as it will for its next.
    provenance: Provenance,
    pub learned: Provenance,
    pub sources: Vec<Source>,
    pub has_looked_up: bool,
    /// What the latest calls brought for the model to look at.
    pub pictures: Vec<Picture>,
}

impl<'a> Hands<'a> {
    pub fn new(
        thread: &'a Thread,
        turn_id: &'a str,
        recorded: watch::Receiver<bool>,
        stop: &'a CancellationToken,
        narrator: &'a Narrator<'a>,
        learned: Provenance,
    ) -> Self {
        Self {
            thread,
            turn_id,
            toolbox: thread.toolbox(),
            recorded,
            stop,
            narrator,
            calls: 0,
            first_call: None,
            steps: Vec::new(),
            saved_steps: 0,
            step: Step::new(),
            failing: HashSet::new(),
            provenance: Provenance::default(),
            learned,
            sources: Vec::new(),
            has_looked_up: false,
            pictures: Vec::new(),
        }
    }

    /// Takes up one message's calls. Gives the quick ones, and then the look-ups.
    pub fn begin_step(&mut self, calls: Vec<Call>) -> (Vec<Call>, Vec<Call>) {
        self.provenance = self.learned.clone();
        self.failing.retain(|tool| calls.iter().all(|call| call.name != *tool));
        calls.into_iter().partition(|call| self.effect(&call.name) != Some(Effect::LookUp))
    }

    /// Runs calls in order. A failure is a result like any other.
    pub async fn run(
        &mut self,
        calls: Vec<Call>,
        trace: &mut Trace,
        mut changed: impl FnMut(Receipt),
    ) -> Vec<CallResult> {
        let mut results = Vec::new();
        for call in calls {
            let began = Instant::now();
            let outcome = self.call(&call).await;
            let (failed, effect) = (outcome.is_err(), self.effect(&call.name));
            let outcome = outcome.unwrap_or_else(|error| error.message.into());
            self.narrator.end(!failed);
            self.learn(&outcome, effect).await;
            let (
                Outcome { text, receipt, messages, outside, .. },
                Call { id, name: tool, arguments },
            ) = (outcome, call);

            trace.record.extend(messages);
            let ms = milliseconds_since(began);
            trace.tools_fired.push(Fired { tool: tool.clone(), failed, ms });
            if failed && effect.is_some_and(Effect::writes) {
                self.failing.insert(tool);
            } else if !failed {
                let result = match (effect, &receipt) {
                    (Some(Effect::Write), _) if !outside => text.clone(),
                    (_, Some(receipt)) => Outcome::from(receipt.clone()).text,
                    _ => NOT_KEPT.into(),
                };
                self.step.push(StepCall { id: id.clone(), tool, arguments, result });
            }
            results.push(CallResult { id, text, failed });
            receipt.into_iter().for_each(&mut changed);
        }
        results
    }

    /// Tells the person what these calls will check.
    pub async fn announce(&mut self, look_ups: &[Call]) {
        self.has_looked_up = true;
        if self.is_recorded().await {
            self.narrator
                .announce(&Vec::from_iter(look_ups.iter().filter_map(|call| self.doing(call))));
        }
    }

    pub async fn end_step(&mut self) {
        // Failed calls are left out of history, where they would teach the model to repeat them.
        if !self.step.is_empty() {
            self.steps.push(std::mem::take(&mut self.step));
        }
        if *self.recorded.borrow() {
            self.save().await;
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.first_call.is_some_and(|first| first.elapsed() > TURN_TIME)
    }

    /// Hands off what the person asked. `changed` is what the turn has done already.
    pub async fn carry_on(&mut self, words: &str, changed: &str) -> Option<Receipt> {
        let (mut start, so_far) = ("A quick try ran out of time.".to_owned(), self.narrator.done());
        if !changed.is_empty() {
            start += &format!(" Done already: {changed}");
        }
        if !so_far.is_empty() {
            start += &format!(" It had been {}.", so_far.join(", "));
        }
        self.calls += 1;
        let is_wanted = self.is_recorded().await && !self.stop.is_cancelled();
        is_wanted.then_some(tasks::carry_on(&self.scene(), words, start))?.await.ok()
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
        self.first_call.get_or_insert_with(Instant::now);
        if tool.effect != Effect::Read && !self.is_recorded().await {
            return Err(stopped());
        }
        // A model that has just seen a result and asks for the same change again is going round.
        if tool.effect.writes() && self.steps.last().and_then(|step| twin(step, call)).is_some() {
            return Ok(ALREADY_MADE.to_owned().into());
        }
        self.narrator.begin(self.doing(call));
        let running = tool.run(&call.arguments, self.scene());
        if tool.effect.writes() {
            return running.await;
        }
        let too_slow =
            || Error::new(ErrorCode::ServiceFailed, "That took too long, and was given up.");
        if tool.effect == Effect::LookUp && self.is_out_of_time() {
            return Err(too_slow());
        }
        let outcome = self.stop.run_until_cancelled(timeout(LONGEST_LOOK_UP, running)).await;
        outcome.ok_or_else(stopped)?.map_err(|_| too_slow())?
    }

    async fn learn(&mut self, outcome: &Outcome, effect: Option<Effect>) {
        let Outcome { outside, messages, addresses, sources, picture, .. } = outcome;
        self.learned.outside |= *outside
            || matches!(effect, Some(Effect::LookUp | Effect::Remote))
            || !messages.is_empty()
                && self.thread.record.has_outside_words(messages).await != Ok(false);
        self.learned.vouched.extend(addresses.iter().map(|address| address.as_str().into()));
        self.sources.extend_from_slice(sources);
        self.pictures.extend(picture.as_deref().map(Picture::from_jpeg));
    }

    fn scene(&self) -> Scene {
        let cause = Cause::Turn { id: self.turn_id.into(), step: self.calls };
        Scene { provenance: self.provenance.clone(), ..self.thread.scene(cause) }
    }

    fn doing(&self, call: &Call) -> Option<String> {
        self.toolbox.find(&call.name).ok()?.doing(&call.arguments, &self.scene())
    }

    fn effect(&self, tool: &str) -> Option<Effect> {
        self.toolbox.find(tool).ok().map(|tool| tool.effect)
    }

    fn is_recorded(&self) -> impl Future<Output = bool> + use<> {
        let mut recorded = self.recorded.clone();
        async move { recorded.wait_for(|&recorded| recorded).await.is_ok() }
    }
}

fn twin<'a>(step: &'a Step, call: &Call) -> Option<&'a StepCall> {
    step.iter().find(|made| made.tool == call.name && made.arguments == call.arguments)
}
