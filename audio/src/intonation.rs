//! How a voice ends. A speaker who has finished lets the pitch fall, or rise for a question; one who
//! means to go on holds it level.

use crate::RATE;

/// Pitch is found at half the rate, which is a quarter of the work.
const HALF_RATE: usize = RATE as usize / 2;
const WINDOW: usize = HALF_RATE / 25;
const HOP: usize = HALF_RATE / 50;
const PERIODS: std::ops::RangeInclusive<usize> = HALF_RATE / 400..=HALF_RATE / 70;
/// How like itself, a period later, a voiced sound is.
const VOICED: f32 = 0.7;
/// The voiced hops that make up the ending.
const ENDING: usize = 12;
const LEVEL_SEMITONES: f32 = 1.0;

/// Whether the last quarter of a second of voice, in the last second of `speech`, keeps one pitch.
pub fn ends_level(speech: &[f32]) -> bool {
    let last = &speech[speech.len().saturating_sub(RATE as usize)..];
    let halved: Vec<f32> = last.chunks_exact(2).map(|pair| pair[0] + pair[1]).collect();
    let mut ending: Vec<f32> =
        halved.windows(WINDOW).rev().step_by(HOP).filter_map(semitones).take(ENDING).collect();
    ending.sort_by(f32::total_cmp);
    // The highest and the lowest are often a consonant's.
    matches!(ending[..], [_, low, .., high, _] if ending.len() == ENDING && high - low < LEVEL_SEMITONES)
}

/// The pitch, on a scale of no fixed zero, if the sound has one.
fn semitones(sound: &[f32]) -> Option<f32> {
    let product =
        |one: &[f32], other: &[f32]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
    let energy = product(sound, sound);
    // Fewer samples overlap at twice the period, so the period itself wins.
    let (period, likeness) = PERIODS
        .map(|period| (period, product(sound, &sound[period..]) / energy))
        .max_by(|one, other| one.1.total_cmp(&other.1))?;
    let overlap = 1.0 - period as f32 / WINDOW as f32;
    (likeness / overlap > VOICED).then(|| -12.0 * (period as f32).log2())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A buzz that glides between two pitches in 0.6 s, and then a pause.
    fn vowel(from: f32, to: f32) -> Vec<f32> {
        let mut phase = 0.0_f32;
        let buzz = (0..9_600).map(|step| {
            phase += (from + (to - from) * step as f32 / 9_600.0) / RATE as f32;
            (phase.fract() - 0.5) * 0.4
        });
        buzz.chain([0.0; 1_600]).collect()
    }

    #[test]
    fn only_a_held_pitch_is_level() {
        for pitch in [95.0, 140.0, 220.0, 310.0] {
            assert!(ends_level(&vowel(pitch, pitch)), "{pitch}");
            assert!(!ends_level(&vowel(pitch * 1.25, pitch * 0.8)), "{pitch}");
            assert!(!ends_level(&vowel(pitch * 0.8, pitch * 1.25)), "{pitch}");
        }
    }

    #[test]
    fn what_has_no_pitch_is_not_level() {
        let mut random = fastrand::Rng::with_seed(1);
        let hiss: Vec<f32> = (0..16_000).map(|_| random.f32() - 0.5).collect();
        assert!(!ends_level(&hiss) && !ends_level(&[0.0; 16_000]) && !ends_level(&[]));
    }
}
