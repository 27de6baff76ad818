//! A language model of the Llama family as a GGUF file for llama.cpp.

use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;

use super::gguf::{self, Header};
use super::weights::{self, Copier, RowOrder, Tensor};
use super::{Encoding, read_json, tokenizer, unsupported};
use crate::job::Job;

#[derive(Deserialize)]
struct Config {
    /// For the models in the catalogue, this is llama.cpp's name for the architecture too.
    model_type: String,
    vocab_size: u32,
    max_position_embeddings: u32,
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    bos_token_id: u32,
    eos_token_id: u32,
}

/// What becomes of one tensor.
struct Plan<'a> {
    tensor: &'a Tensor,
    name: String,
    order: RowOrder,
    encoding: Encoding,
}

pub(crate) fn convert(
    sources: &Path,
    matrices: Encoding,
    pre_tokenizer: &str,
    out: &mut impl Write,
    job: &mut Job,
) -> io::Result<()> {
    let config: Config = read_json(&sources.join("config.json"))?;
    config.check()?;
    let tensors = weights::tensors(sources)?;
    let plans = tensors.iter().map(|tensor| Plan::new(tensor, &config, matrices));
    let plans = plans.collect::<io::Result<Vec<_>>>()?;

    let mut header = Header::default();
    config.describe(&mut header);
    header.set("general.file_type", matrices.file_type());
    header.set("tokenizer.ggml.pre", pre_tokenizer);
    tokenizer::describe(sources, config.vocab_size, &mut header)?;
    for plan in &plans {
        header.add_tensor(&plan.name, &plan.tensor.shape, plan.encoding);
    }
    out.write_all(&header.into_bytes())?;

    let mut copier = Copier::new(&tensors, job);
    for Plan { tensor, order, encoding, .. } in plans {
        copier.copy(tensor, order, encoding, out)?;
        out.write_all(gguf::padding(encoding.bytes_for(tensor.values())))?;
    }
    Ok(())
}

impl Config {
    fn check(&self) -> io::Result<()> {
        let Self { hidden_size: size, num_attention_heads: heads, .. } = *self;
        // A head's rows go in pairs.
        if size == 0 || !size.is_multiple_of(heads) || !self.head_size().is_multiple_of(2) {
            return Err(unsupported(format!("a hidden size of {size} in {heads} heads")));
        }
        if self.bos_token_id.max(self.eos_token_id) >= self.vocab_size {
            return Err(unsupported("a first or last token outside the vocabulary".to_owned()));
        }
        Ok(())
    }

    fn head_size(&self) -> u32 {
        self.hidden_size / self.num_attention_heads
    }

    fn describe(&self, header: &mut Header) {
        let key = |name| format!("{}.{name}", self.model_type);
        header.set("general.architecture", self.model_type.as_str());
        header.set("general.quantization_version", 2_u32);
        header.set(&key("context_length"), self.max_position_embeddings);
        header.set(&key("embedding_length"), self.hidden_size);
        header.set(&key("feed_forward_length"), self.intermediate_size);
        header.set(&key("block_count"), self.num_hidden_layers);
        header.set(&key("attention.head_count"), self.num_attention_heads);
        header.set(&key("attention.head_count_kv"), self.num_key_value_heads);
        header.set(&key("attention.layer_norm_rms_epsilon"), self.rms_norm_eps);
        header.set(&key("rope.dimension_count"), self.head_size());
        header.set(&key("rope.freq_base"), self.rope_theta);
        header.set("tokenizer.ggml.bos_token_id", self.bos_token_id);
        header.set("tokenizer.ggml.eos_token_id", self.eos_token_id);
    }
}

impl<'a> Plan<'a> {
    fn new(tensor: &'a Tensor, config: &Config, matrices: Encoding) -> io::Result<Self> {
        let (prefix, role) =
            role(&tensor.name).ok_or_else(|| unsupported(format!("the tensor {}", tensor.name)))?;
        let encoding = match role {
            "attn_norm" | "ffn_norm" | "output_norm" => Encoding::F32,
            // This matrix also scores every next token, where a rounding error changes the word.
            "token_embd" => Encoding::Q8_0,
            _ => matrices,
        };
        let order = match role {
            "attn_q" | "attn_k" => RowOrder::RotaryPairs { head_size: config.head_size() as usize },
            _ => RowOrder::AsStored,
        };
        Ok(Self { tensor, name: format!("{prefix}{role}.weight"), order, encoding })
    }
}

/// llama.cpp's name for a tensor: its layer's prefix, if it has one, and its role.
fn role(name: &str) -> Option<(String, &'static str)> {
    let name = name.strip_prefix("model.")?.strip_suffix(".weight")?;
    let (prefix, part) = match name.strip_prefix("layers.").and_then(|rest| rest.split_once('.')) {
        Some((layer, part)) => (format!("blk.{layer}."), part),
        None => (String::new(), name),
    };
    let role = match part {
        "embed_tokens" => "token_embd",
        "norm" => "output_norm",
        "input_layernorm" => "attn_norm",
        "self_attn.q_proj" => "attn_q",
        "self_attn.k_proj" => "attn_k",
        "self_attn.v_proj" => "attn_v",
        "self_attn.o_proj" => "attn_output",
        "post_attention_layernorm" => "ffn_norm",
        "mlp.gate_proj" => "ffn_gate",
        "mlp.up_proj" => "ffn_up",
        "mlp.down_proj" => "ffn_down",
        _ => return None,
    };
    Some((prefix, role))
}
