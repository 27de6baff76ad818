//! Finding an occurrence near a given time.

use std::ops::Range;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use super::{Instance, Series, Work};

/// In days. Short looks come first, since a dense rule is too much work for a long one.
const REACHES: [i64; 4] = [1, 40, 1500, 400_000];

impl Series {
    /// The one that is on at `now` or comes next, else the last that took place, else the first.
    pub fn nearest(&self, now: Timestamp, home: &TimeZone) -> Instance<'_> {
        let within = |range| self.instances(&range, home, &Work::default());
        let next = around(now).find_map(|range| within(now..range.end)?.first().copied());
        next.or_else(|| around(now).find_map(|range| within(range.start..now)?.pop()))
            .unwrap_or_else(|| self.first.instance(home))
    }

    /// The one that starts least far from `time`, on either side.
    pub fn closest(&self, time: Timestamp, home: &TimeZone) -> Option<Instance<'_>> {
        around(time).find_map(|range| {
            let found = self.instances(&range, home, &Work::default())?;
            found.into_iter().min_by_key(|instance| instance.start.duration_since(time).abs())
        })
    }
}

fn around(time: Timestamp) -> impl Iterator<Item = Range<Timestamp>> {
    REACHES.into_iter().map(move |days| {
        let reach = SignedDuration::from_hours(days * 24);
        time.checked_sub(reach).unwrap_or(Timestamp::MIN)
            ..time.checked_add(reach).unwrap_or(Timestamp::MAX)
    })
}
