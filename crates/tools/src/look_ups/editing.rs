//! `edit_path`, which only the built-in worker is given, and only for a task that changes things.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;
use skippy_files::folders::Folders;
use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::NamedTempFile;

use super::folders::{Chosen, own_name, within};
use super::told;
use crate::{Effect, Scene, Tool, tool};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Edit {
    path: String,
    /// Text that the file has exactly once. Leave it out to make a new file.
    old: Option<String>,
    new: String,
}

pub fn editing_tool(project: PathBuf) -> Tool {
    let run = move |asked: Edit, scene: Scene| {
        let chosen = Chosen {
            open: vec![project.clone()],
            closed: Vec::new(),
            barred: scene.world.barred(),
        };
        within(chosen, move |folders| edit(&folders, asked).map(|()| "Saved.".to_owned()))
    };
    let description = "Replace a passage of a text file in the project, or make a new file there.";
    tool("edit_path", description, Effect::Write, run).told_as(|arguments, _| {
        Some(format!("editing {}", told(own_name(arguments["path"].as_str()?))))
    })
}

fn edit(folders: &Folders, Edit { path, old, new }: Edit) -> Result<()> {
    let (real, failed) =
        (folders.resolve(&path)?, |cause| Error::io(format_args!("save {path}"), &cause));
    let Some(old) = old.filter(|old| !old.is_empty()) else {
        return File::create_new(real)
            .and_then(|mut file| file.write_all(new.as_bytes()))
            .map_err(failed);
    };
    let refuse = |why| Error::new(ErrorCode::Invalid, why);
    let text = String::from_utf8(folders.read(&path)?.1)
        .map_err(|_| refuse("Only a UTF-8 file can be edited."))?;
    // A model is shown every line ending as a plain one.
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let [old, new] = [old, new].map(|passage| passage.replace("\r\n", "\n").replace('\n', ending));
    if text.matches(&old).count() != 1 {
        return Err(refuse("The file does not have that passage exactly once. Read it again."));
    }
    replace(&real, &text.replacen(&old, &new, 1)).map_err(failed)
}

/// Whole or not at all.
fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(fs::metadata(path)?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
