use std::{
    fs::File,
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use cpal::Sample;
use hound::{SampleFormat, WavSpec, WavWriter};
use skippy_protocol::{Error, Result};

/// WAV counts its bytes in 32 bits.
const MOST_SAMPLES: usize = (u32::MAX as usize - 1024) / 2;

/// A 16-bit mono file that is written as the sound comes.
pub struct WavFile {
    writer: WavWriter<BufWriter<File>>,
    path: PathBuf,
}

impl WavFile {
    pub fn create(path: &Path, rate: u32) -> Result<Self> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: rate,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::create(path, spec).map_err(|cause| failed(path, cause))?;
        Ok(Self { writer, path: path.into() })
    }

    pub fn write(&mut self, samples: &[f32]) -> Result<()> {
        if self.writer.len() as usize + samples.len() > MOST_SAMPLES {
            return Err(failed(
                &self.path,
                io::Error::other("a WAV file holds at most 4 GB").into(),
            ));
        }
        samples
            .iter()
            .try_for_each(|sample| self.writer.write_sample(sample.to_sample::<i16>()))
            .map_err(|cause| failed(&self.path, cause))
    }

    pub fn finish(self) -> Result<()> {
        self.writer.finalize().map_err(|cause| failed(&self.path, cause))
    }
}

fn failed(path: &Path, cause: hound::Error) -> Error {
    let cause = match cause {
        hound::Error::IoError(cause) => cause,
        other => io::Error::other(other),
    };
    Error::io(format_args!("write {}", path.display()), &cause)
}
