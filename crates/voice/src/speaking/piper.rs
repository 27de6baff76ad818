//! Piper, in two steps: a plan of the whole phrase, and then its sound a stretch at a time. The second
//! step is most of the work, so the first stretch can play long before the last is made.

use std::{
    collections::HashMap,
    error, fs,
    path::Path,
    time::{Duration, Instant},
};

use rten::{Model, ModelOptions};
use rten_tensor::{NdTensor, Tensor, prelude::*};
use serde::Deserialize;
use skippy_audio::Sound;
use skippy_protocol::{Error, ErrorCode, Result};

use super::{
    Stretch,
    phonemes::{PUNCTUATION, Phonemiser},
};
use crate::engine::unloadable;

/// Each voice was recorded at its own level. This is the peak that all are brought to.
const PEAK: f32 = 0.55;
/// A voice's own settings vary its sounds and their lengths by more, which slurs a short phrase.
const MOST_NOISE: f32 = 0.333;
/// Given only a few words, a voice hesitates between them at random.
const LONGEST_HESITATION: Duration = Duration::from_millis(80);
/// The value in the graph that passes from the first step to the second.
const PLAN: &str = "/Mul_7_output_0";
// In the plan's frames, of about 12 ms.
const LONGEST_FIRST_STRETCH: usize = 40;
/// What the first stretch holds beyond the making of the second, for its silent start and a hiccup.
const SPARE: f32 = 18.0;
const SCRAP: usize = 22;
/// A sample depends on the frames around it. With this many, the joins cannot be heard.
const CONTEXT: usize = 7;

/// A phrase, of which the first `voiced` frames have been made into sound.
pub(super) struct Plan {
    frames: NdTensor<f32, 3>,
    voiced: usize,
    /// Sound that was made, and is kept for the next stretch.
    rest: Vec<f32>,
    /// The silence at the end of that sound. None if the phrase has pauses of its own.
    quiet: Option<Duration>,
    /// Something audible has been made.
    begun: bool,
}

impl Plan {
    pub fn is_voiced(&self) -> bool {
        self.voiced >= self.frames.size(2)
    }
}

pub(super) struct Piper {
    model: Model,
    config: Config,
    phonemiser: Phonemiser,
    gain: f32,
    /// The seconds that a second of sound last took to make.
    effort: f32,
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
        let mut piper = Self {
            model,
            phonemiser: Phonemiser::new(&config.espeak.voice)?,
            config,
            gain: 1.0,
            effort: 1.0,
        };
        // This also spends the model's slow first run.
        let sample = piper.synthesise("Hello there, how are you?", 1.0)?.samples;
        piper.gain = PEAK / sample.into_iter().map(f32::abs).fold(PEAK / 4.0, f32::max);
        Ok(piper)
    }

    pub fn rate(&self) -> u32 {
        self.config.audio.sample_rate
    }

    pub fn synthesise(&mut self, words: &str, speed: f32) -> Result<Sound> {
        let mut plan = self.plan(words, speed)?;
        Ok(self.voice(&mut plan, usize::MAX)?.sound)
    }

    pub fn plan(&mut self, words: &str, speed: f32) -> Result<Plan> {
        let phonemes = self.phonemiser.phonemes(words)?;
        let frames = self.encode(self.ids(&phonemes), speed).map_err(failed)?;
        let unbroken = !words.trim_end_matches(PUNCTUATION).contains(PUNCTUATION);
        Ok(Plan {
            frames,
            voiced: 0,
            rest: Vec::new(),
            quiet: unbroken.then_some(Duration::ZERO),
            begun: false,
        })
    }

    /// Each stretch is short enough to be made while those before it play.
    pub fn next_stretch(&mut self, plan: &mut Plan) -> Result<Stretch> {
        self.voice(plan, first_stretch(self.effort).max(plan.voiced * 3 / 2))
    }

    fn voice(&mut self, plan: &mut Plan, most: usize) -> Result<Stretch> {
        let (start, length) = (plan.voiced, plan.frames.size(2));
        // A scrap at the end would be mostly silence, which is cut only from the last stretch.
        let end = Some(start.saturating_add(most))
            .filter(|end| *end < length.saturating_sub(SCRAP))
            .unwrap_or(length);
        let seen = start.saturating_sub(CONTEXT)..length.min(end + CONTEXT);
        let began = Instant::now();
        let samples =
            self.decode(plan.frames.slice((.., .., seen.clone())).to_tensor()).map_err(failed)?;
        self.effort =
            began.elapsed().as_secs_f32() * self.rate() as f32 / samples.len().max(1) as f32;
        let per_frame = samples.len() / seen.len().max(1);
        let kept = samples
            .into_iter()
            .skip((start - seen.start) * per_frame)
            .take((end - start) * per_frame);
        let mut samples = std::mem::take(&mut plan.rest);
        samples.extend(kept.map(|sample| (sample * self.gain).clamp(-1.0, 1.0)));
        // Each stretch is resampled alone, so a join would click anywhere but at a zero crossing.
        let crossing = samples.windows(2).rposition(|pair| pair[0] * pair[1] <= 0.0);
        if let Some(crossing) = crossing.filter(|_| end < length) {
            plan.rest = samples.split_off(crossing + 1);
        }
        let mut sound = Sound { samples, rate: self.rate() };
        if !plan.begun {
            sound.trim_start();
        }
        if end == length {
            sound.trim_end();
        }
        if let Some(quiet) = &mut plan.quiet {
            sound.tighten(LONGEST_HESITATION, quiet);
        }
        plan.begun |= !sound.samples.is_empty();
        plan.voiced = end;
        Ok(Stretch { sound, reaches: if end == length { 1.0 } else { end as f32 / length as f32 } })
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

    fn encode(&self, ids: Vec<i32>, speed: f32) -> Result<NdTensor<f32, 3>, Box<dyn error::Error>> {
        let Scales { noise_scale, length_scale, noise_w } = self.config.inference;
        let (noise_scale, noise_w) = (noise_scale.min(MOST_NOISE), noise_w.min(MOST_NOISE));
        let inputs = vec![
            (self.model.node_id("input_lengths")?, NdTensor::from([ids.len() as i32]).into()),
            (self.model.node_id("input")?, NdTensor::from_data([1, ids.len()], ids).into()),
            (
                self.model.node_id("scales")?,
                NdTensor::from([noise_scale, length_scale / speed, noise_w]).into(),
            ),
        ];
        let wanted = [self.model.node_id(PLAN)?];
        let [output] = rten::thread_pool().run(|| {
            // rten draws the voice's noise from this thread's generator. Seeded, the same words
            // sound the same each time, so a misreading can be reproduced.
            fastrand::seed(0);
            self.model.run_n(inputs, wanted, None)
        })?;
        Ok(output.try_into()?)
    }

    fn decode(&self, frames: NdTensor<f32, 3>) -> Result<Vec<f32>, Box<dyn error::Error>> {
        let inputs = vec![(self.model.node_id(PLAN)?, frames.into())];
        let [output] = self.model.run_n(inputs, [self.model.node_id("output")?], None)?;
        Ok(Tensor::<f32>::try_from(output)?.into_data())
    }
}

/// The fewest frames that play for as long as the second stretch, half as long again, takes to make.
fn first_stretch(effort: f32) -> usize {
    let lasts =
        |frames: usize| frames as f32 >= SPARE + effort * (frames * 3 / 2 + 2 * CONTEXT) as f32;
    (0..LONGEST_FIRST_STRETCH).find(|frames| lasts(*frames)).unwrap_or(LONGEST_FIRST_STRETCH)
}

fn failed(cause: Box<dyn error::Error>) -> Error {
    let message = format!("Skippy's voice failed ({cause}). Choose another in Settings.");
    Error::new(ErrorCode::Internal, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quicker_machine_begins_with_a_shorter_stretch() {
        assert_eq!([0.05, 0.25, 2.0].map(first_stretch), [21, 35, LONGEST_FIRST_STRETCH]);
    }
}
