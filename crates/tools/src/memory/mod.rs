//! Recall, lasting facts, the household's own words, and forgetting.

mod facts;
mod forgetting;
pub mod index;
pub mod quoting;
mod recall;
pub mod words;

use skippy_meaning::Embedder;

pub use self::facts::write_fact;
pub use self::forgetting::forget;
pub use self::recall::recall;
use crate::{Effect, Tool, tool};

pub fn tools(embedder: &Embedder) -> Vec<Tool> {
    let embedder = embedder.clone();
    vec![
        tool(
            "recall",
            "Search all that was said in the past. It finds turns and lasting facts by their words \
             and by their meaning, however old they are.",
            Effect::Read,
            move |asked, scene| recall::run(asked, scene, embedder.clone()),
        )
        .checking("what was said before"),
        tool(
            "turn_words",
            "Read one earlier turn in full, by its id.",
            Effect::Read,
            recall::turn_words,
        ),
        tool(
            "remember",
            "Keep a lasting fact about the person or the family. It replaces any fact with the \
             same subject, so use a known fact's subject to correct it. Not for tasks or events.",
            Effect::Write,
            facts::remember,
        ),
        tool(
            "learn_word",
            "Learn a name that they spell out or correct. Use it when you misheard a name or a \
             word of their own, so that you hear it rightly from now on. Also put right any item \
             that has the wrong spelling.",
            Effect::Write,
            words::learn,
        ),
        tool(
            "forget",
            "Ask to erase a fact, a turn or a conversation for good. Nothing is erased until the \
             person approves it in their Inbox.",
            Effect::Write,
            forgetting::ask,
        ),
    ]
}
