//! Piper voices. Piper looks for a voice's settings at its path plus `.json`.

use skippy_protocol::app::ModelKind;

use crate::machine::Machine;
use crate::model::{Model, Recipe, Source};

const REPOSITORY: &str = "rhasspy/piper-voices";
const REVISION: &str = "787e2bde51f316fdd6727dbe37b765f37c766413";

pub(super) static MODELS: &[Model] = &[
    Model {
        id: "john",
        kind: ModelKind::Voice,
        name: "John",
        note: "An American man.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_US/john/medium/en_US-john-medium.onnx",
                bytes: 63_531_379,
                sha256: "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
            },
            Source {
                path: "en/en_US/john/medium/en_US-john-medium.onnx.json",
                bytes: 4_965,
                sha256: "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
            },
        ],
        recipe: Recipe::Keep,
    },
    Model {
        id: "bryce",
        kind: ModelKind::Voice,
        name: "Bryce",
        note: "An American man.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_US/bryce/medium/en_US-bryce-medium.onnx",
                bytes: 63_531_379,
                sha256: "dc9caa6c313199ffb5ac698b6e542fa6cba388aeaf2731e25262e33b9810aef1",
            },
            Source {
                path: "en/en_US/bryce/medium/en_US-bryce-medium.onnx.json",
                bytes: 4_966,
                sha256: "7ceb1bc4af6d4e41b6d1edbb86c67e91e01eaa71f66db4cd0ae92ac704d415be",
            },
        ],
        recipe: Recipe::Keep,
    },
    Model {
        id: "norman",
        kind: ModelKind::Voice,
        name: "Norman",
        note: "An American man.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_US/norman/medium/en_US-norman-medium.onnx",
                bytes: 63_531_379,
                sha256: "b9739443232a80a59c7d18810dd856899bf16a7964725f5ab81ea49b1351cb71",
            },
            Source {
                path: "en/en_US/norman/medium/en_US-norman-medium.onnx.json",
                bytes: 4_968,
                sha256: "6c2db7f558a4a8deb9fe822583c1c5105f6c4e834dd0f9de8ad17a888ee9fe1d",
            },
        ],
        recipe: Recipe::Keep,
    },
    Model {
        id: "kristin",
        kind: ModelKind::Voice,
        name: "Kristin",
        note: "An American woman.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_US/kristin/medium/en_US-kristin-medium.onnx",
                bytes: 63_531_379,
                sha256: "5849957f929cbf720c258f8458692d6103fff2f0e3d3b19c8259474bb06a18d4",
            },
            Source {
                path: "en/en_US/kristin/medium/en_US-kristin-medium.onnx.json",
                bytes: 4_968,
                sha256: "5681426d4aead22195de70531eeeeddb46493cfaffc5764b2ea3db73428b651c",
            },
        ],
        recipe: Recipe::Keep,
    },
    Model {
        id: "ljspeech",
        kind: ModelKind::Voice,
        name: "Linda",
        note: "An American woman.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
                bytes: 63_531_379,
                sha256: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
            },
            Source {
                path: "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx.json",
                bytes: 4_972,
                sha256: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
            },
        ],
        recipe: Recipe::Keep,
    },
    Model {
        id: "cori",
        kind: ModelKind::Voice,
        name: "Cori",
        note: "A British woman. A larger model, so slower to start speaking.",
        needs: Machine { memory_gb: 2, cores: 4 },
        repository: REPOSITORY,
        revision: REVISION,
        sources: &[
            Source {
                path: "en/en_GB/cori/high/en_GB-cori-high.onnx",
                bytes: 114_219_352,
                sha256: "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
            },
            Source {
                path: "en/en_GB/cori/high/en_GB-cori-high.onnx.json",
                bytes: 4_963,
                sha256: "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec",
            },
        ],
        recipe: Recipe::Keep,
    },
];
