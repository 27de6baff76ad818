//! The words in which a task comes back. What changed is read from the disk, and not from the worker.

use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use skippy_files::folders::Folders;
use skippy_protocol::app::{Task, Tier};
use skippy_store::limits::one_line;
use skippy_store::tasks::Assignment;
use skippy_tools::memory::quoting::shortened;
use skippy_tools::{expanded, tasks};
use tokio::task::spawn_blocking;

use super::rules::Lapse;
use super::shift::Outcome;
use crate::background::question;
use crate::thread::Thread;

const SHORTEN: &str = include_str!("../../../../assets/prompts/shorten.txt");

/// In characters: all of it, and what that is sure to leave for the worker's own words.
const LONGEST: usize = 2_000;
const WORKERS_SHARE: usize = 1_600;
/// In bytes.
const NAME: usize = 100;
const FILES: usize = 200;
const MOST_TO_SHORTEN: usize = 60_000;

pub(super) async fn whole(thread: &Thread, of: &Assignment, outcome: Outcome) -> String {
    let (name, closing) = (shortened(&of.task.what, NAME), changes(thread, of).await);
    let opening = match &outcome {
        Ok(_) => format!("On \"{name}\":"),
        Err(_) => format!("I could not finish \"{name}\"."),
    };
    let room = LONGEST - format!("{opening} …\n\n{closing}").chars().count();
    let (Ok(words) | Err(words)) = outcome;
    let words = words.trim().replace(|it: char| it.is_control() && it != '\n', " ");
    let bytes = words.char_indices().nth(room).map_or(words.len(), |(end, _)| end);
    format!("{opening} {}\n\n{closing}", shortened(&words, bytes))
}

/// A report that is too long is shortened by a model, and is cut only if that fails.
pub(super) async fn condensed(thread: &Thread, report: String) -> String {
    let fits = |text: &String| text.chars().count() <= WORKERS_SHARE;
    if fits(&report) || thread.tiers.everyday.is_small() {
        return report;
    }
    let shorter = thread
        .ask_apart(Tier::Everyday, question(SHORTEN, shortened(&report, MOST_TO_SHORTEN)))
        .await;
    let shorter = shorter.map(|message| message.texts().collect::<String>()).ok();
    shorter.filter(|text| fits(text) && text.len() > WORKERS_SHARE / 10).unwrap_or(report)
}

pub(super) fn progress(task: &Task, now: Timestamp) -> String {
    format!("\"{}\" is {}", shortened(&task.what, NAME), tasks::standing(task, now))
}

pub(super) fn lapsed(task: &Task, lapse: Lapse) -> String {
    let cause = match lapse {
        Lapse::NobodyTookIt => {
            "No worker took it in time, so I gave it up. It will not start later.".into()
        }
        Lapse::RanLong => {
            let minutes = (task.deadline.duration_since(task.asked_at).as_secs() + 30) / 60;
            format!("It was still running at its deadline of {minutes} min, so I stopped it.")
        }
        Lapse::Interrupted => "I was stopped while it ran, and have not started it again.".into(),
    };
    let last = task.progress.as_ref().map(|doing| format!(" The worker was last {doing}."));
    cause + &last.unwrap_or_default()
}

async fn changes(thread: &Thread, Assignment { task, commission, .. }: &Assignment) -> String {
    let (true, Some(project), Some(began)) = (task.changes, &commission.project, task.started_at)
    else {
        return "Nothing was changed.".into();
    };
    let (project, barred) = (expanded(project), thread.shared.world.barred());
    let written = spawn_blocking(move || {
        Folders::new(&[project], &[], &barred)
            .changed_since(UNIX_EPOCH + began.as_duration().unsigned_abs())
    })
    .await;
    match written.as_deref() {
        Ok([]) => "I see no file in the project that was written meanwhile.".into(),
        Ok(paths) => format!(
            "Written meanwhile ({}): {}",
            paths.len(),
            shortened(&one_line(&paths.join(", ")), FILES)
        ),
        Err(_) => "I could not check which files were changed.".into(),
    }
}
