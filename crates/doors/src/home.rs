use std::{
    env,
    fmt::Display,
    fs::{self, DirBuilder, File, TryLockError},
    io::{self, Write},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::NamedTempFile;

/// The folder that holds a household's data and settings.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn from_env() -> Result<Self> {
        let chosen =
            env::var_os("SKIPPY_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(usual);
        folder.map(Self).ok_or_else(|| {
            Error::new(
                ErrorCode::NotFound,
                "This account has no home folder. Set SKIPPY_HOME to a folder for Skippy.",
            )
        })
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub(crate) fn is_the_usual(&self) -> bool {
        usual().as_ref() == Some(&self.0)
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub(crate) fn create(&self) -> Result<()> {
        let created = DirBuilder::new().recursive(true).mode(0o700).create(&self.0);
        created.map_err(|cause| {
            Error::io(format_args!("make its data folder {}", self.0.display()), &cause)
        })
    }

    /// None if another process holds the lock of that name. It is held until the file is closed.
    pub fn try_lock(&self, name: &str) -> Result<Option<File>> {
        self.create()?;
        let path = self.file(name);
        let failed = |cause| Error::io(format_args!("lock {}", path.display()), &cause);
        let file = File::options().create(true).append(true).open(&path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }

    /// Reads a JSON file, which need not exist.
    pub(crate) fn read<T: Default + DeserializeOwned>(&self, name: &str) -> Result<T> {
        match fs::read_to_string(self.file(name)) {
            Ok(text) => serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|cause| self.mistake_in(name, cause)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(T::default()),
            Err(cause) => {
                Err(Error::io(format_args!("read {}", self.file(name).display()), &cause))
            }
        }
    }

    pub(crate) fn mistake_in(&self, name: &str, cause: impl Display) -> Error {
        let message = format!(
            "{} has a mistake: {cause}. Correct it, or delete it to start afresh.",
            self.file(name).display()
        );
        Error::new(ErrorCode::Invalid, message)
    }

    /// Replaces a JSON file whole or not at all. Only this account can read it.
    pub(crate) fn save(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let save = || {
            let mut file = NamedTempFile::new_in(&self.0)?;
            file.write_all(&serde_json::to_vec_pretty(value)?)?;
            file.as_file().sync_all()?;
            file.persist(self.file(name)).map(drop).map_err(|failure| failure.error)
        };
        save()
            .map_err(|cause| Error::io(format_args!("save {}", self.file(name).display()), &cause))
    }
}

fn usual() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("skippy"))
}
