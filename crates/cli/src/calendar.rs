//! `skippy calendar`.

use std::path::{Path, PathBuf};

use base64::{Engine, prelude::BASE64_STANDARD};
use clap::Subcommand;
use jiff::civil::Date;
use skippy_protocol::{
    Receipt, Result,
    app::{CalendarImport, Occurrence},
};

use crate::{console, input, session::Session};

#[derive(Subcommand)]
pub enum Command {
    /// Add the events of an .ics file, and update those that it brought before
    Import {
        file: PathBuf,
        /// Put them on the family calendar
        #[arg(long)]
        family: bool,
    },
    /// Print what is on, one line for each occurrence
    List {
        /// The first day, such as 2026-03-06
        #[arg(long, value_name = "DATE")]
        from: Date,
        /// The day after the last
        #[arg(long, value_name = "DATE")]
        to: Date,
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
}

pub async fn run(session: &Session, command: Command) -> Result<()> {
    match command {
        Command::Import { file, family } => import(session, &file, family).await,
        Command::List { from, to, json } => list(session, from, to, json).await,
    }
}

async fn import(session: &Session, path: &Path, family: bool) -> Result<()> {
    let file = input::just_past(CalendarImport::LARGEST_FILE, path).await?;
    CalendarImport::check_size(file.len())?;
    let import = CalendarImport { base64: BASE64_STANDARD.encode(file), family };
    let receipt: Receipt = session.post("/api/calendar-import", &import).await?;
    console::print(format_args!("{}\n", receipt.summary))
}

async fn list(session: &Session, from: Date, to: Date, json: bool) -> Result<()> {
    let path = format!("/api/calendar?from={from}&to={to}");
    let occurrences: Vec<Occurrence> = session.get(&path).await?;
    if json {
        return console::print(format_args!("{}\n", serde_json::json!(occurrences)));
    }
    let line = |it: &Occurrence| format!("{}\t{}\t{}\n", it.start, it.end, it.title);
    console::print(occurrences.iter().map(line).collect::<String>())
}
