//! Mute and push to talk.

use std::time::{Duration, Instant};

/// A finger lets go a little before the mouth has finished.
const AFTER_RELEASE: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Microphone {
    pub muted: bool,
    pub button: Button,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Button {
    #[default]
    Up,
    Down,
    Released(Instant),
}

impl Microphone {
    pub fn hears(&self, at: Instant) -> bool {
        match self.button {
            Button::Down => true,
            Button::Released(released) if at < released + AFTER_RELEASE => true,
            Button::Up | Button::Released(_) => !self.muted,
        }
    }
}
