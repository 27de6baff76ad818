//! "Undo that."

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Scene, Tool, tool};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Nothing {}

pub(crate) fn tools() -> Vec<Tool> {
    vec![tool(
        "undo",
        "Take back the last change. To take back several, make that many calls together.",
        Effect::Write,
        async |_: Nothing, scene: Scene| {
            scene.confirming(scene.record.undo(&scene.cause, None)).await
        },
    )]
}
