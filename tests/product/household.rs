use std::{
    path::{Path, PathBuf},
    process::Stdio,
};

use skippy_doors::{Home, Link};
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{Child, Command},
};

use crate::model::Model;

/// A new data folder, a scripted model, and a folder to work in.
pub struct Household {
    pub model: Model,
    folder: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub succeeded: bool,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub async fn of(command: &mut Command) -> Self {
        let output = command.output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            succeeded: output.status.success(),
            output: text(output.stdout),
            errors: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert!(self.succeeded, "{self:?}");
        self.output
    }

    #[track_caller]
    pub fn fails_saying(self, words: &str) -> Self {
        assert!(!self.succeeded && self.errors.contains(words), "expected {words:?} in {self:?}");
        self
    }
}

impl Household {
    pub async fn new() -> Self {
        Self { model: Model::start().await, folder: tempfile::tempdir().unwrap() }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skippy"));
        for name in [
            "SKIPPY_MODEL",
            "SKIPPY_MODEL_KEY",
            "OPENAI_API_KEY",
            "OPENAI_BASE_URL",
            "ANTHROPIC_API_KEY",
            "ANTHROPIC_BASE_URL",
            "SKIPPY_GEOCODING_URL",
        ] {
            command.env_remove(name);
        }
        command
            .args(arguments)
            .current_dir(&self.folder)
            .env("SKIPPY_HOME", self.path("home"))
            .env("SKIPPY_MODEL_URL", &self.model.url)
            .env("SKIPPY_WEATHER_URL", &self.model.url)
            // No test may find a real microphone or loudspeaker.
            .env("ALSA_CONFIG_PATH", "/dev/null")
            .stdin(Stdio::null())
            .kill_on_drop(true);
        command
    }

    /// Gives the command an empty model cache, and a hub that has nothing.
    pub fn without_models<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("SKIPPY_MODELS", self.path("models")).env("HF_ENDPOINT", &self.model.url)
    }

    pub async fn skippy(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments)).await
    }

    /// Starts a `skippy chat` that owns the folder, and has answered one message.
    pub async fn keep_open(&self, mut chat: Command) -> Child {
        let mut owner = chat.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        owner.stdin.as_mut().unwrap().write_all(b"Are you there?\n").await.unwrap();
        let reply =
            BufReader::new(owner.stdout.as_mut().unwrap()).lines().next_line().await.unwrap();
        assert!(reply.is_some(), "the owner did not start");
        owner
    }

    /// Joins the process that `keep_open` started.
    pub async fn client(&self) -> skippy_client::Client {
        Link::new(Home::at(self.path("home"))).client().await.unwrap()
    }
}
