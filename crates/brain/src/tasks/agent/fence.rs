//! Keeps an outside agent out of Skippy's data, away from his socket, and blind to his process.

use std::env;
use std::path::{Path, PathBuf};

use skippy_protocol::app::Agent;
use skippy_services::process::{command, find};
use tokio::process::Command;

const NO_BUBBLEWRAP: &str =
    "An outside agent runs only inside bubblewrap, which is missing. Install it.";

/// The agent's command, which takes its arguments next.
pub(super) fn around(
    program: &Path,
    agent: Agent,
    project: &Path,
    changes: bool,
    barred: &[PathBuf],
) -> Result<Command, String> {
    let project = project
        .canonicalize()
        .map_err(|cause| format!("The project folder cannot be opened: {cause}."))?;
    // The account's runtime folder holds the way to its keychain, and to its service manager.
    let runtime = env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from);
    let barred: Vec<_> =
        barred.iter().chain(&runtime).filter_map(|folder| folder.canonicalize().ok()).collect();
    let mut fenced = match (cfg!(target_os = "macos"), agent) {
        (false, _) => bubblewrap(&project, changes, &barred)?,
        // These bring a sandbox of their own, and macOS does not let one start inside another.
        (true, _) if changes || agent == Agent::Codex => return Ok(command(program)),
        (true, _) => seatbelt(&barred),
    };
    fenced.arg(program);
    Ok(fenced)
}

/// Finds out whether this machine lets a fence be put up.
pub(super) async fn check() -> Result<(), String> {
    let program = find("true").ok_or("There is no program called true.")?;
    let tried = around(&program, Agent::ClaudeCode, Path::new("/usr"), false, &[])?.output().await;
    let output = tried.map_err(|cause| format!("The fence could not be started: {cause}."))?;
    let complaint = || {
        format!("The fence could not be put up: {}", String::from_utf8_lossy(&output.stderr).trim())
    };
    output.status.success().then_some(()).ok_or_else(complaint)
}

fn bubblewrap(project: &Path, changes: bool, barred: &[PathBuf]) -> Result<Command, String> {
    let mut fence = command(&find("bwrap").ok_or(NO_BUBBLEWRAP)?);
    fence.args(["--dev-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "--cap-drop", "ALL"]);
    if !changes {
        fence.arg("--ro-bind").args([project, project]);
    }
    for folder in barred {
        fence.arg("--tmpfs").arg(folder);
    }
    fence.arg("--");
    Ok(fence)
}

fn seatbelt(barred: &[PathBuf]) -> Command {
    let (mut fence, mut profile) =
        (command("/usr/bin/sandbox-exec".as_ref()), "(version 1)(allow default)".to_owned());
    for (number, folder) in barred.iter().enumerate() {
        fence.arg("-D").arg(format!("BARRED{number}={}", folder.display()));
        profile += &format!(r#"(deny file* network-outbound (subpath (param "BARRED{number}")))"#);
    }
    fence.args(["-p", &profile]);
    fence
}
