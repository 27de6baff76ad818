//! The folders that the owner chose, and nothing else on the disk. All of it blocks.

mod search;

use std::{
    cmp::Reverse,
    fs::{self, Metadata},
    path::{Component, Path, PathBuf},
    time::SystemTime,
};

use skippy_protocol::{Error, ErrorCode, Result};

pub use self::search::{Found, Hit};

/// Where the system shows each process's memory and environment as files.
const SYSTEM: [&str; 3] = ["/dev", "/proc", "/sys"];
const KEY_ENDINGS: [&str; 7] = [".env", ".kdbx", ".key", ".keychain-db", ".p12", ".pem", ".pfx"];
const KEY_NAMES: [&str; 6] =
    ["credentials", "id_ecdsa", "id_ed25519", "id_rsa", "secrets.", "tokens."];

/// A path is given and taken as the folder's own name, and then the way within it.
pub struct Folders {
    roots: Vec<(String, PathBuf)>,
    barred: Vec<PathBuf>,
}

pub struct Entry {
    pub path: String,
    pub is_folder: bool,
    pub changed: Option<SystemTime>,
}

/// What each is called, in order. Two of one name are told apart by a number.
pub fn names(folders: &[PathBuf]) -> Vec<String> {
    let mut names = Vec::new();
    for folder in folders {
        let own = folder.file_name().unwrap_or("disk".as_ref()).to_string_lossy().into_owned();
        let numbered = (2..).map(|number| format!("{own} {number}"));
        let free = [own.clone()].into_iter().chain(numbered).find(|name| !names.contains(name));
        names.extend(free);
    }
    names
}

impl Folders {
    /// Nothing in `barred` is reached, even inside a chosen folder. The same goes for `closed`, unless
    /// a chosen folder lies within it.
    pub fn new(chosen: &[PathBuf], closed: &[PathBuf], barred: &[PathBuf]) -> Self {
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let roots: Vec<_> = names(chosen).into_iter().zip(chosen.iter().map(real)).collect();
        let holds_one = |barred: &PathBuf| roots.iter().any(|(_, root)| root.starts_with(barred));
        let closed = closed.iter().map(real).filter(|closed| !holds_one(closed));
        Self {
            barred: barred
                .iter()
                .map(real)
                .chain(closed)
                .chain(SYSTEM.map(PathBuf::from))
                .collect(),
            roots,
        }
    }

    /// Folders first, and then the latest changed. Without a path, the chosen folders.
    pub fn list(&self, path: Option<&str>) -> Result<Vec<Entry>> {
        let Some(path) = path else {
            let root = |(name, _): &(String, _)| Entry {
                path: name.clone(),
                is_folder: true,
                changed: None,
            };
            return Ok(self.roots.iter().map(root).collect());
        };
        let inside = fs::read_dir(self.resolve(path)?)
            .map_err(|cause| Error::io(format_args!("list {path}"), &cause))?;
        let inside = inside.flatten().filter(|it| self.admits(&it.path()));
        let mut entries: Vec<_> =
            inside.filter_map(|it| self.entry(&it.path(), &it.metadata().ok()?)).collect();
        entries.sort_by_key(|entry| Reverse((entry.is_folder, entry.changed)));
        Ok(entries)
    }

    pub fn read(&self, path: &str) -> Result<(Entry, Vec<u8>)> {
        let (real, failed) =
            (self.resolve(path)?, |cause| Error::io(format_args!("read {path}"), &cause));
        let facts = fs::metadata(&real).map_err(failed)?;
        let entry = self.entry(&real, &facts).filter(|_| facts.is_file());
        let entry = entry.ok_or_else(|| {
            Error::new(ErrorCode::Invalid, format!("{path} is not a file. List it."))
        })?;
        if facts.len() > crate::LARGEST as u64 {
            return Err(crate::too_large());
        }
        Ok((entry, fs::read(real).map_err(failed)?))
    }

    /// Where it really is, with every link followed. The last part of the path need not exist.
    pub fn resolve(&self, path: &str) -> Result<PathBuf> {
        let mut parts = Path::new(path.trim().trim_start_matches('/')).components();
        let name = parts.next().map(Component::as_os_str);
        let root = self.roots.iter().find(|(own, _)| name == Some(own.as_ref()));
        let real = root.map(|(_, root)| root.join(parts)).and_then(|wanted| {
            match wanted.symlink_metadata() {
                Ok(_) => wanted.canonicalize().ok(),
                Err(_) => Some(wanted.parent()?.canonicalize().ok()?.join(wanted.file_name()?)),
            }
        });
        // What is out of bounds is not told apart from what is not there.
        real.filter(|real| self.admits(real)).ok_or_else(|| {
            let names =
                self.roots.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
            let message = format!(
                "Nothing that may be read is at that path. A path begins with one of: {names}."
            );
            Error::new(ErrorCode::NotFound, message)
        })
    }

    fn admits(&self, real: &Path) -> bool {
        let is_open = |within: &Path| !within.iter().any(|part| is_secret(&part.to_string_lossy()));
        !self.barred.iter().any(|barred| real.starts_with(barred))
            && self.roots.iter().any(|(_, root)| real.strip_prefix(root).is_ok_and(is_open))
    }

    fn entry(&self, real: &Path, facts: &Metadata) -> Option<Entry> {
        let shown = |(name, root): &(String, PathBuf)| {
            Some(Path::new(name).join(real.strip_prefix(root).ok()?))
        };
        let path = self.roots.iter().find_map(shown)?.to_string_lossy().into_owned();
        Some(Entry { path, is_folder: facts.is_dir(), changed: facts.modified().ok() })
    }
}

/// Hidden files, and those that are named as keys are.
fn is_secret(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.')
        || KEY_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || KEY_NAMES.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn nothing_leads_out_of_a_folder_or_to_a_key() {
        let disk = tempfile::tempdir().unwrap();
        let at = |path: &str| disk.path().join(path);
        for folder in ["House/jobs", "House/skippy", "House/.ssh", "House/tax", "Elsewhere"] {
            fs::create_dir_all(at(folder)).unwrap();
        }
        for file in [
            "House/jobs/quote.txt",
            "House/skippy/db",
            "House/.ssh/a",
            "House/tax/a",
            "House/a.PEM",
            "Elsewhere/a",
        ] {
            fs::write(at(file), "oak worktop").unwrap();
        }
        for (link, target) in [
            ("out", "Elsewhere"),
            ("note", "Elsewhere/a"),
            ("db", "House/skippy/db"),
            ("new", "Elsewhere/b"),
            ("alias", "House/jobs"),
        ] {
            symlink(at(target), at("House").join(link)).unwrap();
        }
        let folders =
            Folders::new(&[at("House")], &[at(""), at("House/tax")], &[at("House/skippy")]);

        let elsewhere = at("Elsewhere/a").display().to_string();
        let barred =
            "out/a out/b note db new ../Elsewhere/a skippy/db tax/a .ssh/a a.PEM jobs/../.ssh/a ..";
        for path in barred.split(' ').map(|path| format!("House/{path}")).chain([elsewhere]) {
            assert!(folders.resolve(&path).is_err(), "{path}");
        }
        assert_eq!(folders.read("House/alias/quote.txt").unwrap().0.path, "House/jobs/quote.txt");
        let found = folders.search(None, &["worktop".into()]).unwrap();
        assert_eq!(
            Vec::from_iter(found.hits.iter().map(|hit| &hit.entry.path)),
            ["House/jobs/quote.txt"]
        );
    }

    #[test]
    fn a_search_puts_more_words_first_and_reads_text_however_it_was_saved() {
        let disk = tempfile::tempdir().unwrap();
        let wide = "\u{feff}Café tiles".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (name, bytes) in [
            ("wide.txt", wide),
            ("old.txt", b"the caf\xe9 is shut".to_vec()),
            ("no.txt", b"x".to_vec()),
        ] {
            fs::write(disk.path().join(name), bytes).unwrap();
        }
        let found = Folders::new(&[disk.path().into()], &[], &[])
            .search(None, &["café".into(), "tile".into()])
            .unwrap();
        assert_eq!(
            Vec::from_iter(found.hits.iter().map(|hit| &hit.line)),
            ["Café tiles", "the café is shut"]
        );
        assert_eq!((found.files, found.is_whole), (3, true));
    }
}
