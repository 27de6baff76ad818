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

/// After this many wrong tokens at once, each answer to another is slow.
const WRONG_TOKENS: u32 = 20;
const WRONG_TOKEN_WAIT: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Throttle {
    loads: Mutex<HashMap<PersonId, Load>>,
    wrong_tokens: Mutex<Pace>,
}

#[derive(Default)]
struct Load {
    requests: Pace,
    /// How many are being answered.
    turns: usize,
}

/// Lets a burst through, and then one at each spacing.
#[derive(Default)]
pub(crate) struct Pace {
    /// When those so far would end, had they been evenly spaced.
    until: Option<Instant>,
}

impl Pace {
    pub fn has_room(&self, now: Instant, burst: u32, spacing: Duration) -> bool {
        self.until.is_none_or(|until| until + spacing <= now + spacing * burst)
    }

    pub fn admits(&mut self, now: Instant, burst: u32, spacing: Duration) -> bool {
        let admitted = self.has_room(now, burst, spacing);
        if admitted {
            self.until = Some(self.until.map_or(now, |until| until.max(now)) + spacing);
        }
        admitted
    }
}

impl Throttle {
    pub fn admit(&self, person: PersonId) -> Result<()> {
        if self.loads().entry(person).or_default().requests.admits(Instant::now(), BURST, SPACING) {
            return Ok(());
        }
        let message = "That is too many requests. Wait a second, and send them more slowly.";
        Err(Error::new(ErrorCode::TooFrequent, message))
    }

    /// How long to keep back the answer to a wrong token. A right one never waits.
    pub fn wrong_token(&self) -> Duration {
        let mut pace = self.wrong_tokens.lock().unwrap_or_else(PoisonError::into_inner);
        let is_rare = pace.admits(Instant::now(), WRONG_TOKENS, 4 * WRONG_TOKEN_WAIT);
        if is_rare { Duration::ZERO } else { WRONG_TOKEN_WAIT }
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
        self.loads.lock().unwrap_or_else(PoisonError::into_inner)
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
        let (mut pace, start) = (Pace::default(), Instant::now());
        let mut flood = |seconds| {
            (0..10_000)
                .filter(|_| pace.admits(start + Duration::from_secs(seconds), BURST, SPACING))
                .count()
        };
        assert_eq!([flood(0), flood(1), flood(3600)], [1200, 50, 1200]);
    }
}
