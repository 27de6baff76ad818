//! Makes stamped frames of a microphone's buffers, whatever their length and rate.

use std::time::Instant;

use skippy_protocol::Result;

use crate::{FRAME, Frame, RATE, duration_of, resample::Resampler};

pub(crate) struct Framer {
    resampler: Resampler,
    ready: Vec<f32>,
}

impl Framer {
    pub fn new(rate: u32) -> Result<Self> {
        Ok(Self { resampler: Resampler::new(rate, RATE)?, ready: Vec::new() })
    }

    /// The buffer's first sample was at the device `at`.
    pub fn push(&mut self, buffer: &[f32], at: Instant, frames: &mut Vec<Frame>) -> Result<()> {
        let behind = duration_of(self.ready.len() + self.resampler.owed(), RATE);
        let mut at = at.checked_sub(behind).unwrap_or(at);
        self.resampler.push(buffer, &mut self.ready)?;
        while let Some(&samples) = self.ready.first_chunk() {
            frames.push(Frame { samples, at });
            self.ready.drain(..FRAME);
            at += duration_of(FRAME, RATE);
        }
        Ok(())
    }
}
