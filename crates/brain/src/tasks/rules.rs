//! What time does to a task. These rules do no I/O and are told the time.

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{Task, TaskState};
use skippy_tools::tasks::TAKEN_WITHIN;

const BETWEEN_REPORTS: SignedDuration = SignedDuration::from_mins(2);
/// A task that only reads is begun again after a crash, but not for ever: it may be the cause.
const RESTARTS: u32 = 1;

/// What this process knows of a task, beyond the store.
#[derive(Clone, Copy, Debug)]
pub(super) struct Standing {
    pub restarts: u32,
    /// How many corrections its worker was given, if it has one.
    pub briefed: Option<usize>,
    pub has_finished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Next {
    /// As soon as there is room. Meanwhile it waits, or reports.
    Start { is_restart: bool },
    Collect,
    GiveUp(Lapse),
    Wait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lapse {
    NobodyTookIt,
    RanLong,
    Interrupted,
}

/// For a task that is open.
pub(super) fn next(task: &Task, standing: Standing, now: Timestamp) -> Next {
    let is_late = now >= gives_up_at(task);
    match (task.state, standing.briefed) {
        (_, Some(briefed)) if briefed == task.corrections.len() && standing.has_finished => Next::Collect,
        (_, Some(_)) if is_late => Next::GiveUp(Lapse::RanLong),
        (_, Some(briefed)) if briefed == task.corrections.len() => Next::Wait,
        (_, Some(_)) => Next::Start { is_restart: false },
        (TaskState::Waiting, None) if is_late => Next::GiveUp(Lapse::NobodyTookIt),
        (TaskState::Waiting, None) => Next::Start { is_restart: false },
        // Half a change must not be made twice.
        (_, None) if is_late || task.changes || standing.restarts >= RESTARTS => Next::GiveUp(Lapse::Interrupted),
        (_, None) => Next::Start { is_restart: true },
    }
}

pub(super) fn report_is_due(told: Timestamp) -> Timestamp {
    told.checked_add(BETWEEN_REPORTS).unwrap_or(Timestamp::MAX)
}

pub(super) fn gives_up_at(task: &Task) -> Timestamp {
    let untaken = task.asked_at.checked_add(TAKEN_WITHIN).ok().filter(|_| task.state == TaskState::Waiting);
    untaken.map_or(task.deadline, |untaken| untaken.min(task.deadline))
}
