//! The microphone on Linux, read straight from ALSA.
//!
//! cpal reads whole periods only. While part of one is left over, PulseAudio's plug-in keeps saying
//! that there is more to read, and cpal spins for a quarter of a core. This reads all that there is.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use alsa::{
    Direction, PCM, ValueOr,
    pcm::{Access, Format, HwParams, State},
};
use cpal::{ErrorKind, StreamConfig, traits::DeviceTrait};

use super::{side::Pulse, tap::Inlet};
use crate::duration_of;

const PERIOD_MICROSECONDS: u32 = 20_000;
/// Room for the sound that comes while this thread is kept from the processor.
const BUFFER_MICROSECONDS: u32 = 500_000;
/// How soon a device that has gone quiet is let go of.
const WAIT_MILLISECONDS: u32 = 100;

/// Dropping it closes the microphone.
pub(super) struct Capture {
    closing: Arc<AtomicBool>,
    reader: Option<JoinHandle<()>>,
}

impl Capture {
    pub fn start(
        device: &cpal::Device,
        config: StreamConfig,
        mut inlet: Inlet,
        pulse: Pulse,
    ) -> Result<Self, cpal::Error> {
        let id = device.id()?;
        // Bare hardware seldom gives floats, and `plug` makes them of whatever it does give.
        let converted = format!("plug:\"{}\"", id.id());
        let pcm = open(id.id(), config).or_else(|_| open(&converted, config))?;
        let closing = Arc::<AtomicBool>::default();
        let told_to_close = closing.clone();
        let mut buffer = vec![0.0; config.sample_rate as usize * usize::from(config.channels)];
        let read = move || {
            while !told_to_close.load(Relaxed) {
                match read(&pcm, config, &mut buffer) {
                    Ok(None) => {}
                    Ok(Some((samples, at))) => {
                        inlet.write(samples, at);
                        pulse.beat();
                    }
                    Err(fault) if recover(&pcm, fault).is_ok() => {}
                    Err(_) => return pulse.on_fault()(ErrorKind::DeviceNotAvailable.into()),
                }
            }
        };
        let reader = thread::Builder::new()
            .name("microphone".into())
            .spawn(read)
            .map_err(|cause| cpal::Error::with_message(ErrorKind::Other, cause.to_string()))?;
        Ok(Self { closing, reader: Some(reader) })
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        self.closing.store(true, Relaxed);
        self.reader.take().map(JoinHandle::join);
    }
}

fn open(name: &str, config: StreamConfig) -> alsa::Result<PCM> {
    let pcm = PCM::new(name, Direction::Capture, true)?;
    {
        let shape = HwParams::any(&pcm)?;
        shape.set_access(Access::RWInterleaved)?;
        shape.set_format(Format::float())?;
        shape.set_channels(config.channels.into())?;
        shape.set_rate(config.sample_rate, ValueOr::Nearest)?;
        shape.set_period_time_near(PERIOD_MICROSECONDS, ValueOr::Nearest)?;
        shape.set_buffer_time_near(BUFFER_MICROSECONDS, ValueOr::Nearest)?;
        pcm.hw_params(&shape)?;
    }
    pcm.start()?;
    Ok(pcm)
}

fn recover(pcm: &PCM, fault: alsa::Error) -> alsa::Result<()> {
    pcm.try_recover(fault, true)?;
    if pcm.state() == State::Prepared { pcm.start() } else { Ok(()) }
}

/// Waits for samples, and gives them with the moment at which the first reached the device.
fn read<'a>(
    pcm: &PCM,
    config: StreamConfig,
    buffer: &'a mut [f32],
) -> alsa::Result<Option<(&'a [f32], Instant)>> {
    if !pcm.wait(Some(WAIT_MILLISECONDS))? || pcm.avail_update()? == 0 {
        return Ok(None);
    }
    // A sound server knows no delay until it has run for a moment.
    let delay = pcm.delay().unwrap_or(0).max(0) as usize;
    let now = Instant::now();
    let at = now.checked_sub(duration_of(delay, config.sample_rate)).unwrap_or(now);
    let frames = pcm.io_f32()?.readi(buffer)?;
    Ok(buffer.get(..frames * usize::from(config.channels)).map(|samples| (samples, at)))
}
