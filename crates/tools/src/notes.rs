//! Notes, private or shared. A note is known by its opening words.

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Note, NoteWrite};
use skippy_protocol::{Action, Receipt, Result};
use skippy_store::{Edit, find, limits};

use crate::wording::{self, given};
use crate::{Effect, Scene, Tool, tool};

const LENGTH: usize = 10_000;
/// How much of a note a receipt quotes.
const NAMING: usize = 50;
/// How much of each note a model is shown among others.
const PREVIEW: usize = 300;

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "write_note",
            "Write a note, or add to one by id. A note is private unless it is shared.",
            Effect::Write,
            |asked: NoteWrite, scene| async move { write(&scene, asked).await },
        ),
        tool("read_notes", "Read or search the notes, with their ids.", Effect::Read, read),
    ]
}

pub async fn write(scene: &Scene, asked: NoteWrite) -> Result<Receipt> {
    let decide = |notes: &[Item<Note>]| {
        if given(&asked.id).is_none() && asked.remove != Some(true) {
            return add(&asked);
        }
        change(&asked, find(notes, asked.id.as_deref().unwrap_or_default())?)
    };
    scene.record.change(&scene.cause, decide).await
}

fn add(asked: &NoteWrite) -> Result<Edit<Note>> {
    let text = wording::prose("note", asked.text.as_deref().unwrap_or_default(), LENGTH)?;
    let note = Note { text, shared: asked.shared == Some(true) };
    let summary = format!("Saved {}.", named(&note));
    Ok(Edit::add(note, summary))
}

fn change(asked: &NoteWrite, Item { id, body: before }: &Item<Note>) -> Result<Edit<Note>> {
    let subject = named(before);
    if asked.remove == Some(true) {
        return Ok(Edit::remove(id, format!("Removed {subject}.")));
    }
    let replace = asked.replace == Some(true);
    let text = match given(&asked.text).map(|text| wording::prose("note", text, LENGTH)) {
        Some(text) if replace => text?,
        Some(more) => format!("{}\n{}", before.text, more?),
        None if asked.shared.is_some() => before.text.clone(),
        None => return Err(wording::nothing_asked()),
    };
    limits::check_length("note, with this added,", &text, LENGTH)?;
    let after = Note { text, shared: asked.shared.unwrap_or(before.shared) };
    let steps = [
        (before.text != after.text)
            .then(|| (if replace { "rewrote" } else { "added to" }, String::new())),
        (!before.shared && after.shared).then(|| ("shared", "with the household".into())),
        (before.shared && !after.shared).then(|| ("made", "private".into())),
    ];
    Ok(match wording::sentence(&subject, steps) {
        Some(summary) => Edit::put(Action::Changed, id, after, summary),
        None => Edit::unchanged(id, format!("Nothing needed changing in {subject}.")),
    })
}

fn named(note: &Note) -> String {
    let whose = if note.shared { "the shared" } else { "your" };
    let first_line = note.text.lines().next().unwrap_or_default();
    format!("{whose} note \"{}\"", wording::opening(first_line, NAMING))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Look {
    /// One note, to read all of it.
    id: Option<String>,
    /// Only notes with these words.
    containing: Option<String>,
}

async fn read(look: Look, scene: Scene) -> Result<String> {
    let notes = scene.record.items::<Note>().await?;
    let line = |Item { id, body }: &Item<Note>, text: &str| {
        let kind = if body.shared { "Shared" } else { "Private" };
        format!("{kind}: {} [id {id}]", wording::quoted(text))
    };
    if let Some(id) = given(&look.id) {
        let note = find(&notes, id)?;
        return Ok(line(note, &note.body.text));
    }
    let words = given(&look.containing);
    let found = notes.iter().rev().filter(|note| wording::contains(&note.body.text, words));
    let lines = found.map(|note| line(note, &wording::opening(&note.body.text, PREVIEW)));
    let nothing = if words.is_some() { "No note has those words." } else { "There are no notes." };
    Ok(wording::listing(lines.collect(), nothing))
}
