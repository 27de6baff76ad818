//! Messages that arrive once and in order, however often the socket under them is replaced.
//!
//! Each end keeps what it has sent until the other has counted it. A count is a text message that is
//! only a number. It opens each socket, which tells the other end where to go on from, and is then
//! repeated as a heartbeat.

use std::{collections::VecDeque, time::Duration};

use futures::{Sink, SinkExt, Stream, StreamExt};
use serde::Serialize;
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{Instant, MissedTickBehavior, interval_at, sleep_until, timeout},
};

const HEARTBEAT: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    Text(String),
    Binary(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    /// Another socket can take over.
    Lost,
    /// This end has no more to say, and all of it has arrived.
    Finished,
}

#[derive(Clone)]
pub(crate) struct Sender(UnboundedSender<Packet>);

impl Sender {
    pub fn say(&self, message: &impl Serialize) {
        self.send(Packet::Text(serde_json::json!(message).to_string()));
    }

    pub fn send(&self, packet: Packet) {
        // If the carrier has gone, the receiver says so next.
        let _ = self.0.send(packet);
    }
}

/// Moves a tether's messages over whichever socket it is given.
pub struct Carrier {
    outgoing: UnboundedReceiver<Packet>,
    incoming: UnboundedSender<Packet>,
    uncounted: VecDeque<Packet>,
    counted: u64,
    received: u64,
    last_heard: Instant,
}

pub(crate) fn tether() -> (Sender, UnboundedReceiver<Packet>, Carrier) {
    let (sender, outgoing) = unbounded_channel();
    let (incoming, receiver) = unbounded_channel();
    let (uncounted, last_heard) = (VecDeque::new(), Instant::now());
    let carrier = Carrier { outgoing, incoming, uncounted, counted: 0, received: 0, last_heard };
    (Sender(sender), receiver, carrier)
}

impl Carrier {
    /// When the other end last sent anything.
    pub fn last_heard(&self) -> Instant {
        self.last_heard
    }

    pub(crate) fn received(&self) -> u64 {
        self.received
    }

    /// A socket that is silent or stuck for `patience` is lost. Safe to cancel.
    pub async fn carry(
        &mut self,
        socket: impl Stream<Item = Packet> + Sink<Packet>,
        patience: Duration,
    ) -> Parting {
        self.try_to_carry(socket, patience).await.map_or(Parting::Lost, |()| Parting::Finished)
    }

    async fn try_to_carry(
        &mut self,
        socket: impl Stream<Item = Packet> + Sink<Packet>,
        patience: Duration,
    ) -> Option<()> {
        let (mut sink, mut stream) = Box::pin(socket).split();
        let mut send = async |packet| timeout(patience, sink.send(packet)).await.ok()?.ok();
        send(self.count()).await?;
        self.take(timeout(patience, stream.next()).await.ok()??);
        for packet in self.uncounted.clone() {
            send(packet).await?;
        }

        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut has_more = true;
        while has_more || !self.uncounted.is_empty() {
            tokio::select! {
                biased;
                _ = heartbeat.tick() => send(self.count()).await?,
                packet = self.outgoing.recv(), if has_more => match packet {
                    Some(packet) => {
                        self.uncounted.push_back(packet.clone());
                        send(packet).await?;
                    }
                    None => has_more = false,
                },
                packet = stream.next() => self.take(packet?),
                () = sleep_until(self.last_heard + patience) => return None,
            }
        }
        send(self.count()).await
    }

    fn count(&self) -> Packet {
        Packet::Text(self.received.to_string())
    }

    fn take(&mut self, packet: Packet) {
        self.last_heard = Instant::now();
        if let Packet::Text(text) = &packet
            && let Ok(count) = text.parse::<u64>()
        {
            while self.counted < count && self.uncounted.pop_front().is_some() {
                self.counted += 1;
            }
        } else {
            self.received += 1;
            // An end that has hung up needs no more.
            let _ = self.incoming.send(packet);
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, DuplexStream, duplex, join, split};
    use tokio_tungstenite::{WebSocketStream, tungstenite::protocol::Role};

    use super::*;
    use crate::device::packets_of;

    /// It reads only `bytes`, so it may break in the middle of a message.
    async fn breaking(
        end: DuplexStream,
        bytes: u64,
        role: Role,
    ) -> impl Stream<Item = Packet> + Sink<Packet> {
        let (reader, writer) = split(end);
        packets_of(
            WebSocketStream::from_raw_socket(join(reader.take(bytes), writer), role, None).await,
        )
    }

    #[tokio::test]
    async fn nothing_is_lost_doubled_or_reordered_wherever_sockets_break() {
        let mut random = fastrand::Rng::with_seed(3);
        let said: Vec<_> = (0..400_u16).map(|it| Packet::Binary(it.to_le_bytes().into())).collect();
        let [mut one, mut other] = [tether(), tether()];
        for packet in &said {
            one.0.send(packet.clone());
            other.0.send(packet.clone());
        }

        let (patience, mut sockets) = (Duration::from_secs(60), 0);
        while one.1.len() < said.len() || other.1.len() < said.len() {
            let (near, far) = duplex(1 << 20);
            let near = breaking(near, random.u64(..300), Role::Server).await;
            let far = breaking(far, random.u64(..300), Role::Client).await;
            tokio::select! {
                _ = one.2.carry(near, patience) => {}
                _ = other.2.carry(far, patience) => {}
            }
            sockets += 1;
        }

        assert!(sockets > 10, "{sockets}");
        for (_, mut receiver, _) in [one, other] {
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| receiver.try_recv().ok())), said);
        }
    }
}
