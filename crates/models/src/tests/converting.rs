//! Tiny models go in, and the bytes that come out are read as the runtimes read them.

use half::{bf16, f16};
use safetensors::tensor::{Dtype, TensorView};
use serde_json::{Value, json};

use super::*;
use crate::Condition;
use crate::convert::Encoding;

/// Every value in a tensor's row is that row's number, counted from one.
fn safetensors(dtype: Dtype, tensors: &[(&str, &[usize])]) -> Vec<u8> {
    let fill = |shape: &[usize]| -> Vec<u8> {
        let rows = (0..shape.iter().product()).map(|at: usize| at / shape[shape.len() - 1] + 1);
        match dtype {
            Dtype::BF16 => rows.flat_map(|row| bf16::from_f32(row as f32).to_le_bytes()).collect(),
            _ => rows.flat_map(|row| (row as f32).to_le_bytes()).collect(),
        }
    };
    let data: Vec<_> = tensors.iter().map(|(_, shape)| fill(shape)).collect();
    let views = tensors.iter().zip(&data).map(|(&(name, shape), data)| {
        (name, TensorView::new(dtype, shape.to_vec(), data).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        self.0.split_off(..count).unwrap()
    }

    pub fn integer(&mut self, width: usize) -> usize {
        self.bytes(width).iter().rev().fold(0, |high, &byte| high << 8 | usize::from(byte))
    }

    pub fn integers(&mut self, count: usize, width: usize) -> Vec<usize> {
        (0..count).map(|_| self.integer(width)).collect()
    }

    fn float(&mut self) -> f32 {
        f32::from_bits(self.integer(4) as u32)
    }

    pub fn counted(&mut self, width: usize) -> &'a [u8] {
        let length = self.integer(width);
        self.bytes(length)
    }

    pub fn text(&mut self) -> &'a str {
        str::from_utf8(self.counted(8)).unwrap()
    }

    pub fn gguf_value(&mut self, kind: usize) -> Value {
        match kind {
            4 | 5 => self.integer(4).into(),
            6 => self.float().into(),
            7 => (self.integer(1) == 1).into(),
            8 => self.text().into(),
            9 => {
                let kind = self.integer(4);
                (0..self.integer(8)).map(|_| self.gguf_value(kind)).collect()
            }
            other => panic!("unexpected GGUF type {other}"),
        }
    }
}

#[tokio::test]
async fn whisper_is_laid_out_for_whisper_cpp() {
    let config = json!({
        "vocab_size": 9, "d_model": 32, "num_mel_bins": 2,
        "max_source_positions": 15, "encoder_attention_heads": 4, "encoder_layers": 1,
        "max_target_positions": 7, "decoder_attention_heads": 8, "decoder_layers": 3,
    });
    let tensors = safetensors(
        Dtype::F32,
        &[
            ("model.decoder.embed_tokens.weight", &[70, 32]),
            ("model.decoder.layers.2.encoder_attn_layer_norm.bias", &[32]),
            ("model.encoder.conv1.bias", &[32]),
            ("model.encoder.conv1.weight", &[32, 2, 3]),
            ("model.encoder.embed_positions.weight", &[15, 32]),
            ("model.encoder.layer_norm.weight", &[32]),
            ("model.encoder.layers.0.self_attn.k_proj.weight", &[32, 32]),
        ],
    );
    let files = vec![
        ("config.json", config.to_string().into()),
        ("preprocessor_config.json", r#"{"mel_filters": [[0.5, 0, 1], [2, 3, 4]]}"#.into()),
        ("vocab.json", r#"{"ĠcafÃ©": 1, "Ċ": 2, "!": 0}"#.into()),
        ("model.safetensors", tensors),
    ];
    let scene = Scene::of(Recipe::Whisper { megabytes: 1 }, files, &[]).await;
    let file = fs::read(scene.cache.ensure(scene.model).await.unwrap()).unwrap();

    let mut file = Reader(&file);
    assert_eq!(file.bytes(4), b"lmgg");
    assert_eq!(file.integers(11, 4), [9, 15, 32, 4, 1, 7, 32, 8, 3, 2, 2001]);
    assert_eq!(file.integers(2, 4), [2, 3]);
    assert_eq!([(); 6].map(|()| file.float()), [0.5, 0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(file.integer(4), 3);
    assert_eq!([(); 3].map(|()| file.counted(4)), ["!", " café", "\n"].map(str::as_bytes));
    let expected: [(&str, &[usize], usize, usize); 7] = [
        ("decoder.token_embedding.weight", &[32, 70], 1, 70 * 64),
        ("decoder.blocks.2.cross_attn_ln.bias", &[32], 0, 32 * 4),
        ("encoder.conv1.bias", &[1, 32], 0, 32 * 4),
        ("encoder.conv1.weight", &[3, 2, 32], 1, 192 * 2),
        ("encoder.positional_embedding", &[32, 15], 0, 480 * 4),
        ("encoder.ln_post.weight", &[32], 0, 32 * 4),
        ("encoder.blocks.0.attn.key.weight", &[32, 32], 1, 32 * 64),
    ];
    for (name, shape, ggml_type, bytes) in expected {
        assert_eq!(file.integers(3, 4), [shape.len(), name.len(), ggml_type], "{name}");
        assert_eq!(file.integers(shape.len(), 4), shape, "{name}");
        assert_eq!(file.bytes(name.len()), name.as_bytes());
        file.bytes(bytes);
    }
    assert!(file.0.is_empty());

    assert!(scene.take_steps().contains(&Step::Converting));
    assert_eq!(names_in(&scene.slot().folder), ["installed.json", "lock", "wren-f16.bin"]);
}

async fn llama_with(last_tensor: &str) -> Scene {
    let config = json!({
        "model_type": "llama", "vocab_size": 5, "max_position_embeddings": 64, "hidden_size": 32,
        "intermediate_size": 96, "num_hidden_layers": 1, "num_attention_heads": 8,
        "num_key_value_heads": 2, "rms_norm_eps": 0.25, "rope_theta": 1000,
        "bos_token_id": 0, "eos_token_id": 0,
    });
    let tokenizer = json!({
        "model": {"vocab": {"<end>": 0, "a": 1, "b": 2, "ab": 3}, "merges": ["a b", ["ab", "b"]]},
        "added_tokens": [
            {"id": 0, "content": "<end>", "special": true},
            {"id": 4, "content": "<think>", "special": false},
        ],
    });
    let first_shard = safetensors(
        Dtype::BF16,
        &[
            ("model.embed_tokens.weight", &[5, 32]),
            ("model.layers.0.self_attn.k_proj.weight", &[8, 32]),
        ],
    );
    let second_shard = safetensors(
        Dtype::BF16,
        &[("model.layers.0.self_attn.v_proj.weight", &[8, 32]), (last_tensor, &[32])],
    );
    let files = vec![
        ("config.json", config.to_string().into()),
        ("tokenizer.json", tokenizer.to_string().into()),
        ("tokenizer_config.json", r#"{"chat_template": "{{ messages }}"}"#.into()),
        ("model-1.safetensors", first_shard),
        ("model-2.safetensors", second_shard),
    ];
    let recipe = Recipe::Llama { megabytes: 1, encoding: Encoding::Q4_0, pre_tokenizer: "smollm" };
    Scene::of(recipe, files, &[]).await
}

#[tokio::test]
async fn a_sharded_llama_is_laid_out_for_llama_cpp() {
    let scene = llama_with("model.norm.weight").await;
    let bytes = fs::read(scene.cache.ensure(scene.model).await.unwrap()).unwrap();

    let mut file = Reader(&bytes);
    assert_eq!(file.bytes(8), b"GGUF\x03\0\0\0");
    assert_eq!(file.integer(8), 4);
    let mut keys = json!({});
    for _ in 0..file.integer(8) {
        let (key, kind) = (file.text(), file.integer(4));
        keys[key] = file.gguf_value(kind);
    }
    assert_eq!(keys["general.architecture"], "llama");
    assert_eq!(keys["llama.attention.head_count_kv"], 2);
    assert_eq!(keys["llama.rope.dimension_count"], 4);
    assert_eq!(keys["llama.rope.freq_base"], 1000.0);
    assert_eq!(keys["tokenizer.ggml.pre"], "smollm");
    assert_eq!(keys["tokenizer.ggml.tokens"], json!(["<end>", "a", "b", "ab", "<think>"]));
    assert_eq!(keys["tokenizer.ggml.token_type"], json!([3, 1, 1, 1, 4]));
    assert_eq!(keys["tokenizer.ggml.merges"], json!(["a b", "ab b"]));
    assert_eq!(keys["tokenizer.chat_template"], "{{ messages }}");

    let expected: [(&str, &[usize], usize, usize); 4] = [
        ("token_embd.weight", &[32, 5], 8, 0),
        ("blk.0.attn_k.weight", &[32, 8], 2, 192),
        ("blk.0.attn_v.weight", &[32, 8], 2, 352),
        ("output_norm.weight", &[32], 0, 512),
    ];
    for (name, shape, ggml_type, offset) in expected {
        assert_eq!((file.text(), file.integer(4)), (name, shape.len()));
        assert_eq!(file.integers(shape.len(), 8), shape, "{name}");
        assert_eq!((file.integer(4), file.integer(8)), (ggml_type, offset), "{name}");
    }

    let data = &bytes[(bytes.len() - file.0.len()).next_multiple_of(32)..];
    // Each row is one Q4_0 block, whose scale is its value over -8.
    let rows_at = |offset: usize| -> Vec<f32> {
        let blocks = data[offset..].chunks(18).take(8);
        blocks.map(|block| f16::from_le_bytes([block[0], block[1]]).to_f32() * -8.0).collect()
    };
    assert_eq!(rows_at(192), [1.0, 3.0, 2.0, 4.0, 5.0, 7.0, 6.0, 8.0], "keys pair up by head");
    assert_eq!(rows_at(352), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], "values stay in order");
    assert_eq!(data[512..], 1.0_f32.to_le_bytes().repeat(32));
}

#[tokio::test]
async fn a_conversion_that_fails_keeps_the_download_and_installs_nothing() {
    let scene = llama_with("model.experts.weight").await;
    let error = scene.cache.ensure(scene.model).await.unwrap_err();
    assert!(error.message.contains("model.experts.weight is not supported"), "{error}");
    assert_eq!(scene.cache.inspect(scene.model).await, Condition::Missing);
    assert_eq!(names_in(&scene.slot().workshop()).len(), scene.model.sources.len());
    assert_eq!(scene.slot().downloaded_bytes(), scene.model.download_bytes());
}
