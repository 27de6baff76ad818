//! The `skippy` command. Results go to standard output; progress and errors go to standard error.

mod backups;
mod calendar;
mod chat;
mod console;
mod devices;
mod doctor;
mod files;
mod input;
mod memory;
mod people;
mod read;
mod serve;
mod session;
mod speech;
mod talk;
mod tasks;
mod watchdog;

use std::{
    io::{self, IsTerminal},
    process::ExitCode,
};

use clap::{Parser, Subcommand};
use futures::future::{OptionFuture, join};
use skippy_doors::{Home, Link};
use skippy_protocol::{Error, Result};
use tokio::{
    runtime::Runtime,
    signal::unix::{Signal, SignalKind, signal},
};
use tokio_util::task::TaskTracker;

use crate::session::Session;

/// A household assistant that you talk to.
#[derive(Parser)]
#[command(name = "skippy", version)]
struct Arguments {
    /// Who is speaking [default: the household's owner]
    #[arg(long = "as", value_name = "NAME", global = true)]
    person: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Hold a spoken conversation, until Ctrl-C
    Talk(talk::Options),
    /// Type one message, or many at a prompt
    Chat(chat::Options),
    /// Answer over HTTP and fire reminders, with no window, until Ctrl-C
    Serve(serve::Options),
    /// Keep Skippy serving, and restart him when his jobs stop succeeding
    #[command(subcommand)]
    Watchdog(watchdog::Command),
    /// List what was handed off, or cancel some of it
    Tasks(tasks::Options),
    /// Let other devices reach Skippy, or stop them, and print his addresses
    Hub(devices::Hub),
    /// Show a QR code and print a link that pair one phone or browser
    Pair(devices::Pair),
    /// Add, list and change the people of the household
    #[command(subcommand)]
    People(people::Command),
    /// Print a new bearer token for a person, or list and revoke tokens
    Token(people::Token),
    /// Import or list events
    #[command(subcommand)]
    Calendar(calendar::Command),
    /// Search all that was said, by words and by meaning
    Recall(memory::Recall),
    /// Print what is held for one person, as JSON Lines
    Export(memory::Export),
    /// Add what a JSON Lines file holds to one person's record
    Import(memory::Import),
    /// Back the whole household up now, or list the backups
    Backup(backups::Backup),
    /// Put a backup in the record's place, which is kept
    Restore(backups::Restore),
    /// List or save the files that were sent to Skippy, or that he made
    #[command(subcommand)]
    Files(files::Command),
    /// Print the text of a document, a spreadsheet, a picture or a voice note
    Read(read::Options),
    /// Print the words in a WAV, FLAC, MP3, M4A or Ogg Opus file
    Transcribe(speech::Transcribe),
    /// Say something aloud, or into a file
    Say(speech::Say),
    /// Check the devices, the models and the store, and say how to fix each
    Doctor,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_max_level(tracing_subscriber::filter::LevelFilter::WARN)
        .init();
    let outcome = Runtime::new().map_err(|cause| Error::io("start", &cause)).and_then(|runtime| {
        let outcome = runtime.block_on(run(arguments));
        // A prompt that is waiting for a line would otherwise hold up the exit.
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|error| {
        console::complain(&error);
        ExitCode::FAILURE
    })
}

async fn run(Arguments { person, command }: Arguments) -> Result<ExitCode> {
    let home = Home::from_env()?;
    // A signal is how these are meant to end. It cuts anything else short.
    let (link, when_signalled) = match command {
        Command::Talk(_) | Command::Serve(_) => (Link::resident(home.clone()), ExitCode::SUCCESS),
        Command::Watchdog(_) => (Link::new(home.clone()), ExitCode::SUCCESS),
        _ => (Link::new(home.clone()), ExitCode::from(130)),
    };
    let session = Session { home, link, person, parting: TaskTracker::new() };
    let work = async {
        match command {
            Command::Talk(options) => talk::run(&session, options).await,
            Command::Chat(options) => chat::run(&session, options).await,
            Command::Serve(options) => serve::run(&session, options).await,
            Command::Watchdog(command) => watchdog::run(&session, command).await,
            Command::Tasks(options) => tasks::run(&session, options).await,
            Command::Hub(options) => devices::hub(&session, options).await,
            Command::Pair(options) => devices::pair(&session, options).await,
            Command::Files(command) => files::run(&session, command).await,
            Command::People(command) => people::run(&session, command).await,
            Command::Token(options) => people::token(&session, options).await,
            Command::Calendar(command) => calendar::run(&session, command).await,
            Command::Recall(options) => memory::recall(&session, options).await,
            Command::Export(options) => memory::export(&session, options).await,
            Command::Import(options) => memory::import(&session, options).await,
            Command::Backup(options) => backups::back_up(&session, options).await,
            Command::Restore(options) => backups::restore(&session, options).await,
            Command::Read(options) => read::run(&session, options).await,
            Command::Transcribe(options) => speech::transcribe(&session, options).await,
            Command::Say(options) => speech::say(&session, options).await,
            Command::Doctor => doctor::run(&session).await,
        }
    };
    let outcome = tokio::select! {
        biased;
        signalled = signalled() => signalled.map(|()| when_signalled),
        outcome = work => outcome.map(|()| ExitCode::SUCCESS),
    };
    session.parting.close();
    tokio::select! {
        _ = join(session.parting.wait(), session.link.close()) => {}
        _ = signalled() => {}
    }
    outcome
}

async fn signalled() -> Result<()> {
    let watch = |kind| signal(kind).map_err(|cause| Error::io("watch for signals", &cause));
    let (mut interrupt, mut terminate) =
        (watch(SignalKind::interrupt())?, watch(SignalKind::terminate())?);
    // Without a terminal it may be under `nohup`, where a hang-up must go on being ignored.
    let mut hang_up =
        io::stderr().is_terminal().then(|| watch(SignalKind::hangup())).transpose()?;
    tokio::select! {
        Some(_) = OptionFuture::from(hang_up.as_mut().map(Signal::recv)) => Ok(()),
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
    }
}
