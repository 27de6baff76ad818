//! The model that runs on this machine. It lives in a child process, because llama.cpp and
//! whisper.cpp cannot share one, and so that Skippy survives its crashes.

#[cfg(test)]
mod fuzz;
mod grammar;
mod process;
mod script;
mod signature;
pub mod wire;

use std::{
    env, mem,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use async_stream::try_stream;
use async_trait::async_trait;
use futures::{
    FutureExt,
    future::{BoxFuture, Shared},
    stream::BoxStream,
};
use skippy_models::{Cache, Model};
use skippy_protocol::{Error, ErrorCode, Result};
use tokio_util::task::AbortOnDropHandle;

use self::{
    process::Process,
    wire::{CONTEXT_TOKENS, Goal, Piece, Report, Script},
};
use crate::{Call, Event, Provider, Request, Steer, Usage, reply::Reply};

type Launch = Shared<BoxFuture<'static, Result<Arc<Process>>>>;

#[derive(Clone)]
pub struct BuiltIn {
    cache: Cache,
    model: &'static Model,
    state_folder: PathBuf,
    program: Option<PathBuf>,
    launch: Arc<Mutex<Option<Launch>>>,
}

impl BuiltIn {
    /// Nothing is fetched or started until the first request. The warmed prefix is kept in
    /// `state_folder`, which should hold nothing else.
    pub fn new(cache: Cache, model: &'static Model, state_folder: PathBuf) -> Self {
        Self { cache, model, state_folder, program: None, launch: Arc::default() }
    }

    /// Runs `program` in place of the helper beside the current executable.
    pub fn with_helper(self, program: PathBuf) -> Self {
        Self { program: Some(program), ..self }
    }

    /// Finds `skippy-llm` beside the current executable.
    pub fn helper() -> Result<PathBuf> {
        let current = env::current_exe().and_then(|path| path.canonicalize());
        let current = current.map_err(|cause| Error::io("find its own program", &cause))?;
        let helper = current.with_file_name("skippy-llm");
        if helper.is_file() {
            return Ok(helper);
        }
        let message = format!(
            "The built-in model needs {}, which is missing. Install Skippy again, or set up a model server.",
            helper.display()
        );
        Err(Error::new(ErrorCode::NotFound, message))
    }

    /// The helper that is running or starting, or else a new one.
    fn process(&self) -> Launch {
        let mut current = self.launch.lock().unwrap_or_else(PoisonError::into_inner);
        current.take_if(|launch| match launch.clone().now_or_never() {
            Some(outcome) => !outcome.is_ok_and(|process| process.is_alive()),
            None => false,
        });
        current.get_or_insert_with(|| self.launch()).clone()
    }

    /// In a task of its own, so that a dropped request does not undo a download or a load.
    fn launch(&self) -> Launch {
        let (cache, model) = (self.cache.clone(), self.model);
        let (program, state_folder) = (self.program.clone(), self.state_folder.clone());
        let task = AbortOnDropHandle::new(tokio::spawn(async move {
            let program = program.map_or_else(Self::helper, Ok)?;
            let weights = cache.ensure(model).await?;
            let loading = cache.loading(model);
            let started = Process::start(&program, &weights, &state_folder).await;
            drop(loading);
            if started.as_ref().is_err_and(|error| error.code == ErrorCode::ModelCorrupt) {
                // Has the next try replace the file, if the file is at fault.
                cache.inspect(model).await;
            }
            started.map(Arc::new)
        }));
        let lost = |cause| {
            Error::new(
                ErrorCode::Internal,
                format!("The built-in model did not start ({cause}). Try again."),
            )
        };
        async move { task.await.map_err(lost)? }.boxed().shared()
    }

    fn answer(
        &self,
        goal: Goal,
        script: Script,
        request: Request,
    ) -> BoxStream<'static, Result<Event>> {
        let built_in = self.clone();
        Box::pin(try_stream! {
            let mut lead = script.lead.clone();
            let mut ticket = built_in.process().await?.submit(goal, script)?;
            yield Event::Serving { model: built_in.model.id.to_owned() };
            let (mut reply, mut calls, mut usage) = (Reply::default(), String::new(), Usage::default());
            while let Some(report) = ticket.next().await? {
                count(&mut usage, &report);
                match report {
                    Report::Wrote { piece: Piece::Calls(piece), .. } => calls += &piece,
                    Report::Wrote { piece: Piece::Words(piece), .. } => {
                        if let Some(text) = reply.push(&(mem::take(&mut lead) + &piece)) {
                            yield Event::Text(text);
                        }
                    }
                    _ => {}
                }
            }
            if let Some(text) = reply.finish() {
                yield Event::Text(text);
            }
            yield Event::Usage(usage);
            let calls: Vec<_> = calls.lines().filter_map(signature::read).collect();
            if calls.is_empty() && !reply.has_begun() {
                let message = "The built-in model had nothing to say. Try again in other words.";
                Err(Error::new(ErrorCode::ModelEmpty, message))?;
            }
            for (index, (name, arguments)) in calls.into_iter().enumerate() {
                yield Event::Call(Call { id: request.call_id(index), name: name.into(), arguments });
            }
        })
    }
}

#[async_trait]
impl Provider for BuiltIn {
    fn stream(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        let must_call = matches!(request.steer, Steer::Call(_));
        self.answer(
            if must_call { Goal::Calls } else { Goal::Reply },
            Script::from(&request),
            request,
        )
    }

    fn in_background(&self, request: Request) -> BoxStream<'static, Result<Event>> {
        self.answer(Goal::Aside, Script::aside(&request), request)
    }

    async fn warm(&self, request: Request) -> Result<()> {
        let mut ticket = self.process().await?.submit(Goal::Warm, Script::from(&request))?;
        while ticket.next().await?.is_some() {}
        Ok(())
    }

    fn is_small(&self) -> bool {
        true
    }

    fn can_be_steered(&self) -> bool {
        true
    }

    fn context_tokens(&self) -> usize {
        CONTEXT_TOKENS
    }

    fn estimate(&self, _: &Request) -> f64 {
        0.0
    }
}

/// Whatever did not have to be read was in the cache.
fn count(usage: &mut Usage, report: &Report) {
    match *report {
        Report::Accepted { tokens, .. } => {
            (usage.input_tokens, usage.cached_tokens) = (tokens as u32, tokens as u32);
        }
        Report::Read { tokens, .. } => {
            usage.cached_tokens = usage.cached_tokens.saturating_sub(tokens as u32);
        }
        Report::Wrote { .. } => usage.output_tokens += 1,
        _ => {}
    }
}
