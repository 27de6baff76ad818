//! A call's driver with a silent microphone, and a loudspeaker that plays each sound in no time.

use std::{
    pin::Pin,
    sync::Mutex,
    task::{Context, Poll},
    thread,
    time::Duration,
};

use futures::{FutureExt, Stream, future::BoxFuture};
use skippy_audio::{FRAME, Played, RATE, Sound};
use skippy_protocol::{Action, Alert, ItemKind, Outlet, Receipt, ReplyEvent, Timing, Turn};
use tokio::sync::mpsc::unbounded_channel;

use super::*;

/// Notes the words that it is given.
#[derive(Default)]
struct Mouth {
    said: Mutex<Vec<String>>,
    broken: bool,
}

impl Mouth {
    fn said(&self) -> String {
        self.said.lock().unwrap().join(" ")
    }
}

impl Synthesiser for Mouth {
    fn synthesise(&self, words: &str) -> BoxFuture<'static, Result<Sound>> {
        self.said.lock().unwrap().push(words.into());
        let sound = match self.broken {
            true => Err(Error::new(ErrorCode::Internal, "The voice is broken.")),
            false => Ok(Sound { samples: vec![0.5; FRAME], rate: RATE }),
        };
        Box::pin(async { sound })
    }
}

struct Unused;

impl Brain for Unused {
    fn begin(&self, _: Ask) -> Box<dyn Turn> {
        panic!("nobody spoke")
    }
}

impl Recogniser for Unused {
    fn recognise(&self, _: Vec<f32>, _: crate::Hints) -> BoxFuture<'static, Result<String>> {
        panic!("nobody spoke")
    }
}

struct FedTurn(UnboundedReceiver<ReplyEvent>);

impl Stream for FedTurn {
    type Item = ReplyEvent;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<ReplyEvent>> {
        self.0.poll_recv(context)
    }
}

impl Turn for FedTurn {
    fn commit(&mut self) {}
    fn heard(&mut self, _: usize) {}
    fn timed(&mut self, _: Timing) {}
}

fn play(command: Command) -> Option<Played> {
    let Command::Play(sound, samples) = command else { return None };
    let span = Duration::ZERO..samples.duration();
    Some(Played { sound, span, at: Instant::now(), peak: 0.5, finished: true })
}

struct Room {
    outlet: CallOutlet,
    mouth: Arc<Mouth>,
    taps: UnboundedSender<CallControl>,
    events: UnboundedReceiver<CallEvent>,
}

impl Room {
    /// The loudspeaker plays nothing of the first `swallowed` replies.
    fn new(mouth: Mouth, mut swallowed: usize) -> Self {
        let (endpoint, far_end) = Endpoint::pair();
        thread::spawn(move || {
            while let Some(commands) = far_end.commands() {
                for command in commands {
                    if matches!(command, Command::Drop) {
                        swallowed = swallowed.saturating_sub(1);
                    } else if let Some(played) = play(command).filter(|_| swallowed == 0) {
                        far_end.report(Report::Played(played));
                    }
                }
                far_end.report(Report::Frame(Frame { samples: [0.0; FRAME], at: Instant::now() }));
                thread::sleep(Duration::from_millis(10));
            }
        });
        let (mouth, (alerts, outlet)) =
            (Arc::new(mouth), Alerts::with_outlet(skippy_protocol::Medium::Speech));
        let ((tap, taps), (sender, events)) = (unbounded_channel(), unbounded_channel());
        let call = Call {
            brain: Arc::new(Unused),
            recogniser: Arc::new(Unused),
            synthesiser: mouth.clone(),
            conversation_id: "kitchen".into(),
            surface: Surface::App,
            controls: taps,
            names: watch::channel(Vec::new()).1,
            alerts,
            events: sender,
        };
        tokio::spawn(call.run(endpoint));
        Self { outlet, mouth, taps: tap, events }
    }

    async fn next_alert(&mut self) -> String {
        loop {
            if let CallEvent::Alert { alert } = self.events.recv().await.unwrap() {
                return alert.text;
            }
        }
    }
}

fn alert(text: &str) -> Alert {
    let (id, item_id, heading) = (text.into(), text.into(), "Reminder".into());
    Alert::new(id, item_id, heading, text.into(), jiff::Timestamp::UNIX_EPOCH)
}

#[tokio::test]
async fn alerts_are_said_in_order_and_a_withdrawn_one_is_not() {
    let mut room = Room::new(Mouth::default(), 0);
    let first = room.outlet.deliver(alert("Feed the cat"));
    drop(room.outlet.deliver(alert("Never mind")));
    let last = room.outlet.deliver(alert("Call Gran"));
    assert!(first.await && last.await);
    assert_eq!(room.mouth.said(), "Reminder: Feed the cat. Reminder: Call Gran.");
    assert_eq!([room.next_alert().await, room.next_alert().await], ["Feed the cat", "Call Gran"]);
}

#[tokio::test]
async fn an_alert_that_was_cut_off_unheard_is_said_again() {
    let mut room = Room::new(Mouth::default(), 1);
    let delivery = room.outlet.deliver(alert("Feed the cat"));
    room.next_alert().await;
    room.taps.send(CallControl::Hush).unwrap();
    assert!(delivery.await);
    assert_eq!(room.next_alert().await, "Feed the cat");
}

#[tokio::test]
async fn an_alert_is_handed_back_if_the_call_ends_or_the_voice_fails() {
    let mut room = Room::new(Mouth::default(), usize::MAX);
    let begun = room.outlet.deliver(alert("Feed the cat"));
    let waiting = room.outlet.deliver(alert("Call Gran"));
    room.next_alert().await;
    drop(room.events);
    assert!(!begun.await && !waiting.await && !room.outlet.deliver(alert("Too late")).await);

    let room = Room::new(Mouth { broken: true, ..Mouth::default() }, 0);
    assert!(!room.outlet.deliver(alert("Feed the cat")).await);
}

#[tokio::test]
async fn what_was_asked_for_is_done_though_the_voice_fails() {
    let (mouth, (brain, events)) =
        (Mouth { broken: true, ..Mouth::default() }, unbounded_channel());
    let ((mut endpoint, _far_end), now) = (Endpoint::pair(), Instant::now());
    let mut reply = Reply::draft(Box::new(FedTurn(events)), Arc::new(mouth), "?".into(), now..now);
    let mut told = Vec::new();
    let mut catch_up = |reply: &mut Reply| {
        while let Some(news) = reply.news().now_or_never() {
            if let News::Tell(event) = news {
                told.push(event);
            }
            reply.keep_up(&mut endpoint);
        }
    };
    brain.send(ReplyEvent::Text { text: "Let me look. ".into() }).unwrap();
    catch_up(&mut reply);
    reply.commit(now..now);
    assert!(reply.is_mute() && !reply.is_over());

    let receipt =
        Receipt::new("r".into(), Action::Added, ItemKind::Todo, "Added.".into(), "now".into());
    brain.send(ReplyEvent::Recorded { turn_id: "turn".into() }).unwrap();
    brain.send(ReplyEvent::Receipt { receipt }).unwrap();
    drop(brain);
    catch_up(&mut reply);
    assert!(reply.is_over());
    assert!(matches!(
        told[..],
        [CallEvent::Recorded { .. }, CallEvent::Receipt { .. }, CallEvent::Failed { .. }]
    ));
}

#[tokio::test]
async fn a_reply_finishes_its_sentence_and_waits_while_a_tool_runs() {
    for (before, said) in [
        ("Let me look. ", "Let me look."),
        ("Sure, I'll put it at 3:30 PM. ", "Sure, I'll put it at three thirty P M."),
        ("It may be 3. ", "It may be three."),
    ] {
        let (mouth, (brain, events)) = (Arc::new(Mouth::default()), unbounded_channel());
        let ((mut endpoint, far_end), now) = (Endpoint::pair(), Instant::now());
        let mut reply =
            Reply::draft(Box::new(FedTurn(events)), mouth.clone(), "?".into(), now..now);
        reply.commit(now..now);
        let mut feed = |reply: &mut Reply, event| {
            brain.send(event).unwrap();
            let mut told = Vec::new();
            while let Some(news) = reply.news().now_or_never() {
                if let News::Tell(event) = news {
                    told.push(event);
                }
                reply.keep_up(&mut endpoint);
                let played = far_end.commands().unwrap().into_iter().filter_map(play);
                played.for_each(|played| drop(reply.played(&played)));
                reply.keep_up(&mut endpoint);
            }
            told
        };

        feed(&mut reply, ReplyEvent::Recorded { turn_id: "turn".into() });
        feed(&mut reply, ReplyEvent::Text { text: before.into() });
        assert_eq!(mouth.said(), said);
        assert!(!reply.is_over() && !reply.is_audible());

        let receipt =
            Receipt::new("r".into(), Action::Added, ItemKind::Todo, "Added.".into(), "now".into());
        let told = feed(&mut reply, ReplyEvent::Receipt { receipt: receipt.clone() });
        assert_eq!(told, [CallEvent::Receipt { turn_id: "turn".into(), receipt }]);
        feed(&mut reply, ReplyEvent::Text { text: "That is on your list now. ".into() });
        assert_eq!(mouth.said(), format!("{said} That is on your list now."));
    }
}
