//! One request to one model: paid for, streamed through the gate, and noted in the trace.

use std::sync::PoisonError;
use std::time::Instant;

use futures::TryStreamExt;
use skippy_llm::{Event, Part, Request};
use skippy_protocol::app::Serving;
use skippy_protocol::{Error, ErrorCode, Result};

use super::gate::Gate;
use super::milliseconds_since;
use crate::thread::Thread;

/// Gives the model's message. `serving` is kept up to date, as this may be dropped at any point.
pub(super) async fn serve(
    thread: &Thread,
    request: Request,
    gate: &mut Gate<'_>,
    serving: &mut Serving,
) -> Result<Vec<Part>> {
    let (began, provider) = (Instant::now(), thread.tiers.provider(serving.tier));
    let estimate = provider.estimate(&request);
    let mut tab = thread.shared.purse.open_tab(estimate, thread.tiers.daily_cap).await?;
    let costs = || thread.shared.last_costs.lock().unwrap_or_else(PoisonError::into_inner);
    // A request that is withdrawn before the provider says what it used is still charged for. The
    // last one is a better guide than the estimate, which counts on nothing being cached.
    let guess = costs()[serving.tier as usize].map_or(estimate, |last| last.min(estimate));
    (tab.cost, serving.cost) = (guess, guess);
    let mut parts = Vec::new();
    let mut stream = provider.stream(request);
    loop {
        let event = stream.try_next().await;
        if event.is_err() && serving.model.is_none() {
            // It was refused, or never arrived.
            (tab.cost, serving.cost) = (0.0, 0.0);
        }
        let Some(event) = event? else { break };
        if matches!(event, Event::Text(_) | Event::Call(_)) {
            gate.model_has_begun();
        }
        match event {
            Event::Serving { model } => serving.model = Some(model),
            Event::Usage(usage) => {
                serving.input_tokens = usage.input_tokens;
                serving.cached_tokens = usage.cached_tokens;
                serving.output_tokens = usage.output_tokens;
                serving.cost = usage.cost;
                costs()[serving.tier as usize] = Some(usage.cost).filter(|&cost| cost > 0.0);
            }
            Event::Text(text) => {
                gate.offer(&text).await;
                match parts.last_mut() {
                    Some(Part::Text(before)) => before.push_str(&text),
                    _ => parts.push(Part::Text(text)),
                }
            }
            Event::Call(call) => parts.push(Part::Call(call)),
            Event::Thought(thought) => parts.push(Part::Thought(thought)),
        }
        (tab.cost, serving.ms) = (serving.cost, milliseconds_since(began));
    }
    let says_something = |part: &Part| match part {
        Part::Text(text) => !text.trim().is_empty(),
        part => matches!(part, Part::Call(_)),
    };
    if !parts.iter().any(says_something) {
        let message = "The model answered with nothing. Ask again, or choose another model.";
        return Err(Error::new(ErrorCode::ModelEmpty, message));
    }
    Ok(parts)
}
