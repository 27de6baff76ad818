//! What the model is given. Each request begins with the whole of the one before it, so a model
//! that caches its prefix reads only what is new.

mod budget;
mod conversation;
mod note;
mod recollection;

use jiff::ZonedDateTime;
use skippy_llm::{Call, CallResult, Message, Part, Request, ToolSpec};
use skippy_protocol::app::Trace;
use skippy_protocol::{Result, Role};
use skippy_store::{Record, Said, StepCall};

use self::budget::Budget;
use self::conversation::{Conversation, WINDOW};
use self::recollection::{Recollection, Viewpoint};

const PERSON: &str = include_str!("../../../../assets/prompts/person.txt");
/// It is there from the first turn on, as adding it later would change the prefix.
const FIRST: &str = "(First message of this conversation:)";
const GAP: &str = "(The turns between the first and this one are left out.)";

/// Whom a context is for, and when.
pub(crate) struct Brief {
    pub prompt: String,
    pub tools: Vec<ToolSpec>,
    pub small: bool,
    pub context_tokens: usize,
    /// In the person's zone.
    pub now: ZonedDateTime,
}

pub(crate) struct Context {
    brief: Brief,
    name: String,
    recollection: Recollection,
    conversation: Conversation,
}

impl Context {
    pub async fn load(record: &Record, conversation_id: &str, brief: Brief) -> Result<Self> {
        let budget = Budget::of(&brief);
        let window = record.window(conversation_id).await?;
        // A small model would have to read the whole conversation again after any change in front
        // of it, so it goes on seeing the record as it stood at the first turn.
        let frozen = window.first.first().filter(|_| brief.small);
        let view = Viewpoint {
            at: frozen.map_or(brief.now.timestamp(), |first| first.at),
            frozen_by: frozen.map(|first| first.turn_id.as_str()),
            zone: brief.now.time_zone(),
            small: brief.small,
        };
        let recollection = Recollection::load(record, conversation_id, view, budget).await?;
        let name = window.name.clone();
        let conversation = Conversation::new(window, budget, brief.small);
        Ok(Self { brief, name, recollection, conversation })
    }

    /// Where a small model's messages begin. It is stored, so that they go on beginning there.
    pub fn window_from(&self) -> i64 {
        let start = self.conversation.rest.first().filter(|_| self.brief.small);
        start.map_or(0, |said| said.id)
    }

    /// What to tell the model before the words that are said now.
    pub fn note(&self, spoken: bool) -> Option<String> {
        let (now, given) = (&self.brief.now, &self.conversation.rest);
        if self.brief.small {
            note::sparing(now, given)
        } else {
            Some(note::full(now, spoken, &given[given.len().saturating_sub(WINDOW)..]))
        }
    }

    /// Everything that comes before the person's next words. What is recollected goes in the first
    /// message: in the system prompt it would have the prompt's authority.
    pub fn prefix(&self) -> Request {
        let Conversation { first, rest } = &self.conversation;
        let mut messages = Vec::new();
        append(&mut messages, Role::User, texts([self.recollection.text.as_deref(), Some(FIRST)]));
        first.iter().for_each(|said| replay(&mut messages, said));
        // A small model's later messages can be shifted down only if nothing is put before them.
        if !first.is_empty() && !self.brief.small {
            append(&mut messages, Role::User, texts([Some(GAP)]));
        }
        rest.iter().for_each(|said| replay(&mut messages, said));
        Request { system: self.system(), tools: self.brief.tools.clone(), messages }
    }

    pub fn asking(&self, note: Option<&str>, text: &str) -> Request {
        let mut request = self.prefix();
        append(&mut request.messages, Role::User, texts([note, Some(text)]));
        request
    }

    pub fn describe(&self, trace: &mut Trace) {
        let Conversation { first, rest } = &self.conversation;
        let (earlier, window) = rest.split_at(rest.len().saturating_sub(WINDOW));
        trace.window = window.iter().map(|said| said.id).collect();
        trace.record = self.recollection.messages.clone();
        trace.record.extend(first.iter().chain(earlier).map(|said| said.id));
        trace.facts = self.recollection.facts.clone();
    }

    fn system(&self) -> String {
        match self.name.as_str() {
            "" => self.brief.prompt.clone(),
            name => {
                format!("{}\n\n{}", self.brief.prompt, PERSON.trim_end().replace("{name}", name))
            }
        }
    }
}

/// A message, and the tool calls that followed it.
fn replay(messages: &mut Vec<Message>, said: &Said) {
    append(messages, said.role, texts([said.note.as_deref(), Some(&said.text)]));
    for step in said.steps.iter().filter(|step| !step.is_empty()) {
        let parts = |StepCall { id, tool, arguments, result, failed }| {
            let call = Call { id: String::clone(&id), name: tool, arguments };
            (Part::Call(call), Part::Result(CallResult { id, text: result, failed }))
        };
        let (calls, results) = step.iter().cloned().map(parts).unzip();
        append(messages, Role::Assistant, calls);
        append(messages, Role::User, results);
    }
}

fn texts<const N: usize>(texts: [Option<&str>; N]) -> Vec<Part> {
    texts.into_iter().flatten().map(|text| Part::Text(text.into())).collect()
}

/// Many models refuse two messages of one role in a row, so the second joins the first.
fn append(messages: &mut Vec<Message>, role: Role, parts: Vec<Part>) {
    match messages.last_mut() {
        Some(last) if last.role == role => last.parts.extend(parts),
        _ => messages.push(Message { role, parts }),
    }
}
