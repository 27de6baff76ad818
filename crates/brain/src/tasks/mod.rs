//! The crew, which gives each task a worker and sees that it ends in exactly one word back.

mod agent;
mod brief;
mod built_in;
mod report;
mod rules;
mod shift;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::Timestamp;
use skippy_protocol::app::TaskState;
use skippy_protocol::{Alert, ErrorCode, Medium, Result, Surface};
use skippy_store::doors::NewParcel;
use skippy_store::jobs::Job;
use skippy_store::tasks::{Assignment, Ending};
use skippy_store::{Scope, ids};
use tokio::time::{sleep, timeout};

pub use self::agent::check_agent;
use self::rules::{Next, Standing};
use self::shift::{Outcome, Shift};
use crate::Mind;
use crate::jobs::Outlets;
use crate::line::Place;
use crate::thread::Thread;

/// A result waits this long for a reply that is being written, such as its own "on it".
const GIVING_WAY: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(100);

pub(crate) struct Crew {
    mind: Mind,
    outlets: Outlets,
    /// By the task's id. One is out of here while it is attended to.
    posts: Mutex<HashMap<String, Post>>,
}

struct Post {
    /// When the person last had word of it.
    told: Timestamp,
    shift: Option<Shift>,
    /// It keeps a call open.
    _at_work: Place,
}

impl Crew {
    pub fn new(mind: Mind, outlets: Outlets) -> Self {
        Self { mind, outlets, posts: Mutex::default() }
    }

    /// Does what the task needs now, and says when it next needs anything.
    pub async fn attend(&self, job: &Job, now: Timestamp) -> Result<Option<Timestamp>> {
        let assignment = match job.record.task(&job.subject).await {
            Ok(assignment) if assignment.task.state.is_open() => assignment,
            Err(error) if error.code != ErrorCode::NotFound => return Err(error),
            _ => {
                // That stops its worker.
                self.posts().remove(&job.subject);
                return Ok(None);
            }
        };
        let thread = self.thread_of(job, &assignment).await?;
        let mut post = self.posts().remove(&job.subject).unwrap_or_else(|| Post {
            told: assignment.task.asked_at,
            shift: None,
            _at_work: thread.shared.at_work.join(thread.key()).0,
        });
        let next = self.advance(&thread, &assignment, &mut post, now).await;
        self.posts().insert(job.subject.clone(), post);
        next.map(Some)
    }

    async fn advance(
        &self,
        thread: &Thread,
        of: &Assignment,
        post: &mut Post,
        now: Timestamp,
    ) -> Result<Timestamp> {
        let (task, shift) = (&of.task, post.shift.as_ref());
        let outcome = shift.and_then(Shift::outcome);
        let standing = Standing {
            restarts: of.restarts,
            briefed: shift.map(|it| it.briefed),
            has_finished: outcome.is_some(),
        };
        match (rules::next(task, standing, now), outcome) {
            (Next::Collect, Some(outcome)) => {
                return end(thread, of, outcome, standing.briefed, now).await;
            }
            (Next::GiveUp(lapse), _) => {
                post.shift.iter().for_each(Shift::stop);
                return end(thread, of, Err(report::lapsed(task, lapse)), None, now).await;
            }
            (Next::Start { is_restart }, _) => {
                if thread.record.start_task(&task.id, now, is_restart).await? {
                    post.shift = Some(Shift::begin(thread.clone(), of.clone()));
                }
                return Ok(now);
            }
            _ => {}
        }
        if rules::report_is_due(post.told) <= now {
            self.tell_progress(thread, of, now).await?;
            post.told = now;
        }
        Ok(rules::report_is_due(post.told).min(rules::gives_up_at(task)))
    }

    /// It is no part of the record, and one that reaches nobody is not kept. Mail gets none.
    async fn tell_progress(&self, thread: &Thread, of: &Assignment, now: Timestamp) -> Result<()> {
        let (text, id) = (report::progress(&of.task, now), ids::turn_id());
        match thread.record.way_back(&of.turn_id).await? {
            Some(way) if way.door == Surface::Mail => {}
            Some(way) => {
                let parcel = NewParcel { key: id, way, person: of.asker, text, files: Vec::new() };
                thread.shared.store.post_in_passing(parcel).await?;
            }
            None if thread.record.is_test() => {}
            None => {
                let (item_id, heading) = (of.task.id.clone(), "Still on it".into());
                let alert = Alert::new(id, item_id, heading, text, now);
                let (outlets, person) = (self.outlets.clone(), thread.person.id);
                thread.spawn(async move {
                    outlets.deliver(person, alert, Medium::Notification).await;
                });
            }
        }
        Ok(())
    }

    /// In a group, it is the group's thread with the asker writing.
    async fn thread_of(&self, job: &Job, of: &Assignment) -> Result<Thread> {
        let (store, conversation) = (&self.mind.0.store, &of.task.conversation_id);
        if of.asker == job.person.id {
            return Ok(self.mind.thread_on(&job.person, job.record.clone(), conversation));
        }
        let group = job.person.clone().voiced_by(store.person(of.asker).await?);
        Ok(self.mind.thread_on(&group, store.record_of(&group, Scope::Personal), conversation))
    }

    fn posts(&self) -> MutexGuard<'_, HashMap<String, Post>> {
        self.posts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gives the time at which to look again, which is at once.
async fn end(
    thread: &Thread,
    of: &Assignment,
    outcome: Outcome,
    corrections: Option<usize>,
    now: Timestamp,
) -> Result<Timestamp> {
    let (state, heading) = match outcome {
        Ok(_) => (TaskState::Done, "A task is finished"),
        Err(_) => (TaskState::Failed, "A task failed"),
    };
    let text = &report::whole(thread, of, outcome).await;
    let giving_way = async {
        while thread.record.is_being_answered(&thread.conversation_id).await == Ok(true) {
            sleep(GLANCE).await;
        }
    };
    let _ = timeout(GIVING_WAY, giving_way).await;
    let at = now.max(Timestamp::now());
    thread.record.end_task(of, Ending { state, heading, text, corrections }, at).await.map(|()| now)
}
