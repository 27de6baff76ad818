//! The cache as its callers see it, against a hub on this machine.

mod converting;
mod downloading;
mod fuzz;
mod installed;
mod mirror;

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sha2::{Digest, Sha256};
use skippy_protocol::app::{ModelKind, Progress, Step};
use tempfile::TempDir;

use self::mirror::{Mirror, Mood};
use crate::hub::Hub;
use crate::machine::Machine;
use crate::model::{Recipe, Source};
use crate::slot::Slot;
use crate::{Cache, Model};

static WREN: Model = Model {
    id: "wren",
    kind: ModelKind::Voice,
    name: "Wren",
    note: "",
    needs: Machine { memory_gb: 1, cores: 1 },
    repository: "birds/songs",
    revision: "abc",
    sources: &[],
    recipe: Recipe::Keep,
};
const SETTINGS: &[u8] = br#"{"audio": {"sample_rate": 22050}}"#;
const WEIGHT_BYTES: usize = 10_000;

fn weights() -> Vec<u8> {
    (0..WEIGHT_BYTES).map(|at| (at % 251) as u8).collect()
}

fn voice_files() -> Vec<(&'static str, Vec<u8>)> {
    vec![("en/wren.onnx", weights()), ("en/wren.onnx.json", SETTINGS.to_vec())]
}

/// An empty cache, and a mirror that has one model.
struct Scene {
    model: &'static Model,
    mirror: Mirror,
    cache: Cache,
    reports: Arc<Mutex<Vec<Progress>>>,
    _folder: TempDir,
}

impl Scene {
    /// A voice, whose mirror answers its first requests in these moods.
    async fn new(moods: &[Mood]) -> Self {
        Self::of(Recipe::Keep, voice_files(), moods).await
    }

    async fn of(recipe: Recipe, files: Vec<(&'static str, Vec<u8>)>, moods: &[Mood]) -> Self {
        let pin = |(path, bytes): &(&'static str, Vec<u8>)| Source {
            path,
            bytes: bytes.len() as u64,
            sha256: hex::encode(Sha256::digest(bytes)).leak(),
        };
        let sources = files.iter().map(pin).collect::<Vec<_>>().leak();
        let model = Box::leak(Box::new(Model { sources, recipe, ..WREN }));
        let mirror = Mirror::start(files, moods).await;
        let folder = tempfile::tempdir().unwrap();
        let reports = Arc::new(Mutex::new(Vec::new()));
        let seen = reports.clone();
        let report = Arc::new(move |progress| seen.lock().unwrap().push(progress));
        let cache = Cache::new(folder.path().join("models"), hub(&mirror.endpoint), report);
        Self { model, mirror, cache, reports, _folder: folder }
    }

    /// The same folder, as another process with another hub would see it.
    fn cache_with(&self, hub: Hub) -> Cache {
        Cache::new(self.cache.folder().to_owned(), hub, Arc::new(|_| {}))
    }

    fn offline_cache(&self) -> Cache {
        // Nothing can listen on port zero.
        self.cache_with(hub("http://127.0.0.1:0"))
    }

    fn slot(&self) -> Slot {
        Slot::new(self.cache.folder(), self.model)
    }

    async fn expect_the_voice(&self) {
        let path = self.cache.ensure(self.model).await.unwrap();
        assert_eq!(fs::read(&path).unwrap(), weights());
        assert_eq!(fs::read(path.with_added_extension("json")).unwrap(), SETTINGS);
    }

    fn leave_partial_download(&self, bytes: &[u8]) {
        fs::create_dir_all(self.slot().workshop()).unwrap();
        fs::write(self.slot().download(&self.model.sources[0]), bytes).unwrap();
    }

    /// The steps that were reported since the last call, without repeats.
    fn take_steps(&self) -> Vec<Step> {
        let mut steps: Vec<_> = self.reports.lock().unwrap().drain(..).map(|it| it.step).collect();
        steps.dedup();
        steps
    }
}

fn hub(endpoint: &str) -> Hub {
    Hub {
        endpoint: endpoint.to_owned(),
        patience: Duration::from_secs(600),
        first_pause: Duration::ZERO,
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
