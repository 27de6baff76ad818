//! `share_file`.

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::app::{Item, Note, Todo, TodoList};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_store::files::Contents;
use skippy_store::{find, limits};

use super::sheet::{self, Row};
use crate::wording::{self, given};
use crate::{Scene, calendar, due, todos};

/// How much of a note's first line names its file.
const NAMING: usize = 40;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum What {
    Note,
    List,
    Sheet,
    Calendar,
    Stored,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Sharing {
    what: What,
    /// Of a stored file, or of a saved note.
    id: Option<String>,
    /// For a new file, with no ending.
    name: Option<String>,
    /// For a note that you write now.
    text: Option<String>,
    list: Option<TodoList>,
    /// For a sheet. The first row is its headings. Formulas are not worked out.
    rows: Option<Vec<Row>>,
    /// The calendar's first day, like 2026-03-06. Without it, the coming year.
    from: Option<String>,
    /// Its last day, for more than one.
    to: Option<String>,
    /// Only events with this word in their title.
    about: Option<String>,
}

pub(super) async fn share(asked: Sharing, scene: Scene) -> Result<Receipt> {
    let (usual_name, ending, text) = match asked.what {
        What::Stored => {
            let id = given(&asked.id).ok_or_else(|| lacking("the file's id"))?;
            return scene.record.hand_over(&scene.cause, id).await;
        }
        What::Note => {
            let text = note(&asked, &scene).await?;
            let opening = wording::opening(text.lines().next().unwrap_or_default(), NAMING);
            (opening.trim_end_matches(['.', '…']).to_owned(), "txt", text + "\n")
        }
        What::List => {
            let (name, text) =
                list(asked.list.ok_or_else(|| lacking("which list"))?, &scene).await?;
            (name.into(), "txt", text)
        }
        What::Sheet => {
            let rows = asked.rows.as_deref().filter(|rows| !rows.is_empty());
            ("Sheet".into(), "xlsx", sheet::text(rows.ok_or_else(|| lacking("its rows"))?))
        }
        What::Calendar => {
            let text = calendar::export(&scene, &asked.from, &asked.to, &asked.about).await?;
            ("Calendar".into(), "ics", text)
        }
    };
    let bytes = match (asked.what, &asked.rows) {
        (What::Sheet, Some(rows)) => sheet::workbook(rows)?,
        _ => text.clone().into_bytes(),
    };
    let stem = given(&asked.name).unwrap_or(&usual_name).trim();
    let name = format!("{}.{ending}", stem.strip_suffix(&format!(".{ending}")).unwrap_or(stem));
    let contents = Contents { name: &name, bytes: &bytes, text: &text, picture: None };
    scene.record.hand_over_new(&scene.cause, contents).await
}

async fn note(asked: &Sharing, scene: &Scene) -> Result<String> {
    match (given(&asked.id), given(&asked.text)) {
        (Some(id), _) => Ok(find(&scene.record.items::<Note>().await?, id)?.body.text.clone()),
        (None, Some(text)) => wording::prose("note", text, limits::TEXT),
        (None, None) => Err(lacking("a note's id, or its text")),
    }
}

/// Its name, and what is open on it.
async fn list(list: TodoList, scene: &Scene) -> Result<(&'static str, String)> {
    let name = match list {
        TodoList::Own => "To-do list",
        TodoList::Family => "Family list",
        TodoList::Shopping => "Shopping list",
    };
    let open =
        todos::all(scene).await?.into_iter().filter(|it| it.body.list == list && !it.body.done);
    let line = |Item { body: Todo { name, due, .. }, .. }| {
        format!("- {name}{}\n", due::aside(due, &scene.now))
    };
    match open.map(line).collect::<String>() {
        none if none.is_empty() => Err(Error::new(
            ErrorCode::NotFound,
            "Nothing is open on that list, so no file was made.",
        )),
        lines => Ok((name, format!("{name}\n\n{lines}"))),
    }
}

fn lacking(what: &str) -> Error {
    Error::new(ErrorCode::Invalid, format!("No file was made. Give {what}."))
}
