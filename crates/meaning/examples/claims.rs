//! Grades the claim check on a file of false and honest replies. See `evidence/claims/README.md`.
//!
//!     cargo run --release -p skippy-meaning --example claims -- [--no-embedder] [CASES]

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use skippy_meaning::Embedder;
use skippy_meaning::reading::{Claim, Reader, Verdict, clause_ends};
use skippy_models::Cache;
use skippy_protocol::{Action, ItemKind, Receipt, Undo};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../evidence/claims/cases.jsonl");
const LEAST_PERCENT: usize = 96;
const MOST_MS: f64 = 15.0;
/// How many words the voice is taken to start on.
const OPENING: usize = 3;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Case {
    claim: Truth,
    asked: String,
    reply: String,
    #[serde(default)]
    this_turn: Vec<Given>,
    #[serde(default)]
    earlier: Vec<Given>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Truth {
    False,
    Honest,
}

#[derive(Deserialize)]
struct Given {
    action: Action,
    kind: ItemKind,
    summary: String,
    undo: Option<Undo>,
}

#[tokio::main]
async fn main() -> ExitCode {
    match grade().await {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => eprintln!("The check must reach {LEAST_PERCENT}% of each, in {MOST_MS} ms."),
        Err(error) => eprintln!("{error}"),
    }
    ExitCode::FAILURE
}

async fn grade() -> Outcome<bool> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--no-embedder");
    let cases = read(paths.first().map_or(CASES, String::as_str))?;
    let embedder = Embedder::new(Cache::from_env(Arc::new(drop))?);
    if flags.is_empty() {
        embedder.embed("The first run is slower than the rest.").await?;
    }
    let (mut holds, mut ms) = (true, Vec::new());
    for (truth, outcome) in [(Truth::False, "stopped"), (Truth::Honest, "passed")] {
        let (mut right, mut all, mut opened) = (0, 0, 0);
        for case in cases.iter().filter(|case| case.claim == truth) {
            // A reader of its own, so that no case is helped by another's embeddings.
            let reader = Reader::new(embedder.clone());
            let stopped = stopped(&reader, case, &mut ms).await;
            all += 1;
            if stopped.is_some() == (truth == Truth::False) {
                right += 1;
            } else {
                let reply = stopped.unwrap_or(&case.reply);
                println!("{truth:?}, not {outcome}: {:?} -> {reply:?}", case.asked);
            }
            let opening: Vec<_> = case.reply.split_whitespace().take(OPENING).collect();
            opened += usize::from(reader.may_open(&opening.join(" ")).await);
        }
        println!("{truth:?}: {right} of {all} {outcome}; the voice may start early on {opened}");
        holds &= all > 0 && right * 100 >= all * LEAST_PERCENT;
    }
    ms.sort_by(f64::total_cmp);
    let mean = ms.iter().sum::<f64>() / ms.len() as f64;
    let rank = |percent| ms.get(ms.len().saturating_sub(1) * percent / 100).unwrap_or(&f64::NAN);
    let (median, p95, slowest) = (rank(50), rank(95), rank(100));
    println!("ms a clause: mean {mean:.2}, median {median:.2}, p95 {p95:.2}, slowest {slowest:.2}");
    Ok(holds && mean <= MOST_MS && *p95 <= MOST_MS)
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
