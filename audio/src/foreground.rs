//! Tells the person from a quieter voice that goes on regardless, such as a television's.
//!
//! A level alone cannot: one speaker's voice sinks by ten decibels within a story, and a cough is
//! louder than any word. So a voice is background only once it has kept well below the person's for
//! a while. Times are in frames, and levels in decibels.

use std::collections::VecDeque;

/// The person's level is that of the stressed syllables of the loudest phrase in this much voice.
/// Taken over all of it, a television's share would drag the level down to its own.
const MEMORY: usize = 500;
const A_PHRASE: usize = 160;
const STRESSED_PERCENTILE: usize = 85;
/// Every phrase of theirs comes this near it.
const NEAR: f32 = 11.0;
/// Over a background that comes nearly as near, it has to come this near.
const NEARER: f32 = 6.0;
const CLEAR_OF_BACKGROUND: f32 = 8.0;
const A_SYLLABLE: usize = 4;
/// The weak syllables after a stressed one are theirs too.
const FOLLOWING: usize = 30;
/// This much faint voice is background.
const PERSISTENT: usize = 200;
/// With less than this, it may have been someone who sits further off.
const ENDLESS: usize = 1_000;
/// A silence after which a voice has stopped.
const STOPPED: usize = 400;
const SWITCHED_OFF: usize = 2_000;
/// A voice that keeps above, and peaks this far above, nearly all that came before is another speaker's.
const LOUDER: f32 = 8.0;
const LOUDER_FOR: usize = 50;
const NEARLY_ALL_PERCENTILE: usize = 95;
/// Less voice than this tells nothing of how loud its speaker can be.
const TELLING: usize = 100;

/// What has turned out to be so, since `ago` frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shift {
    /// The voice before was background, and the person has been speaking since.
    Overtaken { ago: usize },
    /// The person stopped, and all since has been background.
    FellAway { ago: usize },
}

#[derive(Default)]
pub(crate) struct Foreground {
    now: usize,
    /// The person's latest frames, each with its time.
    voice: VecDeque<(usize, f32)>,
    background: VecDeque<(usize, f32)>,
    strong_run: usize,
    last_strong: usize,
    last_voice: usize,
    /// When the voices that have not stopped yet began.
    began: usize,
    /// Faint frames, since the person last spoke or since they became background.
    faint: usize,
}

impl Foreground {
    /// Takes every frame: its level if it holds a voice.
    pub fn hear(&mut self, voice: Option<f32>) -> Option<Shift> {
        self.now += 1;
        let Some(level) = voice else {
            let stopped = if self.faint < ENDLESS { STOPPED } else { SWITCHED_OFF };
            if self.now - self.last_voice == stopped {
                self.begin_again();
            }
            return None;
        };
        self.last_voice = self.now;
        let strong = self.bar().is_none_or(|bar| level > bar);
        self.strong_run = if strong { self.strong_run + 1 } else { 0 };
        let has_background = self.has_background();
        if self.strong_run >= A_SYLLABLE {
            self.last_strong = self.now;
            self.faint = if has_background { self.faint } else { 0 };
        }
        let ago = (self.now - self.last_strong).saturating_sub(FOLLOWING);
        if ago > 0 {
            self.faint += 1;
            remember(&mut self.background, (self.now, level));
            return (self.faint == PERSISTENT).then_some(Shift::FellAway { ago });
        }
        // A background among the person's frames would drag their level down to its own.
        if strong || !has_background {
            remember(&mut self.voice, (self.now, level));
        }
        self.overtaking()
    }

    /// Whatever voice there is now is not the person's.
    pub fn is_background(&self) -> bool {
        self.has_background() && self.now - self.last_strong > FOLLOWING
    }

    /// The level that only the person reaches.
    fn bar(&self) -> Option<f32> {
        let stretches = (0..=self.voice.len().saturating_sub(A_PHRASE)).rev().step_by(A_PHRASE / 2);
        let stressed =
            |from| percentile(self.voice.range(from..).take(A_PHRASE), STRESSED_PERCENTILE);
        let person = stretches.filter_map(stressed).reduce(f32::max)?;
        if !self.has_background() {
            return Some(person - NEAR);
        }
        let background = percentile(self.background.iter(), NEARLY_ALL_PERCENTILE)?;
        Some((background + CLEAR_OF_BACKGROUND).min(person - NEARER).max(person - NEAR))
    }

    fn has_background(&self) -> bool {
        self.faint >= PERSISTENT
    }

    /// Whoever speaks next may sit further off, so unless a television was on, the level is learnt
    /// afresh.
    fn begin_again(&mut self) {
        self.began = self.now;
        if std::mem::take(&mut self.faint) < ENDLESS {
            self.voice.clear();
        }
    }

    fn overtaking(&mut self) -> Option<Shift> {
        let split = self.voice.len().checked_sub(LOUDER_FOR)?;
        if self.voice.get(split.checked_sub(TELLING)?)?.0 < self.began {
            return None;
        }
        let earlier = percentile(self.voice.range(..split), NEARLY_ALL_PERCENTILE)?;
        let lately = |which| percentile(self.voice.range(split..), which);
        if self.voice.get(split)?.1 < earlier
            || lately(30)? < earlier
            || lately(75)? < earlier + LOUDER
        {
            return None;
        }
        self.background = self.voice.drain(..split).collect();
        self.faint = self.faint.max(PERSISTENT + 1);
        Some(Shift::Overtaken { ago: self.now - self.voice.front()?.0 })
    }
}

fn remember(frames: &mut VecDeque<(usize, f32)>, frame: (usize, f32)) {
    frames.push_back(frame);
    frames.drain(..frames.len().saturating_sub(MEMORY));
}

fn percentile<'a>(frames: impl Iterator<Item = &'a (usize, f32)>, which: usize) -> Option<f32> {
    let mut levels: Vec<f32> = frames.map(|frame| frame.1).collect();
    let place = levels.len().checked_sub(1)? * which / 100;
    Some(*levels.select_nth_unstable_by(place, f32::total_cmp).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Syllables of a fifth of a second, which swing 5 dB about `level`.
    fn speak(room: &mut Foreground, level: f32, frames: usize) -> Vec<Shift> {
        let swing = |frame| if frame % 20 < 10 { 5.0 } else { -(frame as f32 % 5.0) };
        (0..frames).filter_map(|frame| room.hear(Some(level + swing(frame)))).collect()
    }

    fn pause(room: &mut Foreground, frames: usize) {
        (0..frames).for_each(|_| assert_eq!(room.hear(None), None));
    }

    #[test]
    fn a_television_that_goes_on_after_the_person_is_background_and_the_person_is_not() {
        let mut room = Foreground::default();
        speak(&mut room, -20.0, 150);
        assert_eq!(speak(&mut room, -38.0, 3_000), [Shift::FellAway { ago: 200 }]);
        assert!(room.is_background());
        assert_eq!(speak(&mut room, -22.0, 100), []);
        assert!(!room.is_background());
        speak(&mut room, -38.0, 40);
        assert!(room.is_background());
    }

    #[test]
    fn a_person_overtakes_a_television_that_was_on_first() {
        let mut room = Foreground::default();
        speak(&mut room, -40.0, 500);
        assert_eq!(speak(&mut room, -20.0, 100), [Shift::Overtaken { ago: 49 }]);
        speak(&mut room, -40.0, 40);
        assert!(room.is_background());
    }

    #[test]
    fn a_television_does_not_get_in_by_raising_its_voice_a_little() {
        let mut room = Foreground::default();
        speak(&mut room, -20.0, 150);
        speak(&mut room, -33.0, 400);
        speak(&mut room, -29.0, 100);
        assert!(room.is_background());
    }

    #[test]
    fn a_television_does_not_get_in_by_a_loud_moment_now_and_then() {
        let mut room = Foreground::default();
        speak(&mut room, -20.0, 150);
        for _ in 0..10 {
            speak(&mut room, -35.0, 100);
            speak(&mut room, -29.0, 2);
        }
        assert!(room.is_background());
    }

    #[test]
    fn a_story_may_sink_and_a_cough_changes_nothing() {
        let mut room = Foreground::default();
        for (level, frames) in [(-18.0, 300), (-27.0, 300), (-5.0, 20), (-27.0, 300), (-36.0, 300)]
        {
            assert_eq!(speak(&mut room, level, frames), [], "{level}");
            assert!(!room.is_background());
        }
    }

    #[test]
    fn someone_further_off_is_heard_whole_after_a_silence() {
        let mut room = Foreground::default();
        speak(&mut room, -20.0, 150);
        pause(&mut room, 500);
        assert_eq!(speak(&mut room, -40.0, 2_000), []);
    }

    #[test]
    fn someone_further_off_who_follows_at_once_is_heard_the_next_time() {
        let mut room = Foreground::default();
        speak(&mut room, -20.0, 150);
        pause(&mut room, 100);
        assert_eq!(speak(&mut room, -40.0, 400).len(), 1);
        pause(&mut room, 500);
        assert_eq!(speak(&mut room, -40.0, 400), []);
        assert!(!room.is_background());
    }
}
