//! MiniLM on rten.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool};
use rten_tensor::{NdTensor, Tensor};
use skippy_models::MEANING;
use skippy_protocol::{Error, ErrorCode, Result};

use super::DIMENSIONS;
use super::word_pieces::WordPieces;

type Failure = Box<dyn std::error::Error>;

/// Each lane has a thread of its own, apart from the pool that the voice uses.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    Urgent,
    Bulk,
}

pub(super) struct Encoder {
    model: Model,
    pub word_pieces: WordPieces,
    lanes: [Arc<ThreadPool>; 2],
}

impl Encoder {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || -> Result<Self, Failure> {
            let vocabulary = fs::read_to_string(path.with_file_name("vocab.txt"))?;
            let encoder = Self {
                // Packing the weights would otherwise be most of the work on a short text.
                model: ModelOptions::with_all_ops().prepack_weights(true).load_file(path)?,
                word_pieces: WordPieces::new(&vocabulary).ok_or("its vocabulary is not BERT's")?,
                lanes: [(); 2].map(|()| Arc::new(ThreadPool::with_num_threads(1))),
            };
            // The first run plans the graph.
            encoder.run("", Lane::Urgent)?;
            Ok(encoder)
        };
        load().map_err(|cause| {
            let message = format!(
                "The model at {} could not be loaded ({cause}). Delete it, and Skippy will \
                 download it again.",
                path.display()
            );
            Error::new(ErrorCode::ModelCorrupt, message)
        })
    }

    pub fn encode(&self, text: &str, lane: Lane) -> Result<Vec<f32>> {
        self.run(text, lane).map_err(|cause| {
            let message = format!("{} failed ({cause}). Run `skippy doctor`.", MEANING.name);
            Error::new(ErrorCode::Internal, message)
        })
    }

    /// Texts are never batched: the model scales its 8-bit numbers to its whole input, so a
    /// vector would depend on the texts beside it.
    fn run(&self, text: &str, lane: Lane) -> Result<Vec<f32>, Failure> {
        let ids = self.word_pieces.ids(text);
        let shape = [1, ids.len()];
        let inputs = vec![
            (self.model.node_id("input_ids")?, NdTensor::from_data(shape, ids).into()),
            (self.model.node_id("attention_mask")?, NdTensor::full(shape, 1_i32).into()),
            (self.model.node_id("token_type_ids")?, NdTensor::full(shape, 0_i32).into()),
        ];
        let options =
            RunOptions::default().with_thread_pool(Some(self.lanes[lane as usize].clone()));
        let [tokens] =
            self.model.run_n(inputs, [self.model.node_id("last_hidden_state")?], Some(options))?;

        let mut sum = vec![0.0; DIMENSIONS];
        for token in Tensor::<f32>::try_from(tokens)?.into_data().chunks(DIMENSIONS) {
            sum.iter_mut().zip(token).for_each(|(sum, value)| *sum += value);
        }
        let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt();
        Ok(sum.into_iter().map(|value| value / length).collect())
    }
}
