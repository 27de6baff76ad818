//! One round's inputs, which all follow from its seed.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use fastrand::Rng;
use serde_json::Value;

use crate::{bytes, json};

pub struct Case {
    pub random: Rng,
    trail: Trail,
}

/// What a failure shows.
#[derive(Clone)]
pub(crate) struct Trail {
    seed: u64,
    inputs: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl Case {
    pub(crate) fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), trail: Trail { seed, inputs: Arc::default() } }
    }

    pub(crate) fn trail(&self) -> Trail {
        self.trail.clone()
    }

    /// One of the samples, spoiled in a few places. `tokens` are words that the parser knows.
    pub fn bytes(&mut self, samples: &[impl AsRef<[u8]>], tokens: &[&str]) -> Vec<u8> {
        let mut input = self.pick(samples).as_ref().to_vec();
        for _ in 0..self.changes() {
            let donor = self.pick(samples).as_ref();
            bytes::mutate(&mut input, donor, tokens, &mut self.random);
        }
        self.trail.add(input.clone());
        input
    }

    pub fn text(&mut self, samples: &[impl AsRef<[u8]>], tokens: &[&str]) -> String {
        String::from_utf8_lossy(&self.bytes(samples, tokens)).into_owned()
    }

    /// Still JSON, so it gets past the syntax and reaches what is done with the values.
    pub fn json(&mut self, sample: &Value, tokens: &[&str]) -> Value {
        let mut input = sample.clone();
        for _ in 0..self.changes() {
            json::mutate(&mut input, tokens, &mut self.random);
        }
        self.trail.add(input.to_string().into());
        input
    }

    /// An array's values, each between `before` and `after`. Now and then the framing is spoiled too.
    pub fn framed(
        &mut self,
        array: &Value,
        [before, after]: [&str; 2],
        tokens: &[&str],
    ) -> Vec<u8> {
        let values = self.json(array, tokens);
        let values = values.as_array().into_iter().flatten();
        let text: String = values.map(|value| format!("{before}{value}{after}")).collect();
        if self.random.u8(..4) == 0 { self.bytes(&[text], &[before, after]) } else { text.into() }
    }

    /// As a network might deliver it.
    pub fn chunks(&mut self, mut whole: &[u8]) -> Vec<Vec<u8>> {
        let (longest, mut chunks) = (*self.pick(&[3, 20, 200]), Vec::new());
        while !whole.is_empty() {
            let chunk;
            (chunk, whole) = whole.split_at(self.random.usize(1..=longest).min(whole.len()));
            chunks.push(chunk.to_vec());
        }
        chunks
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.random.usize(..choices.len())]
    }

    /// Mostly few, since a strict parser stops at the first.
    fn changes(&mut self) -> usize {
        *self.pick(&[1, 1, 1, 2, 2, 3, 6])
    }
}

impl Trail {
    fn add(&self, input: Vec<u8>) {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner).push(input);
    }
}

impl fmt::Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "To repeat it: SKIPPY_FUZZ_SEED={} SKIPPY_FUZZ_ROUNDS=1", self.seed)?;
        let inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
        inputs.iter().try_for_each(|input| writeln!(f, "Input: {}", input.escape_ascii()))
    }
}
