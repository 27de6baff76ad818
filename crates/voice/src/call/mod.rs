//! The driver of a call. It owns the clock, the endpoint and the models, and does what the
//! turn-taker says.

mod alerts;
mod asides;
mod listener;
mod meter;
mod playlist;
mod reply;
mod stopwatch;
#[cfg(test)]
mod tests;
mod voicing;

use std::{future::pending, ops::Range, sync::Arc, time::Instant};

use skippy_audio::{Command, Endpoint, FRAME, Frame, Report, rms};
use skippy_protocol::{
    Ask, Brain, CallEvent, CallState, Error, ErrorCode, Result, Surface, app::CallControl,
};
use tokio::{
    runtime::Handle,
    sync::{
        mpsc::{UnboundedReceiver, UnboundedSender},
        watch,
    },
    task::spawn_blocking,
    time::sleep_until,
};
use uuid::Uuid;

pub use self::alerts::{Alerts, CallOutlet};
use self::{
    asides::{Acknowledgements, apology, listening_cue},
    listener::{Listener, Words},
    meter::Meter,
    reply::{News, Reply},
};
use crate::{
    Recogniser, Synthesiser,
    turn_taker::{Action, Event, Terms, TurnTaker},
};

/// Frames of silence that let the detector finish with the end of the input.
const LAST_FRAMES: u32 = 30;

pub struct Call {
    pub brain: Arc<dyn Brain>,
    pub recogniser: Arc<dyn Recogniser>,
    pub synthesiser: Arc<dyn Synthesiser>,
    pub conversation_id: String,
    pub surface: Surface,
    pub controls: UnboundedReceiver<CallControl>,
    /// The household's people and its own words, the likeliest first. Hearing leans towards them.
    pub names: watch::Receiver<Vec<String>>,
    /// Each one is said at a lull.
    pub alerts: Alerts,
    /// The call lasts until this is closed, the input ends or a device fails. Unless it is the
    /// command line's, it also ends after two idle minutes with no task open.
    pub events: UnboundedSender<CallEvent>,
}

impl Call {
    /// Returns once the endpoint is closed. Sending `Ended` is left to the caller.
    pub async fn run(self, endpoint: Endpoint) -> Result<()> {
        // A thread of its own, because the voice detector cannot move between threads.
        let runtime = Handle::current();
        spawn_blocking(move || runtime.block_on(Driver::new(self, endpoint).run())).await.map_err(
            |cause| {
                Error::new(
                    ErrorCode::Internal,
                    format!("The call stopped ({cause}). Start another."),
                )
            },
        )?
    }
}

struct Driver {
    call: Call,
    endpoint: Endpoint,
    listener: Listener,
    turn_taker: TurnTaker,
    reply: Option<Reply>,
    /// The end of the last reply, once that is over.
    said: String,
    acknowledgements: Acknowledgements,
    /// How long the latest words took to hear.
    hearing: Range<Instant>,
    meter: Meter,
    /// None until the microphone is live.
    state: Option<CallState>,
    person_is_speaking: bool,
    /// Held from the person's first sound to the end of the reply.
    attention: Option<Box<dyn Send>>,
    /// Counts down once the input has ended.
    frames_left: Option<u32>,
}

impl Driver {
    fn new(call: Call, endpoint: Endpoint) -> Self {
        let terms =
            Terms { paid: call.brain.is_paid(), ends_when_idle: call.surface != Surface::Cli };
        Self {
            listener: Listener::new(call.recogniser.clone(), call.names.clone()),
            call,
            turn_taker: TurnTaker::new(endpoint.now(), terms),
            endpoint,
            reply: None,
            said: String::new(),
            acknowledgements: Acknowledgements::default(),
            hearing: Instant::now()..Instant::now(),
            meter: Meter::default(),
            state: None,
            person_is_speaking: false,
            attention: None,
            frames_left: None,
        }
    }

    async fn run(mut self) -> Result<()> {
        let outcome = self.converse().await;
        self.end_reply();
        outcome.and(self.endpoint.close().await)
    }

    async fn converse(&mut self) -> Result<()> {
        while !(self.frames_left == Some(0) && self.turn_taker.is_idle()) {
            let deadline = self.turn_taker.deadline().filter(|&at| self.endpoint.will_reach(at));
            tokio::select! {
                // What the microphone has already heard comes before any deadline.
                biased;
                () = self.call.events.closed() => break,
                report = self.endpoint.report() => self.take_report(report)?,
                Some(control) = self.call.controls.recv() => self.take_control(control),
                words = self.listener.words() => self.take_words(words),
                news = when(self.reply.as_mut().map(Reply::news)) => match news {
                    News::Turn(event) => self.feed(event),
                    News::Tell(event) => self.tell(event),
                    News::Progress(event) => {
                        self.feed(Event::Answering);
                        event.into_iter().for_each(|event| self.tell(event));
                    }
                    News::Nothing => {}
                },
                () = when(deadline.map(|deadline| sleep_until(deadline.into()))) => self.feed(Event::Tick),
                () = self.call.alerts.arrival(), if self.state.is_some() => self.feed(Event::WantsAWord),
            }
            if let Some(reply) = &mut self.reply {
                reply.keep_up(&mut self.endpoint);
                if reply.is_over() {
                    self.end_reply();
                    self.feed(Event::ReplyEnded);
                }
            }
            if self.state.is_some() {
                self.show_state();
            }
        }
        Ok(())
    }

    fn take_report(&mut self, report: Option<Report>) -> Result<()> {
        match report {
            Some(Report::Frame(frame)) => self.take_frame(frame),
            Some(Report::Played(played)) => {
                self.meter.note(played.peak / 2.0);
                let events = self.reply.as_mut().map(|reply| reply.played(&played));
                events.into_iter().flatten().for_each(|event| self.tell(event));
            }
            Some(Report::Control(control)) => self.take_control(control),
            Some(Report::InputEnded) => self.frames_left = Some(LAST_FRAMES),
            Some(Report::Trouble(error)) => self.tell(CallEvent::Failed { error }),
            Some(Report::Failed(error)) => return Err(error),
            None => {
                return Err(Error::new(
                    ErrorCode::Disconnected,
                    "The call's sound was cut off. Start another.",
                ));
            }
        }
        Ok(())
    }

    fn take_frame(&mut self, mut frame: Frame) {
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        if self.state.is_none() && self.call.surface != Surface::Cli {
            self.endpoint.play(listening_cue());
        }
        if !self.turn_taker.hears(frame.at) {
            frame.samples = [0.0; FRAME];
        }
        let saying = || match &self.reply {
            Some(reply) if reply.is_committed() => reply.saying(),
            _ => self.said.clone(),
        };
        if let Some(event) = self.listener.hear(&frame, saying) {
            self.person_is_speaking = matches!(event, Event::VoiceBegan { .. });
            self.feed(event);
        }
        if self.person_is_speaking {
            self.meter.note(rms(&frame.samples));
        }
        self.show_state();
        if let Some(level) = self.meter.read() {
            self.tell(CallEvent::Level { level });
        }
    }

    fn take_words(&mut self, Words { text, complete, mumbled, failure, took }: Words) {
        if let Some(error) = failure.filter(|error| error.code != ErrorCode::NotCaught) {
            self.tell(CallEvent::Failed { error });
        }
        self.tell(CallEvent::Hearing { text: text.clone() });
        if complete {
            self.hearing = took;
            self.feed(if mumbled { Event::Mumbled } else { Event::Heard(text) });
        } else {
            self.feed(Event::HeardPart { wordless: text.is_empty() && !mumbled });
        }
    }

    fn take_control(&mut self, control: CallControl) {
        match control {
            CallControl::Mute | CallControl::Unmute => {
                self.tell(CallEvent::Muted { muted: control == CallControl::Mute });
            }
            // Whoever taps an alert away has had enough of it.
            CallControl::Hush if self.reply.as_ref().is_some_and(Reply::is_audible) => {
                self.call.alerts.settle(true);
            }
            CallControl::Press => self.listener.expect_the_person(),
            CallControl::Hush | CallControl::Release => {}
        }
        self.feed(Event::Control(control));
    }

    fn feed(&mut self, event: Event) {
        self.turn_taker.feed(self.endpoint.now(), event);
        while let Some(action) = self.turn_taker.poll() {
            self.act(action);
        }
        let held = self.attention.take();
        self.attention =
            (!self.turn_taker.is_idle()).then(|| held.unwrap_or_else(|| self.call.brain.attend()));
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Draft(words) => {
                let ask =
                    Ask::new(Uuid::now_v7(), &self.call.conversation_id, self.call.surface, &words);
                let turn = self.call.brain.begin(ask.spoken());
                self.reply = Some(Reply::draft(
                    turn,
                    self.call.synthesiser.clone(),
                    words,
                    self.hearing.clone(),
                ));
            }
            Action::Withdraw => self.reply = None,
            Action::Commit { speech_ended, judged_over } => {
                self.listener.forget();
                self.reply.iter_mut().for_each(|reply| reply.commit(speech_ended..judged_over));
            }
            Action::Ignore => {
                self.listener.forget();
                self.tell(CallEvent::Hearing { text: String::new() });
            }
            Action::AskAgain { stalled } => self.ask_again(stalled),
            Action::Acknowledge => {
                self.reply
                    .iter_mut()
                    .for_each(|reply| reply.acknowledge(self.acknowledgements.next()));
            }
            Action::HangUp if self.call.brain.is_at_work(&self.call.conversation_id) => {
                self.turn_taker.feed(self.endpoint.now(), Event::StaysOpen);
            }
            Action::HangUp => self.frames_left = Some(0),
            Action::Hold => self.endpoint.send(Command::Hold),
            Action::Resume => self.endpoint.send(Command::Resume),
            Action::Abandon => self.end_reply(),
            Action::SpeakUp => match self.call.alerts.begin() {
                Some(alert) => {
                    let voice = self.call.synthesiser.clone();
                    self.reply = Some(Reply::unasked(alert.gist(), voice));
                    self.tell(CallEvent::Alert { alert });
                }
                None => self.turn_taker.feed(self.endpoint.now(), Event::ReplyEnded),
            },
        }
    }

    fn ask_again(&mut self, stalled: bool) {
        let message = match stalled {
            true => {
                "Skippy's hearing could not keep up. Say it again, or choose a smaller model in Settings."
            }
            false => "Skippy did not catch that. Say it again, or type it.",
        };
        let error = Error::new(ErrorCode::NotCaught, message);
        self.reply = Some(Reply::unasked(apology(&error).into(), self.call.synthesiser.clone()));
        // In this order, the screen keeps whatever words had come.
        self.tell(CallEvent::Failed { error });
        self.act(Action::Ignore);
    }

    fn end_reply(&mut self) {
        self.endpoint.send(Command::Drop);
        let Some(reply) = self.reply.take() else { return };
        self.said = reply.saying();
        // An alert that was cut off is kept, to be said again.
        if reply.is_all_heard() || reply.is_mute() {
            self.call.alerts.settle(reply.is_all_heard());
        }
        if self.call.alerts.stop() {
            self.turn_taker.feed(self.endpoint.now(), Event::WantsAWord);
        }
        if let Some(event) = reply.end() {
            self.tell(event);
        }
    }

    fn show_state(&mut self) {
        let state = match self
            .reply
            .as_ref()
            .filter(|reply| reply.is_committed() && !self.person_is_speaking)
        {
            Some(reply) if reply.is_audible() => CallState::Speaking,
            Some(_) => CallState::Thinking,
            None => CallState::Listening,
        };
        if self.state.replace(state) != Some(state) {
            self.tell(CallEvent::State { state });
        }
    }

    fn tell(&self, event: CallEvent) {
        // If nobody is listening, the loop sees that next.
        let _ = self.call.events.send(event);
    }
}

/// Waits for a future if there is one, and otherwise for ever.
async fn when<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => pending().await,
    }
}
