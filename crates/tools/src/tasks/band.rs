//! How long a task is said to take: the model's guess, set right by how earlier guesses turned out.

use skippy_protocol::app::Band;

/// These stand among the real paces, and so count for less as there are more of those.
const AT_FIRST: [f64; 3] = [0.5, 1.0, 2.0];
/// The share of tasks that may end sooner than their band, and the share that may end later.
const OUTSIDE: f64 = 0.2;

/// Each pace is an earlier task's real time over its guess. All times are in minutes.
pub(super) fn band(guess: u32, paces: &[f64], longest: u32) -> Band {
    let mut paces = [paces, &AT_FIRST].concat();
    paces.sort_by(f64::total_cmp);
    let left_out = ((paces.len() - 1) as f64 * OUTSIDE) as usize;
    let minutes = |place: usize| f64::from(guess) * paces[place];
    let most = (minutes(paces.len() - 1 - left_out).ceil() as u32).clamp(1, longest.max(1));
    Band { least: (minutes(left_out) as u32).min(most - 1), most }
}

pub fn in_words(Band { least, most }: Band) -> String {
    match (least, most) {
        (_, 1) => "within 1 minute".into(),
        (0, _) => format!("within {most} minutes"),
        _ => format!("in {least} to {most} minutes"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_follows_how_long_tasks_really_took() {
        assert_eq!(in_words(band(6, &[], 30)), "in 3 to 12 minutes");
        assert_eq!(in_words(band(6, &[3.0; 12], 30)), "in 12 to 18 minutes");
        assert_eq!(in_words(band(6, &[0.1; 15], 30)), "within 1 minute");
        assert_eq!(in_words(band(6, &[9.0; 20], 30)), "in 29 to 30 minutes");
    }
}
