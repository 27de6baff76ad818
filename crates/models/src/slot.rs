//! One model's folder in the cache.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use skippy_protocol::app::Step;

use crate::job::Job;
use crate::model::{Model, Source};

const LOCK_POLL: Duration = Duration::from_millis(100);

pub(crate) struct Slot {
    pub model: &'static Model,
    pub folder: PathBuf,
}

/// The right to write in a slot. The system takes it back if its process dies.
pub(crate) struct Lock {
    _file: File,
}

impl Slot {
    pub fn new(cache: &Path, model: &'static Model) -> Self {
        Self { model, folder: cache.join(model.folder_name()) }
    }

    pub fn model_file(&self) -> PathBuf {
        self.folder.join(self.model.file_name())
    }

    /// Holds everything unfinished, so that removing it leaves only the installed model.
    pub fn workshop(&self) -> PathBuf {
        self.folder.join("unfinished")
    }

    pub fn download(&self, source: &Source) -> PathBuf {
        self.workshop().join(source.name())
    }

    pub fn downloaded_bytes(&self) -> u64 {
        let so_far = |source: &Source| {
            fs::metadata(self.download(source)).map_or(0, |file| file.len().min(source.bytes))
        };
        self.model.sources.iter().map(so_far).sum()
    }

    /// Waits for whoever holds the slot, showing their download meanwhile.
    pub fn lock(&self, job: &mut Job) -> io::Result<Lock> {
        fs::create_dir_all(&self.folder)?;
        let file = File::options().create(true).append(true).open(self.folder.join("lock"))?;
        let mut shown = 0;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::Error(cause)) => return Err(cause),
                Err(TryLockError::WouldBlock) => job.still_wanted()?,
            }
            let done = self.downloaded_bytes();
            if done > shown {
                job.advance(Step::Downloading, done, self.model.download_bytes())?;
                shown = done;
            }
            thread::sleep(LOCK_POLL);
        }
    }
}
