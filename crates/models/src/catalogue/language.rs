//! Hugging Face's SmolLM language models.

use skippy_protocol::app::ModelKind;

use crate::convert::Encoding;
use crate::machine::Machine;
use crate::model::{Model, Recipe, Source};

const SMOLLM2_TOKENIZER: Source = Source {
    path: "tokenizer.json",
    bytes: 2_104_556,
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
};
const SMOLLM2_TOKENIZER_CONFIG: Source = Source {
    path: "tokenizer_config.json",
    bytes: 3_764,
    sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};

pub(super) static MODELS: &[Model] = &[
    Model {
        id: "smollm2-135m",
        kind: ModelKind::Language,
        name: "SmolLM2 135M",
        note: "Only for trying Skippy out: too small to talk sense.",
        needs: Machine { memory_gb: 1, cores: 1 },
        repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
        revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        sources: &[
            Source {
                path: "config.json",
                bytes: 861,
                sha256: "8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a",
            },
            SMOLLM2_TOKENIZER,
            SMOLLM2_TOKENIZER_CONFIG,
            Source {
                path: "model.safetensors",
                bytes: 269_060_552,
                sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
            },
        ],
        recipe: Recipe::Llama { megabytes: 145, encoding: Encoding::Q8_0, pre_tokenizer: "smollm" },
    },
    Model {
        id: "smollm2-1.7b",
        kind: ModelKind::Language,
        name: "SmolLM2 1.7B",
        note: "A starter: fine for simple chat, and often wrong about facts.",
        needs: Machine { memory_gb: 4, cores: 2 },
        repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision: "31b70e2e869a7173562077fd711b654946d38674",
        sources: &[
            Source {
                path: "config.json",
                bytes: 908,
                sha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
            },
            SMOLLM2_TOKENIZER,
            SMOLLM2_TOKENIZER_CONFIG,
            Source {
                path: "model.safetensors",
                bytes: 3_422_777_952,
                sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
            },
        ],
        recipe: Recipe::Llama {
            megabytes: 1_016,
            encoding: Encoding::Q4_0,
            pre_tokenizer: "smollm",
        },
    },
    Model {
        id: "smollm3-3b",
        kind: ModelKind::Language,
        name: "SmolLM3 3B",
        note: "Larger and more capable, for a faster machine.",
        needs: Machine { memory_gb: 8, cores: 4 },
        repository: "HuggingFaceTB/SmolLM3-3B",
        revision: "fcdab600285a1a9288ed2b08a38e2499bb9cca79",
        sources: &[
            Source {
                path: "config.json",
                bytes: 1_915,
                sha256: "c72b1031274ff4626e434d0019e88e95a767460135db9ee492eb80652b786af1",
            },
            Source {
                path: "tokenizer.json",
                bytes: 17_208_819,
                sha256: "7b6a500b662a34eb3f0374db856ba4ad7de4c81040571d78dc0d357238930005",
            },
            Source {
                path: "chat_template.jinja",
                bytes: 5_572,
                sha256: "a67c8ce5792ac7cabbdd2c00d55bcea8e5f634408502ac27473e5a02366cab39",
            },
            Source {
                path: "model-00001-of-00002.safetensors",
                bytes: 4_966_315_264,
                sha256: "e5eed4113a925264c33e3cdf76cd9f547c06a207ef2270914a7274a2bf685ffd",
            },
            Source {
                path: "model-00002-of-00002.safetensors",
                bytes: 1_183_919_744,
                sha256: "6c3ad90646457295723e4da5ee8afac47006e20407b122df5174693dd8d68a43",
            },
        ],
        recipe: Recipe::Llama {
            megabytes: 1_870,
            encoding: Encoding::Q4_0,
            pre_tokenizer: "llama-bpe",
        },
    },
];
