//! What keeps an open screen live.

use axum::{Extension, extract::State};
use futures::StreamExt;
use skippy_protocol::app::Notice;
use skippy_store::{Changed, Person};
use tokio::sync::broadcast::error::RecvError;

use super::{
    Api, House,
    wire::{Events, events},
};

pub(super) fn routes() -> Api {
    Api::new().get("/api/notices", "An endless stream that says what to read again", notices)
}

async fn notices(State(household): House, Extension(person): Extension<Person>) -> Events<Notice> {
    let closing = household.closing.clone().cancelled_owned();
    let (mut stored, mut others) = (household.store.changes(), household.notices.subscribe());
    let theirs = async_stream::stream! {
        yield Notice::Connected;
        loop {
            let changed = tokio::select! {
                changed = stored.recv() => changed,
                changed = others.recv() => changed,
            };
            match changed {
                Ok(Changed { person: Some(other), .. }) if other != person.id => {}
                Ok(Changed { notice, .. }) => yield notice,
                Err(RecvError::Lagged(_)) => yield Notice::Connected,
                Err(RecvError::Closed) => break,
            }
        }
    };
    events(theirs.take_until(closing))
}
