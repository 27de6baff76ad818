//! What a worker is told: the person's own words, the memory that bears on them, and where to start.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use skippy_protocol::app::Agent;
use skippy_protocol::{Result, Role};
use skippy_store::Cause;
use skippy_store::tasks::{Assignment, Commission};
use skippy_tools::memory::quoting::quoted;
use tokio::time::timeout;

use crate::thread::Thread;

pub(super) const RULES: &str = include_str!("../../../../assets/prompts/worker.txt");

const ONLY_READS: &str = "You may only read. If something needs changing, say what.";
const MAY_CHANGE: &str = "You may change files in the project, and nowhere else. Do not spend money, change or \
    reveal a credential, delete anything, push, or write to anybody. If one of those is needed, stop and name it as the decision.";
const MAY_DO_MORE: &str = "You may change files in the project. The person has approved what the task names of \
    spending, credentials, deleting or writing in their name, and nothing beyond it.";
/// It is started without the project's settings, and so would not read this by itself.
const PROJECT_RULES: &str = "If the project has a CLAUDE.md, read that first.";
const BEGUN_BEFORE: &str =
    "A worker began on this before you, and was stopped. Look at how things stand first.";

const LATEST_MESSAGES: usize = 8;
/// In bytes.
const A_MESSAGE: usize = 1_500;
/// A worker starts without its memory rather than late.
const RECALLING: Duration = Duration::from_secs(1);

pub(super) struct Brief {
    pub text: String,
    /// Where an address may come from.
    pub vouched: Vec<Arc<str>>,
}

impl Brief {
    pub async fn prepare(thread: &Thread, of: &Assignment) -> Result<Self> {
        let Commission { what, changes, weighty, start, addresses, .. } = &of.commission;
        let mut earlier = thread.record.window(&thread.conversation_id).await?.messages;
        let theirs = earlier.iter().filter(|said| said.role == Role::User).map(|said| &said.text);
        let vouched =
            theirs.chain([&of.words]).chain(addresses).map(|text| text.as_str().into()).collect();
        let asking = earlier.iter().find(|said| said.turn_id == of.turn_id && said.outside);
        let enclosed = asking.and_then(|said| said.note.clone()).unwrap_or_default();
        earlier.truncate(earlier.iter().position(|said| said.turn_id == of.turn_id).unwrap_or(0));
        let earlier = &earlier[earlier.len().saturating_sub(LATEST_MESSAGES)..];
        let lines = earlier.iter().map(|said| {
            format!(
                "{}: {}",
                if said.role == Role::User { "They" } else { "Skippy" },
                quoted(&said.text, A_MESSAGE)
            )
        });
        let leave = match (changes, weighty) {
            (false, _) => ONLY_READS,
            (true, false) => MAY_CHANGE,
            (true, true) => MAY_DO_MORE,
        };
        let begun = if *changes && of.task.started_at.is_some() { BEGUN_BEFORE } else { "" };
        let rules = if of.task.worker.agent == Agent::ClaudeCode { PROJECT_RULES } else { "" };
        let sections = [
            ("It is now", thread.now().strftime("%A %-d %B %Y, %H:%M %Z").to_string()),
            (
                "What Skippy remembers that may bear on it",
                recalled(thread, what, *changes).await.unwrap_or_default(),
            ),
            ("The conversation before it", lines.collect::<Vec<_>>().join("\n")),
            ("What came with their message", enclosed),
            ("Where to start", [start.as_str(), &addresses.join("\n"), rules, begun].join("\n")),
            ("What you may do", leave.into()),
            ("The person's exact words", of.words.clone()),
            ("The task", what.clone()),
            ("Their corrections, which come before all else", of.task.corrections.join("\n")),
        ];
        let given = sections.iter().filter(|(_, text)| !text.trim().is_empty());
        let text = given
            .map(|(heading, text)| format!("## {heading}\n{}", text.trim()))
            .collect::<Vec<_>>()
            .join("\n\n");
        Ok(Self { text, vouched })
    }
}

async fn recalled(thread: &Thread, query: &str, changes: bool) -> Option<String> {
    let (toolbox, arguments) = (thread.toolbox(), json!({ "query": query }).to_string());
    let recalling = toolbox.find("recall").ok()?.run(&arguments, thread.scene(Cause::Hand));
    let found = timeout(RECALLING, recalling).await.ok()?.ok()?;
    // Another worker's result is outside text, and nobody has tapped for a change that rests on it.
    (!changes || thread.record.has_outside_words(&found.messages).await == Ok(false))
        .then_some(found.text)
}
