//! The seam between a call and wherever its microphone and loudspeaker are.

use std::{
    ops::Range,
    sync::mpsc,
    thread::{self, Thread},
    time::{Duration, Instant},
};

use skippy_protocol::{Error, Result, app::CallControl};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::timeout,
};

use crate::{FRAME, Sound};

const CLOSING: Duration = Duration::from_secs(10);
/// How long after a frame's start the next may come over a good network.
const BETWEEN_PACKETS: Duration = Duration::from_millis(60);

#[derive(Clone, Debug)]
pub struct Frame {
    pub samples: [f32; FRAME],
    /// When the first sample reached the device.
    pub at: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundId(pub u32);

/// A stretch of a sound went to the loudspeaker.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub sound: SoundId,
    pub span: Range<Duration>,
    /// When the start of the span leaves the device, which may be a moment from now.
    pub at: Instant,
    pub peak: f32,
    pub finished: bool,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "nearly every report is a frame")]
pub enum Report {
    Frame(Frame),
    Played(Played),
    /// A control on another device. It comes this way to keep its place among the frames.
    Control(CallControl),
    /// Nobody will speak again. Silent frames follow for as long as the call wants them.
    InputEnded,
    /// A device was lost, and another is being looked for. Silent frames stand in for a microphone,
    /// and sounds wait for a loudspeaker.
    Trouble(Error),
    Failed(Error),
}

#[derive(Debug)]
pub enum Command {
    /// Follows the sounds before it with no gap.
    Play(SoundId, Sound),
    Hold,
    Resume,
    /// Forgets all that has not been played, and ends any hold.
    Drop,
}

/// The call's end. Dropping it closes the devices.
pub struct Endpoint {
    commands: mpsc::Sender<Command>,
    reports: UnboundedReceiver<Report>,
    worker: Option<Thread>,
    sounds: u32,
    /// Over a network, the moment up to which the microphone has been heard.
    horizon: Option<Instant>,
}

/// The end with the microphone and the loudspeaker.
pub struct FarEnd {
    commands: mpsc::Receiver<Command>,
    reports: UnboundedSender<Report>,
}

impl Endpoint {
    pub fn pair() -> (Self, FarEnd) {
        let (commands, far_commands) = mpsc::channel();
        let (far_reports, reports) = unbounded_channel();
        let far_end = FarEnd { commands: far_commands, reports: far_reports };
        (Self { commands, reports, worker: None, sounds: 0, horizon: None }, far_end)
    }

    /// Runs the far end on a thread of its own, which each command unparks.
    pub(crate) fn spawn(work: impl FnOnce(&FarEnd) -> Result<()> + Send + 'static) -> Result<Self> {
        let (mut endpoint, far_end) = Self::pair();
        let worker = thread::Builder::new()
            .name("audio".into())
            .spawn(move || {
                work(&far_end).unwrap_or_else(|error| far_end.report(Report::Failed(error)))
            })
            .map_err(|cause| Error::io("start its audio thread", &cause))?;
        endpoint.worker = Some(worker.thread().clone());
        Ok(endpoint)
    }

    /// As `spawn`, for a far end whose frames cross a network and may be held up.
    pub fn spawn_distant(
        work: impl FnOnce(&FarEnd) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        Ok(Self { horizon: Some(Instant::now()), ..Self::spawn(work)? })
    }

    /// The time by which to take turns. It stands still while frames are held up, since a gap in
    /// the network is no pause in the speech.
    pub fn now(&self) -> Instant {
        self.horizon.into_iter().fold(Instant::now(), Instant::min)
    }

    /// Whether `now` would come to this moment with no further frame.
    pub fn will_reach(&self, moment: Instant) -> bool {
        self.horizon.is_none_or(|horizon| moment <= horizon)
    }

    pub fn play(&mut self, sound: Sound) -> SoundId {
        self.sounds += 1;
        self.send(Command::Play(SoundId(self.sounds), sound));
        SoundId(self.sounds)
    }

    pub fn send(&self, command: Command) {
        // A far end that has gone says why in its last report.
        if self.commands.send(command).is_ok()
            && let Some(worker) = &self.worker
        {
            worker.unpark();
        }
    }

    /// None once the far end has gone.
    pub async fn report(&mut self) -> Option<Report> {
        let report = self.reports.recv().await?;
        if let (Report::Frame(frame), Some(horizon)) = (&report, &mut self.horizon) {
            *horizon = (frame.at + BETWEEN_PACKETS).max(*horizon);
        }
        Some(report)
    }

    /// Waits until the devices are closed and any file is whole, or a hung sound server is given up on.
    pub async fn close(self) -> Result<()> {
        let Self { commands, mut reports, .. } = self;
        drop(commands);
        while let Ok(Some(report)) = timeout(CLOSING, reports.recv()).await {
            if let Report::Failed(error) = report {
                return Err(error);
            }
        }
        Ok(())
    }
}

impl FarEnd {
    /// The commands that are waiting, or None once the call has hung up.
    pub fn commands(&self) -> Option<Vec<Command>> {
        let mut commands = Vec::new();
        loop {
            match self.commands.try_recv() {
                Ok(command) => commands.push(command),
                Err(mpsc::TryRecvError::Empty) => return Some(commands),
                Err(mpsc::TryRecvError::Disconnected) => return None,
            }
        }
    }

    pub fn report(&self, report: Report) {
        // If the call has hung up, `commands` says so next.
        let _ = self.reports.send(report);
    }
}
