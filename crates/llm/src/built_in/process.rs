//! One run of the `skippy-llm` process, and the jobs that it has in hand.

use std::{
    collections::HashMap,
    io,
    path::Path,
    process::Stdio,
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use skippy_protocol::{Error, ErrorCode, Result};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    process::{Child, ChildStdin, ChildStdout, Command},
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::{sleep, timeout},
};

use super::wire::{Goal, Job, Order, Report, Script};

const LOAD_LIMIT: Duration = Duration::from_secs(300);
/// A working helper reports several times a second, but it is last in line for the processor.
const SILENCE_LIMIT: Duration = Duration::from_secs(120);

/// Receives a job's reports or its failure, and is dropped when the job is over.
type Listener = UnboundedSender<Result<Report>>;

enum Call {
    Start(Job, Listener),
    Cancel(u64),
}

/// The helper exits once this and every ticket are dropped.
pub(super) struct Process {
    calls: UnboundedSender<Call>,
    next_id: AtomicU64,
}

impl Process {
    /// Resolves when the model is loaded.
    pub async fn start(program: &Path, weights: &Path, state_folder: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        command.arg(weights).arg(state_folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // Out of reach of the terminal's Ctrl-C, so that it can save its prefix after Skippy has gone.
        command.process_group(0);
        let failed = |cause| Error::io(format_args!("start {}", program.display()), &cause);
        let mut child = command.spawn().map_err(failed)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (stdin, stdout) = pipes.ok_or_else(|| failed(io::ErrorKind::BrokenPipe.into()))?;

        let mut link =
            Link { child, stdin, lines: BufReader::new(stdout).lines(), listeners: HashMap::new() };
        match timeout(LOAD_LIMIT, link.next_report()).await {
            Ok(Some(Report::Loaded(outcome))) => outcome?,
            Ok(_) => return Err(link.end(Loss::Crashed).await),
            Err(_) => return Err(link.end(Loss::Stuck).await),
        }
        let (calls, inbox) = unbounded_channel();
        tokio::spawn(link.run(inbox));
        Ok(Self { calls, next_id: AtomicU64::new(0) })
    }

    pub fn is_alive(&self) -> bool {
        !self.calls.is_closed()
    }

    pub fn submit(&self, goal: Goal, script: Script) -> Result<Ticket> {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let (listener, reports) = unbounded_channel();
        let call = Call::Start(Job { id, goal, script }, listener);
        let message = "The built-in model has just stopped. Try again.";
        self.calls.send(call).map_err(|_| Error::new(ErrorCode::ModelCutOff, message))?;
        Ok(Ticket { id, calls: self.calls.clone(), reports })
    }
}

/// A job's output. Dropping it cancels the job.
pub(super) struct Ticket {
    id: u64,
    calls: UnboundedSender<Call>,
    reports: UnboundedReceiver<Result<Report>>,
}

impl Ticket {
    /// The next report of progress, or none when the job is done.
    pub async fn next(&mut self) -> Result<Option<Report>> {
        self.reports.recv().await.transpose()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        // A helper that has gone has nothing to cancel.
        let _ = self.calls.send(Call::Cancel(self.id));
    }
}

enum Loss {
    Crashed,
    Stuck,
}

struct Link {
    child: Child,
    stdin: ChildStdin,
    lines: Lines<BufReader<ChildStdout>>,
    listeners: HashMap<u64, Listener>,
}

impl Link {
    async fn run(mut self, mut calls: UnboundedReceiver<Call>) {
        let Err(loss) = self.relay(&mut calls).await else { return };
        // Closed first, so that whoever hears of the failure and tries again gets a new helper.
        calls.close();
        while let Some(call) = calls.recv().await {
            if let Call::Start(job, listener) = call {
                self.listeners.insert(job.id, listener);
            }
        }
        let error = self.end(loss).await;
        tracing::warn!(%error, "lost skippy-llm");
        for listener in self.listeners.values() {
            let _ = listener.send(Err(error.clone()));
        }
    }

    async fn relay(&mut self, calls: &mut UnboundedReceiver<Call>) -> Result<(), Loss> {
        loop {
            let busy = !self.listeners.is_empty();
            tokio::select! {
                call = calls.recv() => match call {
                    Some(call) => self.forward(call).await?,
                    None => return Ok(()),
                },
                report = self.next_report() => self.deliver(report.ok_or(Loss::Crashed)?),
                () = sleep(SILENCE_LIMIT), if busy => return Err(Loss::Stuck),
            }
        }
    }

    async fn forward(&mut self, call: Call) -> Result<(), Loss> {
        let order = match call {
            Call::Start(job, listener) => {
                self.listeners.insert(job.id, listener);
                Order::Start(job)
            }
            Call::Cancel(id) if self.listeners.remove(&id).is_some() => Order::Cancel { id },
            Call::Cancel(_) => return Ok(()),
        };
        let line = format!("{}\n", serde_json::json!(order));
        let written = timeout(SILENCE_LIMIT, self.stdin.write_all(line.as_bytes())).await;
        written.map_err(|_| Loss::Stuck)?.map_err(|_| Loss::Crashed)
    }

    fn deliver(&mut self, report: Report) {
        let (listener, news) = match report {
            Report::Accepted { id, .. } | Report::Read { id, .. } | Report::Wrote { id, .. } => {
                (self.listeners.get(&id).cloned(), Some(Ok(report)))
            }
            Report::Failed { id, error } => (self.listeners.remove(&id), Some(Err(error))),
            Report::Done { id } => (self.listeners.remove(&id), None),
            Report::Loaded(_) => return,
        };
        if let Some((listener, news)) = listener.zip(news) {
            let _ = listener.send(news);
        }
    }

    /// None if the helper has gone, or says something that is no report.
    async fn next_report(&mut self) -> Option<Report> {
        serde_json::from_str(&self.lines.next_line().await.ok()??).ok()
    }

    /// Makes sure that the helper is gone, and says what became of it.
    async fn end(&mut self, loss: Loss) -> Error {
        let _ = self.child.start_kill();
        let status = self
            .child
            .wait()
            .await
            .map_or_else(|cause| cause.to_string(), |status| status.to_string());
        let (code, what) = match loss {
            Loss::Crashed => (ErrorCode::ModelCutOff, format!("stopped unexpectedly ({status})")),
            Loss::Stuck => (ErrorCode::ModelTimedOut, "stopped responding".into()),
        };
        let advice =
            "Try again. If it keeps happening, close other programs or choose a smaller model.";
        Error::new(code, format!("The built-in model {what}. {advice}"))
    }
}
