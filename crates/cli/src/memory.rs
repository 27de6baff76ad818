//! `skippy recall`, `skippy export` and `skippy import`.

use std::path::{Path, PathBuf};

use clap::Args;
use jiff::tz::TimeZone;
use skippy_protocol::{
    Error, ErrorCode, Result, Role,
    app::{Archive, ImportTally, RecallQuery, Recalled},
};

use crate::{
    console, input,
    session::{Session, show_downloads},
};

#[derive(Args)]
pub struct Recall {
    /// What to look for, in a few words or as a question
    #[arg(required = true)]
    query: Vec<String>,
    /// How many messages to print, from 1 to 100 [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Export {
    /// Write everybody's records and files to a new folder
    #[arg(long, value_name = "FOLDER")]
    household: Option<PathBuf>,
}

#[derive(Args)]
pub struct Import {
    /// Each line needs "conversationId", "at", "role" and "text"
    file: PathBuf,
}

pub async fn recall(session: &Session, Recall { query, limit, json }: Recall) -> Result<()> {
    let query = RecallQuery { query: query.join(" "), limit };
    let search = async || session.client().await?.get_with("/api/recall", &query).await;
    let found: Vec<Recalled> = session.rejoining(search).await?;
    if json {
        return print_json(&format!("{}\n", serde_json::json!(found)));
    }
    if found.is_empty() {
        console::remark("Nothing like that was found.\n");
    }
    let line = |message: &Recalled| {
        let at = TimeZone::system().to_datetime(message.at).strftime("%F %R");
        let speaker = if message.role == Role::User { "you" } else { "Skippy" };
        format!("{at}\t{speaker}\t{}\n", message.text.replace(['\n', '\t'], " "))
    };
    console::print(found.iter().map(line).collect::<String>())
}

pub async fn export(session: &Session, Export { household }: Export) -> Result<()> {
    if let Some(folder) = household {
        return crate::backups::export(session, folder).await;
    }
    let Archive { lines } = session.get("/api/export").await?;
    print_json(&lines)
}

pub async fn import(session: &Session, Import { file }: Import) -> Result<()> {
    let archive = Archive { lines: read(&file).await? };
    let send = async || {
        let client = session.client().await?;
        let _downloads = show_downloads(&client).await?;
        client.post("/api/import", &archive).await
    };
    let ImportTally { messages, items, skipped, unindexed } = session.rejoining(send).await?;
    let (messages, items) = (count(messages, "message"), count(items, "item"));
    console::print(format_args!("Imported {messages} and {items}; {skipped} held already.\n"))?;
    if unindexed > 0 {
        console::remark(format_args!(
            "For now, {} can be found only by words. Skippy works out their meaning while the app, \
             `skippy serve` or `skippy talk` is running.\n",
            count(unindexed, "message")
        ));
    }
    Ok(())
}

/// UTF-8, or UTF-16 with its byte order mark, as PowerShell saves a command's output.
async fn read(path: &Path) -> Result<String> {
    let bytes = input::just_past(Archive::LARGEST, path).await?;
    Archive::check_size(bytes.len())?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let is_spoiled = |line: &str| line.contains('\0') || malformed && line.contains('\u{fffd}');
    if let Some(index) = text.lines().position(is_spoiled) {
        let message = format!(
            "Nothing was imported, because line {} is not UTF-8 text. Save the file as UTF-8.",
            index + 1
        );
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    Ok(text.into_owned())
}

/// The console drops the control characters that JSON lets through, so they are escaped first.
fn print_json(json: &str) -> Result<()> {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    console::print(escaped)
}

fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
