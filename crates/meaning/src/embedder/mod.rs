//! Text in, a direction in the space of meanings out.

mod encoder;
mod word_pieces;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use skippy_models::{Cache, MEANING};
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::sync::Mutex;
use tokio::task::{JoinError, spawn_blocking};

use self::encoder::{Encoder, Lane};

/// The length of every vector.
pub const DIMENSIONS: usize = 384;

/// How long a failure to load stands, so that not every clause of a reply tries the network.
const RETRY_AFTER: Duration = Duration::from_secs(60);

/// Clones share one model, which is fetched and loaded when it is first needed.
#[derive(Clone)]
pub struct Embedder(Arc<Shared>);

struct Shared {
    cache: Cache,
    encoder: OnceLock<Arc<Encoder>>,
    /// Held by whoever is loading.
    last_failure: Mutex<Option<(Instant, Error)>>,
}

impl Embedder {
    pub fn new(cache: Cache) -> Self {
        Self(Arc::new(Shared { cache, encoder: OnceLock::new(), last_failure: Mutex::new(None) }))
    }

    /// Loading goes on if this future is dropped, so a caller may give up waiting.
    pub async fn load(&self) -> Result<()> {
        self.encoder().await.map(drop)
    }

    pub fn is_loaded(&self) -> bool {
        self.0.encoder.get().is_some()
    }

    /// It can be used without a download.
    pub fn is_at_hand(&self) -> bool {
        self.is_loaded() || self.0.cache.has(&MEANING)
    }

    /// Whether a word is outside the model's 30,000 commonest. None is, until the model is loaded.
    pub fn finds_rare(&self, word: &str) -> bool {
        self.0.encoder.get().is_some_and(|encoder| !encoder.word_pieces.has_whole(word))
    }

    /// A vector of unit length, for someone who is waiting. A long text is known by its beginning.
    pub async fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let (encoder, text) = (self.encoder().await?, text.to_owned());
        spawn_blocking(move || encoder.encode(&text, Lane::Urgent)).await.map_err(crashed)?
    }

    /// The same vectors as `embed` gives, on a thread that never holds `embed` up.
    pub async fn embed_all(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Vec<f32>>> {
        let mut vectors = Vec::with_capacity(texts.len());
        for text in texts {
            let (encoder, text) = (self.encoder().await?, text.as_ref().to_owned());
            let encoding = spawn_blocking(move || encoder.encode(&text, Lane::Bulk));
            vectors.push(encoding.await.map_err(crashed)??);
        }
        Ok(vectors)
    }

    async fn encoder(&self) -> Result<Arc<Encoder>> {
        match self.0.encoder.get() {
            Some(encoder) => Ok(encoder.clone()),
            None => tokio::spawn(self.0.clone().load_once()).await.map_err(crashed)?,
        }
    }
}

impl Shared {
    async fn load_once(self: Arc<Self>) -> Result<Arc<Encoder>> {
        let mut last_failure = self.last_failure.lock().await;
        if let Some(encoder) = self.encoder.get() {
            return Ok(encoder.clone());
        }
        if let Some((_, error)) = last_failure.as_ref().filter(|(at, _)| at.elapsed() < RETRY_AFTER)
        {
            return Err(error.clone());
        }
        let loading = async {
            let path = self.cache.ensure(&MEANING).await?;
            spawn_blocking(move || Encoder::load(&path)).await.map_err(crashed)?
        };
        match loading.await {
            Ok(encoder) => Ok(self.encoder.get_or_init(|| Arc::new(encoder)).clone()),
            Err(error) => {
                *last_failure = Some((Instant::now(), error.clone()));
                Err(error)
            }
        }
    }
}

fn crashed(cause: JoinError) -> Error {
    Error::new(ErrorCode::Internal, format!("{} stopped ({cause}). Try again.", MEANING.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn embedder() -> Embedder {
        Embedder::new(Cache::from_env(Arc::new(drop)).unwrap())
    }

    fn likeness(a: &[f32], b: &[f32]) -> f32 {
        a.iter().zip(b).map(|(a, b)| a * b).sum()
    }

    #[tokio::test]
    async fn like_meanings_lie_close_with_no_word_in_common() {
        let embedder = embedder();
        assert!(!embedder.is_loaded());
        let texts = ["Our puppy is unwell", "The dog got sick", "Tax returns are due in April"];
        let vectors = embedder.embed_all(&texts).await.unwrap();
        assert!(likeness(&vectors[0], &vectors[1]) > likeness(&vectors[0], &vectors[2]) + 0.3);
        assert_eq!(embedder.embed(texts[1]).await.unwrap(), vectors[1]);
    }

    #[tokio::test]
    async fn any_text_gives_a_unit_vector() {
        let embedder = embedder();
        for text in ["", "\0 \n", "🦘", "日本語", &"a".repeat(100_000), &"so long ".repeat(20_000)]
        {
            let vector = embedder.embed(text).await.unwrap();
            assert_eq!(vector.len(), DIMENSIONS);
            assert!((likeness(&vector, &vector) - 1.0).abs() < 1e-4);
        }
    }
}
