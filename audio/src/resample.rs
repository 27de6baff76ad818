use std::ops::RangeInclusive;

use rubato::{
    Async, FixedAsync, Resampler as _, SincInterpolationParameters, SincInterpolationType,
    WindowFunction, audioadapter_buffers::direct::InterleavedSlice,
};
use skippy_protocol::{Error, ErrorCode, Result};

const RATES: RangeInclusive<u32> = 1_000..=768_000;

/// Changes the rate of a mono stream. The filter's delay is cut, so times stay where they were.
pub(crate) struct Resampler {
    /// None when the rates are equal.
    filter: Option<Async<f32>>,
    ratio: f64,
    waiting: Vec<f32>,
    delay_to_cut: usize,
    taken: u64,
    given: u64,
}

impl Resampler {
    pub fn new(from: u32, to: u32) -> Result<Self> {
        if let Some(rate) = [from, to].into_iter().find(|rate| !RATES.contains(rate)) {
            let (low, high) = RATES.into_inner();
            let message = format!("its sample rate, {rate} Hz, is not between {low} and {high}");
            return Err(Error::new(ErrorCode::Invalid, message));
        }
        let ratio = f64::from(to) / f64::from(from);
        let taps = 64 * from.div_ceil(to) as usize;
        let shape = SincInterpolationParameters::new(taps, WindowFunction::BlackmanHarris2)
            .interpolation(SincInterpolationType::Linear);
        let two_milliseconds = from as usize / 500;
        let filter = (from != to)
            .then(|| Async::new_sinc(ratio, 1.0, &shape, two_milliseconds, 1, FixedAsync::Input))
            .transpose()
            .map_err(failed)?;
        let delay_to_cut = filter.as_ref().map_or(0, Async::output_delay);
        Ok(Self { filter, ratio, waiting: Vec::new(), delay_to_cut, taken: 0, given: 0 })
    }

    pub fn whole(samples: &[f32], from: u32, to: u32) -> Result<Vec<f32>> {
        let mut resampler = Self::new(from, to)?;
        let mut output = Vec::new();
        resampler.push(samples, &mut output)?;
        resampler.finish(&mut output)?;
        Ok(output)
    }

    /// Appends to `output` all that can be known so far.
    pub fn push(&mut self, input: &[f32], output: &mut Vec<f32>) -> Result<()> {
        let before = output.len();
        self.taken += input.len() as u64;
        if let Some(filter) = &mut self.filter {
            self.waiting.extend_from_slice(input);
            let chunks = self.waiting.chunks_exact(filter.input_frames_next());
            let used = self.waiting.len() - chunks.remainder().len();
            for chunk in chunks {
                let chunk = InterleavedSlice::new(chunk, 1, chunk.len()).map_err(failed)?;
                let filtered = filter.process(&chunk, None).map_err(failed)?.take_data();
                let cut = self.delay_to_cut.min(filtered.len());
                self.delay_to_cut -= cut;
                output.extend_from_slice(&filtered[cut..]);
            }
            self.waiting.drain(..used);
        } else {
            output.extend_from_slice(input);
        }
        self.given += (output.len() - before) as u64;
        Ok(())
    }

    /// Appends what the filter still holds.
    pub fn finish(mut self, output: &mut Vec<f32>) -> Result<()> {
        let end = output.len() + self.owed();
        while output.len() < end {
            self.push(&[0.0; 256], output)?;
        }
        output.truncate(end);
        Ok(())
    }

    /// The output samples by which the filter trails its input.
    pub fn owed(&self) -> usize {
        ((self.taken as f64 * self.ratio).round() as u64).saturating_sub(self.given) as usize
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::Internal, format!("Skippy could not change a sound's rate: {cause}."))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;
    use crate::rms;

    fn tone(pitch: f32, rate: u32) -> Vec<f32> {
        (0..rate / 2).map(|n| (TAU * pitch * n as f32 / rate as f32).sin()).collect()
    }

    #[test]
    fn a_sound_keeps_its_length_and_its_place_in_time() {
        for from in [8_000, 11_025, 16_000, 22_050, 44_100, 48_000, 192_000] {
            let mut input = vec![0.0; from as usize];
            input[from as usize / 2..].fill(0.5);
            let output = Resampler::whole(&input, from, 16_000).unwrap();
            assert_eq!(output.len(), 16_000, "from {from}");
            let step = output.iter().position(|&sample| sample > 0.25).unwrap();
            assert!(step.abs_diff(8_000) <= 3, "from {from}, the step moved to {step}");
        }
    }

    #[test]
    fn speech_passes_and_what_would_alias_does_not() {
        let level = |pitch| {
            rms(&Resampler::whole(&tone(pitch, 48_000), 48_000, 16_000).unwrap()[500..7_500])
        };
        assert!(level(5_000.0) > 0.69);
        assert!(level(10_000.0) < 0.001);
    }

    #[test]
    fn the_result_does_not_depend_on_how_the_input_is_split() {
        let input = tone(440.0, 44_100);
        let mut random = fastrand::Rng::with_seed(7);
        let mut resampler = Resampler::new(44_100, 16_000).unwrap();
        let (mut rest, mut output) = (input.as_slice(), Vec::new());
        while !rest.is_empty() {
            let (piece, later) = rest.split_at(random.usize(..=rest.len().min(700)));
            resampler.push(piece, &mut output).unwrap();
            rest = later;
        }
        resampler.finish(&mut output).unwrap();
        assert_eq!(output, Resampler::whole(&input, 44_100, 16_000).unwrap());
    }

    #[test]
    fn an_absurd_rate_is_refused() {
        assert!(Resampler::new(0, 16_000).is_err());
        assert!(Resampler::new(4_000_000_000, 16_000).is_err());
    }
}
