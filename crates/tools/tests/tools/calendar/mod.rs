//! Today is Wednesday 4 March 2026, and New York's clocks go forward on Sunday.

mod events;
mod import;
mod outside;
mod planning;
mod repeats;
mod samples;

use serde_json::{Value, json};
use skippy_protocol::app::Occurrence;
use skippy_protocol::{Action, ErrorCode, Receipt, Result};
use skippy_tools::{Outcome, Scene, calendar};

use crate::{Home, call};

const NOW: &str = "2026-03-04T10:05";

async fn run(scene: &Scene, tool: &str, arguments: Value) -> Result<Outcome> {
    call(calendar::tools(), scene, tool, arguments).await
}

async fn told(scene: &Scene, tool: &str, arguments: Value) -> String {
    run(scene, tool, arguments).await.unwrap().text
}

async fn did(scene: &Scene, tool: &str, arguments: Value) -> Receipt {
    run(scene, tool, arguments).await.unwrap().receipt.unwrap()
}

async fn add(scene: &Scene, arguments: Value) -> String {
    did(scene, "add_event", arguments).await.item_id.unwrap()
}

async fn between(scene: &Scene, from: &str, to: &str) -> Vec<Occurrence> {
    calendar::occurrences(scene, from.parse().unwrap()..to.parse().unwrap()).await.unwrap()
}

/// Such as "06 15:00-16:00 Dentist".
async fn march(scene: &Scene) -> Vec<String> {
    let line = |it: Occurrence| match it.all_day {
        true => format!("{}-{} {}", &it.start[8..], &it.end[8..], it.title),
        false => {
            format!("{} {}-{} {}", &it.start[8..10], &it.start[11..16], &it.end[11..16], it.title)
        }
    };
    between(scene, "2026-03-01", "2026-04-01").await.into_iter().map(line).collect()
}
