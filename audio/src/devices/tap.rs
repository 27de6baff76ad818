//! Carries a callback's buffers to the audio thread, and makes stamped frames of them.

use std::time::Instant;

use cpal::{ErrorKind, FromSample, Sample, StreamConfig};
use rtrb::{Consumer, Producer, RingBuffer};
use skippy_protocol::Result;

use crate::{Frame, framer::Framer, sound::mix_down};

const RING_SECONDS: usize = 4;

/// A buffer's length, and when its first sample was at the device.
type Stamp = (usize, Instant);

pub(super) struct Inlet {
    channels: usize,
    samples: Producer<f32>,
    stamps: Producer<Stamp>,
}

pub(super) struct Tap {
    samples: Consumer<f32>,
    stamps: Consumer<Stamp>,
    framer: Framer,
}

pub(super) fn tap(config: StreamConfig) -> Result<(Inlet, Tap), cpal::Error> {
    let framer = Framer::new(config.sample_rate)
        .map_err(|cause| cpal::Error::with_message(ErrorKind::UnsupportedConfig, cause.message))?;
    let (samples_in, samples) = RingBuffer::new(config.sample_rate as usize * RING_SECONDS);
    let (stamps_in, stamps) = RingBuffer::new(1024);
    let inlet =
        Inlet { channels: config.channels.max(1).into(), samples: samples_in, stamps: stamps_in };
    Ok((inlet, Tap { samples, stamps, framer }))
}

impl Inlet {
    /// With no room the whole buffer is lost, and the next one's stamp keeps the clock right.
    pub fn write<T: Sample>(&mut self, buffer: &[T], at: Instant)
    where
        f32: FromSample<T>,
    {
        let frames = buffer.chunks_exact(self.channels);
        if !self.stamps.is_full()
            && let Ok(room) = self.samples.write_chunk_uninit(frames.len())
        {
            let mono = frames.map(|frame| mix_down(frame.iter().map(|sample| sample.to_sample())));
            let _ = self.stamps.push((room.fill_from_iter(mono), at));
        }
    }
}

impl Tap {
    pub fn frames(&mut self) -> Result<Vec<Frame>> {
        let mut frames = Vec::new();
        while let Ok((length, at)) = self.stamps.pop() {
            let buffer: Vec<f32> = self.samples.read_chunk(length).into_iter().flatten().collect();
            self.framer.push(&buffer, at, &mut frames)?;
        }
        Ok(frames)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{RATE, duration_of};

    #[test]
    fn a_sample_keeps_its_time_through_odd_buffers_and_resampling() {
        let config = StreamConfig {
            channels: 2,
            sample_rate: 44_100,
            buffer_size: cpal::BufferSize::Default,
        };
        let (mut inlet, mut tap) = tap(config).unwrap();
        let start = Instant::now() + Duration::from_secs(1);
        let mut stereo = vec![0_i16; 2 * 44_100];
        stereo[44_100..].fill(16_384);
        for (index, buffer) in stereo.chunks(2 * 941).enumerate() {
            inlet.write(buffer, start + duration_of(index * 941, 44_100));
        }

        let frames = tap.frames().unwrap();
        let step = frames.iter().find_map(|frame| {
            Some(
                frame.at
                    + duration_of(frame.samples.iter().position(|&sample| sample > 0.25)?, RATE),
            )
        });
        let error = (step.unwrap() - start).abs_diff(Duration::from_millis(500));
        assert!(error < Duration::from_micros(300), "{error:?}");
    }
}
