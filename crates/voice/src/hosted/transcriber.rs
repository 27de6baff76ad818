//! Hosted hearing. Skippy finds the end of the turn himself, and sends only what was spoken.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures::future::BoxFuture;
use serde_json::{Value, json};
use skippy_audio::{duration_of, resample};
use skippy_protocol::Result;
use tokio_util::sync::CancellationToken;

use super::{
    Account, Hosting, RATE, Tab,
    line::{Line, Service},
    socket::{Socket, garbled},
};
use crate::{Hints, Recogniser};

/// As listed in December 2026 by `genai-prices` 0.4.0.
const DOLLARS_AN_HOUR: f64 = 0.27;
/// The service refuses less than a tenth of a second.
const FEWEST_SAMPLES: usize = RATE as usize / 5;
const SAMPLES_A_MESSAGE: usize = RATE as usize * 2;

const ENGLISH: &str = "en";

pub struct Transcriber(Line<Transcription>);

impl Transcriber {
    /// Starts to connect. It expects English, and the person's own `language`.
    pub fn open(hosting: &Hosting, language: Option<&str>) -> Self {
        let own = language.filter(|&language| language != ENGLISH);
        let languages = own.into_iter().chain([ENGLISH]).map(String::from).collect();
        Self(Line::open(hosting, Transcription { languages }))
    }

    /// Opens a session and sends no sound, which is free.
    pub async fn check(account: &Account) -> Result<()> {
        Socket::open(account, Transcription::QUERY, session(&[ENGLISH.into()], &[])).await.map(drop)
    }
}

impl Recogniser for Transcriber {
    fn recognise(&self, samples: Vec<f32>, hints: Hints) -> BoxFuture<'static, Result<String>> {
        self.0.ask(Speech { samples, names: hints.names })
    }
}

struct Transcription {
    languages: Vec<String>,
}

struct Speech {
    samples: Vec<f32>,
    names: Vec<String>,
}

impl Speech {
    fn duration(&self) -> Duration {
        duration_of(self.samples.len(), skippy_audio::RATE)
    }
}

impl Service for Transcription {
    type Request = Speech;
    type Answer = String;
    const QUERY: (&str, &str) = ("intent", "transcription");

    fn session(&self) -> Value {
        session(&self.languages, &[])
    }

    fn estimate(speech: &Speech) -> f64 {
        speech.duration().as_secs_f64().ceil() / 3_600.0 * DOLLARS_AN_HOUR
    }

    fn allowance(speech: &Speech) -> Duration {
        speech.duration() / 8
    }

    async fn exchange(
        &mut self,
        socket: &mut Socket,
        speech: Speech,
        tab: &mut dyn Tab,
        unwanted: &CancellationToken,
    ) -> Result<Option<String>> {
        let mut samples = resample(&speech.samples, skippy_audio::RATE, RATE)?;
        samples.resize(samples.len().max(FEWEST_SAMPLES), 0.0);
        socket.update(session(&self.languages, &speech.names)).await?;
        for samples in samples.chunks(SAMPLES_A_MESSAGE) {
            let bytes =
                samples.iter().flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes());
            let audio = BASE64_STANDARD.encode(Vec::from_iter(bytes));
            socket.send(json!({"type": "input_audio_buffer.append", "audio": audio})).await?;
        }
        socket.send(json!({"type": "input_audio_buffer.commit"})).await?;
        tab.set_cost(Self::estimate(&speech));

        let mut item = None;
        loop {
            let event = tokio::select! {
                event = socket.next() => event?,
                // It cannot be stopped. Once it has an id, its words cannot be taken for the next's.
                () = unwanted.cancelled(), if item.is_some() => return Ok(None),
            };
            let is_ours = item.as_ref() == Some(&event["item_id"]);
            match event["type"].as_str().unwrap_or_default() {
                "input_audio_buffer.committed" => item = Some(event["item_id"].clone()),
                "conversation.item.input_audio_transcription.completed" if is_ours => {
                    let words = event["transcript"].as_str().ok_or_else(garbled)?;
                    return Ok(Some(words.trim().to_owned()));
                }
                "conversation.item.input_audio_transcription.failed" if !is_ours => {}
                "conversation.item.input_audio_transcription.failed" | "error" => {
                    return Err(socket.refusal(&event["error"]));
                }
                _ => {}
            }
        }
    }
}

fn session(languages: &[String], names: &[String]) -> Value {
    // One keyword with markup or a line break in it would have the whole request refused.
    let keywords: Vec<_> =
        names.iter().filter(|name| !name.contains(['<', '>', '\r', '\n'])).collect();
    json!({
        "type": "transcription",
        "audio": {"input": {
            "format": {"type": "audio/pcm", "rate": RATE},
            "transcription": {"model": "gpt-transcribe", "languages": languages, "keywords": keywords},
            "turn_detection": null,
        }},
    })
}
