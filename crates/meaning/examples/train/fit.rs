//! Softmax regression by AdaGrad.

use fastrand::Rng;
use skippy_meaning::reading::learning::{Feature, Label, softmax};
use skippy_meaning::{DIMENSIONS, Embedder};

use crate::Outcome;

const EPOCHS: usize = 8;
/// Embedding is the slow part, and a head with so few weights needs fewer examples.
const EMBEDDED_FOR_EACH_CLASS: usize = 250;

pub struct Example<L> {
    pub features: Vec<Feature>,
    /// What is embedded. None for a head that reads n-grams alone.
    pub text: Option<String>,
    /// None teaches that every class is as likely as another.
    pub label: Option<L>,
}

struct Row<L> {
    inputs: Vec<(usize, f32)>,
    label: Option<L>,
}

/// The bytes of `Label::WEIGHTS`. The n-grams' rows and the embedding's are fitted apart, so that
/// the first can stand alone.
pub async fn fit<L: Label>(examples: &[Example<L>], embedder: &Embedder) -> Outcome<Vec<u8>> {
    let hashed = examples.iter().map(|Example { features, label, .. }| Row {
        inputs: features.iter().map(|it| (it.hash as usize % L::BUCKETS, it.value)).collect(),
        label: *label,
    });
    let mut weights = regress(hashed.collect(), L::BUCKETS, 0.4, 0.35);

    let mut embedded = Vec::new();
    let step = examples.len().div_ceil(EMBEDDED_FOR_EACH_CLASS * L::ALL.len().max(4)).max(1);
    for Example { text, label, .. } in examples.iter().step_by(step) {
        if let Some(text) = text {
            let inputs = embedder.embed(text).await?.into_iter().enumerate().collect();
            embedded.push(Row { inputs, label: *label });
        }
    }
    if !embedded.is_empty() {
        weights.extend(regress(embedded, DIMENSIONS, 0.6, 0.0));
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
