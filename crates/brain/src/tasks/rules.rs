//! What time does to a task. These rules do no I/O and are told the time.

use jiff::{SignedDuration, Timestamp};
use skippy_protocol::app::{Task, TaskState};
use skippy_store::jobs::after;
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
        (_, Some(briefed)) if briefed == task.corrections.len() && standing.has_finished => {
            Next::Collect
        }
        (_, Some(_)) if is_late => Next::GiveUp(Lapse::RanLong),
        (_, Some(briefed)) if briefed == task.corrections.len() => Next::Wait,
        (_, Some(_)) => Next::Start { is_restart: false },
        (TaskState::Waiting, None) if is_late => Next::GiveUp(Lapse::NobodyTookIt),
        (TaskState::Waiting, None) => Next::Start { is_restart: false },
        // Half a change must not be made twice.
        (_, None) if is_late || task.changes || standing.restarts >= RESTARTS => {
            Next::GiveUp(Lapse::Interrupted)
        }
        (_, None) => Next::Start { is_restart: true },
    }
}

pub(super) fn report_is_due(told: Timestamp) -> Timestamp {
    after(told, BETWEEN_REPORTS)
}

pub(super) fn gives_up_at(task: &Task) -> Timestamp {
    let untaken =
        task.asked_at.checked_add(TAKEN_WITHIN).ok().filter(|_| task.state == TaskState::Waiting);
    untaken.map_or(task.deadline, |untaken| untaken.min(task.deadline))
}

#[cfg(test)]
mod tests {
    use skippy_protocol::app::{Agent, Band, Tier, Worker};

    use super::{Lapse::*, Next::*, *};

    const UNMANNED: Standing = Standing { restarts: 0, briefed: None, has_finished: false };
    const AT_WORK: Standing = Standing { briefed: Some(0), ..UNMANNED };

    fn minute(minutes: i64) -> Timestamp {
        Timestamp::from_second(minutes * 60).unwrap()
    }

    fn task(state: TaskState) -> Task {
        Task {
            id: "t".into(),
            what: "Find the leak".into(),
            changes: false,
            worker: Worker { agent: Agent::BuiltIn, tier: Tier::Deep },
            conversation_id: "c".into(),
            state,
            band: Band { least: 2, most: 8 },
            asked_at: minute(0),
            started_at: None,
            ended_at: None,
            deadline: minute(30),
            progress: None,
            corrections: Vec::new(),
            result: None,
        }
    }

    #[test]
    fn a_task_that_nobody_took_is_given_up_and_never_started_later() {
        let at = |minutes| next(&task(TaskState::Waiting), UNMANNED, minute(minutes));
        assert_eq!(
            [9, 10, 500].map(at),
            [Start { is_restart: false }, GiveUp(NobodyTookIt), GiveUp(NobodyTookIt)]
        );
    }

    #[test]
    fn a_worker_has_until_the_deadline_and_a_result_in_hand_is_never_thrown_away() {
        let (running, done) =
            (task(TaskState::Running), Standing { has_finished: true, ..AT_WORK });
        assert_eq!([29, 30].map(|at| next(&running, AT_WORK, minute(at))), [Wait, GiveUp(RanLong)]);
        assert_eq!(next(&running, done, minute(31)), Collect);
        let corrected = Task { corrections: vec!["The other tap".into()], ..running };
        assert_eq!(next(&corrected, done, minute(5)), Start { is_restart: false });
    }

    #[test]
    fn after_a_crash_only_reading_is_begun_again_and_only_once() {
        let (reading, now) = (task(TaskState::Running), minute(5));
        assert_eq!(next(&reading, UNMANNED, now), Start { is_restart: true });
        assert_eq!(next(&reading, Standing { restarts: 1, ..UNMANNED }, now), GiveUp(Interrupted));
        assert_eq!(next(&Task { changes: true, ..reading }, UNMANNED, now), GiveUp(Interrupted));
    }
}
