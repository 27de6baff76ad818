//! Downloads from the Hugging Face Hub or a mirror of it.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;
use std::{env, iter};

use reqwest::{Client, StatusCode, header};
use skippy_protocol::app::Step;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::job::{self, Job};
use crate::model::{Model, Source};
use crate::slot::Slot;

/// How many tries in a row may bring nothing new.
pub(crate) const TRIES: u32 = 4;

#[derive(Clone)]
pub(crate) struct Hub {
    pub endpoint: String,
    /// How long the server may stay silent.
    pub patience: Duration,
    /// The pause after a failed try. It doubles each time.
    pub first_pause: Duration,
}

/// Why one try ended early.
enum Setback {
    Network(reqwest::Error),
    Refused(StatusCode),
    CutShort,
    /// Something of another size came, such as a hotel's sign-in page.
    Impostor,
    Disk(io::Error),
}

impl Hub {
    /// Reads the variables that Hugging Face's own clients read.
    pub fn from_env() -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let seconds = variable("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse().ok());
        Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            patience: Duration::from_secs(seconds.unwrap_or(30)),
            first_pause: Duration::from_millis(500),
        }
    }

    /// Brings every source in the slot to its full length, blocking this thread meanwhile.
    pub fn download(&self, slot: &Slot, job: &mut Job) -> Result<()> {
        let abandoned = job.abandoned.clone();
        let all = async {
            let client = Client::builder()
                .user_agent(concat!("skippy/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(self.patience)
                .read_timeout(self.patience)
                .build()?;
            for source in slot.model.sources {
                self.persist(&client, slot, source, job).await?;
            }
            Ok(())
        };
        // A runtime of its own keeps each write on the thread that holds the slot's lock, so none
        // can land after an abandoned download has let go of it.
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|it| {
                it.block_on(abandoned.run_until_cancelled(all)).ok_or_else(job::abandoned)
            })
            .unwrap_or_else(|cause| Err(Setback::Disk(cause)))
            .map_err(|setback| setback.explain(slot.model))
    }

    async fn persist(
        &self,
        client: &Client,
        slot: &Slot,
        source: &Source,
        job: &mut Job,
    ) -> Result<(), Setback> {
        let mut furthest = slot.downloaded_bytes();
        let mut fruitless = 0;
        loop {
            let Err(setback) = self.resume(client, slot, source, job).await else { return Ok(()) };
            let reached = slot.downloaded_bytes();
            fruitless = if reached > furthest { 0 } else { fruitless + 1 };
            furthest = furthest.max(reached);
            if fruitless == TRIES || !setback.may_pass() {
                return Err(setback);
            }
            tokio::time::sleep(self.first_pause * (1 << fruitless.saturating_sub(1))).await;
        }
    }

    async fn resume(
        &self,
        client: &Client,
        slot: &Slot,
        source: &Source,
        job: &mut Job,
    ) -> Result<(), Setback> {
        let mut file = File::options().create(true).append(true).open(slot.download(source))?;
        let mut have = file.metadata()?.len();
        if have >= source.bytes {
            return Ok(());
        }
        let elsewhere = slot.downloaded_bytes().saturating_sub(have);
        let total = slot.model.download_bytes();
        job.advance(Step::Downloading, elsewhere + have, total)?;

        let mut request = client.get(self.url(slot.model, source));
        if have > 0 {
            request = request.header(header::RANGE, format!("bytes={have}-"));
        }
        let mut response = request.send().await?;
        let start = match response.status() {
            StatusCode::PARTIAL_CONTENT => have,
            StatusCode::OK => 0,
            status => return Err(Setback::Refused(status)),
        };
        if response.content_length().is_some_and(|length| length != source.bytes - start) {
            return Err(Setback::Impostor);
        }
        if start < have {
            file.set_len(start)?;
            have = start;
        }
        while let Some(chunk) = response.chunk().await? {
            have += chunk.len() as u64;
            if have > source.bytes {
                file.set_len(start)?;
                return Err(Setback::Impostor);
            }
            file.write_all(&chunk)?;
            job.advance(Step::Downloading, elsewhere + have, total)?;
        }
        if have < source.bytes { Err(Setback::CutShort) } else { Ok(file.sync_all()?) }
    }

    fn url(&self, model: &Model, source: &Source) -> String {
        let endpoint = self.endpoint.trim_end_matches('/');
        format!("{endpoint}/{}/resolve/{}/{}", model.repository, model.revision, source.path)
    }
}

impl Setback {
    fn may_pass(&self) -> bool {
        match self {
            Self::Network(cause) => !cause.is_builder(),
            Self::Refused(StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS) => true,
            Self::Refused(status) => status.is_server_error(),
            Self::CutShort => true,
            Self::Impostor | Self::Disk(_) => false,
        }
    }

    fn explain(self, model: &Model) -> Error {
        const RECONNECT: &str =
            "Check the internet connection and try again; the download carries on where it stopped";
        let (cause, advice) = match self {
            Self::Disk(cause) => return Error::io(format!("download {}", model.name), &cause),
            Self::Network(cause) if cause.is_builder() => (
                root_cause(cause),
                "Check that HF_ENDPOINT, if it is set, is a whole address such as \
                 https://huggingface.co, and that the system's CA certificates are installed",
            ),
            Self::Network(cause) if cause.is_timeout() => {
                ("the server went silent".to_owned(), RECONNECT)
            }
            Self::Network(cause) if cause.is_connect() => {
                (format!("the server cannot be reached ({})", root_cause(cause)), RECONNECT)
            }
            Self::Network(cause) => {
                (format!("the connection broke ({})", root_cause(cause)), RECONNECT)
            }
            Self::CutShort => ("the file stops short".to_owned(), RECONNECT),
            Self::Refused(status) => (
                format!("the server answered {status}"),
                "Try again later, or set HF_ENDPOINT to a mirror that has the model",
            ),
            Self::Impostor => (
                "something other than the model came back".to_owned(),
                "If this network has a sign-in page, sign in and try again",
            ),
        };
        let message = format!("Skippy could not download {}: {cause}. {advice}.", model.name);
        Error::new(ErrorCode::Offline, message)
    }
}

impl From<io::Error> for Setback {
    fn from(cause: io::Error) -> Self {
        Self::Disk(cause)
    }
}

impl From<reqwest::Error> for Setback {
    fn from(cause: reqwest::Error) -> Self {
        Self::Network(cause)
    }
}

/// Leaves out the address, which may hold a mirror's password.
fn root_cause(error: reqwest::Error) -> String {
    let error: &dyn std::error::Error = &error.without_url();
    iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
