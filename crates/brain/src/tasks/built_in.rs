//! The worker for a household with no outside agent: a model, with the asker's reading tools.

use std::time::Duration;

use skippy_llm::{Call, CallResult, Message, Part, Request};
use skippy_protocol::{Error, ErrorCode, Result, Role};
use skippy_store::Cause;
use skippy_store::tasks::Assignment;
use skippy_tools::{self as tools, Provenance, Scene, Toolbox, editing_tool, expanded, tasks};
use tokio::time::timeout;

use super::brief::{Brief, RULES};
use super::shift::{Outcome, Progress};
use crate::background::question;
use crate::thread::{Thread, spec};
use crate::turn::sources;

const MOST_REQUESTS: usize = 40;
const MOST_CALLS_AT_ONCE: usize = 20;
const LONGEST_CALL: Duration = Duration::from_mins(3);
/// How many bytes of results are kept for each token that the model holds. It leaves about half free.
const BYTES_A_TOKEN: usize = 2;
const DROPPED: &str = "(Dropped to make room.)";
const LAST_STEP: &str =
    "\n(You have no more calls. Write your report now, and say what is unfinished.)";

pub(super) async fn work(
    thread: &Thread,
    of: &Assignment,
    brief: Brief,
    progress: &Progress,
) -> Outcome {
    let (toolbox, tier) = (toolbox(thread, of), of.task.worker.tier);
    if thread.tiers.provider(tier).is_small() {
        return Err(
            "The built-in language model is too small for a task. Set up another in Settings."
                .into(),
        );
    }
    let room = thread.tiers.provider(tier).context_tokens() * BYTES_A_TOKEN;
    let mut request = Request {
        tools: toolbox.0.iter().cloned().map(spec).collect(),
        ..question(RULES, brief.text)
    };
    let (mut provenance, mut read) =
        (Provenance { spoken: false, outside: true, vouched: brief.vouched }, Vec::new());
    for requests in 1..=MOST_REQUESTS {
        let message =
            thread.ask_apart(tier, request.clone()).await.map_err(|error| error.message)?;
        if message.calls().next().is_none() {
            let report: String = message.texts().collect();
            if report.trim().is_empty() {
                return Err("The worker said nothing.".into());
            }
            let sources = sources(&read, &report, false, &thread.now());
            return Ok([report].into_iter().chain(sources).collect::<Vec<_>>().join("\n"));
        }
        let mut results = Vec::new();
        for (number, call) in message.calls().enumerate() {
            let scene = Scene { provenance: provenance.clone(), ..thread.scene(Cause::Hand) };
            let outcome = match number < MOST_CALLS_AT_ONCE {
                true => run(&toolbox, call, scene, progress).await,
                false => Err(Error::new(ErrorCode::TooLarge, "Not run. Make fewer calls at once.")),
            };
            let (failed, outcome) =
                (outcome.is_err(), outcome.unwrap_or_else(|error| error.message.into()));
            provenance.vouched.extend(outcome.addresses.into_iter().map(Into::into));
            read.extend(outcome.sources);
            let last = if requests + 1 == MOST_REQUESTS { LAST_STEP } else { "" };
            results.push(Part::Result(CallResult {
                id: call.id.clone(),
                text: outcome.text + last,
                failed,
            }));
        }
        request.messages.extend([message, Message { role: Role::User, parts: results }]);
        make_room(&mut request.messages, room);
    }
    Err(format!("The worker took {MOST_REQUESTS} steps and came to no result."))
}

fn toolbox(thread: &Thread, of: &Assignment) -> Toolbox {
    let Toolbox(mut tools) = thread.toolbox();
    tools.retain(|tool| !tool.effect.writes() && !tasks::TOOLS.contains(&tool.name.as_str()));
    let project = thread.shared.world.project(&thread.person, &thread.record);
    let project = project
        .filter(|project| of.task.changes && of.commission.project.as_ref() == Some(project));
    tools.extend(project.map(|project| editing_tool(expanded(&project))));
    Toolbox(tools)
}

async fn run(
    toolbox: &Toolbox,
    call: &Call,
    scene: Scene,
    progress: &Progress,
) -> Result<tools::Outcome> {
    let tool = toolbox.find(&call.name)?;
    if let Some(doing) = tool.doing(&call.arguments, &scene) {
        progress.send_replace(doing);
    }
    let too_slow =
        |_| Error::new(ErrorCode::ServiceFailed, "That took too long, and was given up.");
    timeout(LONGEST_CALL, tool.run(&call.arguments, scene)).await.map_err(too_slow)?
}

/// Drops the oldest results.
fn make_room(messages: &mut [Message], room: usize) {
    let mut kept = 0;
    for part in messages.iter_mut().flat_map(|message| &mut message.parts).rev() {
        if let Part::Result(CallResult { text, .. }) = part {
            kept += text.len();
            if kept > room {
                *text = DROPPED.into();
            }
        }
    }
}
