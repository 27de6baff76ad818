//! `skippy-llm` end to end, with the smallest real model.
//!
//! There is no test harness, so that this program can be the helper too: it is when it is run
//! through a link of that name.

#![allow(clippy::unwrap_used, clippy::panic)]

mod calling;
mod provider;
mod reading;

use std::{
    env, fs,
    os::unix::fs::symlink,
    path::PathBuf,
    process::{self, ExitCode},
};

use skippy_llm::{Message, Part, Request};
use skippy_models::{Cache, Model};
use skippy_protocol::{Role, app::ModelKind};
use tempfile::TempDir;

struct Bench {
    folder: TempDir,
    cache: Cache,
    model: &'static Model,
    weights: PathBuf,
}

impl Bench {
    async fn new() -> Self {
        let cache = Cache::from_env(std::sync::Arc::new(|_| {})).unwrap();
        let model = skippy_models::find(ModelKind::Language, "smollm2-135m").unwrap();
        let weights = cache.ensure(model).await.unwrap();
        let bench = Self { folder: TempDir::new().unwrap(), cache, model, weights };
        symlink(env::current_exe().unwrap(), bench.program()).unwrap();
        bench
    }

    fn program(&self) -> PathBuf {
        self.folder.path().join("skippy-llm")
    }

    fn state(&self) -> PathBuf {
        self.folder.path().join("state")
    }

    /// Of the helper that started last.
    fn pid(&self) -> i32 {
        fs::read_to_string(self.program().with_extension("pid")).unwrap().parse().unwrap()
    }
}

/// The person speaks first, and then they take turns.
fn conversation<T: ToString>(lines: impl IntoIterator<Item = T>) -> Request {
    let roles = [Role::User, Role::Assistant].into_iter().cycle();
    let messages = lines
        .into_iter()
        .zip(roles)
        .map(|(line, role)| Message { role, parts: vec![Part::Text(line.to_string())] });
    Request {
        system: "You are a helpful assistant. Answer in one short sentence.".into(),
        messages: messages.collect(),
        ..Request::default()
    }
}

const QUESTION: &str = "What is the capital of France?";

/// Runs a test on a fresh bench, unless the command line names others.
macro_rules! check {
    ($test:path $(, $wait:tt)?) => {
        let filter = env::args().skip(1).find(|argument| !argument.starts_with('-'));
        if stringify!($test).contains(&filter.unwrap_or_default()) {
            println!("test {} ...", stringify!($test));
            $test(&Bench::new().await)$(.$wait)?;
        }
    };
}

fn main() -> ExitCode {
    let program = PathBuf::from(env::args_os().next().unwrap());
    if program.ends_with("skippy-llm") {
        fs::write(program.with_extension("pid"), process::id().to_string()).unwrap();
        return skippy_llama::run();
    }
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        check!(reading::only_what_is_new_is_read);
        check!(reading::a_cancelled_or_overtaken_job_keeps_its_work);
        check!(reading::a_shifted_cache_survives_a_restart);
        check!(reading::markers_in_a_message_stay_text);
        check!(reading::damaged_weights_are_named);
        check!(calling::calls_follow_the_schema_and_are_not_read_again, await);
        check!(calling::the_tools_are_read_once_for_every_conversation_and_process, await);
        check!(provider::replies_take_turns, await);
        check!(provider::odd_and_oversized_messages_do_no_harm, await);
        check!(provider::a_crash_costs_one_reply, await);
    });
    println!("test result: ok");
    ExitCode::SUCCESS
}
