use std::{collections::HashMap, fs, path::Path};

use rten::{Model, ModelOptions};
use rten_tensor::{NdTensor, Tensor};
use serde::Deserialize;
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode, Result};

use super::phonemes::Phonemiser;
use crate::engine::unloadable;

/// Each voice was recorded at its own level. This is the peak that all are brought to.
const PEAK: f32 = 0.55;

pub(super) struct Piper {
    model: Model,
    config: Config,
    phonemiser: Phonemiser,
    gain: f32,
}

#[derive(Deserialize)]
struct Config {
    audio: Audio,
    espeak: Accent,
    inference: Scales,
    phoneme_id_map: HashMap<String, Vec<i32>>,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: u32,
}

#[derive(Deserialize)]
struct Accent {
    voice: String,
}

#[derive(Deserialize)]
struct Scales {
    noise_scale: f32,
    length_scale: f32,
    noise_w: f32,
}

impl Piper {
    pub fn load(path: &Path) -> Result<Self> {
        let config_path = path.with_added_extension("json");
        let config = fs::read(&config_path).map_err(|cause| unloadable(&config_path, cause))?;
        let config: Config =
            serde_json::from_slice(&config).map_err(|cause| unloadable(&config_path, cause))?;
        let model = ModelOptions::with_all_ops()
            .load_file(path)
            .map_err(|cause| unloadable(path, cause))?;
        let mut piper =
            Self { model, phonemiser: Phonemiser::new(&config.espeak.voice)?, config, gain: 1.0 };
        // This also spends the model's slow first run.
        let sample = piper.synthesise("Hello there, how are you?", 1.0)?.samples;
        piper.gain = PEAK / sample.into_iter().map(f32::abs).fold(PEAK / 4.0, f32::max);
        Ok(piper)
    }

    pub fn rate(&self) -> u32 {
        self.config.audio.sample_rate
    }

    pub fn synthesise(&mut self, words: &str, speed: f32) -> Result<Sound> {
        let phonemes = self.phonemiser.phonemes(words)?;
        let ids = self.ids(&phonemes);
        let samples = self.run(ids, speed).map_err(|cause| {
            Error::new(
                ErrorCode::Internal,
                format!("Skippy's voice failed ({cause}). Choose another in Settings."),
            )
        })?;
        let samples =
            samples.into_iter().map(|sample| (sample * self.gain).clamp(-1.0, 1.0)).collect();
        let mut sound = Sound { samples, rate: self.rate() };
        sound.trim();
        Ok(sound)
    }

    /// `^` and `$` mark the ends, and `_` goes between any two symbols.
    fn ids(&self, phonemes: &str) -> Vec<i32> {
        let id =
            |symbol: char| self.config.phoneme_id_map.get(symbol.encode_utf8(&mut [0; 4]) as &str);
        let known = "^".chars().chain(phonemes.chars()).filter_map(id);
        known
            .flat_map(|symbol| [Some(symbol), id('_')])
            .chain([id('$')])
            .flatten()
            .flatten()
            .copied()
            .collect()
    }

    fn run(&self, ids: Vec<i32>, speed: f32) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
        let Scales { noise_scale, length_scale, noise_w } = self.config.inference;
        let inputs = vec![
            (self.model.node_id("input_lengths")?, NdTensor::from([ids.len() as i32]).into()),
            (self.model.node_id("input")?, NdTensor::from_data([1, ids.len()], ids).into()),
            (
                self.model.node_id("scales")?,
                NdTensor::from([noise_scale, length_scale / speed, noise_w]).into(),
            ),
        ];
        let wanted = [self.model.node_id("output")?];
        let [output] = rten::thread_pool().run(|| {
            // rten draws the voice's noise from this thread's generator. Seeded, the same words
            // sound the same each time, so a misreading can be reproduced.
            fastrand::seed(0);
            self.model.run_n(inputs, wanted, None)
        })?;
        Ok(Tensor::<f32>::try_from(output)?.into_data())
    }
}
