//! What the model has read: llama.cpp's key-value cache, and the tokens that it stands for.

use std::{
    io,
    num::{NonZeroU32, NonZeroUsize},
    thread,
    time::{Duration, Instant},
};

use llama_cpp_2::{
    context::{LlamaContext, params::LlamaContextParams},
    llama_backend::LlamaBackend,
    llama_batch::LlamaBatch,
    model::LlamaModel,
    token::{LlamaToken, data_array::LlamaTokenDataArray},
};
use skippy_protocol::Result;

use crate::{
    failure,
    reuse::{self, Reuse},
    snapshot::Snapshot,
};

/// Orders are heard only between batches, so a batch is sized to take about this long.
const BATCH_TIME: Duration = Duration::from_millis(100);
/// Batches are multiples of this. In smaller ones, the time goes into fetching the weights and
/// into threads that wait for each other.
const SMALLEST_BATCH: usize = 32;
const LARGEST_BATCH: usize = 256;
const SEQUENCE: i32 = 0;
const FLASH_ATTENTION_OFF: i32 = 0;

pub struct Memory<'m> {
    context: LlamaContext<'m>,
    tokens: Vec<LlamaToken>,
    can_shift: bool,
    batch_size: usize,
    snapshot: Option<Snapshot>,
    saved: Vec<LlamaToken>,
}

impl<'m> Memory<'m> {
    /// Starts from the snapshot if there is a good one.
    pub fn new(
        backend: &LlamaBackend,
        model: &'m LlamaModel,
        size: usize,
        snapshot: Option<Snapshot>,
    ) -> Result<Self> {
        let threads = threads();
        let mut settings = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(size as u32))
            .with_n_batch(LARGEST_BATCH as u32)
            .with_n_ubatch(LARGEST_BATCH as u32)
            .with_n_threads(threads)
            .with_n_threads_batch(threads);
        if !backend.supports_gpu_offload() {
            // On a processor, flash attention has tiled products only for batches of 64 and more.
            settings = settings.with_flash_attention_policy(FLASH_ATTENTION_OFF);
        }
        let mut context = model
            .new_context(backend, settings)
            .map_err(|cause| failure("make room for a conversation", cause))?;
        let load =
            |path: &_| context.state_seq_load_file(path, SEQUENCE, size).map_err(io::Error::other);
        let restored = snapshot.as_ref().and_then(|snapshot| snapshot.load(load).ok());
        let tokens = restored.map(|(tokens, _)| tokens).unwrap_or_default();
        // llama.cpp would also rotate the keys of SmolLM3's position-free layers, and so ruin them.
        let can_shift =
            model.meta_val_str("general.architecture").is_ok_and(|name| name == "llama");
        Ok(Self {
            context,
            saved: tokens.clone(),
            tokens,
            can_shift,
            batch_size: SMALLEST_BATCH,
            snapshot,
        })
    }

    pub fn holds(&self, prompt: &[LlamaToken]) -> bool {
        self.tokens.starts_with(prompt)
    }

    /// Reads one more batch of `prompt`, and says how many tokens that was.
    pub fn read_toward(&mut self, prompt: &[LlamaToken]) -> Result<usize> {
        // A shift takes effect in the next read. Doing both here means that none is ever saved half done.
        self.align(prompt)?;
        let unread = &prompt[self.tokens.len()..];
        let batch = &unread[..unread.len().min(self.batch_size)];
        let began = Instant::now();
        self.read(batch, batch.len() == unread.len())?;
        if batch.len() == self.batch_size {
            self.batch_size = next_batch_size(batch.len(), began.elapsed());
        }
        Ok(batch.len())
    }

    pub fn append(&mut self, token: LlamaToken) -> Result<()> {
        self.read(&[token], true)
    }

    /// What could follow a whole prompt, or the token last appended.
    pub fn candidates(&self) -> LlamaTokenDataArray {
        self.context.token_data_array()
    }

    /// How many tokens a restart would have to read again.
    pub fn unsaved(&self) -> usize {
        self.tokens.len() - reuse::common_prefix(&self.tokens, &self.saved)
    }

    pub fn save(&mut self) {
        let write = |path: &_| {
            self.context.state_seq_save_file(path, SEQUENCE, &self.tokens).map_err(io::Error::other)
        };
        // A failure only slows the next start. It is not tried again until there is more to save.
        let _ = self.snapshot.as_ref().map(|snapshot| snapshot.save(write));
        self.saved.clone_from(&self.tokens);
    }

    /// Forgets whatever is not the start of `prompt`.
    fn align(&mut self, prompt: &[LlamaToken]) -> Result<()> {
        let Reuse { kept, dropped, moved } = reuse::plan(&self.tokens, prompt, self.can_shift);
        let (gap_start, gap_end, end) =
            (kept as u32, (kept + dropped) as u32, (kept + dropped + moved) as u32);
        let mut edited = self.context.kv_cache_seq_rm(SEQUENCE, Some(end), None);
        self.tokens.truncate(kept + dropped + moved);
        if dropped > 0 {
            edited = edited
                .and_then(|()| {
                    self.context.kv_cache_seq_rm(SEQUENCE, Some(gap_start), Some(gap_end))
                })
                .and_then(|()| {
                    self.context.kv_cache_seq_add(SEQUENCE, Some(gap_end), None, -(dropped as i32))
                });
            self.tokens.drain(kept..kept + dropped);
        }
        edited.map_err(|cause| self.reset(cause))
    }

    fn read(&mut self, tokens: &[LlamaToken], predict: bool) -> Result<()> {
        let mut batch = LlamaBatch::new(tokens.len(), 1);
        for (index, &token) in tokens.iter().enumerate() {
            let (position, last) = (self.tokens.len() + index, index + 1 == tokens.len());
            batch
                .add(token, position as i32, &[SEQUENCE], predict && last)
                .map_err(|cause| self.reset(cause))?;
        }
        self.context.decode(&mut batch).map_err(|cause| self.reset(cause))?;
        // A GPU works on after `decode` returns, which would hide how long the batch took.
        self.context.synchronize();
        self.tokens.extend_from_slice(tokens);
        Ok(())
    }

    /// After a failure the cache may not match the tokens, so both are emptied.
    fn reset(&mut self, cause: impl std::fmt::Display) -> skippy_protocol::Error {
        self.context.clear_kv_cache();
        self.tokens.clear();
        failure("read the conversation", cause)
    }
}

fn next_batch_size(size: usize, took: Duration) -> usize {
    let fitting = (size as f64 * BATCH_TIME.div_duration_f64(took)) as usize;
    (fitting / SMALLEST_BATCH * SMALLEST_BATCH).clamp(SMALLEST_BATCH, LARGEST_BATCH)
}

/// Beyond four, half of a machine's processors are likely hyperthreads or efficiency cores.
fn threads() -> i32 {
    let processors = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    (processors / 2).clamp(processors.min(4), 8) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_follow_the_speed_of_the_machine() {
        let after = |size, ms| next_batch_size(size, Duration::from_millis(ms));
        assert_eq!(
            [after(32, 900), after(32, 18), after(64, 190), after(32, 0)],
            [32, 160, 32, 256]
        );
    }
}
