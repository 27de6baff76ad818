//! What the microphone and the loudspeaker have in common: finding a device, opening it, watching
//! it, and saying what went wrong.

use std::{
    fmt::Display,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, Thread},
};

use cpal::{
    BufferSize, ErrorKind, SampleFormat, StreamConfig,
    traits::{DeviceTrait, HostTrait},
};
use skippy_protocol::{Error, ErrorCode, Result, app};

use super::watch::Sign;

const BUFFERS_PER_SECOND: u32 = 50;

/// A stream, which runs until this is dropped.
pub(super) type Open = Box<dyn Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Microphone,
    Loudspeaker,
}

impl Side {
    pub fn list(self) -> Vec<app::Device> {
        let host = host();
        let devices = match self {
            Self::Microphone => host.input_devices(),
            Self::Loudspeaker => host.output_devices(),
        };
        let describe = |device: cpal::Device| {
            let id = device.id().ok().filter(|id| id.id() != "null")?;
            Some(app::Device { id: id.to_string(), name: device.description().ok()?.name().into() })
        };
        devices.into_iter().flatten().filter_map(describe).collect()
    }

    pub fn is_connected(id: &str) -> bool {
        id.parse().is_ok_and(|id| host().device_by_id(&id).is_some())
    }

    /// Starts the stream that `build` makes, with short buffers if the device allows them.
    pub fn start<T>(
        self,
        id: Option<&str>,
        build: impl Fn(
            &cpal::Device,
            StreamConfig,
            SampleFormat,
            Pulse,
        ) -> Result<(Open, T), cpal::Error>,
    ) -> Result<(Running, T)> {
        let host = host();
        let chosen = id.and_then(|id| host.device_by_id(&id.parse().ok()?));
        let device = chosen
            .or_else(|| match self {
                Self::Microphone => host.default_input_device(),
                Self::Loudspeaker => host.default_output_device(),
            })
            .ok_or_else(|| self.explain(ErrorKind::DeviceNotAvailable.into()))?;
        let usual = match self {
            Self::Microphone => device.default_input_config(),
            Self::Loudspeaker => device.default_output_config(),
        }
        .map_err(|cause| self.explain(cause))?;

        let pulse = Pulse { signs: Arc::default() };
        let with = |buffer_size| {
            build(
                &device,
                StreamConfig { buffer_size, ..usual.config() },
                usual.sample_format(),
                pulse.clone(),
            )
        };
        let (stream, extra) = with(BufferSize::Fixed(usual.sample_rate() / BUFFERS_PER_SECOND))
            .or_else(|_| with(BufferSize::Default))
            .map_err(|cause| self.explain(cause))?;
        Ok((Running { _stream: stream, signs: pulse.signs }, extra))
    }

    fn explain(self, cause: cpal::Error) -> Error {
        match (self, cause.kind()) {
            (Self::Microphone, ErrorKind::PermissionDenied) => Error::new(
                ErrorCode::MicrophoneDenied,
                if cfg!(target_os = "macos") {
                    "Skippy is not allowed to use the microphone. Allow it in System Settings, under Privacy & Security."
                } else {
                    "Skippy is not allowed to use the microphone. Allow it in the system's privacy settings, or add \
                     your account to the audio group."
                },
            ),
            (_, ErrorKind::DeviceBusy) => {
                self.trouble("is in use by another program", "Close that program")
            }
            (_, ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable) => {
                self.trouble("could not be found", "Connect one")
            }
            _ => self.trouble(
                format_args!("could not be opened ({cause})"),
                "Check that one is connected",
            ),
        }
    }

    pub fn trouble(self, what: impl Display, remedy: &str) -> Error {
        let (code, name) = match self {
            Self::Microphone => (ErrorCode::NoMicrophone, "microphone"),
            Self::Loudspeaker => (ErrorCode::NoLoudspeaker, "loudspeaker"),
        };
        Error::new(
            code,
            format!(
                "The {name} {what}. {remedy}, or choose another in Settings. Typing still works."
            ),
        )
    }
}

/// ALSA would print a line for each device that it tries and cannot open. `explain` tells the cause.
fn host() -> cpal::Host {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    cpal::default_host()
}

#[derive(Default)]
struct Signs {
    beat: AtomicBool,
    lost: AtomicBool,
    watcher: OnceLock<Thread>,
}

/// How a stream's callbacks tell the audio thread that they are alive, with no lock.
#[derive(Clone)]
pub(super) struct Pulse {
    signs: Arc<Signs>,
}

impl Pulse {
    pub fn beat(&self) {
        self.signs.beat.store(true, Relaxed);
        if let Some(watcher) = self.signs.watcher.get() {
            watcher.unpark();
        }
    }

    /// A stream gets over most faults by itself. One that does not stops beating.
    pub fn on_fault(&self) -> impl FnMut(cpal::Error) + Send + 'static {
        let signs = self.signs.clone();
        move |fault| {
            if matches!(fault.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
            {
                signs.lost.store(true, Relaxed);
            }
        }
    }
}

pub(super) struct Running {
    _stream: Open,
    signs: Arc<Signs>,
}

impl Running {
    pub fn wake_this_thread(&self) {
        self.signs.watcher.get_or_init(thread::current);
    }

    pub fn sign(&self) -> Sign {
        match (self.signs.lost.load(Relaxed), self.signs.beat.swap(false, Relaxed)) {
            (true, _) => Sign::Fault,
            (false, true) => Sign::Beat,
            (false, false) => Sign::Nothing,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_has_its_own_code_and_remedy() {
        for (side, kind, code, remedy) in [
            (
                Side::Microphone,
                ErrorKind::PermissionDenied,
                ErrorCode::MicrophoneDenied,
                "Allow it",
            ),
            (
                Side::Microphone,
                ErrorKind::DeviceNotAvailable,
                ErrorCode::NoMicrophone,
                "Connect one",
            ),
            (
                Side::Microphone,
                ErrorKind::DeviceBusy,
                ErrorCode::NoMicrophone,
                "Close that program",
            ),
            (Side::Loudspeaker, ErrorKind::BackendError, ErrorCode::NoLoudspeaker, "Check that"),
        ] {
            let error = side.explain(kind.into());
            assert_eq!(error.code, code);
            assert!(error.message.contains(remedy), "{error}");
        }
    }
}
