//! The owner's own Claude Code or Codex, as a worker. That it exits well is no proof that it worked.

mod claude;
mod codex;
mod fence;
#[cfg(test)]
mod fuzz;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use serde_json::Value;
use skippy_protocol::app::{Agent, Workplace};
use skippy_services::process::{self, Group};
use skippy_store::limits::one_line;
use skippy_store::tasks::Assignment;
use skippy_tools::expanded;
use skippy_tools::memory::quoting::shortened;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};

use super::brief::{Brief, RULES};
use super::shift::{Outcome, Progress};
use crate::thread::Thread;

/// A longer line comes in pieces, none of which is JSON.
const LONGEST_LINE: u64 = 16 << 20;
/// How many bytes of its own words go into a progress line, and into a failure.
const DOING: usize = 60;
const COMPLAINT: usize = 400;

/// What an agent's lines have told so far.
#[derive(Debug, Default)]
struct Account {
    doing: Option<String>,
    report: String,
    has_finished: bool,
    /// It follows the agent's name.
    fault: Option<String>,
    commands: u32,
    failed_commands: u32,
}

/// Says where the owner's agent is, once it is known that it could be started.
pub async fn check_agent(workplace: &Workplace) -> Result<String, String> {
    let (name, program) = locate(workplace)?;
    fence::check().await.map(|()| format!("{name} is at {}", program.display()))
}

fn locate(Workplace { agent, program, .. }: &Workplace) -> Result<(&'static str, PathBuf), String> {
    let (name, usual) =
        if *agent == Agent::Codex { ("Codex", "codex") } else { ("Claude Code", "claude") };
    let found = process::find(program.as_deref().map_or(usual.into(), expanded));
    found
        .map(|program| (name, program))
        .ok_or_else(|| format!("{name} was not found. Give its path in Settings, under Work."))
}

pub(super) async fn work(
    thread: &Thread,
    of: &Assignment,
    brief: &Brief,
    progress: &Progress,
) -> Outcome {
    let (world, agent) = (&thread.shared.world, of.task.worker.agent);
    let (workplace, project) = (world.workplace(), world.project(&thread.person, &thread.record));
    let project = project.filter(|project| {
        workplace.agent == agent && of.commission.project.as_ref() == Some(project)
    });
    let project =
        expanded(&project.ok_or("The worker or its project was changed in Settings meanwhile.")?);
    let (name, program) = locate(&workplace)?;

    let (arguments, read): (_, fn(&mut Account, &Value)) = match agent {
        Agent::Codex => (codex::arguments(&of.commission, &project), codex::read),
        _ => (claude::arguments(&of.commission, &world.barred()), claude::read),
    };
    let mut command = fence::around(&program, agent, &project, of.task.changes, &world.barred())?;
    command.args(arguments).current_dir(&project).stderr(Stdio::piped());
    let (group, mut child) =
        Group::start(command).map_err(|cause| format!("{name} could not be started: {cause}."))?;

    let (input, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (mut account, mut complaint) = (Account::default(), String::new());
    let briefing =
        async { input?.write_all(format!("{RULES}\n{}\n", brief.text).as_bytes()).await.ok() };
    let listening = each_line(output, |line| {
        read(&mut account, &serde_json::from_slice(line).unwrap_or_default());
        if let Some(doing) = account.doing.take() {
            progress.send_replace(doing);
        }
    });
    let complaining = each_line(errors, |line| {
        let line = one_line(&String::from_utf8_lossy(line));
        if !line.is_empty() {
            complaint = shortened(&line, COMPLAINT);
        }
    });
    let waiting = async {
        let status = child.wait().await;
        // What it left running would hold the pipes open.
        drop(group);
        status.ok()
    };
    let (_, (), (), status) = tokio::join!(briefing, listening, complaining, waiting);
    account.verdict(status, &complaint).map_err(|fault| format!("{name} {fault}"))
}

impl Account {
    fn verdict(self, status: Option<ExitStatus>, complaint: &str) -> Outcome {
        // The fence passes a signal on as a shell would.
        let was_killed = |it: ExitStatus| it.signal().is_some() || it.code() > Some(128);
        let fault = match (self.fault, status) {
            (Some(fault), _) => fault,
            (None, None) => "was lost sight of.".into(),
            (None, Some(status)) if was_killed(status) => {
                "was killed before it had finished.".into()
            }
            (None, Some(status)) if !status.success() => {
                format!("ended with {status}. {complaint}")
            }
            _ if !self.has_finished || self.report.trim().is_empty() => {
                "ended and said nothing.".into()
            }
            _ if self.commands > 0 && self.failed_commands == self.commands => {
                "could not run any of its commands.".into()
            }
            _ => return Ok(self.report),
        };
        Err(match self.report.trim() {
            "" => fault.trim_end().into(),
            words => format!("{}\n\nIts own last words, unchecked: {words}", fault.trim_end()),
        })
    }
}

async fn each_line(pipe: Option<impl AsyncRead + Unpin>, mut take: impl FnMut(&[u8])) {
    let Some(mut pipe) = pipe.map(BufReader::new) else { return };
    let mut line = Vec::new();
    while (&mut pipe)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .await
        .is_ok_and(|count| count > 0)
    {
        take(&std::mem::take(&mut line));
    }
}

/// Such as `reading "main.rs"`. A command's arguments are never told, as they may hold a secret.
fn doing(verb: &str, path: &Value) -> String {
    let name =
        Path::new(path.as_str().unwrap_or_default()).file_name().unwrap_or("a file".as_ref());
    format!("{verb} \"{}\"", shortened(&one_line(&name.to_string_lossy()), DOING))
}

fn words(value: &Value) -> String {
    shortened(&one_line(value.as_str().unwrap_or_default()), COMPLAINT)
}
