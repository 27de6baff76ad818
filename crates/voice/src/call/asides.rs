//! The few sounds of a call that come from no model.

use std::{f32::consts::TAU, iter::from_fn};

use skippy_audio::{RATE, Sound};
use skippy_protocol::{Error, ErrorCode};

use crate::script::{Haste, Script};

/// None of them claims or promises anything.
const ACKNOWLEDGEMENTS: [&str; 6] = [
    "One moment.",
    "Just a second.",
    "Let me see.",
    "Bear with me.",
    "Give me a moment.",
    "Hang on.",
];

/// Never gives the same words twice running.
#[derive(Default)]
pub(super) struct Acknowledgements {
    last: usize,
}

impl Acknowledgements {
    pub fn next(&mut self) -> &'static str {
        self.last =
            (self.last + fastrand::usize(1..ACKNOWLEDGEMENTS.len())) % ACKNOWLEDGEMENTS.len();
        ACKNOWLEDGEMENTS[self.last]
    }
}

/// A line of Skippy's own, as the voice takes it.
pub(super) fn speakable(line: &str) -> String {
    let mut script = Script::default();
    script.push(line);
    script.finish();
    from_fn(|| Some(script.next(Haste::Relaxed)?.words)).collect::<Vec<_>>().join(" ")
}

/// Two soft rising notes, which say that the microphone is live.
pub(super) fn listening_cue() -> Sound {
    const NOTE: u32 = RATE / 12;
    let note = |pitch: f32| {
        (0..NOTE).map(move |step| {
            let swell = (TAU / 2.0 * step as f32 / NOTE as f32).sin();
            0.12 * swell * (TAU * pitch * step as f32 / RATE as f32).sin()
        })
    };
    Sound { samples: note(587.3).chain(note(880.0)).collect(), rate: RATE }
}

/// Someone who is talking may have no screen to read the failure on.
pub(super) fn apology(error: &Error) -> &'static str {
    match error.code {
        ErrorCode::NotCaught => "Sorry, I didn't catch that.",
        ErrorCode::ModelUnreachable => {
            "Sorry, I can't reach my model server. Check that it's running."
        }
        ErrorCode::ModelRefused => "Sorry, my model server refused that. Check its settings.",
        ErrorCode::ModelTimedOut => "Sorry, my model took too long. Please ask again.",
        ErrorCode::ModelCutOff => "Sorry, my model stopped part way. Please ask again.",
        ErrorCode::ModelEmpty => "Sorry, my model gave no answer. Please ask again.",
        ErrorCode::SpendingCap => "Sorry, today's spending cap is reached. Raise it in Settings.",
        ErrorCode::DiskFull => {
            "Sorry, the disk is full, so I couldn't keep that. Please free some space."
        }
        _ => "Sorry, something went wrong, and I couldn't answer that.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_acknowledgement_is_never_the_last_one_again() {
        fastrand::seed(4);
        let mut acknowledgements = Acknowledgements::default();
        let said: Vec<_> = (0..100).map(|_| acknowledgements.next()).collect();
        assert!(said.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(ACKNOWLEDGEMENTS.iter().all(|words| said.contains(words)));
    }
}
