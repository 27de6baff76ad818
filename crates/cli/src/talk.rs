use std::{
    env,
    path::{self, PathBuf},
};

use futures::TryStreamExt;
use skippy_audio::{devices, files};
use skippy_doors::settings;
use skippy_protocol::{
    CallEvent, Error, ErrorCode, Result, Surface,
    app::{CallFiles, CallRequest},
};
use skippy_remote::{Credentials, Joining, Route};
use tokio::sync::mpsc::unbounded_channel;

use crate::{
    console,
    session::{Session, latest_open, show_downloads},
};

#[derive(clap::Args)]
pub struct Options {
    /// A recording to use as the microphone. It is played in real time
    #[arg(long, value_name = "IN", requires = "out")]
    audio: Option<PathBuf>,
    /// A WAV file to use as the loudspeaker, on the recording's timeline
    #[arg(long, value_name = "OUT.wav", requires = "audio")]
    out: Option<PathBuf>,
    /// The conversation to continue or start [default: the latest]
    #[arg(long, value_name = "ID")]
    conversation: Option<String>,
    /// Be the microphone and loudspeaker of a Skippy that runs elsewhere. The token is in SKIPPY_TOKEN
    #[arg(long, value_name = "URL", conflicts_with = "person")]
    join: Option<String>,
    /// After the line `listening`, print each event of the call as a line of JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(session: &Session, options: Options) -> Result<()> {
    // The call may run in another process, which has its own working folder.
    let absolute =
        |path| path::absolute(path).map_err(|cause| Error::io("find the call's files", &cause));
    let files = match options.audio.zip(options.out) {
        Some((input, output)) => {
            Some(CallFiles { input: absolute(input)?, output: absolute(output)? })
        }
        None => None,
    };
    let request = |conversation_id| CallRequest { conversation_id, surface: Surface::Cli, files };
    let mut view =
        View { json: options.json, listening: false, heard_anything: false, failure: None };

    if let Some(url) = options.join {
        let route = route_to(&url).await?;
        let conversation = match options.conversation {
            Some(id) => id,
            None => latest_open(route.client().await?.get("/api/conversations").await?),
        };
        join(session, route, request(conversation), &mut view).await?;
    } else {
        let request = request(session.conversation(options.conversation).await?);
        session.rejoining(async || call(session, &request, &mut view).await).await?;
    }
    match view.failure {
        Some(code) => Err(Error::new(code, "Not everything in the recording was answered.")),
        None if view.heard_anything => Ok(()),
        None => {
            console::remark("Skippy heard no words in the recording.\n");
            Ok(())
        }
    }
}

async fn route_to(url: &str) -> Result<Route> {
    let token = env::var("SKIPPY_TOKEN").ok().filter(|token| !token.trim().is_empty());
    let token = token.ok_or_else(|| {
        let message =
            "Set SKIPPY_TOKEN to a token. `skippy token NAME` makes one, where Skippy runs.";
        Error::new(ErrorCode::Unauthorized, message)
    })?;
    Credentials::with_token(url.parse()?, &token).await.map(Route::new)
}

async fn join(
    session: &Session,
    route: Route,
    request: CallRequest,
    view: &mut View,
) -> Result<()> {
    let (settings, files) = (settings::read(&session.home)?, request.files.clone());
    let open = move || match &files {
        Some(CallFiles { input, output }) => files::open(input, output),
        None => devices::open(settings.microphone.clone(), settings.loudspeaker.clone()),
    };
    let ((_, controls), (events, mut told)) = (unbounded_channel(), unbounded_channel());
    let call = session.parting.spawn(Joining { route, request, controls, events }.run(open));
    while let Some(event) = told.recv().await {
        view.show(&event)?;
    }
    call.await.map_err(|cause| Error::io("hold the call", &cause.into()))?
}

async fn call(session: &Session, request: &CallRequest, view: &mut View) -> Result<()> {
    let outcome = async {
        let client = session.client().await?;
        let _downloads = show_downloads(&client).await?;
        let mut events = client.post_events("/api/call", request).await?;
        while let Some(event) = events.try_next().await? {
            view.show(&event)?;
            if let CallEvent::Ended { error } = event {
                return error.map_or(Ok(()), Err);
            }
        }
        Err(Error::new(
            ErrorCode::Disconnected,
            "The Skippy that held the call has stopped. Try again.",
        ))
    };
    // A recording that started again would say its first words twice.
    outcome.await.map_err(|error| match error.code {
        ErrorCode::Disconnected if request.files.is_some() && view.heard_anything => {
            Error::new(ErrorCode::Busy, error.message)
        }
        _ => error,
    })
}

struct View {
    json: bool,
    listening: bool,
    heard_anything: bool,
    failure: Option<ErrorCode>,
}

impl View {
    fn show(&mut self, event: &CallEvent) -> Result<()> {
        match event {
            CallEvent::State { .. } if !self.listening => {
                self.listening = true;
                console::print("listening\n")?;
            }
            CallEvent::Recorded { .. } => self.heard_anything = true,
            CallEvent::Failed { error } => {
                console::complain(error);
                if error.code != ErrorCode::FellBack {
                    self.failure = self.listening.then_some(error.code);
                }
            }
            _ => {}
        }
        let line = match event {
            CallEvent::Level { .. } => return Ok(()),
            event if self.json && self.listening => serde_json::json!(event).to_string(),
            CallEvent::Recorded { text, .. } => format!("You: {text}"),
            CallEvent::Timed { timing, .. } => {
                console::remark(format_args!("({} ms)\n", timing.total_ms));
                return Ok(());
            }
            CallEvent::Replied { text, .. } if !text.is_empty() => format!("Skippy: {text}"),
            CallEvent::Progress { text, .. } => format!("Skippy: {text}"),
            CallEvent::Alert { alert } => format!("Skippy: {}", alert.in_words()),
            CallEvent::Receipt { receipt, .. } => {
                console::receipt(receipt);
                return Ok(());
            }
            _ => return Ok(()),
        };
        // Whoever waited for `listening` may have stopped reading, and the call is still wanted.
        let _ = console::print(line + "\n");
        Ok(())
    }
}
