use std::{ops::Range, time::Instant};

use skippy_protocol::{Stage, StageName, Timing};

/// The moments between the person's last word and Skippy's first.
pub(super) struct Stopwatch {
    pub hearing: Range<Instant>,
    pub waiting: Option<Range<Instant>>,
    pub acknowledged: Option<Instant>,
    pub first_word: Option<Instant>,
    pub first_phrase: Option<Instant>,
    pub first_sound: Option<Instant>,
}

impl Stopwatch {
    pub fn new(hearing: Range<Instant>) -> Self {
        Self {
            hearing,
            waiting: None,
            acknowledged: None,
            first_word: None,
            first_phrase: None,
            first_sound: None,
        }
    }

    /// None if a stage is missing, as when the model said nothing.
    pub fn stop(&self, onset: Instant) -> Option<Timing> {
        let waiting = self.waiting.clone()?;
        let zero = waiting.start;
        let millis = |at: Instant| {
            at.saturating_duration_since(zero).as_millis() as i32
                - zero.saturating_duration_since(at).as_millis() as i32
        };
        let (word, phrase, sound) = (self.first_word?, self.first_phrase?, self.first_sound?);
        let stages = [
            (StageName::Waiting, waiting.clone()),
            (StageName::Hearing, self.hearing.clone()),
            (StageName::Thinking, self.hearing.end..word),
            (StageName::Phrasing, word..phrase),
            (StageName::Voicing, phrase..sound),
            (StageName::Playing, sound.max(waiting.end)..onset),
        ];
        let acknowledging = self.acknowledged.map(|at| (StageName::Acknowledging, zero..at));
        let stages = stages
            .into_iter()
            .chain(acknowledging)
            .map(|(name, span)| Stage::new(name, millis(span.start), millis(span.end)));
        Some(Timing::new(millis(onset).try_into().ok()?, stages.collect()))
    }
}
