//! Runs a target once for each seed, and tells of each kind of failure.

use std::collections::BTreeMap;
use std::io::{Write, stderr};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use crate::Case;
use crate::case::Trail;

/// A round takes milliseconds, so even on a busy machine this long is a hang.
const LONGEST_ROUND: Duration = Duration::from_secs(30);
const MOST_FAILURES: usize = 200;
/// Failures whose messages begin alike are of one kind.
const KIND_CHARACTERS: usize = 44;

/// `target` panics at a broken promise, and says whether its input got past the parser's checks.
///
/// `SKIPPY_FUZZ_ROUNDS` takes the place of `rounds`, and `SKIPPY_FUZZ_SEED` is the first seed.
pub fn fuzz(rounds: u64, mut target: impl FnMut(&mut Case) -> bool) {
    let setting = |name| env::var(name).ok()?.parse::<u64>().ok();
    let rounds = setting("SKIPPY_FUZZ_ROUNDS").unwrap_or(rounds);
    let (begun, trails) = channel();
    thread::spawn(move || watch(&trails));

    let (start, mut accepted, mut failed) = (Instant::now(), 0, 0);
    let mut kinds = BTreeMap::new();
    for seed in (setting("SKIPPY_FUZZ_SEED").unwrap_or(0)..).take(rounds as usize) {
        let mut case = Case::new(seed);
        let _ = begun.send(case.trail());
        match catch_unwind(AssertUnwindSafe(|| target(&mut case))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(panic) => {
                let formatted = panic.downcast_ref::<String>().map(String::as_str);
                let message = formatted.or(panic.downcast_ref().copied()).unwrap_or_default();
                let kind = message.replace(char::is_numeric, "");
                let kind: String = kind.chars().take(KIND_CHARACTERS).collect();
                kinds.entry(kind).or_insert_with(|| format!("{message}\n{}", case.trail()));
                failed += 1;
            }
        }
        if failed == MOST_FAILURES {
            break;
        }
    }
    let name = thread::current().name().unwrap_or_default().to_owned();
    println!("{name}: {accepted} of {rounds} accepted, in {} ms", start.elapsed().as_millis());
    assert!(failed == 0, "{failed} failed.\n\n{}", Vec::from_iter(kinds.into_values()).join("\n"));
    assert!(accepted >= rounds / 50, "Too few inputs get far enough to find anything.");
}

/// A thread that hangs cannot be stopped, so the process ends.
fn watch(trails: &Receiver<Trail>) {
    let Ok(mut latest) = trails.recv() else { return };
    loop {
        match trails.recv_timeout(LONGEST_ROUND) {
            Ok(trail) => latest = trail,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                // What `eprintln!` writes would be captured, and lost.
                let _ = writeln!(stderr(), "A round does not end.\n{latest}");
                process::exit(1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic = "SKIPPY_FUZZ_SEED="]
    fn a_cut_inside_a_character_is_found_and_its_seed_is_told() {
        fuzz(500, |case| {
            let text = case.text(&["2026-03-06T15:30"], &[]);
            text.len() > 10 && text[..10].contains('-')
        });
    }
}
