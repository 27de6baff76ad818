//! Keeps one side of a call supplied with a working device, by doing what its `Watch` says.
//! Opening and closing block while a sound server hangs, so each has a thread of its own.

use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use skippy_protocol::{Error, Result};

use super::{
    side::{Running, Side},
    streams::{Loudspeaker, Microphone},
    watch::{Action, Found, SETTLING, Sign, Watch},
};
use crate::{FarEnd, Report};

/// How long a device that was found has to show that it works.
const TRIAL: Duration = Duration::from_secs(2);
const TRIAL_STEP: Duration = Duration::from_millis(20);

pub(super) trait Device: Send + Sized + 'static {
    const SIDE: Side;
    fn open(id: Option<&str>) -> Result<Self>;
    fn stream(&self) -> &Running;
}

impl Device for Microphone {
    const SIDE: Side = Side::Microphone;

    fn open(id: Option<&str>) -> Result<Self> {
        Self::open(id)
    }

    fn stream(&self) -> &Running {
        &self.stream
    }
}

impl Device for Loudspeaker {
    const SIDE: Side = Side::Loudspeaker;

    fn open(id: Option<&str>) -> Result<Self> {
        Self::open(id)
    }

    fn stream(&self) -> &Running {
        &self.stream
    }
}

pub(super) struct Keeper<D> {
    /// None while it is away.
    pub device: Option<D>,
    chosen: Option<String>,
    watch: Watch,
    search: Option<JoinHandle<Option<(D, Found)>>>,
}

impl<D: Device> Keeper<D> {
    pub fn open(chosen: Option<String>) -> Result<Self> {
        let present = chosen.as_deref().filter(|id| Side::is_connected(id));
        let found = if present == chosen.as_deref() { Found::Wanted } else { Found::StandIn };
        let device = D::open(present)?;
        device.stream().wake_this_thread();
        let watch = Watch::new(Instant::now(), found);
        Ok(Self { device: Some(device), chosen, watch, search: None })
    }

    /// Gives the device if it is a new one.
    pub fn tend(&mut self, far_end: &FarEnd) -> Result<Option<&mut D>> {
        let now = Instant::now();
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            let (device, found) = search.join().ok().flatten().unzip();
            self.watch.searched(now, found);
            if let Some(device) = device {
                device.stream().wake_this_thread();
                close(self.device.replace(device))?;
                return Ok(self.device.as_mut());
            }
        }
        let sign = self.device.as_ref().map_or(Sign::Nothing, |device| device.stream().sign());
        match self.watch.check(now, sign) {
            Some(Action::Close) => {
                close(self.device.take())?;
                far_end.report(Report::Trouble(D::SIDE.trouble(
                    "dropped out, and Skippy is reconnecting",
                    "If that does not help, connect it again",
                )));
            }
            Some(Action::Search { stand_in_will_do }) => {
                let chosen = self.chosen.clone();
                self.search = Some(aside(move || search(chosen.as_deref(), stand_in_will_do))?);
            }
            Some(Action::GiveUp) => {
                close(self.device.take())?;
                return Err(D::SIDE.trouble("has stopped working", "Connect it again"));
            }
            None => {}
        }
        Ok(None)
    }
}

fn search<D: Device>(chosen: Option<&str>, stand_in_will_do: bool) -> Option<(D, Found)> {
    if chosen.is_none_or(Side::is_connected)
        && let Some(device) = working(chosen)
    {
        return Some((device, Found::Wanted));
    }
    (chosen.is_some() && stand_in_will_do).then(|| Some((working(None)?, Found::StandIn)))?
}

/// A device that has silently stopped still opens.
fn working<D: Device>(id: Option<&str>) -> Option<D> {
    let device = D::open(id).ok()?;
    thread::sleep(SETTLING);
    let (_too_early, began) = (device.stream().sign(), Instant::now());
    while began.elapsed() < TRIAL {
        thread::sleep(TRIAL_STEP);
        match device.stream().sign() {
            Sign::Beat => return Some(device),
            Sign::Fault => break,
            Sign::Nothing => {}
        }
    }
    None
}

fn close(device: Option<impl Device>) -> Result<()> {
    device.map_or(Ok(()), |device| aside(|| drop(device)).map(drop))
}

fn aside<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<JoinHandle<T>> {
    let thread = thread::Builder::new().name("audio-devices".into());
    thread.spawn(work).map_err(|cause| Error::io("look after its sound devices", &cause))
}
