//! Softmax regression by AdaGrad.

use std::collections::HashMap;

use fastrand::Rng;
use skippy_meaning::reading::learning::{Feature, Label, Occasion, softmax};
use skippy_meaning::{DIMENSIONS, Embedder};

use crate::Outcome;

const EPOCHS: usize = 8;

pub struct Example<L> {
    pub features: Vec<Feature>,
    /// The words that it teaches, as the vocabulary holds them.
    pub entries: Vec<[u8; 4]>,
    /// What is embedded. None teaches the n-grams alone.
    pub text: Option<String>,
    pub occasion: Option<Occasion>,
    /// None teaches that every class is as likely as another.
    pub label: Option<L>,
}

struct Row<L> {
    inputs: Vec<(usize, f32)>,
    label: Option<L>,
}

/// The heads share many texts.
pub struct Embeddings {
    embedder: Embedder,
    known: HashMap<String, Vec<f32>>,
}

impl Embeddings {
    pub fn new(embedder: Embedder) -> Self {
        Self { embedder, known: HashMap::new() }
    }

    async fn of(&mut self, text: &str) -> Outcome<&[f32]> {
        if !self.known.contains_key(text) {
            self.known.insert(text.into(), self.embedder.embed(text).await?);
        }
        Ok(&self.known[text])
    }
}

/// The bytes of `Label::WEIGHTS`. The n-grams' rows and the embedding's are fitted apart, so that
/// the first can stand alone.
pub async fn fit<L: Label>(
    examples: &[Example<L>],
    embeddings: &mut Embeddings,
) -> Outcome<Vec<u8>> {
    let hashed = examples.iter().map(|Example { features, label, .. }| Row {
        inputs: features.iter().map(|it| (it.hash as usize % L::BUCKETS, it.value)).collect(),
        label: *label,
    });
    let mut weights = regress(hashed.collect(), L::BUCKETS, 0.4, 0.35);

    let (mut embedded, mut dimensions) = (Vec::new(), DIMENSIONS);
    for Example { text, occasion, label, .. } in examples {
        let Some(text) = text else { continue };
        let embedding = embeddings.of(text).await?;
        let embedding = occasion.map_or(embedding.to_vec(), |it| it.embedding(embedding));
        dimensions = dimensions.max(embedding.len());
        let inputs = embedding.into_iter().enumerate().filter(|(_, value)| *value != 0.0);
        embedded.push(Row { inputs: inputs.collect(), label: *label });
    }
    if !embedded.is_empty() {
        weights.extend(regress(embedded, dimensions, 0.6, 0.0));
    }

    let scale = weights.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs())) / 127.0;
    let bytes = weights.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned());
    Ok(scale.to_le_bytes().into_iter().chain(bytes).collect())
}

/// Dropping inputs at random keeps a head from resting on any one of them.
fn regress<L: Label>(mut rows: Vec<Row<L>>, inputs: usize, rate: f32, dropout: f32) -> Vec<f32> {
    let classes = L::ALL.len();
    let mut rng = Rng::with_seed(1);
    let mut weights = vec![0.0_f32; inputs * classes];
    let mut squares = vec![1e-3_f32; inputs * classes];
    for _ in 0..EPOCHS {
        rng.shuffle(&mut rows);
        for Row { inputs, label } in &rows {
            let kept = inputs.iter().filter(|_| rng.f32() >= dropout);
            let kept: Vec<_> = kept.map(|(at, it)| (at * classes, it / (1.0 - dropout))).collect();
            let mut errors = vec![0.0; classes];
            for &(at, value) in &kept {
                errors.iter_mut().zip(&weights[at..]).for_each(|(sum, it)| *sum += it * value);
            }
            softmax(&mut errors);
            for (error, class) in errors.iter_mut().zip(L::ALL) {
                *error -= label.map_or(1.0 / classes as f32, |label| f32::from(label == *class));
            }
            for &(at, value) in &kept {
                let row = weights[at..].iter_mut().zip(&mut squares[at..]);
                for ((weight, square), error) in row.zip(&errors) {
                    let slope = error * value;
                    *square += slope * slope;
                    *weight -= rate * slope / square.sqrt();
                }
            }
        }
    }
    weights
}
