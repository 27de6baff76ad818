//! Chooses who hears and who speaks: this machine's models, or OpenAI's with those behind them.

use std::sync::Arc;

use futures::future::{BoxFuture, join, try_join};
use skippy_brain::Mind;
use skippy_models::{Model, find};
use skippy_protocol::{CallEvent, Error, Result, app::ModelKind};
use skippy_store::Person;
use skippy_voice::{
    Hearing, Recogniser, Synthesiser, Voice,
    hosted::{Cedar, Fallback, Hosting, Purse, Tab, Transcriber},
};
use tokio::sync::{Mutex, mpsc::UnboundedSender};

use crate::{
    household::Household,
    settings::{
        secrets::Environment,
        voices::{self, CEDAR},
    },
    setup::Setup,
};

/// The local models, loaded when first wanted and kept until the settings name others.
#[derive(Default)]
pub(crate) struct Speech {
    hearing: Slot<Hearing>,
    voice: Slot<Voice>,
}

type Slot<T> = Mutex<Option<(&'static str, T)>>;

impl Speech {
    pub fn is_loaded(&self) -> bool {
        self.hearing.try_lock().is_ok_and(|slot| slot.is_some())
    }
}

impl Household {
    /// Loads all that a call needs but the language model. The voice is that of the person's persona.
    /// Only a call, whose `events` are told of a fall-back, connects to a hosted service.
    pub async fn speech_models(
        &self,
        person: &Person,
        events: Option<UnboundedSender<CallEvent>>,
    ) -> Result<(Arc<dyn Recogniser>, Arc<dyn Synthesiser>)> {
        let Setup { settings, secrets, .. } = self.setup.lock().await.clone();
        let persona = self.personas.of(person);
        let id = persona.voice.as_deref().unwrap_or(voices::in_use(&settings, &secrets));
        let models = try_join(self.local_hearing(), self.local_voice(id, settings.speed));
        let (hearing, voice) = join(models, self.understand()).await.0?;

        let Some(events) = events else { return Ok((Arc::new(hearing), Arc::new(voice))) };
        let tell = move |error| drop(events.send(CallEvent::Failed { error }));
        let hosting = self.hosting().await;
        let recogniser: Arc<dyn Recogniser> = match settings.hosted_hearing {
            true => Arc::new(Fallback::new(
                Transcriber::open(&hosting, person.language.as_deref()),
                hearing,
                tell.clone(),
            )),
            false => Arc::new(hearing),
        };
        let synthesiser: Arc<dyn Synthesiser> = match id {
            CEDAR => Arc::new(Fallback::new(Cedar::open(&hosting, settings.speed), voice, tell)),
            _ => Arc::new(voice),
        };
        Ok((recogniser, synthesiser))
    }

    /// The voices on this machine speak only English.
    pub async fn speaks_any_language(&self, person: &Person) -> bool {
        let Setup { settings, secrets, .. } = &*self.setup.lock().await;
        self.personas.of(person).voice.as_deref().unwrap_or(voices::in_use(settings, secrets))
            == CEDAR
    }

    /// The voice in the settings. Nothing stands in for it, since a sample of another would mislead.
    pub async fn chosen_voice(&self) -> Result<Arc<dyn Synthesiser>> {
        let Setup { settings, secrets, .. } = self.setup.lock().await.clone();
        Ok(match voices::in_use(&settings, &secrets) {
            CEDAR => Arc::new(Cedar::open(&self.hosting().await, settings.speed)),
            id => Arc::new(self.local_voice(id, settings.speed).await?),
        })
    }

    pub async fn cedar(
        &self,
        speed: f32,
        tell: impl Fn(Error) + Send + Sync + 'static,
    ) -> Result<Fallback<Cedar, Voice>> {
        let cedar = Cedar::open(&self.hosting().await, speed);
        Ok(Fallback::new(cedar, self.local_voice(CEDAR, speed).await?, tell))
    }

    pub async fn local_hearing(&self) -> Result<Hearing> {
        let model = find(ModelKind::Hearing, &self.settings().await.hearing)?;
        keep(&self.speech.hearing, model, Hearing::load(&self.cache, model)).await
    }

    async fn local_voice(&self, id: &str, speed: f32) -> Result<Voice> {
        let model = voices::local_model(id)?;
        Ok(keep(&self.speech.voice, model, Voice::load(&self.cache, model)).await?.at_speed(speed))
    }

    async fn hosting(&self) -> Hosting {
        let account = self.setup.lock().await.secrets.for_openai(&Environment::read());
        Hosting::new(account, Arc::new(Spending(self.mind.clone())), self.tasks.clone())
    }
}

async fn keep<T: Clone>(
    slot: &Slot<T>,
    model: &'static Model,
    load: impl Future<Output = Result<T>>,
) -> Result<T> {
    let mut slot = slot.lock().await;
    match slot.take().filter(|(id, _)| *id == model.id) {
        Some(kept) => Ok(slot.insert(kept).1.clone()),
        None => Ok(slot.insert((model.id, load.await?)).1.clone()),
    }
}

/// Speech is paid for under the same cap as thinking.
struct Spending(Mind);

struct Bill(skippy_brain::Tab);

impl Purse for Spending {
    fn open_tab(&self, estimate: f64) -> BoxFuture<'_, Result<Box<dyn Tab>>> {
        Box::pin(async move { Ok(Box::new(Bill(self.0.open_tab(estimate).await?)) as _) })
    }
}

impl Tab for Bill {
    fn set_cost(&mut self, dollars: f64) {
        self.0.cost = dollars;
    }
}
