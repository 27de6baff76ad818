//! Searches with no index: every name first, and then the text of the likeliest files until time
//! runs out.

use std::{
    cmp::Reverse,
    fs,
    path::PathBuf,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant, SystemTime},
};

use ignore::{WalkBuilder, WalkState};
use regex::{Regex, RegexBuilder};
use skippy_protocol::{Error, ErrorCode, Result};

use super::{Entry, Folders, is_secret};
use crate::{helper, kind::Kind};

/// A search ends after this once some file has every word, and otherwise after the second.
const ENOUGH: Duration = Duration::from_millis(1_200);
const LONGEST: Duration = Duration::from_secs(10);
/// Of a larger file, only the name is searched.
const LARGEST_TEXT: u64 = 2 << 20;
const MOST_WORDS: usize = 8;
const MOST_HITS: usize = 12;
const THREADS: usize = 4;
/// In bytes, on each side of a match.
const AROUND: usize = 120;

pub struct Found {
    /// Those with the most words first, and of them the latest.
    pub hits: Vec<Hit>,
    pub files: usize,
    /// False if time ran out before every file was looked into.
    pub is_whole: bool,
}

pub struct Hit {
    pub entry: Entry,
    /// Empty if only the name matched.
    pub line: String,
}

struct Candidate {
    entry: Entry,
    real: PathBuf,
    size: u64,
    /// How many of the words its path has.
    named: usize,
}

impl Folders {
    /// What a `.gitignore` leaves out is not searched, and no link is followed.
    pub fn search(&self, within: Option<&str>, words: &[String]) -> Result<Found> {
        let pattern = |word: &String| {
            RegexBuilder::new(&regex::escape(word)).case_insensitive(true).build().ok()
        };
        let (began, words) =
            (Instant::now(), Vec::from_iter(words.iter().take(MOST_WORDS).filter_map(pattern)));
        if words.is_empty() {
            return Err(Error::new(ErrorCode::Invalid, "Give a word to search for."));
        }
        let starts = match within {
            Some(path) => vec![self.resolve(path)?],
            None => self.roots.iter().map(|(_, root)| root.clone()).collect(),
        };
        let mut files = self.walk(&starts, &words, began + LONGEST / 2);
        let walked_all = began.elapsed() < LONGEST / 2;
        files.sort_by(|a, b| {
            (b.named, b.entry.changed, &a.real).cmp(&(a.named, a.entry.changed, &b.real))
        });
        files.dedup_by(|a, b| a.real == b.real);

        let (next, has_all, (sender, matches)) =
            (AtomicUsize::new(0), AtomicBool::new(false), mpsc::channel());
        let look = || {
            while began.elapsed() < if has_all.load(Relaxed) { ENOUGH } else { LONGEST } {
                let place = next.fetch_add(1, Relaxed);
                let Some(file) = files.get(place) else { break };
                if let Some((count, line)) = file.matches(&words) {
                    has_all.fetch_or(count == words.len(), Relaxed);
                    let _ = sender.send((Reverse(count), place, line));
                }
            }
        };
        thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(look))));

        let mut matches: Vec<_> = matches.try_iter().collect();
        matches.sort();
        let (count, is_whole) = (files.len(), walked_all && next.into_inner() >= files.len());
        let mut entries: Vec<_> = files.into_iter().map(|file| Some(file.entry)).collect();
        let hit = |(_, place, line): (_, usize, _)| {
            Some(Hit { entry: entries.get_mut(place)?.take()?, line })
        };
        Ok(Found {
            hits: matches.into_iter().take(MOST_HITS).filter_map(hit).collect(),
            files: count,
            is_whole,
        })
    }

    /// The files that have been written since then, by path.
    pub fn changed_since(&self, then: SystemTime) -> Vec<String> {
        let roots: Vec<_> = self.roots.iter().map(|(_, root)| root.clone()).collect();
        let files =
            self.walk(&roots, &[], Instant::now() + LONGEST).into_iter().map(|file| file.entry);
        let mut paths: Vec<_> =
            files.filter(|file| file.changed >= Some(then)).map(|file| file.path).collect();
        paths.sort();
        paths
    }

    fn walk(&self, starts: &[PathBuf], words: &[Regex], until: Instant) -> Vec<Candidate> {
        let (sender, found) = mpsc::channel();
        let visit = |met: std::result::Result<ignore::DirEntry, _>| {
            let Ok(met) = met else { return WalkState::Continue };
            let is_closed = met.depth() > 0 && is_secret(&met.file_name().to_string_lossy());
            if is_closed || self.barred.iter().any(|barred| met.path().starts_with(barred)) {
                return WalkState::Skip;
            }
            if let Some(facts) = met.metadata().ok().filter(|facts| facts.is_file())
                && let Some(entry) = self.entry(met.path(), &facts)
            {
                let named = words.iter().filter(|word| word.is_match(&entry.path)).count();
                let _ = sender.send(Candidate {
                    entry,
                    real: met.into_path(),
                    size: facts.len(),
                    named,
                });
            }
            if Instant::now() < until { WalkState::Continue } else { WalkState::Quit }
        };
        for start in starts {
            WalkBuilder::new(start).threads(THREADS).build_parallel().run(|| Box::new(&visit));
        }
        found.try_iter().collect()
    }
}

impl Candidate {
    /// How many of the words it has, and the line of the first that its name lacks.
    fn matches(&self, words: &[Regex]) -> Option<(usize, String)> {
        let text = self.text().unwrap_or_default();
        let found = words
            .iter()
            .map(|word| (word.is_match(&self.entry.path), word.find(&text).map(|it| it.start())));
        let found: Vec<_> = found.filter(|(is_named, at)| *is_named || at.is_some()).collect();
        let at = found.iter().filter_map(|&(is_named, at)| Some((is_named, at?))).min();
        let line = at.map_or("", |(_, at)| {
            let line_start = text[..at].rfind('\n').map_or(0, |end| end + 1);
            let around = text.floor_char_boundary(at.saturating_sub(AROUND))
                ..text.ceil_char_boundary(at + AROUND);
            text[around.start.max(line_start)..around.end].lines().next().unwrap_or_default()
        });
        (!found.is_empty()).then(|| (found.len(), line.trim().into()))
    }

    fn text(&self) -> Option<String> {
        let bytes = (self.size <= LARGEST_TEXT).then(|| fs::read(&self.real).ok())??;
        let bytes = match String::from_utf8(bytes) {
            Ok(text) => return Some(text),
            Err(other) => other.into_bytes(),
        };
        (Kind::of("", &bytes) == Ok(Kind::Text)).then(|| helper::text(&bytes))
    }
}
