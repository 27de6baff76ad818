//! Codex's arguments, and its JSON events.

use std::path::Path;

use serde_json::Value;
use skippy_store::tasks::Commission;

use super::{Account, doing, words};

const UNPATCHED: &str = "could not make a change to a file.";
const SETTINGS: [&str; 4] = [
    r#"approval_policy="never""#,
    r#"model_reasoning_effort="high""#,
    "sandbox_workspace_write.network_access=false",
    r#"web_search="cached""#,
];

pub(super) fn arguments(commission: &Commission, project: &Path) -> Vec<String> {
    let (sandbox, project) = (
        if commission.changes { "workspace-write" } else { "read-only" },
        project.to_string_lossy(),
    );
    let place = ["exec", "--json", "--sandbox", sandbox, "--cd", &project, "--skip-git-repo-check"];
    place
        .into_iter()
        .chain(SETTINGS.into_iter().flat_map(|setting| ["--config", setting]))
        .map(Into::into)
        .collect()
}

pub(super) fn read(account: &mut Account, line: &Value) {
    let item = &line["item"];
    match [&line["type"], &item["type"]].map(|kind| kind.as_str().unwrap_or_default()) {
        ["turn.completed", _] => account.has_finished = true,
        ["turn.failed", _] => {
            account.fault = Some(format!("stopped short: {}", words(&line["error"]["message"])))
        }
        ["item.completed", "agent_message"] => {
            account.report = item["text"].as_str().unwrap_or_default().into()
        }
        ["item.started", "command_execution"] => account.doing = Some("running a command".into()),
        ["item.started", "web_search"] => account.doing = Some("searching the web".into()),
        ["item.completed", "command_execution"] if item["status"] == "declined" => {
            account.fault = Some("was denied a command.".into());
        }
        ["item.completed", "command_execution"] => {
            account.commands += 1;
            // A failing test, or a search that finds nothing, did run.
            account.failed_commands +=
                u32::from(!matches!(item["exit_code"].as_i64(), Some(0..=125)));
        }
        ["item.completed", "file_change"] if item["status"] == "failed" => {
            account.fault = Some(UNPATCHED.into());
        }
        ["item.completed", "file_change"] => {
            account.fault.take_if(|fault| fault == UNPATCHED);
            account.doing = Some(doing("editing", &item["changes"][0]["path"]));
        }
        _ => {}
    }
}
