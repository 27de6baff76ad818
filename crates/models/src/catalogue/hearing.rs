//! OpenAI's English Whisper models.

use skippy_protocol::app::ModelKind;

use crate::machine::Machine;
use crate::model::{Model, Recipe, Source};

const PREPROCESSOR: Source = Source {
    path: "preprocessor_config.json",
    bytes: 184_990,
    sha256: "9b5cd03a36fbb8a627c64d98a5b5b126ead95a77720723944487311f0110b666",
};
const VOCABULARY: Source = Source {
    path: "vocab.json",
    bytes: 798_156,
    sha256: "3ba3c3109ff33976c4bd966589c11ee14fcaa1f4c9e5e154c2ed7f99d80709e7",
};

pub(super) static MODELS: &[Model] = &[
    Model {
        id: "whisper-tiny.en",
        kind: ModelKind::Hearing,
        name: "Whisper tiny",
        note: "The quickest, and the most likely to mishear.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: "openai/whisper-tiny.en",
        revision: "87c7102498dcde7456f24cfd30239ca606ed9063",
        sources: &[
            Source {
                path: "config.json",
                bytes: 1_937,
                sha256: "b5366317df280f79e6cc366f259f379674f81a8721d458acf2e00680ccb10b1d",
            },
            PREPROCESSOR,
            VOCABULARY,
            Source {
                path: "model.safetensors",
                bytes: 151_060_136,
                sha256: "db59695928ded6043adaef491a53ef4e12da9611184d77c53baa691a60b958ad",
            },
        ],
        recipe: Recipe::Whisper { megabytes: 78 },
    },
    Model {
        id: "whisper-base.en",
        kind: ModelKind::Hearing,
        name: "Whisper base",
        note: "Quick and accurate enough for most homes.",
        needs: Machine { memory_gb: 1, cores: 2 },
        repository: "openai/whisper-base.en",
        revision: "911407f4214e0e1d82085af863093ec0b66f9cd6",
        sources: &[
            Source {
                path: "config.json",
                bytes: 1_937,
                sha256: "160c1df40a60d4ef5a6014d536fd845c33aabfd1f318458ac7f87cfe91ebbe76",
            },
            PREPROCESSOR,
            VOCABULARY,
            Source {
                path: "model.safetensors",
                bytes: 290_401_888,
                sha256: "d4dd5542fd6a1d35639e21384238f3bfe6c557c849d392b5905d33ee29e71db5",
            },
        ],
        recipe: Recipe::Whisper { megabytes: 148 },
    },
    Model {
        id: "whisper-small.en",
        kind: ModelKind::Hearing,
        name: "Whisper small",
        note: "The most accurate, and slower to answer.",
        needs: Machine { memory_gb: 2, cores: 4 },
        repository: "openai/whisper-small.en",
        revision: "e8727524f962ee844a7319d92be39ac1bd25655a",
        sources: &[
            Source {
                path: "config.json",
                bytes: 1_943,
                sha256: "3441094addfb2a31ef62ea117e95bd6e437bbad8e93d3697fe420a4a6d3603a5",
            },
            PREPROCESSOR,
            VOCABULARY,
            Source {
                path: "model.safetensors",
                bytes: 966_992_008,
                sha256: "6014ac49b506df900f66f4aca6b0801eed7245594ace97bcaf73e0ae5b863066",
            },
        ],
        recipe: Recipe::Whisper { megabytes: 488 },
    },
];
