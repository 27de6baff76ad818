//! Notes, private or shared. A note is known by its opening words.

mod dictation;

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Note, NoteWrite};
use skippy_protocol::{Action, Receipt, Result};
use skippy_store::{Edit, find, limits};

use self::dictation::Dictation;
use crate::memory::quoting::quoted;
use crate::wording::{self, given};
use crate::{Effect, Scene, Tool, tool};

/// Any message can be kept word for word.
const LENGTH: usize = limits::TEXT;
/// How much of one note a model is shown at a time.
const PAGE: usize = 10_000;
/// How much of a note a receipt quotes.
const NAMING: usize = 50;
/// How much of each note a model is shown among others.
const PREVIEW: usize = 300;

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "write_note",
            "Write a note, or add to one by id; verbatim=true keeps their own words. Use verbatim \
             whenever they want something written down as they said it, and never retype it. A \
             note is private unless it is shared.",
            Effect::Write,
            jot,
        ),
        tool("read_notes", "Read or search the notes, with their ids.", Effect::Read, read),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Jotting {
    #[serde(flatten)]
    note: NoteWrite,
    #[serde(flatten)]
    dictation: Dictation,
}

async fn jot(Jotting { note, dictation }: Jotting, scene: Scene) -> Result<Receipt> {
    let text = dictation.words(&scene).await?.or(note.text);
    write(&scene, NoteWrite { text, ..note }).await
}

pub async fn write(scene: &Scene, asked: NoteWrite) -> Result<Receipt> {
    let id = given(&asked.id).unwrap_or_default();
    let shared = scene.for_all(asked.shared)? == Some(true);
    let decide = |notes: &[Item<Note>]| {
        if id.is_empty() && asked.remove != Some(true) {
            return add(&asked, shared);
        }
        change(&asked, find(notes, id)?)
    };
    scene.record.change_one(id, &scene.cause, decide).await
}

fn add(asked: &NoteWrite, shared: bool) -> Result<Edit<Note>> {
    let text = wording::prose("note", asked.text.as_deref().unwrap_or_default(), LENGTH)?;
    let note = Note { text, shared };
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
    /// Only for a note that is too long to be given at once.
    page: Option<u16>,
}

async fn read(look: Look, scene: Scene) -> Result<String> {
    let notes = scene.record.items::<Note>().await?;
    let line = |Item { id, body }: &Item<Note>, text: &str| {
        let kind = if body.shared { "Shared" } else { "Private" };
        format!("{kind}: {} [id {id}]", quoted(text, usize::MAX))
    };
    if let Some(id) = given(&look.id) {
        let note = find(&notes, id)?;
        let characters: Vec<char> = note.body.text.chars().collect();
        let pages = characters.len().div_ceil(PAGE).max(1);
        let page = usize::from(look.page.unwrap_or(1)).clamp(1, pages);
        let text: String = characters.iter().skip((page - 1) * PAGE).take(PAGE).collect();
        let place =
            if pages > 1 { format!("\nThis is page {page} of {pages}.") } else { "".into() };
        return Ok(line(note, &text) + &place);
    }
    let words = given(&look.containing);
    let found = notes.iter().rev().filter(|note| wording::contains(&note.body.text, words));
    let lines = found.map(|note| line(note, &wording::opening(&note.body.text, PREVIEW)));
    let nothing = if words.is_some() { "No note has those words." } else { "There are no notes." };
    Ok(wording::listing(lines.collect(), nothing))
}
