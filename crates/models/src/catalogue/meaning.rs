//! The sentence encoder behind recall and the claim check.

use skippy_protocol::app::ModelKind;

use crate::machine::Machine;
use crate::model::{Model, Recipe, Source};

/// Stored vectors and trained classifiers are this model's, so there is no other to choose.
pub static MEANING: Model = Model {
    id: "minilm-l6",
    kind: ModelKind::Meaning,
    name: "MiniLM",
    note: "Finds what was said by its meaning, and checks Skippy's claims.",
    needs: Machine { memory_gb: 1, cores: 1 },
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    sources: &[
        Source {
            path: "onnx/model_quantized.onnx",
            bytes: 22_972_370,
            sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        },
        Source {
            path: "vocab.txt",
            bytes: 231_508,
            sha256: "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3",
        },
    ],
    recipe: Recipe::Keep,
};
