//! When a reminder is asked for. The model reads the person's words; the arithmetic is here.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime};
use skippy_protocol::app::{Cadence, Reminder};
use skippy_protocol::{Error, ErrorCode, Result};

use super::rules::next_after;
use crate::when::When;

/// A time this recently past was still to come when the person spoke.
const JUST_NOW: SignedDuration = SignedDuration::from_mins(2);
const LAST_YEAR: i16 = 2200;

/// A time as it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// On the person's clock, which a clock change may skip or show twice.
    pub local: DateTime,
    pub instant: Timestamp,
    /// It was written like "in 20 minutes".
    pub from_now: bool,
}

impl Moment {
    /// What the text leaves out is taken from the reminder that is being moved.
    pub fn read(text: &str, now: &ZonedDateTime, moving: Option<&Reminder>) -> Result<Self> {
        let (text, zone) = (text.trim().to_lowercase(), now.time_zone());
        let to_come = moving.filter(|reminder| reminder.is_to_come());
        let planned = to_come.map_or(now.clone(), |old| old.at.to_zoned_datetime(zone.clone()));
        if let Some(length) = text.strip_prefix("in ").or(text.strip_suffix(" from now")) {
            return Ok(Self { from_now: true, ..shift(now, span(length)?)?.into() });
        } else if let Some(length) = text.strip_suffix(" later") {
            return Ok(shift(&planned, span(length)?)?.into());
        } else if let Some(length) = text.strip_suffix(" earlier") {
            return Ok(shift(&planned, -span(length)?)?.into());
        }

        let on = |day| -> Result<Self> {
            let when = When::parse(&text, now, day)?;
            let local = When { time: when.time.or(moving.map(|old| old.first.time())), ..when };
            let local = local.timed()?;
            // A written offset tells apart the two readings of an hour that comes twice.
            let instant = text.parse().or_else(|_| zone.to_timestamp(local)).map_err(too_far)?;
            if local.year() > LAST_YEAR {
                return Err(too_far(()));
            }
            Ok(Self { local, instant, from_now: false })
        };
        match to_come {
            Some(series) if series.repeat != Cadence::Once => on(series.first.date()),
            _ => match on(planned.date())? {
                // This changes only a time that came with no day.
                passed if passed.has_passed(now) => on(now.date().tomorrow().map_err(too_far)?),
                moment => Ok(moment),
            },
        }
    }

    /// The first time that a reminder set for this moment goes off.
    pub fn first_ring(self, repeat: Cadence, now: &ZonedDateTime) -> Result<Timestamp> {
        let ring = match repeat {
            Cadence::Once => Some(self.instant).filter(|_| !self.has_passed(now)),
            _ => next_after(self.local, repeat, now),
        };
        ring.ok_or_else(|| {
            let asked = When::from(self.local).in_words(now.date());
            let now = When::from(now.datetime()).in_words(now.date());
            let message = format!("{asked} has passed: it is now {now}. Give a later time.");
            Error::new(ErrorCode::Invalid, message)
        })
    }

    fn has_passed(self, now: &ZonedDateTime) -> bool {
        now.timestamp().duration_since(self.instant) > JUST_NOW
    }
}

impl From<ZonedDateTime> for Moment {
    fn from(moment: ZonedDateTime) -> Self {
        Self { local: moment.datetime(), instant: moment.timestamp(), from_now: false }
    }
}

pub(super) fn timer_seconds(text: &str) -> Result<u32> {
    let text = text.trim().to_lowercase();
    let anywhere = Timestamp::UNIX_EPOCH.to_zoned_datetime(TimeZone::UTC);
    let end = shift(&anywhere, span(text.trim_start_matches("in "))?)?;
    Ok(end.timestamp().as_second().try_into().unwrap_or(u32::MAX))
}

fn span(text: &str) -> Result<Span> {
    let span = text.replace(" and ", " ").trim().parse::<Span>().ok();
    span.filter(|span| span.is_positive()).ok_or_else(|| {
        let message = "That is not a length of time. Write it in figures, like 90 seconds, \
                       20 minutes, 1 hour 30 minutes or 3 days.";
        Error::new(ErrorCode::Invalid, message)
    })
}

fn shift(start: &ZonedDateTime, span: Span) -> Result<ZonedDateTime> {
    start.checked_add(span).ok().filter(|end| end.year() <= LAST_YEAR).ok_or_else(|| too_far(()))
}

fn too_far<Cause>(_: Cause) -> Error {
    Error::new(ErrorCode::Invalid, format!("That is too far off. Give a time before {LAST_YEAR}."))
}
