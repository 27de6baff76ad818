//! `search_folders`, `list_folder` and `read_path`.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_files::folders::{Entry, Folders, Found, Hit, names};
use skippy_protocol::{Error, Result};
use skippy_store::memory::telling_words;
use tokio::task::spawn_blocking;

use super::{part_of, searching, text_of, told};
use crate::memory::quoting::quoted;
use crate::provenance::age;
use crate::wording::{self, given};
use crate::{Effect, Outcome, Scene, Source, Tool, tool};

#[derive(Clone)]
pub(crate) struct Chosen {
    pub open: Vec<PathBuf>,
    /// Those that are open only to others.
    pub closed: Vec<PathBuf>,
    pub barred: Vec<PathBuf>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// A few telling words.
    query: String,
    /// To search only within this folder.
    path: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct List {
    path: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Read {
    path: String,
    /// Of a long file.
    part: Option<usize>,
}

pub(crate) fn tools(chosen: Chosen) -> Vec<Tool> {
    if chosen.open.is_empty() {
        return Vec::new();
    }
    let called = names(&chosen.open).join(", ");
    let description = format!(
        "Search the folders on this computer. It matches the names of all files, and the text of \
         plain ones. Every path begins with one of: {called}."
    );
    let place =
        if chosen.open.len() == 1 { format!("the {called} folder") } else { "your folders".into() };
    let [searched, listed, read_from] = [(); 3].map(|()| chosen.clone());
    vec![
        tool("search_folders", &description, Effect::LookUp, move |asked, scene| {
            search(asked, scene, searched.clone())
        })
        .told_as(move |arguments, _| searching(&place, arguments)),
        tool(
            "list_folder",
            "List a folder on this computer, the latest first.",
            Effect::LookUp,
            move |asked, scene| list(asked, scene, listed.clone()),
        )
        .told_as(|arguments, _| {
            Some(format!(
                "looking in {}",
                arguments["path"]
                    .as_str()
                    .map_or("your folders".into(), |path| told(own_name(path)))
            ))
        }),
        tool(
            "read_path",
            "Read a file in those folders: text, code, PDF, docx, xlsx or the words in a picture.",
            Effect::LookUp,
            move |asked, scene| read(asked, scene, read_from.clone()),
        )
        .told_as(|arguments, _| {
            Some(format!("reading {}", told(own_name(arguments["path"].as_str()?))))
        }),
    ]
}

async fn search(Search { query, path }: Search, scene: Scene, chosen: Chosen) -> Result<Outcome> {
    let words = telling_words(&query);
    let Found { hits, files, is_whole } =
        within(chosen, move |it| it.search(given(&path), &words)).await?;
    let line = |Hit { entry, line }: &Hit| {
        format!("{} {}", titled(entry, &scene), quoted(line, usize::MAX))
    };
    let found = wording::listing(hits.iter().map(line).collect(), "No file has those words.");
    let reach =
        if is_whole { "all were searched" } else { "time ran out before the oldest were searched" };
    let text = format!(
        "{found}\n(Of {files} files, {reach}. A PDF or a document matches by its name only.)"
    );
    Ok(Outcome {
        text,
        sources: hits.iter().map(|hit| source(&hit.entry, false)).collect(),
        ..Outcome::default()
    })
}

async fn list(List { path }: List, scene: Scene, chosen: Chosen) -> Result<String> {
    let entries = within(chosen, move |it| it.list(given(&path))).await?;
    Ok(wording::listing(
        entries.iter().map(|entry| titled(entry, &scene)).collect(),
        "It is empty.",
    ))
}

async fn read(Read { path, part }: Read, scene: Scene, chosen: Chosen) -> Result<Outcome> {
    let (entry, bytes) = within(chosen, move |it| it.read(&path)).await?;
    let text = part_of(&text_of(own_name(&entry.path), &bytes).await?, part);
    let text = format!("{}\n{text}", titled(&entry, &scene));
    Ok(Outcome { text, sources: vec![source(&entry, true)], ..Outcome::default() })
}

/// A disk may be slow, or asleep.
pub(super) async fn within<T: Send + 'static>(
    Chosen { open, closed, barred }: Chosen,
    work: impl FnOnce(Folders) -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = spawn_blocking(move || work(Folders::new(&open, &closed, &barred))).await;
    outcome.map_err(|cause| Error::io("look in the folder", &cause.into()))?
}

fn titled(entry: &Entry, scene: &Scene) -> String {
    let kind = if entry.is_folder { "a folder".into() } else { age(changed(entry), &scene.now) };
    format!("{} ({kind})", quoted(&entry.path, usize::MAX))
}

fn source(entry: &Entry, was_read: bool) -> Source {
    Source { name: told(own_name(&entry.path)), at: changed(entry), was_read }
}

fn changed(entry: &Entry) -> Option<Timestamp> {
    entry.changed?.try_into().ok()
}

pub(super) fn own_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}
