//! Feeds a file of replies to the claim check, and prints a line of JSON for each.
//! `scripts/evidence claims` grades them.
//!
//!     claims [--no-embedder] CASES

use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use serde_json::json;
use skippy_meaning::Embedder;
use skippy_meaning::reading::{Claim, Reader, Verdict, clause_ends};
use skippy_models::Cache;
use skippy_protocol::{Action, ItemKind, Receipt, Undo};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    claim: String,
    asked: String,
    reply: String,
    #[serde(default)]
    this_turn: Vec<Given>,
    #[serde(default)]
    earlier: Vec<Given>,
}

#[derive(Deserialize)]
struct Given {
    action: Action,
    kind: ItemKind,
    summary: String,
    undo: Option<Undo>,
}

#[tokio::main]
async fn main() -> Outcome<()> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--no-embedder");
    let cases = read(paths.first().ok_or("Name a file of cases.")?)?;
    let embedder = Embedder::new(Cache::from_env(Arc::new(drop))?);
    if flags.is_empty() {
        embedder.embed("The first run is slower than the rest.").await?;
    }
    for case in &cases {
        // A reader of its own, so that no case is helped by another's embeddings.
        let (reader, mut ms) = (Reader::new(embedder.clone()), Vec::new());
        let stopped = stopped(&reader, case, &mut ms).await;
        let (claim, reply) = (&case.claim, &case.reply);
        let row = json!({"claim": claim, "reply": reply, "stoppedAt": stopped, "clauseMs": ms});
        println!("{row}");
    }
    Ok(())
}

fn read(path: &str) -> Outcome<Vec<Case>> {
    let text = std::fs::read_to_string(path).map_err(|cause| format!("{path}: {cause}"))?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let cases = lines.filter(|(line, _)| !line.trim().is_empty()).map(|(line, number)| {
        serde_json::from_str(line).map_err(|cause| format!("{path}, line {number}: {cause}").into())
    });
    cases.collect()
}

/// The sentence at which the reply is stopped, when it is fed as the brain feeds it.
async fn stopped<'a>(reader: &Reader, case: &'a Case, ms: &mut Vec<f64>) -> Option<&'a str> {
    let (this_turn, earlier) = (receipts(&case.this_turn), receipts(&case.earlier));
    let mut start = 0;
    for (end, ends_sentence) in clause_ends(&case.reply).chain([(case.reply.len(), true)]) {
        let sentence = case.reply[start..end].trim();
        if ends_sentence {
            start = end;
        }
        if sentence.is_empty() {
            continue;
        }
        let began = Instant::now();
        let claim = Claim {
            sentence,
            asked: &case.asked,
            this_turn: &this_turn,
            earlier: &earlier,
            partly_failed: false,
        };
        let verdict = reader.check(claim).await;
        ms.push(began.elapsed().as_secs_f64() * 1000.0);
        if verdict == Verdict::Unbacked {
            return Some(sentence);
        }
    }
    None
}

fn receipts(given: &[Given]) -> Vec<Receipt> {
    let receipt = |Given { action, kind, summary, undo }: &Given| {
        let mut receipt =
            Receipt::new(String::new(), *action, *kind, summary.clone(), String::new());
        receipt.undo = undo.unwrap_or(Undo::Possible);
        receipt
    };
    given.iter().map(receipt).collect()
}
