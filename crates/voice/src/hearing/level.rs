//! Turns a faint recording up, since the voice detector misses the words of one.

use std::collections::VecDeque;

use skippy_audio::{FRAME, RATE};
use skippy_protocol::Result;

const PEAK: f32 = 0.3;
const MOST_GAIN: f32 = 16.0;
/// The gain is right before a word begins, as it has seen this many frames beyond it.
const LOOK_AHEAD: usize = 3 * RATE as usize / FRAME;

type Frame = [f32; FRAME];

/// The gain only ever falls, so a pause is never pumped up to the level of speech.
pub(super) fn levelled(
    mut frames: impl Iterator<Item = Result<Frame>>,
) -> impl Iterator<Item = Result<Frame>> {
    let (mut ahead, mut peak) = (VecDeque::new(), PEAK / MOST_GAIN);
    std::iter::from_fn(move || {
        for frame in frames.by_ref().take(LOOK_AHEAD - ahead.len()) {
            peak = frame.iter().flatten().map(|sample| sample.abs()).fold(peak, f32::max);
            ahead.push_back(frame);
        }
        let gain = (PEAK / peak).max(1.0);
        Some(ahead.pop_front()?.map(|frame| frame.map(|sample| sample * gain)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn levels(of: &[f32]) -> Vec<f32> {
        let frames = of.iter().map(|&level| Ok([level; FRAME]));
        levelled(frames).map(|frame| (frame.unwrap()[0] * 1_000.0).round() / 1_000.0).collect()
    }

    #[test]
    fn only_a_faint_recording_is_turned_up() {
        assert_eq!(levels(&[0.01, -0.03]), [0.1, -0.3]);
        assert_eq!(levels(&[0.001, 0.0]), [0.016, 0.0]);
        assert_eq!(levels(&[0.01, 0.9]), [0.01, 0.9]);
    }
}
