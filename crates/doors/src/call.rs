//! Starts spoken calls on this machine's devices, on files, or with another device.

use std::{sync::Arc, time::Duration};

use skippy_audio::{AudioFile, devices, files};
use skippy_protocol::{
    CallEvent, Error, ErrorCode, Medium, Result, Surface,
    app::{CallControl, CallFiles},
};
use skippy_remote::Caller;
use skippy_store::Person;
use skippy_voice::{Alerts, Call};
use tokio::{
    sync::{
        Mutex, MutexGuard,
        mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    },
    time::timeout,
};

use crate::household::Household;

/// A call that has just been ended needs a moment to close its devices.
const HANDOVER: Duration = Duration::from_secs(1);

/// The devices, which one call at a time may have.
#[derive(Default)]
pub(crate) struct Line {
    in_use: Mutex<()>,
    controls: Mutex<Option<UnboundedSender<CallControl>>>,
}

impl Line {
    pub async fn control(&self, control: CallControl) -> Result<()> {
        let sent = self.controls.lock().await.as_ref().and_then(|call| call.send(control).ok());
        sent.ok_or_else(|| {
            Error::new(ErrorCode::NotFound, "There is no call on this machine. Start one first.")
        })
    }

    pub async fn take(&self) -> Result<MutexGuard<'_, ()>> {
        let busy = |_| {
            Error::new(
                ErrorCode::Busy,
                "A call is using the microphone and loudspeaker. End it first.",
            )
        };
        timeout(HANDOVER, self.in_use.lock()).await.map_err(busy)
    }
}

/// Where a call's microphone and loudspeaker are.
pub(crate) enum Place {
    Here,
    Files(CallFiles),
    Distant(Box<Caller>),
}

impl Household {
    /// The call lasts until the receiver is dropped.
    pub fn start_call(
        self: Arc<Self>,
        person: Person,
        conversation_id: String,
        surface: Surface,
        place: Place,
    ) -> UnboundedReceiver<CallEvent> {
        let (events, receiver) = unbounded_channel();
        self.tasks.clone().spawn(async move {
            let error =
                self.call(person, conversation_id, surface, place, events.clone()).await.err();
            let _ = events.send(CallEvent::Ended { error });
        });
        receiver
    }

    async fn call(
        &self,
        mut person: Person,
        conversation_id: String,
        surface: Surface,
        place: Place,
        events: UnboundedSender<CallEvent>,
    ) -> Result<()> {
        let settings = self.settings().await;
        let (control, controls) = unbounded_channel();
        let input = if let Place::Files(files) = &place { Some(files.input.clone()) } else { None };
        // A terminal has nothing to hold.
        if settings.push_to_talk && surface != Surface::Cli && input.is_none() {
            let _ = control.send(CallControl::Mute);
        }
        let line = if matches!(place, Place::Here) { Some(self.line.take().await?) } else { None };
        if line.is_some() {
            *self.line.controls.lock().await = Some(control);
        }

        let prepare = async {
            // Nobody should wait through a download to learn that they have no microphone.
            if let Some(input) = &input {
                AudioFile::open(input)?;
            } else if line.is_some() && !self.speech.is_loaded() {
                devices::try_microphone(settings.microphone.clone()).await?;
            }
            let models = self.speech_models(&person, Some(events.clone())).await?;
            // The model may be back by the time that it is asked, and the words are kept if not.
            if let Err(error) = self.warm(&person, &conversation_id).await {
                let _ = events.send(CallEvent::Failed { error });
            }
            Ok::<_, Error>(models)
        };
        let (recogniser, synthesiser) = tokio::select! {
            models = prepare => models?,
            () = events.closed() => return Ok(()),
        };

        // Nobody may ever listen to a file, so what is said into one stays in the Inbox too.
        let medium = if input.is_some() { Medium::Notification } else { Medium::Speech };
        let (alerts, outlet) = Alerts::with_outlet(medium);
        let _registration = self.outlets.register(person.id, outlet);
        let is_spoken = self.speaks_any_language(&person).await;
        person.language.take_if(|_| !is_spoken);
        let call = Call {
            names: self.names(&person),
            brain: self.mind.brain_for(person),
            recogniser,
            synthesiser,
            conversation_id,
            surface,
            controls,
            alerts,
            events,
        };
        let endpoint = match place {
            Place::Here => devices::open(settings.microphone, settings.loudspeaker),
            Place::Files(CallFiles { input, output }) => files::open(&input, &output),
            Place::Distant(caller) => caller.into_endpoint(),
        };
        call.run(endpoint?).await
    }
}
