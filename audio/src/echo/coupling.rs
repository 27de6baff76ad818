//! Notices that the microphone cannot hear the loudspeaker, as with a headset.
//!
//! Until the canceller has found an echo it assumes a loud one, and for several seconds takes the
//! person out with it. Counts are of frames.

use std::collections::VecDeque;

const LOUD: f32 = 0.01;
/// The room's noise is the least level in this long. A passing noise must not count, as it would
/// hide an echo.
const ROOM_MEMORY: usize = 1_000;
const ABOVE_ROOM: f32 = 3.0;
const FAINTEST: f32 = 0.001;
/// No echo takes as long as this much loud sound, even over Bluetooth.
const CONVINCING: usize = 45;
/// A microphone that has given nothing for this long has stalled, and its silence shows nothing.
const STALLED: usize = 20;
/// Each reply has to show it afresh, as the headset may have come off.
const BETWEEN_REPLIES: usize = 80;

#[derive(Default)]
pub(super) struct Coupling {
    room: VecDeque<f32>,
    /// Loud frames that have been played since the microphone last stirred.
    unheard: usize,
    since_loud: usize,
    since_heard: usize,
}

impl Coupling {
    pub fn played(&mut self, level: f32) {
        self.since_loud = if level > LOUD { 0 } else { self.since_loud.saturating_add(1) };
        self.since_heard = self.since_heard.saturating_add(1);
        match self.since_loud {
            0 if self.since_heard <= STALLED => self.unheard = CONVINCING.min(self.unheard + 1),
            BETWEEN_REPLIES => self.unheard = 0,
            _ => {}
        }
    }

    pub fn heard(&mut self, level: f32) {
        self.since_heard = 0;
        let room = self.room.iter().copied().reduce(f32::min).unwrap_or(0.0);
        let stirred = level > FAINTEST.max(room * ABOVE_ROOM) && !self.is_absent();
        let noise_stopped = level.max(FAINTEST) * ABOVE_ROOM < room;
        if stirred || noise_stopped {
            self.unheard = 0;
        }
        self.room.push_front(level);
        self.room.truncate(ROOM_MEMORY);
    }

    pub fn is_absent(&self) -> bool {
        self.unheard == CONVINCING
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quiet_microphone_shows_a_headset_and_a_stalled_one_does_not() {
        let mut coupling = Coupling::default();
        (0..150).for_each(|_| coupling.played(0.2));
        assert!(!coupling.is_absent());
        for _ in 0..CONVINCING {
            coupling.heard(0.0);
            coupling.played(0.2);
        }
        assert!(coupling.is_absent());
    }
}
