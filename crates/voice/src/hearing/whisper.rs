//! Runs Whisper a token at a time, so that it can be stopped, and watched for loops.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use skippy_audio::RATE;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio_util::sync::CancellationToken;
use whisper_rs::{
    FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError,
    WhisperState,
};

use super::{
    Hints,
    names::Names,
    tokens::{Token, Transcript, Vocabulary, notes_mumbling, spoken_words},
};
use crate::engine::{threads, unloadable};

/// The encoder has one position for each 20 ms.
const SAMPLES_PER_POSITION: usize = RATE as usize / 50;
const ALL_POSITIONS: usize = 1_500;
/// Any narrower, and short requests gain errors faster than they save time.
const FEWEST_POSITIONS: usize = 192;
/// The decoder needs to see some silence to know that the speech is over.
const MARGIN: usize = 32;
const CONTEXT_WORDS: usize = 24;
/// A token is hundreds of tiny steps, and ggml's threads spin between them. One that takes this long
/// shows that a thread is sharing its core, and fewer threads will be quicker.
const CROWDED_TOKEN: Duration = Duration::from_millis(60);

/// How much sound the encoder looks at. Its time is in proportion.
#[derive(Clone, Copy)]
pub(super) enum Window {
    /// Little more than the speech.
    Tight,
    /// The thirty seconds that it was trained on.
    Whole,
}

pub(super) struct Whisper {
    model: WhisperContext,
    state: WhisperState,
    vocabulary: Vocabulary,
}

impl Whisper {
    pub fn load(path: &Path) -> Result<Self> {
        whisper_rs::install_logging_hooks();
        let model = WhisperContext::new_with_params(path, WhisperContextParameters::default())
            .map_err(|cause| unloadable(path, cause))?;
        let state = model.create_state().map_err(|cause| unloadable(path, cause))?;
        let vocabulary = Vocabulary { end: model.token_eot(), first_time: model.token_beg() };
        Ok(Self { model, state, vocabulary })
    }

    pub fn transcribe(
        &mut self,
        samples: &[f32],
        hints: &Hints,
        window: Window,
        unwanted: &CancellationToken,
    ) -> Result<String> {
        let length = samples.len().div_ceil(SAMPLES_PER_POSITION);
        let positions = match window {
            Window::Tight => (length + MARGIN).max(FEWEST_POSITIONS).next_multiple_of(MARGIN),
            Window::Whole => ALL_POSITIONS,
        };
        let names = self.names(&hints.names).map_err(failed)?;
        let before = self.last_words(&hints.before).map_err(failed)?;
        let mut attempt = |positions: usize, prompt: &[Token]| {
            self.encode(samples, positions.min(ALL_POSITIONS))?;
            self.decode(length, prompt, &names, unwanted)
        };
        let mut transcript = attempt(positions, &before).map_err(failed)?;
        // A narrow window and earlier words are the two things that send the decoder astray.
        let can_do_better = positions < ALL_POSITIONS || !before.is_empty();
        if transcript.went_astray()
            && can_do_better
            && !hints.provisional
            && !unwanted.is_cancelled()
        {
            transcript = attempt(positions * 2, &[]).map_err(failed)?;
        }
        let bytes: Result<Vec<_>, _> =
            transcript.words().map(|token| self.model.token_to_bytes(token)).collect();
        let text = String::from_utf8_lossy(&bytes.map_err(failed)?.concat()).into_owned();
        let words = if transcript.is_doubtful() { String::new() } else { spoken_words(&text) };
        let mumbled =
            if words.is_empty() { notes_mumbling(&text) } else { transcript.is_a_guess() };
        if mumbled {
            return Err(Error::new(ErrorCode::NotCaught, "Skippy could not make out the words."));
        }
        Ok(words)
    }

    fn encode(&mut self, samples: &[f32], positions: usize) -> Result<(), WhisperError> {
        let mut padded = samples.to_vec();
        padded.resize(samples.len().max(RATE as usize / 4), 0.0);
        // Only `full` can set the window. Given a tenth of a second to transcribe, it does that and
        // computes the spectrogram of all the samples, then returns.
        let mut parameters = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
        parameters.set_n_threads(threads() as i32);
        parameters.set_audio_ctx(positions as i32);
        parameters.set_duration_ms(100);
        parameters.set_print_progress(false);
        self.state.full(parameters, &padded)?;
        self.state.encode(0, threads())
    }

    fn decode(
        &mut self,
        length: usize,
        prompt: &[Token],
        names: &Names,
        unwanted: &CancellationToken,
    ) -> Result<Transcript, WhisperError> {
        let mut threads = threads();
        let mut past = 0;
        if !prompt.is_empty() {
            self.state.decode(&[&[self.model.token_prev()], prompt].concat(), 0, threads)?;
            past = 1 + prompt.len();
        }
        let mut transcript = Transcript::new(self.vocabulary, length);
        let mut next = Some(self.model.token_sot());
        while let Some(token) = next.filter(|_| !unwanted.is_cancelled()) {
            let began = Instant::now();
            self.state.decode(&[token], past, threads)?;
            if began.elapsed() > CROWDED_TOKEN {
                threads = threads.div_ceil(2);
            }
            next = transcript.choose(self.state.get_logits()?, self.model.token_nosp(), names);
            past += 1;
        }
        Ok(transcript)
    }

    fn names(&self, names: &[String]) -> Result<Names, WhisperError> {
        names
            .iter()
            .map(|name| self.tokens(&format!(" {name}")))
            .collect::<Result<_, _>>()
            .map(Names)
    }

    fn last_words(&self, before: &str) -> Result<Vec<Token>, WhisperError> {
        let last: Vec<&str> = before.split_whitespace().rev().take(CONTEXT_WORDS).collect();
        let text: String = last.iter().rev().flat_map(|word| [" ", word]).collect();
        let mut tokens = self.tokens(&text)?;
        Ok(tokens.split_off(tokens.len().saturating_sub(2 * CONTEXT_WORDS)))
    }

    fn tokens(&self, text: &str) -> Result<Vec<Token>, WhisperError> {
        self.model.tokenize(&text.replace('\0', ""), text.len())
    }
}

fn failed(cause: WhisperError) -> Error {
    Error::new(
        ErrorCode::Internal,
        format!("Skippy's hearing failed ({cause}). Say it again, or type it."),
    )
}
