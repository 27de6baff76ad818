//! Embeddings and small text classifiers.

mod embedder;
pub mod reading;

pub use embedder::*;
