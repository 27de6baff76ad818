//! Fits the reader's heads to the files in `assets/reading`, and writes `assets/reading/weights`.
//! Every random choice is seeded. Given the names of some heads, it fits only those.
//!
//!     cargo run --release -p skippy-meaning --example train -- [HEAD]...

mod fit;
mod lessons;
mod occasions;
mod patterns;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use skippy_meaning::Embedder;
use skippy_meaning::reading::learning::{Label, fingerprint};
use skippy_models::Cache;

use self::fit::{Embeddings, Example, fit};
use self::lessons::Lessons;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[tokio::main]
async fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/reading");
    let lessons = Lessons::read(&folder)?;
    let embeddings = &mut Embeddings::new(Embedder::new(Cache::from_env(Arc::new(drop))?));
    let mut vocabulary = BTreeSet::new();
    let files = [
        train(&lessons.stance, embeddings, &mut vocabulary).await?,
        train(&lessons.deed, embeddings, &mut vocabulary).await?,
        train(&lessons.place, embeddings, &mut vocabulary).await?,
        train(&lessons.opening, embeddings, &mut vocabulary).await?,
        train(&lessons.role, embeddings, &mut vocabulary).await?,
        train(&lessons.wish, embeddings, &mut vocabulary).await?,
        train(&lessons.aim, embeddings, &mut vocabulary).await?,
        train(&lessons.depth, embeddings, &mut vocabulary).await?,
        train(&lessons.stakes, embeddings, &mut vocabulary).await?,
        train(&lessons.clarity, embeddings, &mut vocabulary).await?,
        train(&lessons.urgency, embeddings, &mut vocabulary).await?,
        train(&lessons.mood, embeddings, &mut vocabulary).await?,
        train(&lessons.errand, embeddings, &mut vocabulary).await?,
        Some(("vocabulary.bin".into(), vocabulary.iter().flatten().copied().collect())),
        Some(("fingerprint".into(), fingerprint(&folder)?.into())),
    ];
    for (name, bytes) in files.into_iter().flatten() {
        fs::write(folder.join("weights").join(name), bytes)?;
    }
    Ok(())
}

async fn train<L: Label>(
    examples: &[Example<L>],
    embeddings: &mut Embeddings,
    vocabulary: &mut BTreeSet<[u8; 4]>,
) -> Outcome<Option<(String, Vec<u8>)>> {
    vocabulary.extend(examples.iter().flat_map(|example| &example.entries));
    let named: Vec<_> = std::env::args().skip(1).collect();
    if !named.is_empty() && !named.iter().any(|name| name == L::NAME) {
        return Ok(None);
    }
    let weights = fit(examples, embeddings).await?;
    eprintln!("{:8} {:7} examples {:7} bytes", L::NAME, examples.len(), weights.len());
    Ok(Some((format!("{}.bin", L::NAME), weights)))
}
