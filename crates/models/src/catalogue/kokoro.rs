//! Kokoro's voices: one large model, and a small file for each.

use skippy_protocol::app::ModelKind;

use crate::machine::Machine;
use crate::model::{Model, Recipe, Source};

pub(super) static MODELS: &[Model] = &[
    voice(
        "heart",
        "Heart",
        "An American woman. More natural, but slower to start speaking.",
        "af_heart.bin",
    ),
    voice(
        "michael",
        "Michael",
        "An American man. More natural, but slower to start speaking.",
        "am_michael.bin",
    ),
    voice(
        "emma",
        "Emma",
        "A British woman. More natural, but slower to start speaking.",
        "bf_emma.bin",
    ),
    voice(
        "george",
        "George",
        "A British man. More natural, but slower to start speaking.",
        "bm_george.bin",
    ),
];

const SOURCES: &[Source] = &[
    Source {
        path: "onnx/model.onnx",
        bytes: 325_532_232,
        sha256: "8fbea51ea711f2af382e88c833d9e288c6dc82ce5e98421ea61c058ce21a34cb",
    },
    Source {
        path: "tokenizer.json",
        bytes: 3_497,
        sha256: "77a02c8e164413299b4b4c403b14f8e0e1c1b727db4d46a09d6327b861060a34",
    },
    Source {
        path: "voices/af_heart.bin",
        bytes: 522_240,
        sha256: "d583ccff3cdca2f7fae535cb998ac07e9fcb90f09737b9a41fa2734ec44a8f0b",
    },
    Source {
        path: "voices/am_michael.bin",
        bytes: 522_240,
        sha256: "1d1f21dd8da39c30705cd4c75d039d265e9bc4a2a93ed09bc9e1b1225eb95ba1",
    },
    Source {
        path: "voices/bf_emma.bin",
        bytes: 522_240,
        sha256: "669fe0647f9dd04fcab92f1439a40eeb4c8b4ab1f82e4996fe3d918ce4a63b73",
    },
    Source {
        path: "voices/bm_george.bin",
        bytes: 522_240,
        sha256: "c4b235a4c1f2cd3b939fed08b899ce9385638b763f7b73a59616c4fc9bd6c9bc",
    },
];

const fn voice(
    id: &'static str,
    name: &'static str,
    note: &'static str,
    file: &'static str,
) -> Model {
    Model {
        id,
        kind: ModelKind::Voice,
        name,
        note,
        needs: Machine { memory_gb: 8, cores: 8 },
        repository: "onnx-community/Kokoro-82M-v1.0-ONNX",
        revision: "1939ad2a8e416c0acfeecc08a694d14ef25f2231",
        sources: SOURCES,
        recipe: Recipe::Kokoro { voice: file },
    }
}
