//! Pretrained models: a pinned catalogue, and a cache that downloads, checks and converts them.

mod cache;
mod catalogue;
mod checksum;
mod convert;
mod hub;
mod install;
mod job;
mod machine;
mod model;
mod record;
mod slot;
#[cfg(test)]
mod tests;

pub use cache::Cache;
pub use catalogue::{DEFAULT_HEARING, DEFAULT_LANGUAGE, DEFAULT_VOICE, MEANING, find};
pub use job::{Loading, Report};
pub use model::Model;
pub use record::Condition;
