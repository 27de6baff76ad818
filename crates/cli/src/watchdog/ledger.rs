//! How often Skippy may be restarted. It does no I/O and is told the time.

use std::time::{Duration, Instant};

pub(super) const MOST_AN_HOUR: usize = 3;
const HOUR: Duration = Duration::from_hours(1);

#[derive(Default)]
pub(super) struct Ledger {
    restarts: Vec<Instant>,
    has_told: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Remedy {
    Restart,
    TellTheOwner,
    Wait,
}

impl Ledger {
    /// The owner is told once, and again only after a whole hour that needed no restart.
    pub fn remedy(&mut self, now: Instant) -> Remedy {
        self.restarts.retain(|at| now.duration_since(*at) < HOUR);
        self.has_told &= !self.restarts.is_empty();
        if self.restarts.len() < MOST_AN_HOUR {
            self.restarts.push(now);
            Remedy::Restart
        } else if std::mem::replace(&mut self.has_told, true) {
            Remedy::Wait
        } else {
            Remedy::TellTheOwner
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Remedy::*, *};

    #[test]
    fn three_restarts_an_hour_and_then_one_word_to_the_owner() {
        let (mut ledger, start) = (Ledger::default(), Instant::now());
        let mut at = |minutes| ledger.remedy(start + Duration::from_mins(minutes));
        assert_eq!(
            [0, 2, 4, 6, 8, 59].map(&mut at),
            [Restart, Restart, Restart, TellTheOwner, Wait, Wait]
        );
        assert_eq!([60, 61, 62, 64, 66].map(&mut at), [Restart, Wait, Restart, Restart, Wait]);
        assert_eq!([200, 201, 202, 203].map(&mut at), [Restart, Restart, Restart, TellTheOwner]);
    }
}
