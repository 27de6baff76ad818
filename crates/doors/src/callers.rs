//! Calls from other devices. Each outlives its sockets, so that a change of network does not end it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::extract::ws::{Message, WebSocket};
use futures::{Sink, SinkExt, Stream, StreamExt, future::ready};
use skippy_protocol::{CallEvent, Error, ErrorCode, Result, app::Dial};
use skippy_remote::{Caller, Carrier, LONGEST_OUTAGE, Packet, Parting};
use skippy_store::{Person, PersonId};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{sleep, sleep_until, timeout},
};

use crate::{call::Place, household::Household};

/// More than a household has devices.
const AT_ONCE: usize = 16;
/// How long the device is given to take a call's last word.
const PARTING: Duration = Duration::from_secs(2);

type Sockets = UnboundedSender<WebSocket>;

/// By the person, and the id that their device chose.
#[derive(Default)]
pub(crate) struct Callers(Mutex<HashMap<(PersonId, String), Sockets>>);

impl Household {
    /// Finds the call or starts it, and gives the way to hand it a socket. `cut_off` ends it.
    pub fn answer(
        self: &Arc<Self>,
        person: Person,
        dial: Dial,
        cut_off: impl Future<Output = Error> + Send + 'static,
    ) -> Result<Sockets> {
        let mut calls = self.callers.0.lock().unwrap_or_else(PoisonError::into_inner);
        calls.retain(|_, sockets| !sockets.is_closed());
        let key = (person.id, dial.call_id.clone());
        if let Some(sockets) = calls.get(&key) {
            return Ok(sockets.clone());
        }
        if dial.again {
            return Err(Error::new(ErrorCode::NotFound, "That call has ended. Start another."));
        }
        if calls.len() >= AT_ONCE {
            let message = format!("{AT_ONCE} calls are going on. End one, or wait a minute.");
            return Err(Error::new(ErrorCode::Busy, message));
        }

        let (caller, carrier) = Caller::new(&dial)?;
        let (tell, closing) = (caller.teller(), self.closing.clone());
        let place = Place::Distant(Box::new(caller));
        let mut events = self.clone().start_call(person, dial.conversation_id, dial.surface, place);
        let talking = async move {
            let error = tokio::select! {
                () = async { while let Some(event) = events.recv().await { tell(event) } } => return,
                error = cut_off => error,
                () = closing.cancelled() => {
                    Error::new(ErrorCode::Disconnected, "Skippy has stopped. Call again when he is back.")
                }
            };
            tell(CallEvent::Ended { error: Some(error) });
        };
        let (sockets, arriving) = unbounded_channel();
        self.tasks.spawn(async move {
            tokio::select! {
                () = async { talking.await; sleep(PARTING).await } => {}
                () = carry(carrier, arriving) => {}
            }
        });
        Ok(calls.entry(key).or_insert(sockets).clone())
    }
}

/// It is said on the socket, since a browser is not told why a socket was refused.
pub(crate) async fn turn_away(socket: WebSocket, error: Error) {
    let mut carrier = Caller::refusal(error);
    let _ = timeout(PARTING, carrier.carry(packets_of(socket), PARTING)).await;
}

/// Always over the newest socket, until the call is over or the device has been gone too long.
async fn carry(mut carrier: Carrier, mut arriving: UnboundedReceiver<WebSocket>) {
    let mut newest = None;
    loop {
        let socket = newest.take().map(packets_of);
        let carrying = async {
            let parting = match socket {
                Some(socket) => carrier.carry(socket, LONGEST_OUTAGE).await,
                None => Parting::Lost,
            };
            if parting == Parting::Lost {
                sleep_until(carrier.last_heard() + LONGEST_OUTAGE).await;
            }
        };
        tokio::select! {
            () = carrying => return,
            Some(socket) = arriving.recv() => newest = Some(socket),
        }
    }
}

fn packets_of(socket: WebSocket) -> impl Stream<Item = Packet> + Sink<Packet> {
    let socket = socket.with(|packet| {
        ready(Ok::<_, axum::Error>(match packet {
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
