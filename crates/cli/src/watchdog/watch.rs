//! Asks whichever process is the household to do a job, and replaces one that cannot.

use std::{
    process::Stdio,
    time::{Duration, Instant},
};

use skippy_client::Client;
use skippy_protocol::{Error, Result};
use tokio::{
    process::{Child, Command},
    time::{sleep, timeout},
};

use super::{
    ledger::{Ledger, MOST_AN_HOUR, Remedy},
    own_program,
};
use crate::{console, session::Session};

/// In a row. A start with a long migration, or a busy disk, misses fewer.
const MISSES: u32 = 3;
/// Long enough for a door to connect and send.
const TELLING: Duration = Duration::from_secs(20);
const ALARM: &str = "/api/watchdog-alert";

pub(super) async fn watch(session: &Session, listen: &str, every: Duration) -> Result<()> {
    let (mut ledger, mut misses, mut own) = (Ledger::default(), 0, None::<Child>);
    loop {
        let (host, process) = session.link.visit().await.unzip();
        let has_died = own.as_mut().is_some_and(|child| !matches!(child.try_wait(), Ok(None)));
        match &host {
            Some(host) if timeout(every, pulse(host)).await == Ok(Ok(())) => {
                // The app may have taken its place.
                own.take_if(|_| has_died);
                misses = 0;
            }
            // Nobody has failed: it is the first start, or the app was quit.
            None if own.is_none() && misses == 0 => {
                own = Some(skippy(&["serve", "--listen", listen])?)
            }
            None if has_died => misses = MISSES,
            _ => misses += 1,
        }
        if misses >= MISSES {
            match ledger.remedy(Instant::now()) {
                Remedy::Restart => {
                    console::remark("Skippy's jobs have stopped succeeding, so he is restarted.\n");
                    put_down(process.flatten(), &mut own).await;
                    (own, misses) = (Some(skippy(&["serve", "--listen", listen])?), 0);
                }
                Remedy::TellTheOwner => {
                    let text = format!(
                        "His jobs kept failing after {MOST_AN_HOUR} restarts in an hour, so reminders and tasks \
                         may be missed. Run `skippy doctor` on his computer."
                    );
                    console::remark(format_args!("{text}\n"));
                    notify(&text);
                    let is_told = async { host?.post::<()>(ALARM, &text).await.ok() };
                    if timeout(every, is_told).await != Ok(Some(())) {
                        put_down(process.flatten(), &mut own).await;
                        let _ = timeout(TELLING * 2, skippy(&["watchdog", "tell", &text])?.wait())
                            .await;
                    }
                }
                Remedy::Wait => {}
            }
        }
        sleep(every).await;
    }
}

pub(super) async fn tell(session: &Session, text: &str) -> Result<()> {
    session.post::<()>(ALARM, &text).await?;
    session.post::<()>("/api/jobs-start", &()).await?;
    sleep(TELLING).await;
    Ok(())
}

async fn pulse(host: &Client) -> Result<()> {
    host.post::<()>("/api/jobs-start", &()).await?;
    host.post("/api/pulse", &()).await
}

/// One that is stuck would not answer a gentler signal, and the store is safe from a kill.
async fn put_down(process: Option<i32>, own: &mut Option<Child>) {
    if let Some(process) = process.filter(|&id| id > 1) {
        let _ =
            Command::new("/bin/sh").args(["-c", &format!("kill -s KILL {process}")]).status().await;
    }
    if let Some(child) = own {
        let _ = child.kill().await;
    }
}

fn skippy(arguments: &[&str]) -> Result<Child> {
    let child = Command::new(own_program()?)
        .args(arguments)
        .stdin(Stdio::null())
        .kill_on_drop(true)
        .spawn();
    child.map_err(|cause| Error::io("start himself", &cause))
}

/// For when Skippy cannot even open his store. A machine with no screen has only the log.
fn notify(text: &str) {
    let (program, before): (_, &[_]) = match cfg!(target_os = "macos") {
        true => (
            "osascript",
            &[
                "-e",
                "on run argv\ndisplay notification (item 1 of argv) with title \"Skippy\"\nend run",
            ],
        ),
        false => ("notify-send", &["Skippy"]),
    };
    let _ = Command::new(program)
        .args(before)
        .arg(text)
        .stdin(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
}
