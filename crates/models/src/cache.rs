//! The folder of installed models.

use std::env;
use std::path::{self, Path, PathBuf};

use skippy_protocol::app::ModelInfo;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::hub::Hub;
use crate::job::{Job, Loading, Report};
use crate::machine::Machine;
use crate::record::{self, Condition};
use crate::slot::Slot;
use crate::{Model, catalogue, install};

/// Any number of tasks and processes may share one folder.
#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    hub: Hub,
    report: Report,
}

impl Cache {
    /// The folder that `SKIPPY_MODELS` names, or else `skippy/models` in the user's cache folder.
    /// Nothing is created until a model is needed.
    pub fn from_env(report: Report) -> Result<Self> {
        let folder = env::var_os("SKIPPY_MODELS")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from)
            .or_else(|| Some(dirs::cache_dir()?.join("skippy/models")))
            .ok_or_else(|| {
                let message = "This account has no cache folder to keep models in. \
                               Set SKIPPY_MODELS to a folder for them.";
                Error::new(ErrorCode::NotFound, message)
            })?;
        let folder =
            path::absolute(folder).map_err(|cause| Error::io("find the model folder", &cause))?;
        Ok(Self::new(folder, Hub::from_env(), report))
    }

    pub(crate) fn new(folder: PathBuf, hub: Hub, report: Report) -> Self {
        Self { folder, hub, report }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The whole catalogue, as it stands on this machine.
    pub fn list(&self) -> Vec<ModelInfo> {
        let machine = Machine::this();
        let describe = |model: &'static Model| ModelInfo {
            id: model.id.to_owned(),
            kind: model.kind,
            name: model.name.to_owned(),
            note: model.note.to_owned(),
            download_bytes: model.download_bytes(),
            fits: machine.meets(model.needs),
            installed: self.has(model),
        };
        catalogue::all().map(describe).collect()
    }

    /// Whether the model is here, so that `ensure` needs no network unless it finds damage.
    pub fn has(&self, model: &'static Model) -> bool {
        record::is_installed(&Slot::new(&self.folder, model))
    }

    /// The path of a sound copy of the model, which is fetched first if it is missing or damaged.
    ///
    /// Dropping the future stops the work, and keeps what was downloaded for the next call.
    pub async fn ensure(&self, model: &'static Model) -> Result<PathBuf> {
        let hub = self.hub.clone();
        self.work(model, move |slot, job| {
            install::ensure(&hub, slot, job).map(|()| slot.model_file())
        })
        .await?
    }

    /// Checksums every byte of the model. Damage found here makes the next `ensure` replace it.
    pub async fn inspect(&self, model: &'static Model) -> Condition {
        self.work(model, |slot, job| {
            let lock = record::is_installed(slot).then(|| slot.lock(job).ok()).flatten();
            record::verify(slot, lock.as_ref(), job)
        })
        .await
        .unwrap_or(Condition::Damaged)
    }

    /// Hold this while a runtime reads the model in.
    pub fn loading(&self, model: &'static Model) -> Loading {
        Loading::begin(Job::new(model, self.report.clone()))
    }

    /// Runs `work` off the async threads, and tells it to stop if this future is dropped.
    async fn work<T: Send + 'static>(
        &self,
        model: &'static Model,
        work: impl FnOnce(&Slot, &mut Job) -> T + Send + 'static,
    ) -> Result<T> {
        let slot = Slot::new(&self.folder, model);
        let mut job = Job::new(model, self.report.clone());
        let _abandon_on_drop = job.abandoned.clone().drop_guard();
        tokio::task::spawn_blocking(move || work(&slot, &mut job)).await.map_err(|cause| {
            let message = format!("Preparing {} was cut short: {cause}. Try again.", model.name);
            Error::new(ErrorCode::Internal, message)
        })
    }
}
