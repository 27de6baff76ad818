//! How much one person may ask for. The limits stop a runaway program, and no person meets them.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::PersonId;

const BURST: u32 = 1200;
/// Once the burst is spent: 50 a second.
const SPACING: Duration = Duration::from_millis(20);
const TURNS_AT_ONCE: usize = 64;

#[derive(Default)]
pub(crate) struct Throttle(Mutex<HashMap<PersonId, Load>>);

#[derive(Default)]
struct Load {
    /// When the requests so far would end, had they been evenly spaced.
    paced_until: Option<Instant>,
    /// How many are being answered.
    turns: usize,
}

impl Load {
    fn admits(&mut self, now: Instant) -> bool {
        let until = self.paced_until.map_or(now, |until| until.max(now)) + SPACING;
        let admitted = until - now <= SPACING * BURST;
        if admitted {
            self.paced_until = Some(until);
        }
        admitted
    }
}

impl Throttle {
    pub fn admit(&self, person: PersonId) -> Result<()> {
        if self.loads().entry(person).or_default().admits(Instant::now()) {
            return Ok(());
        }
        let message = "That is too many requests. Wait a second, and send them more slowly.";
        Err(Error::new(ErrorCode::TooFrequent, message))
    }

    pub fn seat(self: &Arc<Self>, person: PersonId) -> Result<Seat> {
        let mut loads = self.loads();
        let turns = &mut loads.entry(person).or_default().turns;
        if *turns >= TURNS_AT_ONCE {
            let message = format!(
                "{TURNS_AT_ONCE} of your messages are being answered. Wait for one, and send it again."
            );
            return Err(Error::new(ErrorCode::TooFrequent, message));
        }
        *turns += 1;
        Ok(Seat { throttle: self.clone(), person })
    }

    fn loads(&self) -> MutexGuard<'_, HashMap<PersonId, Load>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One turn's place, until it is dropped.
pub(crate) struct Seat {
    throttle: Arc<Throttle>,
    person: PersonId,
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.throttle.loads().entry(self.person).and_modify(|load| load.turns -= 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_paced_and_a_rest_gives_back_one_burst_and_no_more() {
        let (mut load, start) = (Load::default(), Instant::now());
        let mut flood = |seconds| {
            (0..10_000).filter(|_| load.admits(start + Duration::from_secs(seconds))).count()
        };
        assert_eq!([flood(0), flood(1), flood(3600)], [1200, 50, 1200]);
    }
}
