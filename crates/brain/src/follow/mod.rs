//! Follow-through: notices what is still owed, looks once when it is due, and speaks only if that
//! helps. Also what Skippy makes of a conversation once it is over. Models read, and `rules` decides.

mod closing;
mod desk;
mod digest;
mod extras;
mod form;
mod labels;
mod looking;
mod noticing;
mod rules;
mod wording;

use std::sync::PoisonError;

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use skippy_protocol::app::{FollowSettings, Mode};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::follow::{Read, Transcript};
use skippy_store::jobs::{Job, JobKind, after};

pub use self::desk::{nudges_today, view, write};
use crate::Mind;
use crate::thread::Thread;

/// A read that is paid for and makes no sense this often waits for the conversation's next message.
const TRIES: u32 = 8;
/// What is older was said before the reads were turned on, or has gone by.
const REACH: SignedDuration = SignedDuration::from_hours(72);
/// How many messages one read takes in.
const BATCH: u32 = 60;
const SMALL_BATCH: u32 = 10;

/// One conversation at one moment, for a background read.
struct Study {
    thread: Thread,
    settings: FollowSettings,
    /// On the person's clock.
    now: ZonedDateTime,
}

/// Does a job, and says when it is next due.
pub(crate) async fn attend(mind: &Mind, job: &Job, now: Timestamp) -> Result<Option<Timestamp>> {
    let study =
        Study::of(mind.thread_on(&job.person, job.record.clone(), job.conversation_id()), now);
    let outcome = match job.kind {
        JobKind::Quiet | JobKind::Closing => study.in_turn(job.kind).await,
        JobKind::Look => looking::look(&study, &job.subject).await.map(|()| None),
        JobKind::Chain => extras::raise_break(&study, &job.subject).await.map(|()| None),
        _ => digest::send(mind, now).await,
    };
    match outcome {
        Err(error) if error.code == ErrorCode::ModelUnreachable && job.attempts == 0 => {
            study.thread.raise_doubt().await;
            Err(error)
        }
        Err(Error { code: ErrorCode::ModelEmpty | ErrorCode::TooLarge, .. })
            if job.attempts >= TRIES && matches!(job.kind, JobKind::Quiet | JobKind::Closing) =>
        {
            Ok(None)
        }
        outcome => outcome,
    }
}

impl Study {
    fn of(thread: Thread, now: Timestamp) -> Self {
        let settings = thread.shared.follow.read().unwrap_or_else(PoisonError::into_inner).clone();
        Self { now: now.to_zoned_datetime(thread.person.time_zone()), settings, thread }
    }

    fn clone_for(&self, conversation_id: &str) -> Self {
        Self::of(
            Thread { conversation_id: conversation_id.into(), ..self.thread.clone() },
            self.now.timestamp(),
        )
    }

    async fn in_turn(&self, kind: JobKind) -> Result<Option<Timestamp>> {
        let (_place, ahead) = self.thread.shared.reads.join(self.thread.key());
        ahead.gone().await;
        // The turn's end books both jobs afresh, unless Skippy is killed first.
        if self.thread.record.is_being_answered(&self.thread.conversation_id).await? {
            return Ok(Some(self.after(SignedDuration::from_mins(1))));
        }
        let quiet = self.read_what_is_new().await;
        if kind == JobKind::Closing && self.reflects() {
            return closing::close(self).await.and_then(|next| quiet.map(|()| next));
        }
        quiet.map(|()| None)
    }

    /// One that fails does not keep the others from their turn.
    async fn read_what_is_new(&self) -> Result<()> {
        let mut outcome = Ok(());
        for (read, is_wanted) in [
            (Read::Items, self.settings.mode != Mode::Off),
            (Read::Labels, self.labels()),
            (Read::Language, self.reflects() && !self.thread.person.shared),
        ] {
            if is_wanted {
                outcome = outcome.and(self.catch_up(read).await);
            }
        }
        outcome
    }

    async fn catch_up(&self, read: Read) -> Result<()> {
        while let Some(transcript) = self.unread(read).await? {
            let mut findings = match read {
                _ if transcript.new.iter().all(|line| line.author.is_none()) => Default::default(),
                Read::Items => noticing::notice(self, &transcript).await?,
                Read::Labels => labels::label(self, &transcript).await?,
                Read::Language => labels::hear_language(self, &transcript).await?,
                Read::HandOver => closing::hand_over(self, &transcript).await?,
                Read::Audit => closing::audit(self, &transcript).await?,
            };
            findings.grounds =
                transcript.earlier.iter().chain(&transcript.new).map(|line| line.id).collect();
            findings.read_to = transcript.new.last().map(|line| (read, line.id));
            self.thread
                .record
                .keep(&self.thread.conversation_id, findings, self.now.timestamp())
                .await?;
        }
        Ok(())
    }

    async fn unread(&self, read: Read) -> Result<Option<Transcript>> {
        let Thread { record, conversation_id, .. } = &self.thread;
        let most = if self.is_small() { SMALL_BATCH } else { BATCH };
        let transcript = record.unread(conversation_id, read, self.after(-REACH), most).await?;
        Ok(Some(transcript).filter(|transcript| !transcript.new.is_empty()))
    }

    /// Beyond labels. What a small model made up would be taken for memory.
    fn reflects(&self) -> bool {
        self.labels() && !self.is_small()
    }

    /// Off costs nothing.
    fn labels(&self) -> bool {
        self.settings.reflects && (self.settings.mode != Mode::Off || !self.thread.tiers.is_paid())
    }

    fn is_small(&self) -> bool {
        self.thread.tiers.everyday.is_small()
    }

    fn after(&self, wait: SignedDuration) -> Timestamp {
        after(self.now.timestamp(), wait)
    }
}
