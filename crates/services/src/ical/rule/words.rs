//! A rule as a person would say it.

use jiff::civil::Date;

use super::{Frequency, Rule};

const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const NTH: [(i16, &str); 6] =
    [(1, "first"), (2, "second"), (3, "third"), (4, "fourth"), (5, "fifth"), (-1, "last")];

impl Rule {
    /// Such as "every 2 weeks on Monday and Thursday". Rarer conditions are only hinted at.
    pub fn in_words(&self, start: Date) -> String {
        let unit = match self.frequency {
            Frequency::Secondly => "second",
            Frequency::Minutely => "minute",
            Frequency::Hourly => "hour",
            Frequency::Daily => "day",
            Frequency::Weekly => "week",
            Frequency::Monthly => "month",
            Frequency::Yearly => "year",
        };
        let every = match self.interval {
            1 => format!("every {unit}"),
            count => format!("every {count} {unit}s"),
        };
        let is_weekly = self.frequency == Frequency::Weekly;
        let is_intricate =
            [&self.weeks, &self.year_days, &self.positions].iter().any(|list| !list.is_empty())
                || self.month_days.len() > 1
                || self.months.len() > usize::from(self.frequency == Frequency::Yearly);
        let words = match self.named_days(start).filter(|_| !is_intricate) {
            None => format!("on some days {every}"),
            Some(days) if days.is_empty() => every,
            Some(days) if is_weekly && self.interval == 1 => format!("every {days}"),
            Some(days) if days == "weekday" => format!("{every} on weekdays"),
            Some(days) => format!("{every} on {days}"),
        };
        match self.until {
            Some(until) => format!("{words} until {}", until.strftime("%-d %B %Y")),
            None => words,
        }
    }

    fn named_days(&self, start: Date) -> Option<String> {
        if self.weekdays.is_empty() && self.frequency == Frequency::Weekly {
            return Some(start.strftime("%A").to_string());
        }
        if self.weekdays == [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)] {
            return Some("weekday".into());
        }
        let name = |&(nth, day): &(i16, i8)| {
            let day = WEEKDAYS.get(usize::try_from(day).ok()?)?;
            let place = NTH.iter().find(|(number, _)| *number == nth);
            if nth == 0 { Some(day.to_string()) } else { Some(format!("the {} {day}", place?.1)) }
        };
        let names = self.weekdays.iter().map(name).collect::<Option<Vec<_>>>()?;
        Some(match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        })
    }
}
