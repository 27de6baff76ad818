//! Speech for tests, made by Skippy's own voice, and what is on a tape.

use std::path::Path;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::household::Household;

pub const RATE: u32 = 22_050;

pub fn silence(seconds: f32) -> Vec<i16> {
    vec![0; (seconds * RATE as f32) as usize]
}

pub fn read(path: &Path) -> (Vec<i16>, u32) {
    let reader = WavReader::open(path).unwrap();
    let rate = reader.spec().sample_rate;
    (reader.into_samples().map(Result::unwrap).collect(), rate)
}

pub fn write(path: &Path, samples: &[i16]) {
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut writer = WavWriter::create(path, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
}

/// The seconds from the first audible sample to the last.
pub fn audible(samples: &[i16], rate: u32) -> Option<std::ops::Range<f32>> {
    let loud = |sample: &i16| sample.unsigned_abs() > 330;
    Some(
        samples.iter().position(loud)? as f32 / rate as f32
            ..samples.iter().rposition(loud)? as f32 / rate as f32,
    )
}

/// Lower case, with no punctuation.
pub fn plain(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Household {
    pub async fn speech(&self, text: &str) -> Vec<i16> {
        self.skippy(&["say", text, "--out", "speech.wav"]).await.ok();
        read(&self.path("speech.wav")).0
    }

    pub async fn words_in(&self, file: &str) -> String {
        plain(&self.skippy(&["transcribe", file]).await.ok())
    }
}
