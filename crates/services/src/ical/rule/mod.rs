//! An `RRULE`. It deals in wall-clock times and knows no zone.

mod times;
mod words;
mod written;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::written::Written;

/// No rule repeats after this.
const HORIZON: DateTime = DateTime::constant(2200, 12, 31, 23, 59, 59, 0);

/// An empty list sets no condition. A negative number counts from the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "camelCase")]
pub struct Rule {
    frequency: Frequency,
    interval: u32,
    /// Inclusive. A `COUNT` is stored as this too, so that no listing counts from the first day.
    pub until: Option<DateTime>,
    months: Vec<i16>,
    weeks: Vec<i16>,
    year_days: Vec<i16>,
    month_days: Vec<i16>,
    /// Which of them in the month or the year (0 for all), and the day (0 for Monday).
    weekdays: Vec<(i16, i8)>,
    hours: Vec<i16>,
    minutes: Vec<i16>,
    seconds: Vec<i16>,
    positions: Vec<i16>,
    week_start: i8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Frequency {
    Secondly,
    Minutely,
    Hourly,
    #[default]
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// An import can hold any numbers, and a listing's work grows with the product of the lists.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rule = Some(Self::deserialize(deserializer)?).filter(Self::is_sound);
        rule.ok_or_else(|| {
            D::Error::custom("a rule's numbers must be in range, in order and each once")
        })
    }
}

impl Rule {
    fn is_sound(&self) -> bool {
        let lists = [
            (&self.months, 1..=12),
            (&self.weeks, -53..=53),
            (&self.year_days, -366..=366),
            (&self.month_days, -31..=31),
            (&self.hours, 0..=23),
            (&self.minutes, 0..=59),
            (&self.seconds, 0..=60),
            (&self.positions, -366..=366),
        ];
        let is_weekday = |day: &i8| (0..7).contains(day);
        self.interval > 0
            && is_weekday(&self.week_start)
            && self.weekdays.is_sorted_by(|a, b| a < b)
            && self.weekdays.iter().all(|(nth, day)| (-53..=53).contains(nth) && is_weekday(day))
            && lists.iter().all(|(list, range)| {
                list.is_sorted_by(|a, b| a < b) && list.iter().all(|it| written::allows(range, *it))
            })
    }

    pub fn last(&self) -> DateTime {
        self.until.map_or(HORIZON, |until| until.min(HORIZON))
    }

    pub fn is_yearly(&self) -> bool {
        self.frequency == Frequency::Yearly && self.most_a_day() == 1
    }

    /// Whether its times of day do not simply follow its start's.
    pub fn sets_times(&self) -> bool {
        self.frequency < Frequency::Daily
            || [&self.hours, &self.minutes, &self.seconds].iter().any(|list| !list.is_empty())
    }

    /// An all-day event has no use for them.
    pub fn drop_times(&mut self) {
        (self.hours, self.minutes, self.seconds) = Default::default();
    }

    /// The same rhythm for a start that has moved. None if it names more than its start would.
    pub fn moved(&self, by: SignedDuration) -> Option<Self> {
        let &Self { frequency, interval, week_start, .. } = self;
        let plain = Self { frequency, interval, week_start, until: self.until, ..Self::default() };
        let mut rest = self.clone();
        match (frequency, &*self.weekdays, &*self.months, &*self.month_days) {
            (Frequency::Weekly, [_], ..) => rest.weekdays.clear(),
            (Frequency::Monthly, _, _, [1..=31]) => rest.month_days.clear(),
            (Frequency::Yearly, _, [_], [1..=31]) => {
                (rest.months, rest.month_days) = (vec![], vec![])
            }
            _ => {}
        }
        let until = self.until.map(|until| until.saturating_add(by));
        (rest == plain).then_some(Self { until, ..plain })
    }
}
