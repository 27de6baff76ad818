//! Checks the folders that Skippy may read, and the worker's project.

use std::ops::RangeInclusive;

use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{Agent, Folder, Workplace},
};
use skippy_tools::expanded;

use crate::Home;

const MOST_FOLDERS: usize = 20;
const MINUTES: RangeInclusive<u32> = 1..=480;

pub(super) fn check(workplace: &Workplace) -> Result<()> {
    super::within("longest task, in minutes,", workplace.longest_minutes, MINUTES)?;
    if workplace.folders.len() > MOST_FOLDERS {
        Err(invalid(format!(
            "Skippy reads up to {MOST_FOLDERS} folders. Choose one that holds several."
        )))
    } else if workplace.agent != Agent::BuiltIn && workplace.project.is_none() {
        Err(invalid("An outside agent needs a project folder to start in.".into()))
    } else if let Some(Folder { path, .. }) =
        all(workplace).find(|it| expanded(&it.path).is_relative())
    {
        Err(invalid(format!("The folder {path:?} must begin with / or ~/.")))
    } else {
        Ok(())
    }
}

/// Only a folder that is new is looked for, as one on a disk that is unplugged must stop nothing.
pub(crate) fn check_folders(workplace: &Workplace, before: &Workplace, home: &Home) -> Result<()> {
    let is_new = |folder: &&Folder| all(before).all(|old| old.path != folder.path);
    for Folder { path, .. } in all(workplace).filter(is_new) {
        let real = expanded(path).canonicalize().ok().filter(|real| real.is_dir());
        let real = real.ok_or_else(|| {
            invalid(format!("There is no folder at {path} on Skippy's computer."))
        })?;
        if home.folder().canonicalize().is_ok_and(|home| real.starts_with(home)) {
            return Err(invalid(
                "Skippy's own data folder cannot be opened to him. Choose another.".into(),
            ));
        }
    }
    Ok(())
}

fn all(workplace: &Workplace) -> impl Iterator<Item = &Folder> {
    workplace.folders.iter().chain(&workplace.project)
}

fn invalid(message: String) -> Error {
    Error::new(ErrorCode::Invalid, message)
}
