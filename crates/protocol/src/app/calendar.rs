//! The calendar. Days and times in a write are on the person's own clock.

use serde::{Deserialize, Serialize};

use crate::{Error, ErrorCode, Result};

/// One time that an event takes place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Occurrence {
    /// The event's, so all of a series share it.
    pub id: String,
    pub title: String,
    /// RFC 3339 in the person's zone, or a date if it is all day.
    pub start: String,
    /// Exclusive, so an event of one whole day ends on the next.
    pub end: String,
    pub all_day: bool,
    pub location: Option<String>,
    pub family: bool,
    /// How it repeats, in words, such as "every Tuesday".
    pub repeats: Option<String>,
    /// It overlaps another of those listed.
    pub clashes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "camelCase")]
pub enum CalendarWrite {
    Add(NewEvent),
    Change(EventChange),
    Cancel(EventCancel),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewEvent {
    pub title: String,
    /// Like 2026-03-06T15:30 or friday 15:30. A day alone is all day.
    pub start: String,
    /// A time, or the last day.
    pub end: Option<String>,
    /// The length, in place of an end. 60 if neither is given.
    pub minutes: Option<u32>,
    pub location: Option<String>,
    /// daily, weekdays, weekly, fortnightly, monthly, yearly or an RRULE.
    pub repeat: Option<String>,
    /// The last day of the repeats.
    pub until: Option<String>,
    /// True for the family calendar.
    pub family: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EventChange {
    pub id: String,
    /// If it repeats: the day of the one to change, or all.
    pub which: Option<String>,
    pub title: Option<String>,
    /// A time alone keeps the day, and a day alone keeps the time.
    pub start: Option<String>,
    /// A time, or the last day.
    pub end: Option<String>,
    pub minutes: Option<u32>,
    pub all_day: Option<bool>,
    pub location: Option<String>,
    /// As when adding, or never.
    pub repeat: Option<String>,
    /// The last day of the repeats.
    pub until: Option<String>,
    pub family: Option<bool>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EventCancel {
    pub id: String,
    /// If it repeats: the day of the one to cancel, or all.
    pub which: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CalendarImport {
    /// The `.ics` file's bytes. They need not be valid text until their lines are unfolded.
    pub base64: String,
    #[serde(default)]
    pub family: bool,
}

impl CalendarImport {
    /// In bytes, before they are encoded.
    pub const LARGEST_FILE: usize = 20 << 20;

    pub fn check_size(bytes: usize) -> Result<()> {
        let message = "The calendar file is larger than 20 MB. Export fewer years at once.";
        if bytes > Self::LARGEST_FILE {
            Err(Error::new(ErrorCode::TooLarge, message))
        } else {
            Ok(())
        }
    }
}
