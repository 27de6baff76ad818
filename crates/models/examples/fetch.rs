//! Installs models ahead of their first use and prints their paths. With no ids, lists them all.
//!
//!     cargo run --release -p skippy-models --example fetch -- whisper-base.en john

use std::process::ExitCode;
use std::sync::Arc;

use skippy_models::{Cache, find};
use skippy_protocol::app::Progress;
use skippy_protocol::{Error, ErrorCode, Result};

#[tokio::main]
async fn main() -> ExitCode {
    match fetch(std::env::args().skip(1).collect()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

async fn fetch(ids: Vec<String>) -> Result<()> {
    let cache = Cache::from_env(Arc::new(show))?;
    let catalogue = cache.list();
    if ids.is_empty() {
        for model in &catalogue {
            let state = if model.installed { "installed" } else { "" };
            println!("{:18}{:6} MB  {state}", model.id, model.download_bytes / 1_000_000);
        }
    }
    for id in ids {
        let listed = catalogue.iter().find(|model| model.id == id).ok_or_else(|| {
            let message = format!("There is no model called {id:?}. Give no id to list them.");
            Error::new(ErrorCode::Invalid, message)
        })?;
        println!("{}", cache.ensure(find(listed.kind, &id)?).await?.display());
    }
    Ok(())
}

fn show(Progress { model, step, done, total }: Progress) {
    if let Some(percent) = (done * 100).checked_div(total) {
        eprintln!("{model}: {step:?} {percent}%");
    }
}
