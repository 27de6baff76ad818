//! From an empty or damaged slot to a model that a runtime can open.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use skippy_protocol::{Error, ErrorCode, Result};

use crate::checksum::sha256;
use crate::convert;
use crate::hub::Hub;
use crate::job::Job;
use crate::model::Recipe;
use crate::record::{self, Condition, Record};
use crate::slot::{Lock, Slot};

pub(crate) fn ensure(hub: &Hub, slot: &Slot, job: &mut Job) -> Result<()> {
    if record::is_untouched(slot) {
        return Ok(());
    }
    // A read-only cache cannot be locked, and needs no lock unless something is wrong with it.
    let lock = slot.lock(job);
    if record::is_untouched(slot) {
        return Ok(());
    }
    let condition = record::verify(slot, lock.as_ref().ok(), job);
    if condition == Condition::Sound {
        return Ok(());
    }
    let installed = lock.map_err(failure(slot)).and_then(|lock| install(hub, slot, &lock, job));
    match installed {
        Err(cause) if condition == Condition::Damaged => Err(Error::new(
            ErrorCode::ModelCorrupt,
            format!(
                "The copy of {} in {} is damaged and must be fetched again. {cause}",
                slot.model.name,
                slot.folder.display()
            ),
        )),
        result => result,
    }
}

fn install(hub: &Hub, slot: &Slot, lock: &Lock, job: &mut Job) -> Result<()> {
    job.still_wanted().and_then(|()| prepare_workshop(slot)).map_err(failure(slot))?;
    require_room(slot)?;
    fetch_sources(hub, slot, job)?;
    build(slot, job).and_then(|()| put_in_place(slot, lock, job)).map_err(failure(slot))
}

/// Keeps downloads, which can be resumed, and drops a conversion that a killed process left.
fn prepare_workshop(slot: &Slot) -> io::Result<()> {
    fs::create_dir_all(slot.workshop())?;
    for entry in fs::read_dir(slot.workshop())? {
        let path = entry?.path();
        if !slot.model.sources.iter().any(|source| slot.download(source) == path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

fn require_room(slot: &Slot) -> Result<()> {
    let model = slot.model;
    let needed = model.download_bytes() - slot.downloaded_bytes() + model.converted_bytes();
    let disk = rustix::fs::statvfs(&slot.folder).map_err(|cause| failure(slot)(cause.into()))?;
    let free = disk.f_bavail.saturating_mul(disk.f_frsize);
    // Some network file systems give no size at all.
    if free >= needed || disk.f_blocks == 0 {
        return Ok(());
    }
    let message = format!(
        "There is not enough disk space for {}: installing it takes {} MB, and {} has {} MB free. \
         Free some space, or set SKIPPY_MODELS to a folder on another disk.",
        model.name,
        needed.div_ceil(1_000_000),
        slot.folder.display(),
        free / 1_000_000,
    );
    Err(Error::new(ErrorCode::DiskFull, message))
}

fn fetch_sources(hub: &Hub, slot: &Slot, job: &mut Job) -> Result<()> {
    // A download may have been resumed from bytes that a power cut spoiled, so it gets two goes.
    for _ in 0..2 {
        hub.download(slot, job)?;
        if keep_sound_sources(slot, job).map_err(failure(slot))? {
            return Ok(());
        }
    }
    let message = format!(
        "{} was downloaded twice and failed its checksum both times. Try again on another \
         network, or set HF_ENDPOINT to another mirror.",
        slot.model.name
    );
    Err(Error::new(ErrorCode::ModelCorrupt, message))
}

/// Deletes each source that fails its checksum, and says whether all of them passed.
fn keep_sound_sources(slot: &Slot, job: &mut Job) -> io::Result<bool> {
    let mut all_sound = true;
    for source in slot.model.sources {
        let path = slot.download(source);
        if sha256(&path, job)? != source.sha256 {
            fs::remove_file(path)?;
            all_sound = false;
        }
    }
    Ok(all_sound)
}

fn build(slot: &Slot, job: &mut Job) -> io::Result<()> {
    let sources = slot.workshop();
    let target = sources.join(slot.model.file_name());
    match slot.model.recipe {
        Recipe::Keep | Recipe::Kokoro { .. } => Ok(()),
        Recipe::Whisper { .. } => write_file(&target, |out| convert::whisper(&sources, out, job)),
        Recipe::Llama { encoding, pre_tokenizer, .. } => {
            write_file(&target, |out| convert::llama(&sources, encoding, pre_tokenizer, out, job))
        }
    }
}

/// Leaves the whole file on the disk, or nothing.
fn write_file(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 20, File::create(path)?);
    let written = fill(&mut out).and_then(|()| out.into_inner()?.sync_all());
    if written.is_err() {
        fs::remove_file(path)?;
    }
    written
}

/// Renaming leaves a process that has the old file mapped undisturbed.
fn put_in_place(slot: &Slot, lock: &Lock, job: &mut Job) -> io::Result<()> {
    let record = Record::of(slot, &slot.workshop(), job)?;
    for name in slot.model.file_names() {
        fs::rename(slot.workshop().join(&name), slot.folder.join(&name))?;
    }
    record.write(slot, lock)?;
    fs::remove_dir_all(slot.workshop())
}

fn failure(slot: &Slot) -> impl Fn(io::Error) -> Error {
    |cause| {
        let action = format!("install {} in {}", slot.model.name, slot.folder.display());
        let mut error = Error::io(action, &cause);
        if error.code != ErrorCode::DiskFull {
            error.message +=
                " Check that Skippy may write there, or set SKIPPY_MODELS to another folder.";
        }
        error
    }
}
