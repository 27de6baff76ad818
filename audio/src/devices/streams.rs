//! The two callbacks. Each takes its time from the device's own stamps: the moment at which a
//! callback runs is tens of milliseconds from the moment of its sound.

use std::time::Instant;

use cpal::{
    ErrorKind, FromSample, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, StreamTrait},
};
use skippy_protocol::Result;

use super::{
    side::{Open, Pulse, Running, Side},
    tap::{Tap, tap},
};
use crate::player::{Player, player};

/// Calls `$build::<T>(..)` with the sample type that a device uses.
macro_rules! with_sample_type {
    ($format:expr, $build:ident($($argument:expr),*)) => {
        match $format {
            cpal::SampleFormat::F32 => $build::<f32>($($argument),*),
            cpal::SampleFormat::F64 => $build::<f64>($($argument),*),
            cpal::SampleFormat::I16 => $build::<i16>($($argument),*),
            cpal::SampleFormat::I24 => $build::<cpal::I24>($($argument),*),
            cpal::SampleFormat::I32 => $build::<i32>($($argument),*),
            cpal::SampleFormat::U8 => $build::<u8>($($argument),*),
            cpal::SampleFormat::U16 => $build::<u16>($($argument),*),
            _ => Err(ErrorKind::UnsupportedConfig.into()),
        }
    };
}

pub(super) struct Microphone {
    pub stream: Running,
    pub heard: Tap,
}

pub(super) struct Loudspeaker {
    pub stream: Running,
    pub player: Player,
    pub played: Tap,
}

impl Microphone {
    pub fn open(id: Option<&str>) -> Result<Self> {
        #[cfg(target_os = "linux")]
        let (stream, heard) = Side::Microphone.start(id, |device, config, _, pulse| {
            let (inlet, heard) = tap(config)?;
            Ok((Box::new(super::capture::Capture::start(device, config, inlet, pulse)?), heard))
        })?;
        #[cfg(not(target_os = "linux"))]
        let (stream, heard) = Side::Microphone.start(id, |device, config, format, pulse| {
            with_sample_type!(format, capture(device, config, pulse))
        })?;
        Ok(Self { stream, heard })
    }
}

impl Loudspeaker {
    pub fn open(id: Option<&str>) -> Result<Self> {
        let (stream, (player, played)) =
            Side::Loudspeaker.start(id, |device, config, format, pulse| {
                with_sample_type!(format, playback(device, config, pulse))
            })?;
        Ok(Self { stream, player, played })
    }
}

#[cfg_attr(
    target_os = "linux",
    expect(dead_code, reason = "still compiled, so that it is checked")
)]
fn capture<T: SizedSample>(
    device: &cpal::Device,
    config: StreamConfig,
    pulse: Pulse,
) -> Result<(Open, Tap), cpal::Error>
where
    f32: FromSample<T>,
{
    let (mut inlet, heard) = tap(config)?;
    let on_fault = pulse.on_fault();
    let callback = move |buffer: &[T], info: &cpal::InputCallbackInfo| {
        let (now, stamp) = (Instant::now(), info.timestamp());
        let age = stamp.callback.saturating_duration_since(stamp.capture);
        inlet.write(buffer, now.checked_sub(age).unwrap_or(now));
        pulse.beat();
    };
    Ok((started(device.build_input_stream(config, callback, on_fault, None)?)?, heard))
}

fn playback<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    pulse: Pulse,
) -> Result<(Open, (Player, Tap)), cpal::Error>
where
    f32: FromSample<T>,
{
    let (Ok(rate), Ok(channels)) = (config.sample_rate.try_into(), config.channels.try_into())
    else {
        return Err(ErrorKind::UnsupportedConfig.into());
    };
    let (mut inlet, played) = tap(config)?;
    let (player, mut output) = player(rate, channels);
    let on_fault = pulse.on_fault();
    let callback = move |buffer: &mut [T], info: &cpal::OutputCallbackInfo| {
        let stamp = info.timestamp();
        let at = Instant::now() + stamp.playback.saturating_duration_since(stamp.callback);
        output.fill(buffer, at);
        inlet.write(buffer, at);
        pulse.beat();
    };
    Ok((started(device.build_output_stream(config, callback, on_fault, None)?)?, (player, played)))
}

fn started(stream: Stream) -> Result<Open, cpal::Error> {
    stream.play()?;
    Ok(Box::new(stream))
}
