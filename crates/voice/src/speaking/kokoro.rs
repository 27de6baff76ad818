use std::{collections::HashMap, fs, path::Path};

use rten::{Model, ModelOptions};
use rten_tensor::{NdTensor, Tensor};
use serde::Deserialize;
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode, Result};

use super::phonemes::Phonemiser;
use crate::engine::unloadable;

pub(super) const RATE: u32 = 24_000;
/// The numbers that describe a voice.
const STYLE: usize = 256;
/// The model reads 512 symbols, with this one at each end.
const EDGE: i32 = 0;
const MOST_PHONEMES: usize = 509;
/// All that the graph's second half takes from its first.
const FEATURES: &str = "/decoder/decoder/generator/LeakyRelu_output_0";
const SPECTRUM: &str = "/decoder/decoder/generator/Concat_3_output_0";

pub(super) struct Kokoro {
    model: Model,
    ids: HashMap<char, i32>,
    /// One style for each length of phrase, from none to `MOST_PHONEMES`.
    styles: Vec<f32>,
    phonemiser: Phonemiser,
}

#[derive(Deserialize)]
struct Tokenizer {
    model: Symbols,
}

#[derive(Deserialize)]
struct Symbols {
    vocab: HashMap<char, i32>,
}

impl Kokoro {
    /// The first letter of a voice's file gives its accent.
    pub fn load(path: &Path, voice: &str) -> Result<Self> {
        let beside = |name| {
            let path = path.with_file_name(name);
            fs::read(&path).map_err(|cause| unloadable(&path, cause))
        };
        let tokenizer: Tokenizer = serde_json::from_slice(&beside("tokenizer.json")?)
            .map_err(|cause| unloadable(path, cause))?;
        let styles = beside(voice)?.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let model = ModelOptions::with_all_ops()
            .load_file(path)
            .map_err(|cause| unloadable(path, cause))?;
        let phonemiser = Phonemiser::new(if voice.starts_with('a') { "en-us" } else { "en" })?;
        let mut kokoro = Self { model, ids: tokenizer.model.vocab, styles, phonemiser };
        // This also spends the model's slow first run.
        if kokoro.synthesise("Hi.", 1.0)?.samples.is_empty() {
            return Err(unloadable(path, "it makes no sound"));
        }
        Ok(kokoro)
    }

    pub fn synthesise(&mut self, words: &str, speed: f32) -> Result<Sound> {
        let phonemes = self.phonemiser.phonemes(words)?;
        let ids: Vec<i32> =
            phonemes.chars().filter_map(|symbol| self.ids.get(&english(symbol))).copied().collect();
        let mut sound = Sound { samples: Vec::new(), rate: RATE };
        for ids in ids.chunks(MOST_PHONEMES) {
            let samples = self.run(ids, speed).map_err(|cause| {
                Error::new(
                    ErrorCode::Internal,
                    format!("Skippy's voice failed ({cause}). Choose another in Settings."),
                )
            })?;
            sound.samples.extend(samples.into_iter().map(|sample| sample.clamp(-1.0, 1.0)));
        }
        sound.trim();
        Ok(sound)
    }

    /// The graph takes the phase of a silent frequency as the angle of 0/0, which in rten's exact
    /// transform is NaN and spoils every sample. So it is run in two halves, and mended between.
    fn run(&self, ids: &[i32], speed: f32) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
        let node = |name| self.model.node_id(name);
        let style = self.styles.chunks_exact(STYLE).nth(ids.len()).ok_or("its file is short")?;
        let style = NdTensor::from_data([1, STYLE], style.to_vec());
        let ids = [&[EDGE], ids, &[EDGE]].concat();
        let inputs = vec![
            (node("input_ids")?, NdTensor::from_data([1, ids.len()], ids).into()),
            (node("style")?, style.clone().into()),
            (node("speed")?, NdTensor::from([speed]).into()),
        ];
        let [features, spectrum] =
            self.model.run_n(inputs, [node(FEATURES)?, node(SPECTRUM)?], None)?;

        let mut spectrum = Tensor::<f32>::try_from(spectrum)?;
        spectrum.apply(|&value| if value.is_nan() { 0.0 } else { value });
        let inputs = vec![
            (node(FEATURES)?, features.into()),
            (node(SPECTRUM)?, spectrum.into()),
            (node("style")?, style.into()),
        ];
        let [output] = self.model.run_n(inputs, [node("waveform")?], None)?;
        Ok(Tensor::<f32>::try_from(output)?.into_data())
    }
}

/// espeak-ng gives some sounds that Kokoro has met only in other languages.
fn english(symbol: char) -> char {
    match symbol {
        'ʲ' => 'j',
        'r' => 'ɹ',
        'x' => 'k',
        'ɬ' => 'l',
        _ => symbol,
    }
}
