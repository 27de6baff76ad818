//! Finds where speech begins and ends. Two classifiers say whether a sound is a voice, but both
//! linger after it; the level says to the frame when it stopped.

use std::collections::VecDeque;

use cpal::Sample;
use webrtc_vad::{SampleRate, Vad, VadMode};

use crate::{
    FRAME,
    conditioning::{Booster, RumbleFilter},
    foreground::{Foreground, Shift},
    rms,
};

const FRAMES_TO_BEGIN: usize = 3;
/// Just longer than the silence inside a "t" or a "k".
const FRAMES_TO_END: usize = 8;
/// A final "s" or "t" is not a voice to the classifiers, so sound this many frames after one counts.
const UNVOICED_TAIL: usize = 10;
/// A voice is under way for this many frames after it was last heard.
const UNDER_WAY: usize = 60;
/// A long pause in mid-turn. It often ends with an "uh", which the network is unsure of.
const A_PAUSE: usize = 170;
/// The room's level is the median of this many frames with no voice.
const ROOM_MEMORY: usize = 31;

// The network's likelihood of a voice.
const SURELY_VOICE: f32 = 0.7;
const LIKELY_VOICE: f32 = 0.6;
const MAYBE_VOICE: f32 = 0.5;
const NETWORK_WINDOW: usize = 256;

// Levels, in decibels.
const SILENCE: f32 = -80.0;
const ABOVE_ROOM: f32 = 5.0;
const CLEAR_OF_ROOM: f32 = 8.0;
/// Speech stays this near its peak. In a room louder than that, only the classifiers can tell.
const NEAR_PEAK: f32 = 17.0;
/// Anything further down is breath, or the room's echo.
const FAR_FROM_PEAK: f32 = 32.0;
const PEAK_DECAY_PER_FRAME: f32 = 0.03;

/// Each edge is known a little late, and says by how many samples before the end of this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Began {
        ago: usize,
    },
    Ended {
        ago: usize,
    },
    /// Speech began, and what was taken for speech before it was only a television or the like.
    Overtook {
        ago: usize,
    },
}

pub struct Detector {
    rumble: RumbleFilter,
    booster: Booster,
    network: Box<earshot::Detector>,
    unjudged: Vec<f32>,
    likelihood: f32,
    spectrum: Vad,
    room: VecDeque<f32>,
    foreground: Option<Foreground>,
    peak: f32,
    speaking: bool,
    /// Frames in a row that disagree with `speaking`.
    contrary: usize,
    since_voice: usize,
    mid_turn: bool,
}

impl Default for Detector {
    fn default() -> Self {
        Self {
            rumble: RumbleFilter::default(),
            booster: Booster::default(),
            network: earshot::Detector::default_boxed(),
            unjudged: Vec::new(),
            likelihood: 0.0,
            spectrum: Vad::new_with_rate_and_mode(SampleRate::Rate16kHz, VadMode::Quality),
            room: VecDeque::from([SILENCE; ROOM_MEMORY]),
            foreground: Some(Foreground::default()),
            peak: SILENCE,
            speaking: false,
            contrary: 0,
            since_voice: usize::MAX,
            mid_turn: false,
        }
    }
}

impl Detector {
    /// Unlike the default, takes no voice for background.
    pub fn for_every_voice() -> Self {
        Self { foreground: None, ..Self::default() }
    }

    /// The next voice is the person's, however faint.
    pub fn expect_the_person(&mut self) {
        self.foreground.iter_mut().for_each(|foreground| *foreground = Foreground::default());
    }

    /// The next sound may be the reply's echo, so it has to be surely a voice.
    pub fn end_turn(&mut self) {
        self.mid_turn = self.speaking;
    }

    pub fn hear(&mut self, frame: &[f32; FRAME]) -> Option<Edge> {
        let frame = &self.rumble.apply(frame);
        let level = (20.0 * rms(frame).log10()).max(SILENCE);
        let likelihood = self.likelihood(frame);
        let spectrum_agrees =
            self.spectrum.is_voice_segment(&frame.map(f32::to_sample)) == Ok(true);
        self.judge(level, likelihood, spectrum_agrees)
    }

    fn judge(&mut self, level: f32, likelihood: f32, spectrum_agrees: bool) -> Option<Edge> {
        let room = self.room_level(level, likelihood);
        self.mid_turn |= self.speaking;
        let clear_for = if self.mid_turn { A_PAUSE } else { UNDER_WAY };

        // A voice that is under way gets the benefit of the doubt, and more so if it is clear.
        let needed = match spectrum_agrees {
            true if self.since_voice < clear_for && level > room + CLEAR_OF_ROOM => MAYBE_VOICE,
            true if self.since_voice < UNDER_WAY && self.speaking => LIKELY_VOICE,
            _ => SURELY_VOICE,
        };
        let voice = likelihood > needed;
        self.peak = (self.peak - PEAK_DECAY_PER_FRAME).max(if voice { level } else { SILENCE });
        let loud = level
            > (room + ABOVE_ROOM)
                .clamp(self.peak - FAR_FROM_PEAK, self.peak - NEAR_PEAK)
                .max(SILENCE);
        self.since_voice = if voice && loud { 0 } else { self.since_voice.saturating_add(1) };
        let speech = loud && self.since_voice <= if self.speaking { UNVOICED_TAIL } else { 0 };

        let heard = (voice && loud).then_some(level);
        if let Some(shift) = self.foreground.as_mut().and_then(|foreground| foreground.hear(heard))
        {
            (self.speaking, self.contrary) = (matches!(shift, Shift::Overtaken { .. }), 0);
            return Some(match shift {
                Shift::Overtaken { ago } => Edge::Overtook { ago: ago * FRAME },
                Shift::FellAway { ago } => Edge::Ended { ago: ago * FRAME },
            });
        }
        let speech = speech && !self.foreground.as_ref().is_some_and(Foreground::is_background);
        self.contrary = if speech == self.speaking { 0 } else { self.contrary + 1 };
        if self.contrary < if self.speaking { FRAMES_TO_END } else { FRAMES_TO_BEGIN } {
            return None;
        }
        self.speaking = speech;
        let ago = std::mem::take(&mut self.contrary) * FRAME;
        Some(if speech { Edge::Began { ago } } else { Edge::Ended { ago } })
    }

    fn likelihood(&mut self, frame: &[f32; FRAME]) -> f32 {
        self.unjudged.extend(self.booster.apply(frame));
        if let Some(window) = self.unjudged.get(..NETWORK_WINDOW) {
            self.likelihood = self.network.predict_f32(window);
            self.unjudged.drain(..NETWORK_WINDOW);
        }
        self.likelihood
    }

    fn room_level(&mut self, level: f32, likelihood: f32) -> f32 {
        if likelihood < MAYBE_VOICE {
            self.room.pop_front();
            self.room.push_back(level);
        }
        *Vec::from(self.room.clone()).select_nth_unstable_by(ROOM_MEMORY / 2, f32::total_cmp).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOM: (f32, f32) = (-50.0, 0.3);
    const WORDS: (f32, f32) = (-36.0, 0.85);
    const UH: (f32, f32) = (-40.0, 0.58);

    fn begins(detector: &mut Detector, (level, likelihood): (f32, f32), frames: usize) -> bool {
        let edges: Vec<_> =
            (0..frames).filter_map(|_| detector.judge(level, likelihood, true)).collect();
        edges.iter().any(|edge| matches!(edge, Edge::Began { .. }))
    }

    fn after_a_pause(frames: usize) -> Detector {
        let mut detector = Detector::default();
        let heard = [(ROOM, 50), (WORDS, 100), (ROOM, frames)]
            .map(|(sound, frames)| begins(&mut detector, sound, frames));
        assert_eq!(heard, [false, true, false]);
        detector
    }

    #[test]
    fn a_doubtful_voice_ends_a_pause_in_mid_turn() {
        assert!(begins(&mut after_a_pause(130), UH, 20));
    }

    #[test]
    fn a_doubtful_voice_begins_no_turn() {
        assert!(!begins(&mut after_a_pause(300), UH, 20));
        let mut answered = after_a_pause(130);
        answered.end_turn();
        assert!(!begins(&mut answered, UH, 20));
        assert!(begins(&mut answered, WORDS, 20));
    }
}
