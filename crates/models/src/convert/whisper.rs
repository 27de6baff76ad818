//! Whisper in the format of whisper.cpp: sizes, mel filters, vocabulary, then tensors.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use super::weights::{self, Copier, RowOrder, Tensor};
use super::{Encoding, read_json, unsupported};
use crate::job::Job;

const MAGIC: usize = 0x6767_6d6c;
/// ggml multiplies eight-bit blocks on narrower vectors, so they make the encoder slower, not quicker.
const MATRICES: Encoding = Encoding::F16;
/// The version of ggml's block layout, which is stored in the thousands of the file type.
const QUANTISATION_VERSION: usize = 2;

/// From the names of Transformers to OpenAI's, applied in this order.
const RENAMES: &[(&str, &str)] = &[
    ("model.", ""),
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("layers", "blocks"),
    ("final_layer_norm", "mlp_ln"),
    ("_layer_norm", "_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
];

#[derive(Deserialize)]
struct Config {
    vocab_size: usize,
    d_model: usize,
    num_mel_bins: usize,
    max_source_positions: usize,
    encoder_attention_heads: usize,
    encoder_layers: usize,
    max_target_positions: usize,
    decoder_attention_heads: usize,
    decoder_layers: usize,
}

#[derive(Deserialize)]
struct Preprocessor {
    mel_filters: Vec<Vec<f32>>,
}

pub(crate) fn convert(sources: &Path, out: &mut impl Write, job: &mut Job) -> io::Result<()> {
    write_sizes(&read_json(&sources.join("config.json"))?, out)?;
    write_mel_filters(&read_json(&sources.join("preprocessor_config.json"))?, out)?;
    write_vocabulary(read_json(&sources.join("vocab.json"))?, out)?;
    let tensors = weights::tensors(sources)?;
    let mut copier = Copier::new(&tensors, job);
    tensors.iter().try_for_each(|tensor| write_tensor(tensor, &mut copier, out))
}

fn write_sizes(config: &Config, out: &mut impl Write) -> io::Result<()> {
    let file_type = QUANTISATION_VERSION * 1000 + MATRICES.file_type() as usize;
    let sizes = [
        MAGIC,
        config.vocab_size,
        config.max_source_positions,
        config.d_model,
        config.encoder_attention_heads,
        config.encoder_layers,
        config.max_target_positions,
        config.d_model,
        config.decoder_attention_heads,
        config.decoder_layers,
        config.num_mel_bins,
        file_type,
    ];
    write_integers(&sizes, out)
}

fn write_mel_filters(preprocessor: &Preprocessor, out: &mut impl Write) -> io::Result<()> {
    let filters = &preprocessor.mel_filters;
    let length = filters.first().map_or(0, Vec::len);
    if filters.iter().any(|filter| filter.len() != length) {
        return Err(unsupported("a mel filter of another length than the first".to_owned()));
    }
    write_integers(&[filters.len(), length], out)?;
    out.write_all(&Encoding::F32.encode(&filters.concat()))
}

/// whisper.cpp wants each token's real bytes, where `vocab.json` has GPT-2's printable stand-ins.
fn write_vocabulary(vocabulary: HashMap<String, usize>, out: &mut impl Write) -> io::Result<()> {
    let bytes = bytes_by_stand_in();
    let mut tokens: Vec<_> = vocabulary.into_iter().collect();
    tokens.sort_by_key(|&(_, id)| id);
    // Only its place in the file tells a token's id.
    if !tokens.iter().map(|&(_, id)| id).eq(0..tokens.len()) {
        return Err(unsupported("a vocabulary with gaps".to_owned()));
    }
    write_integers(&[tokens.len()], out)?;
    for (token, _) in tokens {
        let text: Option<Vec<u8>> = token.chars().map(|it| bytes.get(&it).copied()).collect();
        let text = text.ok_or_else(|| unsupported(format!("the token {token:?}")))?;
        write_integers(&[text.len()], out)?;
        out.write_all(&text)?;
    }
    Ok(())
}

/// A visible Latin-1 byte stands for itself, and the others take the characters from U+0100 on.
fn bytes_by_stand_in() -> HashMap<char, u8> {
    let (visible, hidden): (Vec<u8>, Vec<u8>) =
        (0..=u8::MAX).partition(|byte| matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..));
    let themselves = visible.into_iter().map(|byte| (char::from(byte), byte));
    themselves.chain(('\u{100}'..).zip(hidden)).collect()
}

fn write_tensor(tensor: &Tensor, copier: &mut Copier, out: &mut impl Write) -> io::Result<()> {
    let name = RENAMES.iter().fold(tensor.name.clone(), |name, (from, to)| name.replace(from, to));
    let mut shape: Vec<usize> = tensor.shape.iter().rev().copied().collect();
    let encoding = match shape.len() {
        3 => Encoding::F16,
        2 if name.ends_with(".weight") => MATRICES,
        _ => Encoding::F32,
    };
    if name.starts_with("encoder.conv") && name.ends_with(".bias") {
        // A column, to be added at every position in time.
        shape.insert(0, 1);
    }
    write_integers(&[shape.len(), name.len(), encoding as usize], out)?;
    write_integers(&shape, out)?;
    out.write_all(name.as_bytes())?;
    copier.copy(tensor, RowOrder::AsStored, encoding, out)
}

fn write_integers(integers: &[usize], out: &mut impl Write) -> io::Result<()> {
    integers.iter().try_for_each(|&integer| {
        out.write_all(&i32::try_from(integer).map_err(io::Error::other)?.to_le_bytes())
    })
}
