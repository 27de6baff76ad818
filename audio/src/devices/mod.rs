//! This machine's microphone and loudspeaker, as an endpoint.

mod side;
mod streams;
mod tap;

use std::{thread, time::Duration};

use skippy_protocol::{Result, app::Devices};

use self::{
    side::Side,
    streams::{Loudspeaker, Microphone},
};
use crate::{Endpoint, FarEnd, RATE, Report, Sound, echo::EchoCanceller};

/// Callbacks and commands wake the thread. This is for when a device has gone quiet.
const WATCH: Duration = Duration::from_millis(250);

pub fn list() -> Devices {
    Devices { microphones: Side::Microphone.list(), loudspeakers: Side::Loudspeaker.list() }
}

/// Opens the devices with these ids, or the system's choice where one is absent. The first report
/// is a frame once the microphone is live, or says why it is not.
pub fn open(microphone: Option<String>, loudspeaker: Option<String>) -> Result<Endpoint> {
    Endpoint::spawn(move |far_end| {
        let microphone = Microphone::open(microphone.as_deref())?;
        run(far_end, Some(microphone), Some(Loudspeaker::open(loudspeaker.as_deref())?))
    })
}

pub fn open_loudspeaker(id: Option<String>) -> Result<Endpoint> {
    Endpoint::spawn(move |far_end| run(far_end, None, Some(Loudspeaker::open(id.as_deref())?)))
}

/// Whether the microphone opens and gives sound.
pub async fn try_microphone(id: Option<String>) -> Result<()> {
    first_report(Endpoint::spawn(move |far_end| {
        run(far_end, Some(Microphone::open(id.as_deref())?), None)
    })?)
    .await
}

/// Whether the loudspeaker opens and takes sound.
pub async fn try_loudspeaker(id: Option<String>) -> Result<()> {
    let mut endpoint = open_loudspeaker(id)?;
    endpoint.play(Sound { samples: Vec::new(), rate: RATE });
    first_report(endpoint).await
}

async fn first_report(mut endpoint: Endpoint) -> Result<()> {
    match endpoint.report().await {
        Some(Report::Failed(error)) => Err(error),
        _ => endpoint.close().await,
    }
}

fn run(
    far_end: &FarEnd,
    mut microphone: Option<Microphone>,
    mut loudspeaker: Option<Loudspeaker>,
) -> Result<()> {
    let mut echo = EchoCanceller::new();
    while let Some(commands) = far_end.commands() {
        if let Some(Loudspeaker { stream, player, played }) = &mut loudspeaker {
            commands.into_iter().try_for_each(|command| player.obey(command))?;
            player.pump(|played| far_end.report(Report::Played(played)));
            played.frames()?.iter().for_each(|frame| echo.learn(frame));
            stream.check()?;
        }
        if let Some(Microphone { stream, heard }) = &mut microphone {
            heard
                .frames()?
                .into_iter()
                .for_each(|frame| far_end.report(Report::Frame(echo.cancel(frame))));
            stream.check()?;
        }
        thread::park_timeout(WATCH);
    }
    Ok(())
}
