use std::{
    num::NonZero,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use futures::future::BoxFuture;
use skippy_models::{Cache, Model};
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

/// A loaded model, which does one job at a time away from the async threads.
pub(crate) struct Engine<T>(Arc<Mutex<T>>);

impl<T> Clone for Engine<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Send + 'static> Engine<T> {
    pub async fn load(
        cache: &Cache,
        model: &'static Model,
        load: impl FnOnce(PathBuf) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let path = cache.ensure(model).await?;
        let _loading = cache.loading(model);
        Ok(Self(Arc::new(Mutex::new(spawn_blocking(|| load(path)).await.map_err(crashed)??))))
    }

    /// Starts at once. Dropping the future cancels the token, and skips a job that has not begun.
    pub fn run<R: Default + Send + 'static>(
        &self,
        job: impl FnOnce(&mut T, &CancellationToken) -> Result<R> + Send + 'static,
    ) -> BoxFuture<'static, Result<R>> {
        let (model, unwanted) = (self.0.clone(), CancellationToken::new());
        let guard = unwanted.clone().drop_guard();
        let task = spawn_blocking(move || {
            // A model keeps nothing from one job to the next, so a crash has spoiled nothing.
            let mut model = model.lock().unwrap_or_else(PoisonError::into_inner);
            if unwanted.is_cancelled() { Ok(R::default()) } else { job(&mut model, &unwanted) }
        });
        Box::pin(async move {
            let _guard = guard;
            task.await.map_err(crashed)?
        })
    }
}

/// Beyond four, the threads of models this small spend their time waiting for each other.
pub(crate) fn threads() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get).min(4)
}

pub(crate) fn unloadable(path: &std::path::Path, cause: impl std::fmt::Display) -> Error {
    let message = format!(
        "The model at {} could not be loaded ({cause}). Delete it, and Skippy will download it again.",
        path.display()
    );
    Error::new(ErrorCode::ModelCorrupt, message)
}

fn crashed(cause: tokio::task::JoinError) -> Error {
    Error::new(ErrorCode::Internal, format!("A speech model stopped ({cause}). Try again."))
}
