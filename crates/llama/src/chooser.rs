//! Picks each token. Nothing is left to chance, so a reply can be reproduced.

use llama_cpp_2::{
    model::LlamaModel,
    sampling::LlamaSampler,
    token::{LlamaToken, data::LlamaTokenData, data_array::LlamaTokenDataArray},
};
use skippy_protocol::{Error, ErrorCode, Result};

pub enum Chooser {
    Words(LlamaSampler),
    Calls(LlamaSampler),
}

impl Chooser {
    /// Left to its likeliest words alone, a small model loops.
    pub fn words(model: &LlamaModel) -> Self {
        Self::Words(LlamaSampler::chain_simple([
            LlamaSampler::top_k(40),
            LlamaSampler::penalties(model.n_vocab(), 64, 1.1, 0.0, 0.0),
        ]))
    }

    /// Repeats cost nothing here, since ids and names must be copied exactly.
    pub fn calls(model: &LlamaModel, grammar: &str) -> Result<Self> {
        LlamaSampler::grammar(model, grammar, "root").map(Self::Calls).map_err(|_| {
            let message =
                "The built-in model cannot follow a tool's schema. Set up a model server.";
            Error::new(ErrorCode::Invalid, message)
        })
    }

    /// None if nothing is allowed to follow.
    pub fn choose(&mut self, mut candidates: LlamaTokenDataArray) -> Option<LlamaToken> {
        let token = match self {
            Self::Words(penalties) => likeliest(&candidates.with_sampler(penalties)),
            // To check the whole vocabulary is slow, and seldom needed.
            Self::Calls(grammar) => {
                let favourite = LlamaTokenDataArray::from_iter(likeliest(&candidates), false);
                likeliest(&favourite.with_sampler(grammar)).or_else(|| {
                    grammar.apply(&mut candidates);
                    likeliest(&candidates)
                })
            }
        };
        let (Self::Words(sampler) | Self::Calls(sampler)) = self;
        token.map(|token| token.id()).inspect(|&token| sampler.accept(token))
    }
}

fn likeliest(candidates: &LlamaTokenDataArray) -> Option<LlamaTokenData> {
    let allowed = candidates.data.iter().filter(|token| token.logit().is_finite());
    allowed.max_by(|a, b| a.logit().total_cmp(&b.logit())).copied()
}
