//! The built-in language model, run by llama.cpp: the body of `skippy-llm`.
//!
//! The helper obeys [`Order`]s on its standard input, and exits when that closes.

mod chatml;
mod chooser;
mod memory;
mod reuse;
mod snapshot;
mod utf8;
mod window;
mod worker;
mod writer;

use std::{
    env,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc::{self, Receiver},
    thread,
};

use llama_cpp_2::{
    llama_backend::LlamaBackend,
    model::{LlamaModel, params::LlamaModelParams},
};
use skippy_llm::wire::{CONTEXT_TOKENS, Order, Report};
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{chatml::ChatMl, memory::Memory, snapshot::Snapshot, worker::Worker};

/// Hearing and speech come first when they want the same cores.
const NICENESS: i32 = 10;

/// Runs `skippy-llm WEIGHTS STATE_FOLDER`.
pub fn run() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [weights, state_folder] = arguments.as_slice() else {
        eprintln!("Skippy starts this program itself. Usage: skippy-llm WEIGHTS.gguf STATE_FOLDER");
        return ExitCode::FAILURE;
    };
    let orders = orders();
    // At its usual priority the model still works.
    let _ = rustix::process::nice(NICENESS);
    match serve(weights, state_folder, &orders) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(&Report::Loaded(Err(error)));
            ExitCode::FAILURE
        }
    }
}

fn serve(weights: &Path, state_folder: &Path, orders: &Receiver<Order>) -> Result<()> {
    let mut backend = LlamaBackend::init().map_err(|cause| failure("start", cause))?;
    backend.void_logs();
    let unreadable = |cause| Error::io(format_args!("read {}", weights.display()), &cause);
    let snapshot = Snapshot::new(state_folder, &weights.metadata().map_err(unreadable)?);
    let model = LlamaModel::load_from_file(&backend, weights, &LlamaModelParams::default()).map_err(|_| {
        let message = format!(
            "The model in {} is damaged, or too large for the free memory. Try again, which replaces a damaged file, or choose a smaller model.",
            weights.display()
        );
        Error::new(ErrorCode::ModelCorrupt, message)
    })?;
    let memory = Memory::new(&backend, &model, CONTEXT_TOKENS, Some(snapshot))?;
    let worker = Worker::new(&backend, &model, ChatMl::new(&model)?, memory);
    report(&Report::Loaded(Ok(())));
    worker.run(orders);
    Ok(())
}

fn orders() -> Receiver<Order> {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        let lines = io::stdin().lines().map_while(Result::ok);
        lines
            .map_while(|line| serde_json::from_str(&line).ok())
            .try_for_each(|order| sender.send(order).ok())
    });
    orders
}

fn report(report: &Report) {
    // Only a parent that has gone fails to listen, and its closed input ends the work.
    let _ = writeln!(io::stdout(), "{}", serde_json::json!(report));
}

fn failure(action: &str, cause: impl std::fmt::Display) -> Error {
    let message = format!(
        "The built-in model could not {action} ({cause}). Close other programs to free memory, or choose a smaller model."
    );
    Error::new(ErrorCode::Internal, message)
}
