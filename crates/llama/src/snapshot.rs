//! The one file that keeps the model's reading between runs.
//!
//! It is llama.cpp's own format and then a checksum, because llama.cpp trusts whatever it loads.

use std::{
    fs::{self, DirBuilder, File, Metadata},
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

const CHECKSUM_BYTES: u64 = 4;

pub struct Snapshot {
    folder: PathBuf,
    /// Goes into the checksum, so that another model's file counts as damaged.
    owner: String,
}

impl Snapshot {
    pub fn new(folder: &Path, weights: &Metadata) -> Self {
        // Without the folder nothing is saved, and the next start is only slower.
        let _ = DirBuilder::new().recursive(true).mode(0o700).create(folder);
        let owner = format!("{} {} {}", env!("CARGO_PKG_VERSION"), weights.len(), weights.mtime());
        Self { folder: folder.to_owned(), owner }
    }

    /// Gives the file to `load` if it is whole and this model's.
    pub fn load<T>(&self, load: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        let _lock = self.lock()?;
        let file = File::open(self.path())?;
        let length = file.metadata()?.len().saturating_sub(CHECKSUM_BYTES);
        let mut stored = [0; CHECKSUM_BYTES as usize];
        file.read_exact_at(&mut stored, length)?;
        if stored != self.checksum(&file, length)? {
            return Err(io::ErrorKind::InvalidData.into());
        }
        load(&self.path())
    }

    /// Replaces the file with what `write` puts at the path that it is given. `write` returns the
    /// number of bytes.
    pub fn save(&self, write: impl FnOnce(&Path) -> io::Result<usize>) -> io::Result<()> {
        let _lock = self.lock()?;
        let part = self.path().with_extension("part");
        let mut file =
            File::options().read(true).append(true).create(true).mode(0o600).open(&part)?;
        let saved = write(&part).and_then(|length| {
            let checksum = self.checksum(&file, length as u64)?;
            file.write_all(&checksum)?;
            fs::rename(&part, self.path())
        });
        if saved.is_err() {
            fs::remove_file(&part)?;
        }
        saved
    }

    fn path(&self) -> PathBuf {
        self.folder.join("prefix.kv")
    }

    /// Makes a helper that is starting wait for the last one to finish saving.
    fn lock(&self) -> io::Result<File> {
        let folder = File::open(&self.folder)?;
        folder.lock()?;
        Ok(folder)
    }

    fn checksum(&self, file: &File, length: u64) -> io::Result<[u8; CHECKSUM_BYTES as usize]> {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.owner.as_bytes());
        let mut reader = BufReader::with_capacity(1 << 18, file.take(length));
        while let bytes @ [_, ..] = reader.fill_buf()? {
            hasher.update(bytes);
            let count = bytes.len();
            reader.consume(count);
        }
        if reader.get_ref().limit() > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(hasher.finalize().to_le_bytes())
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn saved() -> (TempDir, Snapshot) {
        let home = TempDir::new().unwrap();
        let snapshot = Snapshot::new(&home.path().join("state"), &home.path().metadata().unwrap());
        snapshot.save(|path| fs::write(path, "reading").map(|()| 7)).unwrap();
        (home, snapshot)
    }

    fn read(snapshot: &Snapshot) -> io::Result<Vec<u8>> {
        snapshot.load(|path| fs::read(path))
    }

    #[test]
    fn only_the_owner_can_read_it() {
        let (_home, snapshot) = saved();
        assert!(read(&snapshot).unwrap().starts_with(b"reading"));
        assert_eq!(snapshot.path().metadata().unwrap().mode() & 0o777, 0o600);
        assert_eq!(snapshot.folder.metadata().unwrap().mode() & 0o777, 0o700);
    }

    #[test]
    fn a_damaged_file_is_never_loaded() {
        let (_home, snapshot) = saved();
        let whole = fs::read(snapshot.path()).unwrap();
        for damaged in [&[], &whole[..6], &[b"R", &whole[1..]].concat()[..]] {
            fs::write(snapshot.path(), damaged).unwrap();
            assert!(read(&snapshot).is_err());
        }
    }

    #[test]
    fn another_models_file_is_never_loaded() {
        let (_home, snapshot) = saved();
        assert!(read(&Snapshot { owner: "another".into(), ..snapshot }).is_err());
    }

    #[test]
    fn a_save_that_falls_short_leaves_only_the_old_file() {
        let (_home, snapshot) = saved();
        assert!(snapshot.save(|path| fs::write(path, "ha").map(|()| 4)).is_err());
        assert!(read(&snapshot).unwrap().starts_with(b"reading"));
        assert_eq!(fs::read_dir(&snapshot.folder).unwrap().count(), 1);
    }
}
