//! A queue of sounds in two halves. `Player` may allocate; `Output` runs in an audio callback, so it
//! only touches rings and atomics.

use std::{
    collections::VecDeque,
    num::NonZero,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use cpal::{FromSample, Sample};
use rodio::{ChannelCount, SampleRate, Source, mixer::MixerSource};
use rtrb::{Consumer, Producer, RingBuffer};
use skippy_protocol::Result;

use crate::{Command, Played, SoundId, duration_of, resample::Resampler};

/// Long enough not to click, short enough to feel immediate.
const FADE_SECONDS: f32 = 0.008;

/// Positions count the samples that have entered the ring.
#[derive(Default)]
struct Controls {
    held: AtomicBool,
    dropped_until: AtomicU64,
    position: AtomicU64,
}

/// What one buffer took from the ring.
struct Mark {
    positions: Range<u64>,
    at: Instant,
    peak: f32,
}

pub(crate) struct Player {
    rate: u32,
    sounds: VecDeque<(SoundId, Range<u64>)>,
    waiting: VecDeque<f32>,
    ring: Producer<f32>,
    written: u64,
    marks: Consumer<Mark>,
    controls: Arc<Controls>,
}

pub(crate) struct Output {
    mixer: MixerSource,
    marks: Producer<Mark>,
    controls: Arc<Controls>,
}

pub(crate) fn player(rate: SampleRate, channels: ChannelCount) -> (Player, Output) {
    let (ring, samples) = RingBuffer::new(rate.get() as usize);
    let (marker, marks) = RingBuffer::new(1024);
    let controls = Arc::<Controls>::default();

    let (inputs, mut mixer) = rodio::mixer::mixer(channels, rate);
    inputs.add(Voice { samples, rate, position: 0, gain: 1.0, controls: controls.clone() });
    // The mixer takes in its sources on the first pull, which frees memory. Do that here.
    mixer.by_ref().take(channels.get().into()).for_each(drop);

    let player = Player {
        rate: rate.get(),
        sounds: VecDeque::new(),
        waiting: VecDeque::new(),
        ring,
        written: 0,
        marks,
        controls: controls.clone(),
    };
    (player, Output { mixer, marks: marker, controls })
}

impl Player {
    pub fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Play(id, sound) => {
                let start = self.written + self.waiting.len() as u64;
                self.waiting.extend(Resampler::whole(&sound.samples, sound.rate, self.rate)?);
                // Even an empty sound must be reported as finished.
                if self.written + self.waiting.len() as u64 == start {
                    self.waiting.push_back(0.0);
                }
                self.sounds.push_back((id, start..self.written + self.waiting.len() as u64));
            }
            Command::Hold => self.controls.held.store(true, Relaxed),
            Command::Resume => self.controls.held.store(false, Relaxed),
            Command::Drop => {
                self.sounds.clear();
                self.waiting.clear();
                self.controls.dropped_until.store(self.written, Relaxed);
                self.controls.held.store(false, Relaxed);
            }
        }
        Ok(())
    }

    /// Tops up the ring, and tells what has been played since the last call.
    pub fn pump(&mut self, mut report: impl FnMut(Played)) {
        let room = self.ring.slots().min(self.waiting.len());
        if let Ok(chunk) = self.ring.write_chunk_uninit(room) {
            self.written += chunk.fill_from_iter(self.waiting.drain(..room)) as u64;
        }
        while let Ok(Mark { positions, mut at, peak }) = self.marks.pop() {
            let time = |samples: u64| duration_of(samples as usize, self.rate);
            for (sound, whole) in &self.sounds {
                let (start, end) = (positions.start.max(whole.start), positions.end.min(whole.end));
                if start < end {
                    let span = time(start - whole.start)..time(end - whole.start);
                    report(Played { sound: *sound, span, at, peak, finished: end == whole.end });
                    at += time(end - start);
                }
            }
            self.sounds.retain(|(_, whole)| whole.end > positions.end);
        }
    }
}

impl Output {
    /// Fills an interleaved buffer whose first frame leaves the device `at`.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, buffer: &mut [T], at: Instant) {
        let start = self.controls.position.load(Relaxed);
        let mut peak = 0.0_f32;
        for slot in buffer {
            let sample = self.mixer.next().unwrap_or(0.0).clamp(-1.0, 1.0);
            peak = peak.max(sample.abs());
            *slot = T::from_sample(sample);
        }
        let positions = start..self.controls.position.load(Relaxed);
        if !positions.is_empty() {
            // Full only if the player has been stuck for many seconds.
            let _ = self.marks.push(Mark { positions, at, peak });
        }
    }
}

/// The ring as an endless source, which fades when it is held or dropped.
struct Voice {
    samples: Consumer<f32>,
    rate: SampleRate,
    position: u64,
    gain: f32,
    controls: Arc<Controls>,
}

impl Voice {
    fn advance(&mut self, samples: u64) {
        self.position += samples;
        self.controls.position.store(self.position, Relaxed);
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let dropped = self.controls.dropped_until.load(Relaxed).saturating_sub(self.position);
        let wanted = dropped == 0 && !self.controls.held.load(Relaxed);
        let step = 1.0 / (FADE_SECONDS * self.rate.get() as f32);
        self.gain = (self.gain + if wanted { step } else { -step }).clamp(0.0, 1.0);
        if self.gain == 0.0 {
            if let Ok(chunk) = self.samples.read_chunk(dropped as usize) {
                chunk.commit_all();
                self.advance(dropped);
            }
            return Some(0.0);
        }
        let Ok(sample) = self.samples.pop() else { return Some(0.0) };
        self.advance(1);
        Some(sample * self.gain)
    }
}

impl Source for Voice {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests;
