//! The times that a rule gives. Whether a day fits is a matter of arithmetic, so a range of days
//! costs the same however long ago the rule began.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::RangeInclusive;

use jiff::civil::{Date, DateTime, Time};
use jiff::{SignedDuration, ToSpan};

use super::Frequency::{Daily, Hourly, Minutely, Monthly, Secondly, Weekly, Yearly};
use super::Rule;
use crate::ical::Work;

const DAY: i64 = 86_400;

impl Rule {
    /// In order, on the given days, and none before `start`. It stops early if `work` runs out.
    pub fn times<'a>(
        &'a self,
        start: DateTime,
        days: RangeInclusive<Date>,
        work: &'a Work,
    ) -> impl Iterator<Item = DateTime> + use<'a> {
        let (from, to) = (start.date().max(*days.start()), self.last().date().min(*days.end()));
        let offsets = if work.is_spent() { Vec::new() } else { self.offsets(start.time()) };
        work.spend(offsets.len());
        let next = |(_, last): &(Date, Date)| Some(self.period(last.tomorrow().ok()?));
        let periods = successors((from <= to).then(|| self.period(from)), next);
        periods
            .take_while(move |(first, _)| *first <= to && work.spend(1))
            .filter(move |(first, _)| self.is_on_beat(start.date(), *first))
            .flat_map(move |(first, last)| {
                // A position counts through the whole period.
                let is_whole = !self.positions.is_empty();
                let days = if is_whole { first..=last } else { first.max(from)..=last.min(to) };
                self.times_in_period(start, days, &offsets, work)
            })
            .filter(move |time| {
                (start..=self.last()).contains(time) && (from..=to).contains(&time.date())
            })
    }

    /// An upper bound, and also what one day costs.
    pub(super) fn most_a_day(&self) -> usize {
        let beats = self.step().map_or(1, |step| (DAY + step - 1) / step);
        beats as usize * self.offsets(Time::midnight()).len()
    }

    fn times_in_period(
        &self,
        start: DateTime,
        days: RangeInclusive<Date>,
        offsets: &[i64],
        work: &Work,
    ) -> Vec<DateTime> {
        let next = |day: &Date| {
            let skips_month = !allows(&self.months, day.month());
            if skips_month { day.last_of_month() } else { *day }.tomorrow().ok()
        };
        let beats: Vec<DateTime> = successors(Some(*days.start()), next)
            .take_while(|day| day <= days.end() && work.spend(1))
            .filter(|day| self.fits(start.date(), *day))
            .flat_map(|day| self.beats(start, day, work))
            .collect();
        let count = beats.len() * offsets.len();
        if !work.spend(count + self.positions.len()) {
            return Vec::new();
        }
        let time = |index: usize| {
            let offset = offsets.get(index.checked_rem(offsets.len())?)?;
            beats.get(index / offsets.len())?.checked_add(SignedDuration::from_secs(*offset)).ok()
        };
        if self.positions.is_empty() || self.frequency < Daily {
            (0..count).filter_map(time).collect()
        } else {
            self.picked(count).filter_map(time).collect()
        }
    }

    /// The first and last day of the year, month, week or day that holds `day`.
    fn period(&self, day: Date) -> (Date, Date) {
        match self.frequency {
            Yearly => (day.first_of_year(), day.last_of_year()),
            Monthly => (day.first_of_month(), day.last_of_month()),
            Weekly => {
                let first = self.first_of_week(day);
                (first, first.saturating_add(6.days()))
            }
            _ => (day, day),
        }
    }

    fn first_of_week(&self, day: Date) -> Date {
        let into_week = (day.weekday().to_monday_zero_offset() - self.week_start).rem_euclid(7);
        day.saturating_sub(into_week.days())
    }

    fn is_on_beat(&self, start: Date, period: Date) -> bool {
        let years = i64::from(period.year() - start.year());
        let periods = match self.frequency {
            Yearly => years,
            Monthly => years * 12 + i64::from(period.month() - start.month()),
            Weekly => days_between(self.first_of_week(start), period) / 7,
            Daily => days_between(start, period),
            _ => 0,
        };
        periods % i64::from(self.interval.max(1)) == 0
    }

    fn fits(&self, start: Date, day: Date) -> bool {
        let names_days =
            !(self.year_days.is_empty() && self.month_days.is_empty() && self.weekdays.is_empty());
        // What the rule leaves unsaid comes from its start.
        let follows_start = match self.frequency {
            _ if names_days => true,
            Yearly if !self.weeks.is_empty() => day.weekday() == start.weekday(),
            Yearly if self.months.is_empty() => {
                (day.month(), day.day()) == (start.month(), start.day())
            }
            Yearly | Monthly => day.day() == start.day(),
            Weekly => day.weekday() == start.weekday(),
            _ => true,
        };
        follows_start
            && allows(&self.months, day.month())
            && counts(&self.month_days, || (day.day().into(), day.days_in_month().into()))
            && counts(&self.year_days, || (day.day_of_year(), day.days_in_year()))
            && self.fits_weekday(day)
            && counts(&self.weeks, || self.week_of_year(day))
    }

    fn fits_weekday(&self, day: Date) -> bool {
        let (place, of) = if self.frequency == Yearly && self.months.is_empty() {
            (day.day_of_year(), day.days_in_year())
        } else {
            (day.day().into(), day.days_in_month().into())
        };
        let which = [0, (place + 6) / 7, -((of - place) / 7 + 1)];
        let weekday = day.weekday().to_monday_zero_offset();
        let fits = |&(nth, wanted): &(i16, i8)| {
            wanted == weekday && (self.frequency < Monthly || which.contains(&nth))
        };
        self.weekdays.is_empty() || self.weekdays.iter().any(fits)
    }

    /// Its number, and how many its year has. A week belongs to the year of its middle day.
    fn week_of_year(&self, day: Date) -> (i16, i16) {
        let middle = self.first_of_week(day).saturating_add(3.days());
        let week = (middle.day_of_year() + 6) / 7;
        (week, week + (middle.days_in_year() - middle.day_of_year()) / 7)
    }

    /// The seconds in its unit, if that is less than a day.
    fn unit(&self) -> Option<i64> {
        match self.frequency {
            Hourly => Some(3600),
            Minutely => Some(60),
            Secondly => Some(1),
            _ => None,
        }
    }

    fn step(&self) -> Option<i64> {
        Some(self.unit()? * i64::from(self.interval.max(1)))
    }

    /// The starts of the hours, minutes or seconds of `day` that it falls in, or else midnight.
    fn beats(&self, start: DateTime, day: Date, work: &Work) -> Vec<DateTime> {
        let midnight = DateTime::from(day);
        let (Some(unit), Some(step)) = (self.unit(), self.step()) else { return vec![midnight] };
        let origin = start.duration_since(midnight).as_secs().div_euclid(unit) * unit;
        successors(Some(origin.rem_euclid(step)), |second| Some(second + step))
            .take_while(|second| *second < DAY && work.spend(1))
            .map(|second| midnight.saturating_add(SignedDuration::from_secs(second)))
            .filter(|beat| {
                allows(&self.hours, beat.hour())
                    && (self.frequency > Minutely || allows(&self.minutes, beat.minute()))
                    && (self.frequency > Secondly || allows(&self.seconds, beat.second()))
            })
            .collect()
    }

    /// How many seconds after each beat its times are.
    fn offsets(&self, start: Time) -> Vec<i64> {
        let units = [
            (Hourly, &self.hours, start.hour(), 3600),
            (Minutely, &self.minutes, start.minute(), 60),
            (Secondly, &self.seconds, start.second(), 1),
        ];
        let mut offsets = vec![0];
        for (_, listed, usual, size) in units.into_iter().filter(|it| it.0 < self.frequency) {
            let usual = [i16::from(usual)];
            let values = if listed.is_empty() { &usual[..] } else { listed };
            let after = |base: i64| values.iter().map(move |it| base + i64::from(*it) * size);
            offsets = offsets.into_iter().flat_map(after).collect();
        }
        if self.frequency < Daily && !self.positions.is_empty() {
            return self.picked(offsets.len()).filter_map(|at| offsets.get(at).copied()).collect();
        }
        offsets
    }

    /// The indexes that `BYSETPOS` takes from `count` times, in order.
    fn picked(&self, count: usize) -> impl Iterator<Item = usize> {
        let index = |position: &i16| match usize::from(position.unsigned_abs()) {
            from_end if *position < 0 => count.checked_sub(from_end),
            from_start => from_start.checked_sub(1),
        };
        self.positions.iter().filter_map(index).collect::<BTreeSet<_>>().into_iter()
    }
}

fn allows(listed: &[i16], number: i8) -> bool {
    listed.is_empty() || listed.contains(&number.into())
}

/// `place` gives a number, and the highest that it could be.
fn counts(listed: &[i16], place: impl FnOnce() -> (i16, i16)) -> bool {
    listed.is_empty() || {
        let (number, of) = place();
        listed.contains(&number) || listed.contains(&(number - of - 1))
    }
}

fn days_between(earlier: Date, later: Date) -> i64 {
    later.duration_since(earlier).as_secs() / DAY
}
