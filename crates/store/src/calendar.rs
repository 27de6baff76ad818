//! How events are stored, and found by day.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use skippy_protocol::app::Item;
use skippy_protocol::{ItemKind, Result};
use sqlx::types::Json;

use crate::items::items_of;
use crate::{Record, Thing};

/// An event on somebody's calendar. The store does not look inside its `series` of times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Booking<S> {
    /// No occurrence lies outside these days.
    pub first_day: Date,
    pub last_day: Date,
    pub family: bool,
    /// What the file that it came from calls it.
    pub uid: Option<String>,
    pub series: S,
}

impl<S: Clone + Serialize + DeserializeOwned + Send + Sync + Unpin + 'static> Thing for Booking<S> {
    const KIND: ItemKind = ItemKind::Event;
    const NOUN: &str = "event";

    fn is_shared(&self) -> bool {
        self.family
    }
}

impl Record {
    /// Whether any of these events came from a file or a server, so that anybody may have written it.
    pub async fn any_imported(&self, events: &[&str]) -> Result<bool> {
        let read = sqlx::query_scalar(
            "SELECT count(*) FROM items WHERE id IN (SELECT value FROM json_each(?))
               AND (body ->> 'uid' NOT NULL OR id IN (SELECT item_id FROM mirrors))",
        );
        self.store
            .attempt("read the calendar", read.bind(Json(events)).fetch_one(&self.store.readers))
            .await
    }

    /// The audience's own and the household's that may fall on `days`. Years of others stay unread.
    pub async fn bookings<S>(&self, days: RangeInclusive<Date>) -> Result<Vec<Item<Booking<S>>>>
    where
        Booking<S>: Thing,
    {
        let read = sqlx::query_as(
            "SELECT id, body FROM items INDEXED BY events_by_last_day
             WHERE audience_id IN (?, ?) AND kind = 'event' AND body IS NOT NULL
               AND body ->> 'lastDay' >= ? AND body ->> 'firstDay' <= ?
             ORDER BY place",
        )
        .bind(self.audience)
        .bind(self.household)
        .bind(days.start().to_string())
        .bind(days.end().to_string())
        .fetch_all(&self.store.readers);
        self.store.attempt("read the calendar", read).await.map(items_of)
    }
}
