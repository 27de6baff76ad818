//! Claude Code's arguments, and its `stream-json` lines.

use std::path::PathBuf;

use serde_json::{Value, json};
use skippy_protocol::app::Tier;
use skippy_store::tasks::Commission;

use super::{Account, doing, words};

/// It has no tool that fetches an address.
const READING: &str = "Read,Grep,Glob,WebSearch";
const CHANGING: &str = "Edit,Write,Bash";
/// These destroy for good, or speak in the owner's name.
const WEIGHTY: [&str; 9] = [
    "rm",
    "shred",
    "unlink",
    "truncate",
    "git push",
    "git clean",
    "git restore",
    "git checkout --",
    "git reset --hard",
];
/// A project's own settings could run hooks unasked, and a kept session would outlive a Forget.
const ALWAYS: &str = "-p --output-format stream-json --verbose --setting-sources user --strict-mcp-config \
                      --no-session-persistence --allowedTools WebSearch";

pub(super) fn arguments(
    Commission { changes, weighty, worker, .. }: &Commission,
    barred: &[PathBuf],
) -> Vec<String> {
    let model = match worker.tier {
        Tier::Everyday => "sonnet",
        Tier::Deep => "opus",
        Tier::SuperDeep => "fable",
    };
    let folders = barred.iter().flat_map(|folder| {
        ["Read", "Edit"].map(|tool| format!("{tool}(/{}/**)", folder.display()))
    });
    let commands = WEIGHTY.iter().filter(|_| !weighty).map(|command| format!("Bash({command}:*)"));
    let mut settings = json!({ "autoMemoryEnabled": false, "permissions": { "deny": Vec::from_iter(folders.chain(commands)) } });
    let (mut mode, mut tools) = ("dontAsk", READING.to_owned());
    if *changes {
        (mode, tools) = ("acceptEdits", format!("{READING},{CHANGING}"));
        // Its own sandbox keeps commands off the network, and their writes in the project.
        settings["sandbox"] = json!({
            "enabled": true,
            "failIfUnavailable": true,
            "autoAllowBashIfSandboxed": true,
            "allowUnsandboxedCommands": false,
        });
    }
    let particular = [
        "--model",
        model,
        "--permission-mode",
        mode,
        "--tools",
        &tools,
        "--settings",
        &settings.to_string(),
    ];
    ALWAYS.split(' ').chain(particular).map(Into::into).collect()
}

pub(super) fn read(account: &mut Account, line: &Value) {
    if line["type"] == "assistant" {
        let blocks = line["message"]["content"].as_array().into_iter().flatten();
        account.doing = blocks.rev().find(|block| block["type"] == "tool_use").map(activity);
    } else if line["type"] == "result" {
        (account.has_finished, account.report) =
            (true, line["result"].as_str().unwrap_or_default().into());
        let ended_well =
            line["terminal_reason"].is_null() || line["terminal_reason"] == "completed";
        account.fault = match &line["permission_denials"][0] {
            Value::Null if line["is_error"] == false && ended_well => None,
            Value::Null => {
                let why =
                    [&line["errors"][0], &line["terminal_reason"], &line["subtype"]].map(words);
                let why =
                    why.iter().find(|why| !["", "success", "completed"].contains(&why.as_str()));
                Some(
                    why.map_or("ended in an error.".into(), |why| format!("stopped short: {why}.")),
                )
            }
            denial => Some(format!("was denied its tool {}.", words(&denial["tool_name"]))),
        };
    }
}

fn activity(call: &Value) -> String {
    match call["name"].as_str().unwrap_or_default() {
        "Read" => doing("reading", &call["input"]["file_path"]),
        "Edit" | "Write" => doing("editing", &call["input"]["file_path"]),
        "Bash" => "running a command".into(),
        "WebSearch" => "searching the web".into(),
        _ => "looking through the project".into(),
    }
}
