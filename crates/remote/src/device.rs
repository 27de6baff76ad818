//! The device's end of a call: its microphone and loudspeaker, lent to a Skippy elsewhere.

use std::{
    future::pending,
    pin::pin,
    time::{Duration, Instant},
};

use futures::{Sink, SinkExt, Stream, StreamExt, future::ready};
use reqwest::{Upgraded, header};
use skippy_audio::{
    Command, Endpoint, Played, RATE, Report, SoundId,
    packets::{Packer, unpack},
};
use skippy_protocol::{
    CallEvent, Error, ErrorCode, Result,
    app::{CallControl, CallRequest, Codec, Dial, FromDevice, ToDevice},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    sync::mpsc::{UnboundedReceiver, UnboundedSender},
    time::{sleep, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{self, Message, handshake::client::generate_key, protocol::Role},
};
use uuid::Uuid;

use crate::{
    LONGEST_OUTAGE, Route,
    tether::{Carrier, Packet, Parting, Sender, tether},
};

/// Eight heartbeats. A new socket is then quicker than waiting for the old one to recover.
const PATIENCE: Duration = Duration::from_secs(2);
const BETWEEN_TRIES: Duration = Duration::from_millis(200);
const HANGING_UP: Duration = Duration::from_secs(1);

pub struct Joining {
    pub route: Route,
    pub request: CallRequest,
    pub controls: UnboundedReceiver<CallControl>,
    /// The call lasts until this is closed, or Skippy ends it. `Ended` is left to the caller.
    pub events: UnboundedSender<CallEvent>,
}

impl Joining {
    /// `open` is called once Skippy is ready to listen.
    pub async fn run(self, open: impl Fn() -> Result<Endpoint>) -> Result<()> {
        let Self { route, request, controls, events } = self;
        let CallRequest { conversation_id, surface, .. } = request;
        let (call_id, codec) = (Uuid::now_v7().into(), Codec::Opus);
        let dial = Dial { call_id, conversation_id, surface, codec, rate: RATE, again: false };
        let (sender, packets, carrier) = tether();
        let (packer, began) = (Packer::new()?, Instant::now());
        let mut device =
            Device { sender, packets, controls, events, packer, began, endpoint: None };

        let mut carrying = pin!(carry(&route, dial, carrier));
        let (outcome, connected) = tokio::select! {
            biased;
            outcome = device.converse(open) => (outcome, true),
            outcome = &mut carrying => (outcome, false),
        };
        let endpoint = device.hang_up();
        let closing = async {
            let Some(endpoint) = endpoint else { return Ok(()) };
            endpoint.close().await
        };
        let parting = async {
            if connected {
                // If it does not arrive, Skippy gives up on the call by himself.
                let _ = timeout(HANGING_UP, carrying).await;
            }
        };
        outcome.and(tokio::join!(closing, parting).0)
    }
}

/// Keeps a socket under the call, by whichever address answers.
async fn carry(route: &Route, mut dial: Dial, mut carrier: Carrier) -> Result<()> {
    let mut patience = PATIENCE;
    loop {
        match connect(route, &dial).await {
            Ok(socket) => {
                let before = carrier.received();
                if carrier.carry(packets_of(socket), patience).await == Parting::Finished {
                    return Ok(());
                }
                // A long phrase on a slow network keeps the heartbeats behind it waiting.
                let is_stuck = carrier.received() == before;
                patience = if is_stuck { LONGEST_OUTAGE.min(2 * patience) } else { PATIENCE };
                dial.again = true;
            }
            Err(error) if error.code == ErrorCode::Disconnected && dial.again => {}
            Err(error) => return Err(error),
        }
        if carrier.last_heard().elapsed() > LONGEST_OUTAGE {
            let message = "Skippy has been out of reach for a minute. Start another call.";
            return Err(Error::new(ErrorCode::Disconnected, message));
        }
        route.look_again();
        sleep(BETWEEN_TRIES).await;
    }
}

async fn connect(route: &Route, dial: &Dial) -> Result<WebSocketStream<Upgraded>> {
    let client = route.client().await?;
    let response = client.get_response("/api/call-socket", |request| {
        request
            .query(dial)
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, generate_key())
    });
    let refused = || {
        let message =
            "The call did not get through. If a proxy is in the way, let it pass WebSockets.";
        Error::new(ErrorCode::Disconnected, message)
    };
    let response = timeout(2 * PATIENCE, response).await.map_err(|_| refused())??;
    let upgraded = response.upgrade().await.map_err(|_| refused())?;
    Ok(WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await)
}

pub(crate) fn packets_of(
    socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>,
) -> impl Stream<Item = Packet> + Sink<Packet> {
    let socket = socket.with(|packet| {
        ready(Ok::<_, tungstenite::Error>(match packet {
            Packet::Text(text) => Message::text(text),
            Packet::Binary(bytes) => Message::binary(bytes),
        }))
    });
    socket.take_while(|message| ready(message.is_ok())).filter_map(|message| {
        ready(match message {
            Ok(Message::Text(text)) => Some(Packet::Text(text.as_str().into())),
            Ok(Message::Binary(bytes)) => Some(Packet::Binary(bytes.into())),
            _ => None,
        })
    })
}

struct Device {
    sender: Sender,
    packets: UnboundedReceiver<Packet>,
    controls: UnboundedReceiver<CallControl>,
    events: UnboundedSender<CallEvent>,
    packer: Packer,
    /// The zero of this device's clock.
    began: Instant,
    endpoint: Option<Endpoint>,
}

impl Device {
    async fn converse(&mut self, open: impl Fn() -> Result<Endpoint>) -> Result<()> {
        loop {
            let report = async {
                let Some(endpoint) = &mut self.endpoint else { return pending().await };
                endpoint.report().await
            };
            tokio::select! {
                biased;
                () = self.events.closed() => return Ok(()),
                Some(report) = report => self.pass_on(report)?,
                Some(control) = self.controls.recv() => self.sender.say(&FromDevice::Control { control }),
                Some(packet) = self.packets.recv() => match packet {
                    Packet::Binary(bytes) => self.play(&bytes)?,
                    Packet::Text(text) => match serde_json::from_str(&text) {
                        Ok(ToDevice::Ready) => self.endpoint = Some(open()?),
                        Ok(ToDevice::Hold) => self.command(Command::Hold),
                        Ok(ToDevice::Resume) => self.command(Command::Resume),
                        Ok(ToDevice::Drop) => self.command(Command::Drop),
                        Ok(ToDevice::Event { event: CallEvent::Ended { error } }) => {
                            return error.map_or(Ok(()), Err);
                        }
                        Ok(ToDevice::Event { event }) => drop(self.events.send(event)),
                        // It may be from a newer Skippy.
                        Err(_) => {}
                    },
                },
            }
        }
    }

    fn hang_up(self) -> Option<Endpoint> {
        self.sender.say(&FromDevice::HangUp);
        self.endpoint
    }

    fn play(&self, bytes: &[u8]) -> Result<()> {
        let (id, sound) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
        self.command(Command::Play(SoundId(u32::from_le_bytes(*id)), unpack(sound)?));
        Ok(())
    }

    fn command(&self, command: Command) {
        if let Some(endpoint) = &self.endpoint {
            endpoint.send(command);
        }
    }

    fn pass_on(&mut self, report: Report) -> Result<()> {
        let began = self.began;
        let seconds = |at: Instant| (at - began).as_secs_f64();
        self.sender.say(&match report {
            Report::Frame(frame) => {
                if let Some((at, packet)) = self.packer.push(frame)? {
                    self.sender
                        .send(Packet::Binary([&seconds(at).to_le_bytes(), &*packet].concat()));
                }
                return Ok(());
            }
            Report::Played(Played { sound: SoundId(sound), span, at, peak, finished }) => {
                let (from, to) = (span.start.as_secs_f64(), span.end.as_secs_f64());
                FromDevice::Played { sound, from, to, at: seconds(at), peak, finished }
            }
            Report::Control(control) => FromDevice::Control { control },
            Report::InputEnded => FromDevice::InputEnded,
            Report::Trouble(error) => FromDevice::Trouble { error },
            Report::Failed(error) => return Err(error),
        });
        Ok(())
    }
}
