//! A bound on what one request may cost, since a short rule can describe a vast number of times.

use std::cell::Cell;

/// Counts steps, each about the cost of testing one day against a rule.
#[derive(Debug)]
pub struct Work(Cell<Option<usize>>);

impl Work {
    /// What it costs to keep one occurrence.
    pub(super) const OCCURRENCE: usize = 100;

    /// False once it has run out. What was computed since is then incomplete.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().and_then(|left| left.checked_sub(steps)));
        !self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}

/// Enough for about 100,000 occurrences.
impl Default for Work {
    fn default() -> Self {
        Self(Cell::new(Some(12_000_000)))
    }
}
