//! The person's own calendar and the family's.

mod agenda;
mod change;
mod export;
mod free_time;
mod import;
mod listing;
mod mirrored;
mod remote;
mod timing;
mod words;
mod write;

use skippy_protocol::app::{CalendarWrite, EventCancel, EventChange};
use skippy_protocol::{Error, ErrorCode, Receipt, Result};
use skippy_services::ical::Series;
use skippy_store::calendar::Booking;

pub(crate) use self::export::export;
pub use self::import::import;
pub(crate) use self::listing::instant;
pub use self::listing::{nearest, occurrences};
pub use self::remote::Calendars;
use crate::{Effect, Outcome, Scene, Tool, tool};

type Event = Booking<Series>;

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "agenda",
            "See what is on the calendar. It covers the person's own and the family's.",
            Effect::Read,
            agenda::agenda,
        )
        .checking("the calendar"),
        tool(
            "free_time",
            "Find free time in the calendar. Quote its times, and never work them out yourself.",
            Effect::Read,
            free_time::free_time,
        ),
        tool(
            "add_event",
            "Put an event on the calendar. It is private unless it is for the family calendar. \
             Tell the person of any clash that comes back.",
            Effect::Write,
            async |event, scene: Scene| {
                scene.confirming(write::add(&scene, event)).await?.told(&scene).await
            },
        ),
        tool(
            "change_event",
            "Move or rename a calendar event. Give only what changes: a move keeps the length.",
            Effect::Write,
            async |change: EventChange, scene: Scene| {
                let outside = is_imported(&scene, &change.id).await;
                let changed = scene.confirming(change::change(&scene, change)).await?;
                let told = changed.told(&scene).await?;
                Ok(Outcome { outside: outside || told.outside, ..told })
            },
        ),
        tool(
            "cancel_event",
            "Cancel a calendar event. If it repeats, say which one, or all.",
            Effect::Write,
            async |event: EventCancel, scene: Scene| {
                let outside = is_imported(&scene, &event.id).await;
                let receipt = scene.confirming(write::cancel(&scene, event)).await?;
                Ok(Outcome { outside, ..receipt.into() })
            },
        ),
    ]
}

/// Its receipt then quotes a title that somebody else wrote.
async fn is_imported(scene: &Scene, id: &str) -> bool {
    scene.record.any_imported(&[id.trim()]).await != Ok(false)
}

/// A change by hand.
pub async fn write(scene: &Scene, write: CalendarWrite) -> Result<Receipt> {
    match write {
        CalendarWrite::Add(event) => Ok(scene.confirming(write::add(scene, event)).await?.receipt),
        CalendarWrite::Change(change) => {
            Ok(scene.confirming(change::change(scene, change)).await?.receipt)
        }
        CalendarWrite::Cancel(event) => scene.confirming(write::cancel(scene, event)).await,
    }
}

fn event(series: Series, family: bool, uid: Option<String>) -> Event {
    let (first_day, last_day) = series.days().into_inner();
    Booking { first_day, last_day, family, uid, series }
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::Invalid, message)
}

/// Models and forms both write an empty string for what they mean to leave out.
fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// A large calendar is too much arithmetic for a thread that serves a call.
async fn compute<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.map_err(|cause| Error::io("work out the calendar", &cause.into()))?
}
