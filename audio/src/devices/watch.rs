//! When to give a device up for lost, and when to look for another. It does no I/O and is told the
//! time.

use std::time::{Duration, Instant};

/// Beats within this long of opening prove nothing: even a dead loudspeaker fills its buffers.
pub(super) const SETTLING: Duration = Duration::from_millis(200);
/// A wireless headset takes its time to wake.
const STARTING: Duration = Duration::from_secs(4);
const STALLED: Duration = Duration::from_millis(1_500);
/// Checks this far apart mean that the whole process stood still, which is no fault of a device.
const OVERSLEPT: Duration = Duration::from_secs(1);
/// Time for the old stream to close, and for the system to choose another device.
const FIRST_SEARCH: Duration = Duration::from_millis(200);
const SEARCH_AGAIN: Duration = Duration::from_secs(1);
/// Listing devices is slow, and a stand-in will do meanwhile.
const SEARCH_FOR_CHOSEN: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(60);

/// What a stream's callbacks have shown since it was last asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Beat,
    Nothing,
    /// It was unplugged, or its rate changed.
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Wanted,
    /// The system's device, in place of the chosen one.
    StandIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Close,
    /// Answer with `searched`.
    Search {
        stand_in_will_do: bool,
    },
    GiveUp,
}

pub(super) struct Watch {
    began: Instant,
    last_check: Instant,
    last_beat: Instant,
    lost_at: Option<Instant>,
    next_search: Option<Instant>,
    searching: bool,
}

impl Watch {
    pub fn new(now: Instant, found: Found) -> Self {
        let mut watch = Self {
            began: now,
            last_check: now,
            last_beat: now,
            lost_at: None,
            next_search: None,
            searching: false,
        };
        watch.searched(now, Some(found));
        watch
    }

    pub fn check(&mut self, now: Instant, sign: Sign) -> Option<Action> {
        if sign == Sign::Beat || now - self.last_check > OVERSLEPT {
            self.last_beat = now;
        }
        self.last_check = now;
        let quiet = now - self.last_beat;
        let has_worked = self.last_beat > self.began + SETTLING;
        match self.lost_at {
            // Whoever starts a call on a dead device is waiting to hear so.
            _ if !has_worked && quiet > STARTING => return Some(Action::GiveUp),
            Some(lost_at) if now - lost_at > PATIENCE => return Some(Action::GiveUp),
            None if sign == Sign::Fault || (has_worked && quiet > STALLED) => {
                self.lost_at = Some(now);
                self.next_search = Some(now + FIRST_SEARCH);
                return Some(Action::Close);
            }
            _ => {}
        }
        if self.searching || self.next_search.is_none_or(|due| now < due) {
            return None;
        }
        self.searching = true;
        Some(Action::Search { stand_in_will_do: self.lost_at.is_some() })
    }

    pub fn searched(&mut self, now: Instant, found: Option<Found>) {
        self.searching = false;
        if found.is_some() {
            (self.last_beat, self.lost_at) = (now, None);
        }
        self.next_search = match found {
            Some(Found::Wanted) => None,
            None if self.lost_at.is_some() => Some(now + SEARCH_AGAIN),
            Some(Found::StandIn) | None => Some(now + SEARCH_FOR_CHOSEN),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::{Action::*, Sign::*, *};
    use crate::devices::WATCH;

    const ANY: Action = Search { stand_in_will_do: true };
    const CHOSEN: Action = Search { stand_in_will_do: false };

    struct Bench {
        watch: Watch,
        now: Instant,
    }

    impl Bench {
        fn opened(found: Found) -> Self {
            let now = Instant::now();
            Self { watch: Watch::new(now, found), now }
        }

        fn working(found: Found) -> Self {
            let mut bench = Self::opened(found);
            assert_eq!(bench.within(1, Beat), None);
            bench
        }

        /// The first action in so many seconds, checking as seldom as the audio thread may.
        fn within(&mut self, seconds: u64, sign: Sign) -> Option<Action> {
            let end = self.now + Duration::from_secs(seconds);
            while self.now + WATCH <= end {
                self.now += WATCH;
                if let Some(action) = self.watch.check(self.now, sign) {
                    return Some(action);
                }
            }
            None
        }

        fn finds(&mut self, found: Option<Found>) {
            self.watch.searched(self.now, found);
        }
    }

    #[test]
    fn a_device_that_faults_or_silently_stops_is_noticed_in_two_seconds_and_reopened() {
        for sign in [Fault, Nothing] {
            let mut bench = Bench::working(Found::Wanted);
            assert_eq!(bench.within(2, sign), Some(Close));
            assert_eq!(bench.within(1, Nothing), Some(ANY));
            bench.finds(Some(Found::Wanted));
            assert_eq!(bench.within(600, Beat), None);
        }
    }

    #[test]
    fn a_hiccup_is_left_alone() {
        let mut bench = Bench::working(Found::Wanted);
        assert_eq!(bench.within(1, Nothing), None);
        assert_eq!(bench.within(10, Beat), None);
    }

    #[test]
    fn a_device_is_not_blamed_when_the_process_stood_still() {
        let mut bench = Bench::working(Found::Wanted);
        bench.now += Duration::from_secs(90);
        assert_eq!(bench.within(1, Nothing), None);
        assert_eq!(bench.within(1, Nothing), Some(Close));
    }

    #[test]
    fn a_device_may_be_slow_to_start_but_not_dead() {
        let mut bench = Bench::opened(Found::Wanted);
        assert_eq!(bench.watch.check(bench.now + SETTLING / 2, Beat), None);
        assert_eq!(bench.within(3, Nothing), None);
        assert_eq!(bench.within(2, Nothing), Some(GiveUp));
    }

    #[test]
    fn a_headset_that_changes_rate_as_it_opens_is_reopened() {
        let mut bench = Bench::opened(Found::Wanted);
        assert_eq!(bench.within(1, Fault), Some(Close));
        assert_eq!(bench.within(1, Nothing), Some(ANY));
        bench.finds(Some(Found::Wanted));
        assert_eq!(bench.within(2, Nothing), Some(Close));
    }

    #[test]
    fn the_search_goes_on_for_a_minute() {
        let mut bench = Bench::working(Found::Wanted);
        assert_eq!(bench.within(1, Fault), Some(Close));
        for _ in 0..60 {
            assert_eq!(bench.within(1, Nothing), Some(ANY));
            bench.finds(None);
        }
        assert_eq!(bench.within(2, Nothing), Some(GiveUp));
    }

    #[test]
    fn a_search_that_hangs_is_not_repeated_and_does_not_hold_the_call_for_ever() {
        let mut bench = Bench::working(Found::Wanted);
        assert_eq!(bench.within(1, Fault), Some(Close));
        assert_eq!(bench.within(1, Nothing), Some(ANY));
        assert_eq!(bench.within(61, Nothing), Some(GiveUp));
    }

    #[test]
    fn a_stand_in_serves_for_as_long_as_the_chosen_device_is_away() {
        let mut bench = Bench::opened(Found::StandIn);
        for found in [None; 100].into_iter().chain([Some(Found::Wanted)]) {
            assert_eq!(bench.within(4, Beat), None);
            assert_eq!(bench.within(1, Beat), Some(CHOSEN));
            bench.finds(found);
        }
        assert_eq!(bench.within(600, Beat), None);
    }

    #[test]
    fn a_stand_in_that_is_lost_during_a_search_is_replaced_too() {
        let mut bench = Bench::working(Found::StandIn);
        assert_eq!(bench.within(5, Beat), Some(CHOSEN));
        assert_eq!(bench.within(2, Nothing), Some(Close));
        bench.finds(None);
        assert_eq!(bench.within(1, Nothing), Some(ANY));
    }
}
