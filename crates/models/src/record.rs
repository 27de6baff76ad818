//! The note that says what was installed, against which a model is checked before each use.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::checksum::sha256;
use crate::job::Job;
use crate::slot::{Lock, Slot};

const FILE_NAME: &str = "installed.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Missing,
    Sound,
    Damaged,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    revision: String,
    files: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    sha256: String,
    /// How the file looked when it last matched its checksum. None once it has failed to.
    stamp: Option<Stamp>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
}

/// Whether the model's files look as they did when they were last checked. Reads none of them.
pub(crate) fn is_untouched(slot: &Slot) -> bool {
    Record::read(slot).is_ok_and(|record| {
        record.files.iter().all(|(name, entry)| {
            Stamp::of(&slot.folder.join(name)).is_ok_and(|stamp| entry.stamp == Some(stamp))
        })
    })
}

/// Whether the model was installed, whatever has happened to its bytes since.
pub(crate) fn is_installed(slot: &Slot) -> bool {
    Record::read(slot).is_ok()
}

/// Checksums the model. With the lock, it also leaves the verdict for [`is_untouched`].
pub(crate) fn verify(slot: &Slot, lock: Option<&Lock>, job: &mut Job) -> Condition {
    let mut record = match Record::read(slot) {
        Ok(record) => record,
        Err(condition) => return condition,
    };
    for (name, entry) in &mut record.files {
        let found = Entry::of(&slot.folder.join(name), job).ok();
        entry.stamp = found.filter(|found| found.sha256 == entry.sha256).and_then(|it| it.stamp);
    }
    if let Some(lock) = lock
        && job.still_wanted().is_ok()
        && let Err(cause) = record.write(slot, lock)
    {
        tracing::warn!("could not note the condition of {}: {cause}", slot.model.name);
    }
    let sound = record.files.values().all(|entry| entry.stamp.is_some());
    if sound { Condition::Sound } else { Condition::Damaged }
}

impl Record {
    /// Describes the model's finished files, which lie in `folder`.
    pub fn of(slot: &Slot, folder: &Path, job: &mut Job) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for name in slot.model.file_names() {
            let entry = Entry::of(&folder.join(&name), job)?;
            files.insert(name, entry);
        }
        Ok(Self { revision: slot.model.revision.to_owned(), files })
    }

    /// The record of the catalogue's edition of the model, or else the reason that there is none.
    fn read(slot: &Slot) -> Result<Self, Condition> {
        if !slot.model_file().exists() {
            return Err(Condition::Missing);
        }
        let json = fs::read(slot.folder.join(FILE_NAME)).map_err(|_| Condition::Missing)?;
        let record: Self = serde_json::from_slice(&json).map_err(|_| Condition::Damaged)?;
        let current = record.revision == slot.model.revision
            && slot.model.file_names().iter().all(|name| record.files.contains_key(name));
        if current { Ok(record) } else { Err(Condition::Missing) }
    }

    pub fn write(&self, slot: &Slot, _: &Lock) -> io::Result<()> {
        let path = slot.folder.join(FILE_NAME);
        let draft = path.with_extension("draft");
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec_pretty(self)?)?;
        file.sync_all()?;
        fs::rename(draft, path)
    }
}

impl Entry {
    fn of(path: &Path, job: &mut Job) -> io::Result<Self> {
        // Stamped first, so that a write during the checksum shows at the next look.
        let stamp = Some(Stamp::of(path)?);
        Ok(Self { sha256: sha256(path, job)?, stamp })
    }
}

impl Stamp {
    fn of(path: &Path) -> io::Result<Self> {
        let file = fs::metadata(path)?;
        Ok(Self { bytes: file.len(), modified: file.modified()? })
    }
}
