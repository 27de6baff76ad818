//! The tools as a model calls them, on a real store.
#![cfg(test)]

mod approvals;
mod calendar;
mod fuzz;
mod lists;
mod memory;
mod reminders;
mod weather;
mod words;

use jiff::civil::DateTime;
use serde_json::Value;
use skippy_protocol::Result;
use skippy_store::{Cause, Person, Scope, Store};
use skippy_tools::{Outcome, Scene, Tool, Toolbox};
use tempfile::TempDir;

struct Home {
    store: Store,
    _folder: TempDir,
}

impl Home {
    async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            store: Store::open(&folder.path().join("skippy.db")).await.unwrap(),
            _folder: folder,
        }
    }

    /// The owner in New York, at a local time such as `2026-03-04T10:00`.
    async fn owner_at(&self, time: &str) -> Scene {
        self.scene(self.store.owner().await.unwrap(), time)
    }

    fn scene(&self, mut person: Person, time: &str) -> Scene {
        person.zone.get_or_insert("America/New_York".into());
        let time: DateTime = time.parse().unwrap();
        Scene {
            world: Default::default(),
            provenance: Default::default(),
            calendars: Default::default(),
            store: self.store.clone(),
            record: self.store.record_of(&person, Scope::Personal),
            now: time.to_zoned_datetime(person.time_zone()).unwrap(),
            person,
            cause: Cause::Hand,
        }
    }
}

async fn call(tools: Vec<Tool>, scene: &Scene, name: &str, arguments: Value) -> Result<Outcome> {
    Toolbox(tools).find(name)?.run(&arguments.to_string(), scene.clone()).await
}
