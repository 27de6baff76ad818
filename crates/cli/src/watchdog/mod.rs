//! A process apart from Skippy, which launchd or systemd keeps running, and which keeps him running.

mod ledger;
mod service;
mod watch;

use std::{env, path::PathBuf, time::Duration};

use skippy_protocol::{Error, Result};

use crate::session::Session;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Have launchd or systemd run the watchdog, from now on and at each login
    Install(Options),
    /// Stop it, and take it out of launchd or systemd
    Remove,
    /// Watch in the foreground, until Ctrl-C
    Run(Options),
    /// Be the household for just long enough to tell the owner
    #[command(hide = true)]
    Tell { text: String },
}

#[derive(clap::Args)]
pub struct Options {
    /// Where the `skippy serve` that it starts listens
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
    /// How often to look, and how long to wait for an answer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = clap::value_parser!(u64).range(1..=3_600))]
    every: u64,
}

pub async fn run(session: &Session, command: Command) -> Result<()> {
    match command {
        Command::Install(options) => service::install(&session.home, &options).await,
        Command::Remove => service::remove().await,
        Command::Run(Options { listen, every }) => {
            watch::watch(session, &listen, Duration::from_secs(every)).await
        }
        Command::Tell { text } => watch::tell(session, &text).await,
    }
}

fn own_program() -> Result<PathBuf> {
    env::current_exe().map_err(|cause| Error::io("find its own program", &cause))
}
