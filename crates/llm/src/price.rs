//! What tokens cost, so that the daily cap can count them.

use std::ops::Add;

use serde_json::json;

use crate::{Request, Usage};

/// English has about four bytes a token, and JSON and ids have fewer. An estimate should run high.
const BYTES_PER_TOKEN: usize = 3;
/// In tokens, for the largest that Skippy sends.
const A_PICTURE: usize = 3_300;
/// Storing a prefix for five minutes costs this many times as much as reading it plainly.
const CACHE_WRITE: f64 = 1.25;

/// US dollars for a million tokens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Price {
    input: f64,
    cached: f64,
    output: f64,
}

/// As listed in December 2026 by `genai-prices` 0.4.0, for prompts under 100,000 tokens. It has no
/// Sonnet 5.6 or Opus 5.6, so those take the prices of 5.5.
const KNOWN: [(&str, Price); 16] = [
    ("claude-haiku-4-5", Price::new(1.0, 0.1, 5.0)),
    ("claude-haiku-5-5", Price::new(0.1, 0.01, 0.5)),
    ("claude-sonnet-5-5", Price::new(2.0, 0.1, 10.0)),
    ("claude-sonnet-5-6", Price::new(2.0, 0.1, 10.0)),
    ("claude-opus-5-5", Price::new(4.0, 0.2, 20.0)),
    ("claude-opus-5-6", Price::new(4.0, 0.2, 20.0)),
    ("claude-fable-5-1", Price::new(10.0, 0.25, 50.0)),
    ("claude-fable-5-2", Price::new(8.0, 0.2, 40.0)),
    ("gpt-4o-mini", Price::new(0.15, 0.075, 0.6)),
    ("gpt-4-1", Price::new(2.0, 0.5, 8.0)),
    ("gpt-5-mini", Price::new(0.25, 0.025, 2.0)),
    ("gpt-5-4-mini", Price::new(0.75, 0.075, 4.5)),
    ("gpt-6-luna", Price::new(0.1, 0.01, 0.5)),
    ("gpt-6-1-terra", Price::new(1.0, 0.05, 5.0)),
    ("gpt-6-2-sol", Price::new(2.0, 0.1, 10.0)),
    ("gpt-6-2-astra", Price::new(8.0, 0.4, 40.0)),
];

impl Price {
    pub const FREE: Self = Self::new(0.0, 0.0, 0.0);
    /// No lower than any in the table, so that the cap is more likely to come early than late.
    const UNKNOWN: Self = Self::new(10.0, 1.0, 50.0);

    const fn new(input: f64, cached: f64, output: f64) -> Self {
        Self { input, cached, output }
    }

    /// Allows for a reseller's prefix and a snapshot's date, as in `openai/gpt-4.1-2025-04-14`.
    pub fn of(model: &str) -> Self {
        let name = model.rsplit('/').next().unwrap_or(model).to_lowercase().replace('.', "-");
        let undated = name.split("-202").next().unwrap_or(&name);
        KNOWN.iter().find(|(known, _)| *known == undated).map_or(Self::UNKNOWN, |&(_, price)| price)
    }

    pub fn charge(self, tokens: Tokens) -> Usage {
        let Tokens { plain, written, cached, output } = tokens;
        let millionths = (f64::from(plain) + f64::from(written) * CACHE_WRITE) * self.input
            + f64::from(cached) * self.cached
            + f64::from(output) * self.output;
        Usage {
            input_tokens: plain.saturating_add(written).saturating_add(cached),
            cached_tokens: cached,
            output_tokens: output,
            cost: millionths / 1e6,
        }
    }

    /// With nothing found in the cache.
    pub fn estimate(self, request: &Request, output: u32) -> f64 {
        let written = tokens_of(request);
        self.charge(Tokens { written, output, ..Tokens::default() }).cost
    }
}

/// A request's tokens, by what each kind costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tokens {
    pub plain: u32,
    /// To the cache.
    pub written: u32,
    pub cached: u32,
    pub output: u32,
}

pub(crate) fn tokens_of(request: &Request) -> u32 {
    tokens_in(json!(request).to_string().len() + request.pictures() * A_PICTURE * BYTES_PER_TOKEN)
}

pub(crate) fn tokens_in(bytes: usize) -> u32 {
    bytes.div_ceil(BYTES_PER_TOKEN).try_into().unwrap_or(u32::MAX)
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(other.input_tokens),
            cached_tokens: self.cached_tokens.saturating_add(other.cached_tokens),
            output_tokens: self.output_tokens.saturating_add(other.output_tokens),
            cost: self.cost + other.cost,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_known_under_its_other_names() {
        for name in ["gpt-4.1", "openai/gpt-4.1", "GPT-4.1-2025-04-14"] {
            assert_eq!(Price::of(name), Price::new(2.0, 0.5, 8.0), "{name}");
        }
    }

    #[test]
    fn an_unknown_model_costs_no_less_than_any_known_one() {
        let unknown = Price::of("gpt-4.1-pro");
        for (name, known) in KNOWN {
            assert!(unknown.input >= known.input && unknown.output >= known.output, "{name}");
            assert!(unknown.cached >= known.cached, "{name}");
        }
    }

    #[test]
    fn each_kind_of_token_has_its_price() {
        let tokens = Tokens { plain: 1000, written: 2000, cached: 10_000, output: 100 };
        let usage = Price::new(2.0, 0.1, 10.0).charge(tokens);
        assert_eq!((usage.input_tokens, usage.cached_tokens), (13_000, 10_000));
        assert!((usage.cost - (0.002 + 0.005 + 0.001 + 0.001)).abs() < 1e-12);
    }
}
