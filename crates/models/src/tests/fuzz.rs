//! Sources with absurd, missing or inconsistent values are refused, or give a file that adds up.

use std::io;

use serde_json::{Value, json};
use skippy_fuzzing::{Case, fuzz};

use super::converting::Reader;
use super::*;
use crate::convert::{self, Encoding};
use crate::job::Job;

/// Each file by its name. A safetensors file is given as its header.
fn llama() -> Value {
    json!({
        "config.json": {
            "model_type": "llama", "vocab_size": 3, "max_position_embeddings": 64, "hidden_size": 32,
            "intermediate_size": 96, "num_hidden_layers": 1, "num_attention_heads": 8,
            "num_key_value_heads": 2, "rms_norm_eps": 0.25, "rope_theta": 1000,
            "bos_token_id": 0, "eos_token_id": 2,
        },
        "tokenizer.json": {
            "model": { "vocab": { "a": 0, "aa": 1 }, "merges": [["a", "a"]] },
            "added_tokens": [{ "id": 2, "content": "<end>", "special": true }],
        },
        "tokenizer_config.json": { "chat_template": "{{ messages }}" },
        "model.safetensors": {
            "model.layers.0.self_attn.k_proj.weight": { "dtype": "F16", "shape": [8, 32] },
            "model.norm.weight": { "dtype": "F32", "shape": [32] },
        },
    })
}

fn whisper() -> Value {
    json!({
        "config.json": {
            "vocab_size": 9, "d_model": 32, "num_mel_bins": 2,
            "max_source_positions": 15, "encoder_attention_heads": 4, "encoder_layers": 1,
            "max_target_positions": 7, "decoder_attention_heads": 8, "decoder_layers": 3,
        },
        "preprocessor_config.json": { "mel_filters": [[0.5, 0, 1], [2, 3, 4]] },
        "vocab.json": { "!": 0, "Ġa": 1, "Ċ": 2 },
        "model.safetensors": {
            "model.encoder.conv1.bias": { "dtype": "F32", "shape": [4] },
            "model.encoder.conv1.weight": { "dtype": "BF16", "shape": [4, 2, 3] },
        },
    })
}

/// The offsets are made to suit the shapes, or the header's own check would refuse nearly all.
fn safetensors(mut header: Value) -> Vec<u8> {
    let mut end = 0_u64;
    let tensors = header.as_object_mut().into_iter().flat_map(|all| all.values_mut());
    for tensor in tensors.filter(|tensor| tensor.is_object()) {
        let sizes = tensor["shape"].as_array().into_iter().flatten().filter_map(Value::as_u64);
        let bytes = sizes.fold(if tensor["dtype"] == "F32" { 4 } else { 2 }, u64::saturating_mul);
        tensor["data_offsets"] = json!([end, end.saturating_add(bytes)]);
        end = end.saturating_add(bytes);
    }
    let (header, data) = (header.to_string(), vec![0x3c; end.min(1 << 16) as usize]);
    [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()
}

/// `spoil` is given each file's bytes.
fn converted(sources: &Value, mut spoil: impl FnMut(Vec<u8>) -> Vec<u8>) -> io::Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    for (name, value) in sources.as_object().into_iter().flatten() {
        let is_json = name.ends_with(".json");
        let bytes = if is_json { value.to_string().into() } else { safetensors(value.clone()) };
        fs::write(folder.path().join(name), spoil(bytes))?;
    }
    let (mut file, mut job) = (Vec::new(), Job::new(&WREN, Arc::new(|_| {})));
    match sources.get("vocab.json") {
        Some(_) => convert::whisper(folder.path(), &mut file, &mut job)?,
        None => convert::llama(folder.path(), Encoding::Q4_0, "smollm", &mut file, &mut job)?,
    }
    Ok(file)
}

fn spoiled(case: &mut Case, sources: &Value) -> Option<Vec<u8>> {
    let sources = case.json(sources, &["F32", "F16", "BF16", "I16", "F4"]);
    let spoil = |file| if case.random.u8(..16) == 0 { case.bytes(&[file], &[]) } else { file };
    converted(&sources, spoil).ok()
}

fn bytes_of(shape: &[usize], ggml_type: usize) -> usize {
    let encodings = [Encoding::F32, Encoding::F16, Encoding::Q4_0, Encoding::Q8_0];
    let encoding = encodings.into_iter().find(|&it| it as usize == ggml_type).unwrap();
    encoding.bytes_for(shape.iter().product())
}

#[test]
fn a_llama_holds_what_its_header_promises() {
    fuzz(300, |case| {
        let Some(bytes) = spoiled(case, &llama()) else { return false };
        let mut file = Reader(&bytes[8..]);
        let (tensors, mut keys, mut end) = (file.integer(8), json!({}), 0);
        for _ in 0..file.integer(8) {
            let (key, kind) = (file.text(), file.integer(4));
            keys[key] = file.gguf_value(kind);
        }
        let tokens = keys["tokenizer.ggml.tokens"].as_array().unwrap().len() as u64;
        assert!(keys["tokenizer.ggml.eos_token_id"].as_u64().unwrap() < tokens, "no such token");
        for _ in 0..tensors {
            let (_name, dimensions) = (file.text(), file.integer(4));
            let size = bytes_of(&file.integers(dimensions, 8), file.integer(4));
            assert_eq!(file.integer(8), end);
            end += size.next_multiple_of(32);
        }
        assert_eq!((bytes.len() - file.0.len()).next_multiple_of(32) + end, bytes.len());
        true
    });
}

#[test]
fn a_whisper_reads_to_its_last_byte() {
    fuzz(300, |case| {
        let Some(bytes) = spoiled(case, &whisper()) else { return false };
        let mut file = Reader(&bytes[48..]);
        let filters = file.integer(4) * file.integer(4);
        file.bytes(4 * filters);
        for _ in 0..file.integer(4) {
            file.counted(4);
        }
        while !file.0.is_empty() {
            let [dimensions, name, ggml_type] = [(); 3].map(|()| file.integer(4));
            let size = bytes_of(&file.integers(dimensions, 4), ggml_type);
            file.bytes(name + size);
        }
        true
    });
}

#[test]
fn sources_that_do_not_add_up_are_refused_with_the_reason() {
    let keys = "/model.safetensors/model.layers.0.self_attn.k_proj.weight/shape";
    for (mut sources, place, value, reason) in [
        (llama(), "/config.json/num_attention_heads", json!(0), "32 in 0 heads"),
        (llama(), "/config.json/num_attention_heads", json!(64), "32 in 64 heads"),
        (llama(), "/config.json/num_attention_heads", json!(32), "32 in 32 heads"),
        (llama(), "/config.json/hidden_size", json!(0), "0 in 8 heads"),
        (llama(), "/config.json/eos_token_id", json!(3), "outside the vocabulary"),
        (llama(), keys, json!([7, 32]), "part of a head"),
        (llama(), keys, json!([8, 1_u64 << 40]), "ends after its file"),
        (whisper(), "/preprocessor_config.json/mel_filters/1", json!([2]), "another length"),
        (whisper(), "/vocab.json/!", json!(5), "with gaps"),
    ] {
        *sources.pointer_mut(place).unwrap() = value;
        let error = converted(&sources, |file| file).unwrap_err();
        assert!(error.to_string().contains(reason), "{place}: {error}");
    }
}
