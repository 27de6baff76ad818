//! Skippy's end of a call from another device, as an endpoint like any other.

#[cfg(test)]
mod fuzz;

use std::{
    sync::Arc,
    task::{Context, Poll, Wake, Waker},
    thread::{self, Thread},
    time::{Duration, Instant},
};

use skippy_audio::{
    Command, Endpoint, FRAME, FarEnd, Played, RATE, Report, SoundId, duration_of,
    packets::{Unpacker, pack},
};
use skippy_protocol::{
    CallEvent, Error, ErrorCode, Result,
    app::{Codec, Dial, FromDevice, ToDevice},
};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::{
    clock::DeviceClock,
    tether::{Carrier, Packet, Sender, tether},
};

/// A call waits this long for a device that has gone quiet, and a device as long for Skippy.
pub const LONGEST_OUTAGE: Duration = Duration::from_secs(60);
/// A microphone cannot run further ahead of the time than this.
const MOST_LEAD: Duration = Duration::from_secs(10);
const A_PACKET: f64 = 0.02;

pub struct Caller {
    sender: Sender,
    packets: UnboundedReceiver<Packet>,
    codec: Codec,
    unpacker: Unpacker,
}

impl Caller {
    /// The carrier must be given the device's sockets.
    pub fn new(dial: &Dial) -> Result<(Self, Carrier)> {
        let (sender, packets, carrier) = tether();
        let unpacker = Unpacker::new(dial.codec, dial.rate)?;
        Ok((Self { sender, packets, codec: dial.codec, unpacker }, carrier))
    }

    /// Carries only the end of a call, and the reason.
    pub fn refusal(error: Error) -> Carrier {
        let (sender, _, carrier) = tether();
        sender.say(&ToDevice::Event { event: CallEvent::Ended { error: Some(error) } });
        carrier
    }

    /// Passes the call's events on to the device.
    pub fn teller(&self) -> impl Fn(CallEvent) + use<> {
        let sender = self.sender.clone();
        move |event| sender.say(&ToDevice::Event { event })
    }

    /// Has the device open its microphone.
    pub fn into_endpoint(self) -> Result<Endpoint> {
        self.sender.say(&ToDevice::Ready);
        let now = Instant::now();
        let line =
            Line { caller: self, clock: DeviceClock::new(now), heard_until: now, last_sound: now };
        Endpoint::spawn_distant(|far_end| line.run(far_end))
    }
}

struct Line {
    caller: Caller,
    clock: DeviceClock,
    /// The call's start, and the length of all the sound since.
    heard_until: Instant,
    last_sound: Instant,
}

impl Line {
    fn run(mut self, far_end: &FarEnd) -> Result<()> {
        let waker = Waker::from(Arc::new(Unpark(thread::current())));
        while let Some(commands) = far_end.commands() {
            commands.into_iter().try_for_each(|command| self.pass_on(command))?;
            match self.caller.packets.poll_recv(&mut Context::from_waker(&waker)) {
                Poll::Ready(Some(Packet::Binary(bytes))) => self.hear(&bytes, far_end)?,
                Poll::Ready(Some(Packet::Text(text))) => match serde_json::from_str(&text) {
                    Ok(FromDevice::HangUp) => break,
                    Ok(message) => {
                        self.report(message).into_iter().for_each(|it| far_end.report(it))
                    }
                    // It may be from a newer device.
                    Err(_) => {}
                },
                Poll::Ready(None) => break,
                Poll::Pending => thread::park_timeout(Duration::from_secs(1)),
            }
            if self.last_sound.elapsed() > LONGEST_OUTAGE {
                let message =
                    "No sound has come from this device for a minute. Start another call.";
                return Err(Error::new(ErrorCode::Disconnected, message));
            }
        }
        Ok(())
    }

    fn pass_on(&self, command: Command) -> Result<()> {
        let Caller { sender, codec, .. } = &self.caller;
        match command {
            Command::Play(SoundId(id), sound) => {
                sender.send(Packet::Binary([&id.to_le_bytes(), &*pack(&sound, *codec)?].concat()));
            }
            Command::Hold => sender.say(&ToDevice::Hold),
            Command::Resume => sender.say(&ToDevice::Resume),
            Command::Drop => sender.say(&ToDevice::Drop),
        }
        Ok(())
    }

    fn hear(&mut self, bytes: &[u8], far_end: &FarEnd) -> Result<()> {
        let senseless =
            || Error::new(ErrorCode::Invalid, "The device's sound is out of step with the time.");
        let (stamp, packet) = bytes.split_first_chunk().ok_or_else(senseless)?;
        let (seconds, now) = (f64::from_le_bytes(*stamp), Instant::now());
        self.clock.observe(seconds + A_PACKET, now);
        let at = self.clock.read(seconds).ok_or_else(senseless)?;
        let frames = self.caller.unpacker.frames(packet, at)?;
        self.heard_until += duration_of(frames.len() * FRAME, RATE);
        if self.heard_until > now + MOST_LEAD {
            return Err(senseless());
        }
        self.last_sound = now;
        frames.into_iter().for_each(|frame| far_end.report(Report::Frame(frame)));
        Ok(())
    }

    fn report(&self, message: FromDevice) -> Option<Report> {
        Some(match message {
            FromDevice::Played { sound, from, to, at, peak, finished } => {
                let within = |seconds: f64| Duration::try_from_secs_f64(seconds.min(3_600.0)).ok();
                let (span, at) = (within(from)?..within(to.max(from))?, self.clock.read(at)?);
                Report::Played(Played { sound: SoundId(sound), span, at, peak, finished })
            }
            FromDevice::Control { control } => Report::Control(control),
            FromDevice::Trouble { error } => Report::Trouble(error),
            FromDevice::InputEnded => Report::InputEnded,
            FromDevice::HangUp => return None,
        })
    }
}

/// A command unparks the line's thread, and with this so does a packet.
struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
