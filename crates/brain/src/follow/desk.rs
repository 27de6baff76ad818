//! What a screen shows of follow-through, and what a hand does to it.

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use skippy_protocol::app::{
    FollowThrough, FollowWrite, Lesson, LessonState, Mode, Nudge, NudgeState, Remark, Review,
};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::follow::{Findings, Kind};
use skippy_store::{Person, Record};

use super::{Study, rules};
use crate::Mind;

/// How long an item that has ended is still shown.
const SHOWN: SignedDuration = SignedDuration::from_hours(7 * 24);

pub async fn view(mind: &Mind, person: &Person) -> Result<FollowThrough> {
    let study = Study::of(mind.thread(person, "", false), Timestamp::now());
    let record = &study.thread.record;
    let (right_calls, rated_calls) = record.right_calls().await?;
    Ok(FollowThrough {
        items: record.open_items(study.after(-SHOWN), study.now.timestamp()).await?,
        nudges: nudges(record).await?,
        right_calls,
        rated_calls,
        reviews: record.remarks_shown().await?,
        lessons: lessons(record, person).await?,
        purposes: record.remarks_shown().await?,
        chains: record.remarks_shown().await?,
    })
}

pub async fn write(mind: &Mind, person: &Person, write: FollowWrite) -> Result<()> {
    let record = mind.record_of(person);
    match write {
        FollowWrite::Handle { id } => record.handle_item(&id).await,
        FollowWrite::Send { id } => send(mind, &record, &id).await,
        FollowWrite::Withdraw { id } => {
            let _alone = mind.0.nudging.lock().await;
            let mut nudge = held(&record, &id).await?;
            nudge.body.state = NudgeState::Withdrawn;
            record.amend(&nudge).await
        }
        FollowWrite::Rate { id, right } => {
            let _alone = mind.0.nudging.lock().await;
            let mut nudge = among(nudges(&record).await?, &id)?;
            nudge.body.right = Some(right);
            record.amend(&nudge).await
        }
        FollowWrite::RateConversation { conversation_id, rating } => {
            rate(&record, &conversation_id, rating).await
        }
        FollowWrite::Lesson { id, state } => {
            let mut lesson = among(lessons(&record, person).await?, &id)?;
            if state == LessonState::Accepted && !person.owner {
                return Err(Error::new(
                    ErrorCode::Forbidden,
                    "Only the owner can accept a lesson. Pass it on to them.",
                ));
            }
            lesson.body.state = state;
            record.amend(&lesson).await
        }
    }
}

pub async fn nudges_today(mind: &Mind, person: &Person) -> Result<u32> {
    nudges_on(
        &mind.record_of(person),
        person,
        &Timestamp::now().to_zoned_datetime(person.time_zone()),
    )
    .await
}

pub(super) async fn nudges_on(
    record: &Record,
    person: &Person,
    day: &ZonedDateTime,
) -> Result<u32> {
    record
        .nudges_since(person, day.start_of_day().unwrap_or_else(|_| day.clone()).timestamp())
        .await
}

/// A held one that has gone stale reads as withdrawn.
async fn nudges(record: &Record) -> Result<Vec<Remark<Nudge>>> {
    let mut nudges = record.remarks_shown::<Nudge>().await?;
    for nudge in nudges.iter_mut().filter(|it| it.body.state == NudgeState::Held) {
        let last =
            record.holder_of(&nudge.id).await?.1.last_exchange(&nudge.conversation_id).await?;
        if rules::is_stale(nudge.at, last, Timestamp::now()) {
            nudge.body.state = NudgeState::Withdrawn;
        }
    }
    Ok(nudges)
}

async fn held(record: &Record, id: &str) -> Result<Remark<Nudge>> {
    let nudge = Some(among(nudges(record).await?, id)?)
        .filter(|nudge| nudge.body.state == NudgeState::Held);
    nudge.ok_or_else(|| {
        Error::new(
            ErrorCode::Invalid,
            "That nudge is no longer held. It has been sent, or has gone stale.",
        )
    })
}

async fn send(mind: &Mind, record: &Record, id: &str) -> Result<()> {
    let _alone = mind.0.nudging.lock().await;
    let (Remark { conversation_id, body, .. }, (person, record)) =
        (held(record, id).await?, record.holder_of(id).await?);
    let study =
        Study::of(mind.thread_on(&person, record.clone(), &conversation_id), Timestamp::now());
    let refuse = |why| Error::new(ErrorCode::Invalid, format!("{why} So it was not sent."));
    if let Some(why) = study
        .objection()
        .await?
        .or((study.settings.mode == Mode::Preview).then_some("This is only a preview."))
    {
        return Err(refuse(why));
    }
    let mut findings = Findings::default();
    findings.grounds =
        record.latest_lines(&conversation_id, 1).await?.iter().map(|line| line.id).collect();
    findings.speech = body.text.clone().map(|text| study.speech(body.item_id.clone(), text));
    findings.remark(Some(id), &Nudge { state: NudgeState::Sent, ..body });
    let is_sent = record.keep(&conversation_id, findings, study.now.timestamp()).await?;
    is_sent.then_some(()).ok_or_else(|| refuse("The conversation has gone on."))
}

async fn rate(record: &Record, conversation_id: &str, rating: u8) -> Result<()> {
    if !(1..=5).contains(&rating) {
        return Err(Error::new(ErrorCode::Invalid, "A rating is from 1 to 5."));
    }
    if let Some(mut review) = record
        .remarks_shown::<Review>()
        .await?
        .into_iter()
        .find(|it| it.conversation_id == conversation_id)
    {
        review.body.their_rating = Some(rating);
        return record.amend(&review).await;
    }
    let mut findings = Findings::default();
    findings.remark(None, &Review { their_rating: Some(rating), ..Review::default() });
    let is_kept = record.keep(conversation_id, findings, Timestamp::now()).await?;
    is_kept
        .then_some(())
        .ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such conversation."))
}

async fn lessons(record: &Record, person: &Person) -> Result<Vec<Remark<Lesson>>> {
    if person.owner { record.lessons_for_the_owner().await } else { record.remarks_shown().await }
}

fn among<T: Kind>(shown: Vec<Remark<T>>, id: &str) -> Result<Remark<T>> {
    let found = shown.into_iter().find(|remark| remark.id == id);
    found.ok_or_else(|| {
        Error::new(ErrorCode::NotFound, "That card is gone. Look at the Inbox again.")
    })
}
