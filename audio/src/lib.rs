//! Samples: devices, the clock, resampling, voice detection and decoding. This crate knows no words.

mod conditioning;
mod decode;
mod detector;
pub mod devices;
mod echo;
mod endpoint;
pub mod files;
mod foreground;
mod framer;
mod intonation;
pub mod packets;
mod player;
mod resample;
mod sound;
mod wav;

pub use decode::AudioFile;
pub use detector::{Detector, Edge};
pub use endpoint::{Command, Endpoint, FarEnd, Frame, Played, Report, SoundId};
pub use intonation::ends_level;
pub use sound::{Sound, rms};
pub use wav::WavFile;

/// The rate of everything that is heard.
pub const RATE: u32 = 16_000;
/// The samples in a frame: ten milliseconds.
pub const FRAME: usize = RATE as usize / 100;

/// A whole sound at another rate.
pub fn resample(samples: &[f32], from: u32, to: u32) -> skippy_protocol::Result<Vec<f32>> {
    resample::Resampler::whole(samples, from, to)
}

/// How long `samples` last at `rate`.
pub fn duration_of(samples: usize, rate: u32) -> std::time::Duration {
    std::time::Duration::from_secs(samples as u64) / rate.max(1)
}
