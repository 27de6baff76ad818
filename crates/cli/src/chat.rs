use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use futures::TryStreamExt;
use skippy_protocol::{Ask, Error, ErrorCode, ReplyEvent, Result, Surface};
use tokio::io::{AsyncBufReadExt, BufReader};
use uuid::Uuid;

use crate::{
    console, files,
    session::{Session, show_downloads},
};

#[derive(clap::Args)]
pub struct Options {
    /// The conversation to continue or start [default: the latest]
    #[arg(long, value_name = "ID")]
    conversation: Option<String>,
    /// Use a separate record, so that nothing real is read or changed
    #[arg(long)]
    test: bool,
    /// Send a file with the message. It can be given up to ten times
    #[arg(long, value_name = "FILE")]
    attach: Vec<PathBuf>,
    /// What to say. Without it or a file, each line of input is a message
    text: Vec<String>,
}

pub async fn run(session: &Session, options: Options) -> Result<()> {
    let conversation = session.conversation(options.conversation.clone()).await?;
    let ask = |text: &str| {
        // Sent again under the same id, a turn still happens only once.
        let mut ask = Ask::new(Uuid::now_v7(), &conversation, Surface::Cli, text);
        ask.test_turn = options.test;
        ask
    };
    if options.text.is_empty() && options.attach.is_empty() {
        return prompt(session, ask).await;
    }
    let mut ask = ask(&options.text.join(" "));
    for path in &options.attach {
        ask.files.push(files::send(session, path, options.test).await?);
    }
    say(session, &ask).await
}

/// A failed turn does not end the prompt, but it does make the command fail in the end.
async fn prompt(session: &Session, ask: impl Fn(&str) -> Ask) -> Result<()> {
    let mut lines = BufReader::new(tokio::io::stdin()).split(b'\n');
    let mut outcome = Ok(());
    loop {
        if io::stdin().is_terminal() {
            console::remark("> ");
        }
        let Some(line) =
            lines.next_segment().await.map_err(|cause| Error::io("read its input", &cause))?
        else {
            return outcome;
        };
        let line = String::from_utf8_lossy(&line);
        let text = line.trim_start_matches('\u{feff}').trim();
        if !text.is_empty()
            && let Err(error) = say(session, &ask(text)).await
        {
            console::complain(&error);
            outcome = Err(Error::new(error.code, "Not every message was answered."));
        }
    }
}

async fn say(session: &Session, ask: &Ask) -> Result<()> {
    let (_downloads, mut events) = session
        .rejoining(async || {
            let client = session.client().await?;
            Ok((show_downloads(&client).await?, client.post_events("/api/chat", ask).await?))
        })
        .await?;

    let (mut line_is_open, mut receipts) = (false, Vec::new());
    let outcome = loop {
        match events.try_next().await {
            Ok(Some(ReplyEvent::Text { text })) => {
                line_is_open |= !text.is_empty();
                console::print(text)?;
            }
            Ok(Some(ReplyEvent::Progress { text })) => console::remark(format_args!("{text}\n")),
            Ok(Some(ReplyEvent::Receipt { receipt })) => receipts.push(receipt),
            Ok(Some(ReplyEvent::Done { .. })) => break Ok(()),
            Ok(Some(ReplyEvent::Failed { error })) | Err(error) => break Err(error),
            Ok(Some(_)) => {}
            Ok(None) => {
                break Err(Error::new(
                    ErrorCode::Disconnected,
                    "Skippy stopped before he had answered. Ask again.",
                ));
            }
        }
    };
    if line_is_open {
        console::print("\n")?;
    }
    for receipt in receipts {
        console::receipt(&receipt);
    }
    outcome
}
