//! Another device's clock, read on this machine's.

use std::time::{Duration, Instant};

/// Clocks drift and networks change, so a reading is trusted for about this long.
const TRUSTED: Duration = Duration::from_secs(10);
/// No device's clock reads more than this many seconds, a year's.
const LATEST: f64 = 31_536_000.0;

/// The quickest recent packet is taken to have been instant. All times then move by the same
/// amount, so the distance between two of them is still the device's own.
pub(crate) struct DeviceClock {
    began: Instant,
    /// Seconds to add to the device's, for seconds since `began`.
    offset: f64,
    /// The offset that takes over next, and since when it has been sought.
    next: (f64, Instant),
}

impl DeviceClock {
    pub fn new(now: Instant) -> Self {
        Self { began: now, offset: f64::INFINITY, next: (f64::INFINITY, now) }
    }

    /// Something that the device stamped `seconds` has arrived `now`.
    pub fn observe(&mut self, seconds: f64, now: Instant) {
        let offset = (now - self.began).as_secs_f64() - seconds;
        let (next, since) = (self.next.0.min(offset), self.next.1);
        (self.offset, self.next) = match now - since < TRUSTED {
            true => (self.offset.min(offset), (next, since)),
            false => (next, (offset, now)),
        };
    }

    /// None for a time that no honest device could give.
    pub fn read(&self, seconds: f64) -> Option<Instant> {
        let since = Some(seconds + self.offset).filter(|since| since.abs() < LATEST)?;
        let span = Duration::from_secs_f64(since.abs());
        if since < 0.0 { self.began.checked_sub(span) } else { self.began.checked_add(span) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How late the packet of the second `until` seems, in milliseconds.
    fn lateness(until: u32, stamp: impl Fn(f64) -> f64, arrival: impl Fn(f64) -> f64) -> u128 {
        let start = Instant::now();
        let mut clock = DeviceClock::new(start);
        let late = (0..=until * 50).map(|packet| {
            let time = f64::from(packet) / 50.0;
            let now = start + Duration::from_secs_f64(arrival(time));
            clock.observe(stamp(time), now);
            now - clock.read(stamp(time)).unwrap()
        });
        late.fold(Duration::ZERO, |_, late| late).as_millis()
    }

    #[test]
    fn packets_that_an_outage_held_up_keep_their_own_times() {
        let held = |time: f64| if (8.0..38.0).contains(&time) { 38.0 } else { time };
        assert_eq!(lateness(20, |time| time + 500.0, held), 18_000);
        assert_eq!(lateness(60, |time| time + 500.0, held), 0);
    }

    #[test]
    fn a_slow_clock_or_a_slower_network_does_not_leave_the_call_behind() {
        assert!(lateness(3_600, |time| time * 0.9999, |time| time) <= 2);
        assert_eq!(lateness(40, |time| time, |time| if time < 5.0 { time } else { time + 0.3 }), 0);
    }

    #[test]
    fn an_impossible_time_is_no_time() {
        let mut clock = DeviceClock::new(Instant::now());
        assert_eq!(clock.read(1.0), None);
        clock.observe(1.0, Instant::now());
        assert_eq!([f64::NAN, f64::INFINITY, -1e300].map(|time| clock.read(time)), [None; 3]);
    }
}
