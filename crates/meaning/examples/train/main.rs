//! Fits the reader's heads to the files in `assets/reading`, and writes `assets/reading/weights`.
//! Every random choice is seeded.
//!
//!     cargo run --release -p skippy-meaning --example train

mod fit;
mod lessons;
mod patterns;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use skippy_meaning::Embedder;
use skippy_meaning::reading::learning::{Label, fingerprint};
use skippy_models::Cache;

use self::fit::{Example, fit};
use self::lessons::Lessons;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[tokio::main]
async fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/reading");
    let lessons = Lessons::read(&folder)?;
    let embedder = Embedder::new(Cache::from_env(Arc::new(drop))?);
    let files = [
        train(&lessons.deed, &embedder).await?,
        train(&lessons.place, &embedder).await?,
        train(&lessons.opening, &embedder).await?,
        train(&lessons.role, &embedder).await?,
        train(&lessons.wish, &embedder).await?,
        train(&lessons.aim, &embedder).await?,
        train(&lessons.depth, &embedder).await?,
        train(&lessons.stakes, &embedder).await?,
        train(&lessons.clarity, &embedder).await?,
        train(&lessons.urgency, &embedder).await?,
        train(&lessons.mood, &embedder).await?,
        ("vocabulary.bin".into(), lessons.vocabulary.iter().flatten().copied().collect()),
        ("fingerprint".into(), fingerprint(&folder)?.into()),
    ];
    for (name, bytes) in files {
        fs::write(folder.join("weights").join(name), bytes)?;
    }
    Ok(())
}

async fn train<L: Label>(
    examples: &[Example<L>],
    embedder: &Embedder,
) -> Outcome<(String, Vec<u8>)> {
    let weights = fit(examples, embedder).await?;
    eprintln!("{:8} {:7} examples {:7} bytes", L::NAME, examples.len(), weights.len());
    Ok((format!("{}.bin", L::NAME), weights))
}
