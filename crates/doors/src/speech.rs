use skippy_models::{Cache, Model};
use skippy_protocol::Result;
use skippy_voice::{Hearing, Voice};
use tokio::sync::Mutex;

use crate::Preferences;

/// The speech models, loaded when first wanted and kept until the settings name others.
#[derive(Default)]
pub(crate) struct Speech {
    hearing: Slot<Hearing>,
    voice: Slot<Voice>,
}

type Slot<T> = Mutex<Option<(&'static str, T)>>;

impl Speech {
    pub async fn hearing(&self, cache: &Cache, preferences: &Preferences) -> Result<Hearing> {
        let model = preferences.hearing()?;
        keep(&self.hearing, model, Hearing::load(cache, model)).await
    }

    pub async fn voice(&self, cache: &Cache, preferences: &Preferences) -> Result<Voice> {
        let model = preferences.voice()?;
        Ok(keep(&self.voice, model, Voice::load(cache, model)).await?.at_speed(preferences.speed))
    }

    pub fn is_loaded(&self) -> bool {
        self.hearing.try_lock().is_ok_and(|slot| slot.is_some())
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
