//! What the model is given. Each request begins with the whole of the one before it, so a model
//! that caches its prefix reads only what is new.

mod note;

use jiff::ZonedDateTime;
use skippy_llm::{Message, Request};
use skippy_protocol::{ErrorCode, Role};
use skippy_store::{Said, Window};

const PROMPT: &str = include_str!("../../../../assets/prompts/skippy.txt");
const SMALL_PROMPT: &str = include_str!("../../../../assets/prompts/skippy-small.txt");
const PERSON: &str = include_str!("../../../../assets/prompts/person.txt");

/// The model always sees this many messages, if there are that many since the last Clear.
const KEPT: usize = 40;
/// Dropping any message spoils the cached prefix, so they go seldom and this many at a time.
const BLOCK: usize = 40;
/// How many bytes stand in for a message that was too long for the model.
const EXCERPT: usize = 200;

pub(crate) struct Context {
    window: Window,
    small: bool,
}

impl Context {
    pub fn new(mut window: Window, small: bool) -> Self {
        let messages = &mut window.messages;
        if messages.len() >= KEPT + BLOCK {
            // Some models insist that the person speaks first.
            let droppable = &messages[..=messages.len() - KEPT];
            let start = droppable.iter().rposition(|said| said.role == Role::User);
            messages.drain(..start.unwrap_or(0));
        }
        Self { window, small }
    }

    /// The id of the oldest message that the model is still given.
    pub fn window_from(&self) -> i64 {
        self.window.messages.first().map_or(0, |said| said.id)
    }

    /// What to tell the model before words that are said `now`.
    pub fn note(&self, now: &ZonedDateTime, spoken: bool) -> Option<String> {
        if self.small {
            note::sparing(now, &self.window.messages)
        } else {
            Some(note::full(now, spoken))
        }
    }

    /// Everything that comes before the person's next words.
    pub fn prefix(&self) -> Request {
        let mut request = Request { system: self.system(), messages: Vec::new() };
        for said in &self.window.messages {
            append(&mut request, said.role, said.note.as_deref(), words(said));
        }
        request
    }

    pub fn asking(&self, note: Option<&str>, text: &str) -> Request {
        let mut request = self.prefix();
        append(&mut request, Role::User, note, text.to_owned());
        request
    }

    fn system(&self) -> String {
        let prompt = if self.small { SMALL_PROMPT } else { PROMPT }.trim_end();
        match self.window.name.as_str() {
            "" => prompt.to_owned(),
            name => format!("{prompt}\n\n{}", PERSON.trim_end().replace("{name}", name)),
        }
    }
}

/// Many models refuse two messages of one role in a row, so the second joins the first.
fn append(request: &mut Request, role: Role, note: Option<&str>, words: String) {
    let parts = note.map(str::to_owned).into_iter().chain([words]);
    match request.messages.last_mut() {
        Some(last) if last.role == role => last.parts.extend(parts),
        _ => request.messages.push(Message { role, parts: parts.collect() }),
    }
}

/// Words that did not fit the model would, if sent again, make every later turn fail too.
fn words(said: &Said) -> String {
    let overflowed = said.failure.as_ref().is_some_and(|error| error.code == ErrorCode::TooLarge);
    if overflowed && said.text.len() > EXCERPT {
        format!("{}…", &said.text[..said.text.floor_char_boundary(EXCERPT)])
    } else {
        said.text.clone()
    }
}
