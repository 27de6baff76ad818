//! This machine's microphone and loudspeaker, as an endpoint.

mod backlog;
#[cfg(target_os = "linux")]
mod capture;
mod keeper;
mod side;
mod silence;
mod streams;
mod tap;
mod watch;

use std::{
    thread,
    time::{Duration, Instant},
};

use skippy_protocol::{Result, app::Devices};

use self::{
    backlog::Backlog,
    keeper::Keeper,
    side::Side,
    silence::Silence,
    streams::{Loudspeaker, Microphone},
    tap::Tap,
};
use crate::{Command, Endpoint, FarEnd, RATE, Report, Sound, echo::EchoCanceller};

/// Callbacks and commands wake the thread. This is for when a device has gone quiet.
const WATCH: Duration = Duration::from_millis(250);
const SILENCE_STEP: Duration = Duration::from_millis(20);

pub fn list() -> Devices {
    Devices { microphones: Side::Microphone.list(), loudspeakers: Side::Loudspeaker.list() }
}

/// Opens the devices with these ids, or the system's choice where one is absent. The first report
/// is a frame once the microphone is live, or says why it is not. One that is lost later is replaced.
pub fn open(microphone: Option<String>, loudspeaker: Option<String>) -> Result<Endpoint> {
    Endpoint::spawn(move |far_end| {
        run(far_end, Some(Keeper::open(microphone)?), Some(Keeper::open(loudspeaker)?))
    })
}

pub fn open_loudspeaker(id: Option<String>) -> Result<Endpoint> {
    Endpoint::spawn(move |far_end| run(far_end, None, Some(Keeper::open(id)?)))
}

/// Whether the microphone opens and gives sound.
pub async fn try_microphone(id: Option<String>) -> Result<()> {
    first_report(Endpoint::spawn(move |far_end| run(far_end, Some(Keeper::open(id)?), None))?).await
}

/// Whether the loudspeaker opens and takes sound.
pub async fn try_loudspeaker(id: Option<String>) -> Result<()> {
    let mut endpoint = open_loudspeaker(id)?;
    endpoint.play(Sound { samples: Vec::new(), rate: RATE });
    first_report(endpoint).await
}

async fn first_report(mut endpoint: Endpoint) -> Result<()> {
    match endpoint.report().await {
        Some(Report::Failed(error) | Report::Trouble(error)) => Err(error),
        _ => endpoint.close().await,
    }
}

fn run(
    far_end: &FarEnd,
    mut microphone: Option<Keeper<Microphone>>,
    mut loudspeaker: Option<Keeper<Loudspeaker>>,
) -> Result<()> {
    let mut echo = EchoCanceller::new();
    let (mut backlog, mut silence) = (Backlog::default(), Silence::default());
    while let Some(commands) = far_end.commands() {
        if let Some(keeper) = &mut loudspeaker {
            play(far_end, keeper, commands, &mut backlog, &mut echo)?;
        }
        if let Some(keeper) = &mut microphone {
            listen(far_end, keeper, &mut silence, &mut echo)?;
        }
        let deaf = microphone.as_ref().is_some_and(|keeper| keeper.device.is_none());
        thread::park_timeout(if deaf { SILENCE_STEP } else { WATCH });
    }
    Ok(())
}

fn play(
    far_end: &FarEnd,
    keeper: &mut Keeper<Loudspeaker>,
    commands: Vec<Command>,
    backlog: &mut Backlog,
    echo: &mut EchoCanceller,
) -> Result<()> {
    commands.iter().for_each(|command| backlog.note(command));
    if let Some(Loudspeaker { player, played, .. }) = &mut keeper.device {
        commands.into_iter().try_for_each(|command| player.obey(command))?;
        player.pump(|played| far_end.report(Report::Played(backlog.advance(played))));
        played.frames()?.iter().for_each(|frame| echo.learn(frame));
    }
    if let Some(Loudspeaker { player, played, .. }) = keeper.tend(far_end)? {
        start_afresh(played, echo)?;
        backlog.hand_over().try_for_each(|command| player.obey(command))?;
    }
    Ok(())
}

fn listen(
    far_end: &FarEnd,
    keeper: &mut Keeper<Microphone>,
    silence: &mut Silence,
    echo: &mut EchoCanceller,
) -> Result<()> {
    let frames = match &mut keeper.device {
        Some(Microphone { heard, .. }) => heard.frames()?,
        None => silence.until(Instant::now()),
    };
    for frame in frames {
        silence.follow(&frame);
        far_end.report(Report::Frame(echo.cancel(frame)));
    }
    if let Some(Microphone { heard, .. }) = keeper.tend(far_end)? {
        start_afresh(heard, echo)?;
    }
    Ok(())
}

/// A new device has another echo, and what passed through it while it was on trial is stale.
fn start_afresh(tap: &mut Tap, echo: &mut EchoCanceller) -> Result<()> {
    *echo = EchoCanceller::new();
    tap.frames().map(drop)
}
