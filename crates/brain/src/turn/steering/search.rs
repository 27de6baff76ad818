//! Which stored thing a person means. It looks through the tools, so it sees only what they may.

use jiff::civil::Date;
use skippy_llm::Message;
use skippy_meaning::reading::{Asked, Errand};
use skippy_store::{Cause, memory::telling_words};

use super::form::Form;
use crate::context::Present;
use crate::thread::Thread;

/// Each is a search of every kind.
const MOST_WORDS: usize = 8;
/// A small model takes about a second to read one.
const MOST_RECALLED: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Todo,
    Event,
    Reminder,
    Card,
    Note,
    Memory,
}

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub kind: Kind,
    pub id: String,
    /// The read that shows it.
    pub read: Form,
    name: String,
    /// How many of the words are in its name, and then in the rest of its line.
    closeness: (usize, usize),
}

impl Found {
    pub fn is_a_fact(&self) -> bool {
        self.name.starts_with("Fact ")
    }

    /// Words in common are not enough: Leo's piano lesson is not Leo's swimming lesson.
    pub fn is_surely(&self, asked: &Asked) -> bool {
        let has_all = |words: &[String], text: &str| shared(words, text) == words.len();
        match asked.particulars() {
            // Those of a new name are not in the old one.
            things if things.is_empty() || asked.errand == Errand::Rename => {
                has_all(&telling_words(&self.name), &asked.words.join(" "))
            }
            things => has_all(&things, &self.name),
        }
    }
}

/// Those of these kinds that share the most with what was asked.
pub(super) async fn closest(
    thread: &Thread,
    present: Present<'_>,
    kinds: &[Kind],
    asked: &Asked,
) -> Vec<Found> {
    let words = &telling_words(&asked.words.join(" "));
    let (toolbox, mut found) = (thread.toolbox(), Vec::<Found>::new());
    let scene = thread.scene(Cause::Turn { id: present.id.into(), step: 0 });
    for &kind in kinds {
        for read in reads(kind, words, &present.ask.text, asked.stands_on) {
            let (Ok(tool), Some(arguments)) = (toolbox.find(read.tool()), read.settled()) else {
                continue;
            };
            let listing = tool.run(&arguments, scene.clone()).await.unwrap_or_default().text;
            for (line, id) in listing.lines().filter_map(|line| Some((line, id_in(line)?))) {
                let name = match kind {
                    Kind::Note | Kind::Memory => line,
                    _ => line.split('"').nth(1).unwrap_or(line),
                };
                // What is known of Tom says nothing about Ivy.
                let is_theirs = !matches!(kind, Kind::Memory)
                    || asked.names.is_empty()
                    || shared(&asked.names, line) > 0;
                if is_theirs && found.iter().all(|other| other.id != id) {
                    let (closeness, read) =
                        ((shared(words, name), shared(words, line)), read.clone());
                    found.push(Found { kind, id: id.into(), read, name: name.into(), closeness });
                }
            }
        }
    }
    let best = found.iter().map(|it| it.closeness).max().filter(|best| best.0 > 0);
    found.retain(|it| Some(it.closeness) == best);
    found
}

/// What this conversation last added or changed, unless one step changed several.
pub(super) fn last_changed(messages: &[Message]) -> Option<(Kind, String)> {
    let steps = messages.iter().zip(messages.iter().skip(1)).rev();
    let mut changes = steps.map(|(calls, results)| {
        let changed = calls.calls().zip(results.results()).filter_map(|(call, result)| {
            let kind = match call.name.as_str() {
                "add_todo" | "change_todo" => Kind::Todo,
                "add_event" | "change_event" => Kind::Event,
                "set_reminder" | "set_timer" | "change_reminder" => Kind::Reminder,
                "add_card" | "change_card" => Kind::Card,
                "remember" => Kind::Memory,
                _ => return None,
            };
            Some((kind, id_in(&result.text)?.to_owned()))
        });
        changed.collect::<Vec<_>>()
    });
    changes.find(|changed| !changed.is_empty()).filter(|changed| changed.len() == 1)?.pop()
}

fn reads(kind: Kind, words: &[String], asked: &str, day: Option<Date>) -> Vec<Form> {
    let each = |tool, argument| -> Vec<Form> {
        let stems = words.iter().take(MOST_WORDS).map(|word| stem(word));
        stems.map(|stem| Form::of(tool).one_of(argument, [stem])).collect()
    };
    match kind {
        Kind::Todo => each("list_todos", "containing"),
        Kind::Event => {
            let day = || day.map(|day| day.to_string());
            let on_the_day = |read: Form| read.one_of("from", day()).one_of("to", day());
            each("agenda", "about").into_iter().map(on_the_day).collect()
        }
        Kind::Reminder => each("list_reminders", "containing"),
        Kind::Card => each("list_cards", "containing"),
        Kind::Note => each("read_notes", "containing"),
        Kind::Memory => {
            vec![Form::of("recall").one_of("query", [asked]).one_of("most", [MOST_RECALLED])]
        }
    }
}

fn id_in(line: &str) -> Option<&str> {
    Some(line.rsplit_once("[id ")?.1.split_once(']')?.0)
}

fn shared(words: &[String], text: &str) -> usize {
    // A query is cut to its first words, and a stored line must be read whole.
    let theirs: Vec<_> = text.split_whitespace().flat_map(telling_words).collect();
    words.iter().filter(|word| theirs.iter().any(|other| stem(other) == stem(word))).count()
}

/// So that "paid the bills" and "renewed" find "pay the bill" and "renew".
fn stem(word: &str) -> &str {
    let stems = ["ing", "ed", "es", "s", "e"].into_iter().filter_map(|it| word.strip_suffix(it));
    stems.into_iter().find(|stem| stem.len() >= 3).unwrap_or(word)
}
