use futures::future::{join, try_join};
use skippy_models::{Model, find};
use skippy_protocol::{Result, app::ModelKind};
use skippy_store::Person;
use skippy_voice::{Hearing, Voice};
use tokio::sync::Mutex;

use crate::household::Household;

/// The speech models, loaded when first wanted and kept until the settings name others.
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
    pub async fn speech_models(&self, person: &Person) -> Result<(Hearing, Voice)> {
        let persona = self.personas.of(person);
        let hearing = async {
            let model = find(ModelKind::Hearing, &self.settings().await.hearing)?;
            keep(&self.speech.hearing, model, Hearing::load(&self.cache, model)).await
        };
        let models = try_join(hearing, self.voice(persona.voice.as_deref()));
        join(models, self.understand()).await.0
    }

    /// With no id, the one in the settings.
    pub async fn voice(&self, id: Option<&str>) -> Result<Voice> {
        let settings = self.settings().await;
        let model = find(ModelKind::Voice, id.unwrap_or(&settings.voice))?;
        let voice = keep(&self.speech.voice, model, Voice::load(&self.cache, model)).await?;
        Ok(voice.at_speed(settings.speed))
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
