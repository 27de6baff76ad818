//! Does the jobs in order, in steps so short that it always hears a new order soon.

use std::{
    collections::VecDeque,
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::Duration,
};

use llama_cpp_2::{llama_backend::LlamaBackend, model::LlamaModel, token::LlamaToken};
use skippy_llm::wire::{ASIDE_TOKENS, CONTEXT_TOKENS, Goal, Job, Order, Report};
use skippy_protocol::Result;

use crate::{
    chatml::ChatMl,
    memory::Memory,
    report,
    writer::{self, Writer},
};

/// A save writes hundreds of megabytes and cannot be interrupted, so it waits for a real lull and
/// for enough new tokens to be worth it.
const LULL: Duration = Duration::from_secs(30);
const UNSAVED_IN_A_LULL: usize = 128;
const UNSAVED_AT_EXIT: usize = 32;

pub struct Worker<'m> {
    backend: &'m LlamaBackend,
    model: &'m LlamaModel,
    chatml: ChatMl<'m>,
    memory: Memory<'m>,
    /// For background reads. It is large, so it is given up in a lull.
    aside: Option<Memory<'m>>,
    tasks: VecDeque<Task<'m>>,
}

struct Task<'m> {
    id: u64,
    goal: Goal,
    prompt: Vec<LlamaToken>,
    /// Starts once the prompt is read.
    writer: Writer<'m>,
    is_read: bool,
}

impl<'m> Worker<'m> {
    pub fn new(
        backend: &'m LlamaBackend,
        model: &'m LlamaModel,
        chatml: ChatMl<'m>,
        memory: Memory<'m>,
    ) -> Self {
        Self { backend, model, chatml, memory, aside: None, tasks: VecDeque::new() }
    }

    /// Returns when the orders end.
    pub fn run(mut self, orders: &Receiver<Order>) {
        loop {
            let order = if !self.tasks.is_empty() {
                orders.recv_timeout(Duration::ZERO)
            } else if self.aside.is_some() || self.memory.unsaved() >= UNSAVED_IN_A_LULL {
                orders.recv_timeout(LULL)
            } else {
                orders.recv().map_err(RecvTimeoutError::from)
            };
            match order {
                Ok(Order::Start(job)) => self.accept(job),
                Ok(Order::Cancel { id }) => self.tasks.retain(|task| task.id != id),
                Err(RecvTimeoutError::Timeout) => match self.tasks.pop_front() {
                    Some(task) => self.work_on(task),
                    None if self.aside.is_some() => self.aside = None,
                    None => self.memory.save(),
                },
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        if self.memory.unsaved() >= UNSAVED_AT_EXIT {
            self.memory.save();
        }
    }

    /// A new job takes over from warming, unless it is in the background. It waits for a reply, which someone still wants.
    fn accept(&mut self, Job { id, goal, script }: Job) {
        let (is_aside, writer) =
            (goal == Goal::Aside, Writer::new(self.model, script.grammar.clone()));
        let room = if is_aside { ASIDE_TOKENS } else { CONTEXT_TOKENS } - writer::MOST_TOKENS;
        let prepare = || {
            Ok((
                self.chatml.prompt(&script, goal, room)?,
                if is_aside || goal == Goal::Calls { writer.only_calling()? } else { writer },
            ))
        };
        let (prompt, writer) = match prepare() {
            Ok(prepared) => prepared,
            Err(error) => return report(&Report::Failed { id, error }),
        };
        if let Some(warming) = self.tasks.pop_back_if(|task| task.goal == Goal::Warm && !is_aside) {
            report(&Report::Done { id: warming.id });
        }
        report(&Report::Accepted { id, tokens: prompt.len() });
        self.tasks.push_back(Task { id, goal, prompt, writer, is_read: false });
    }

    fn work_on(&mut self, mut task: Task<'m>) {
        match self.step(&mut task) {
            Ok(Some(progress)) => {
                report(&progress);
                self.tasks.push_front(task);
            }
            Ok(None) => report(&Report::Done { id: task.id }),
            Err(error) => report(&Report::Failed { id: task.id, error }),
        }
    }

    /// Reads one batch or writes one token. None when the task is done.
    fn step(&mut self, task: &mut Task<'m>) -> Result<Option<Report>> {
        let id = task.id;
        let memory = match (task.goal, &mut self.aside) {
            (Goal::Aside, Some(aside)) => aside,
            (Goal::Aside, none) => {
                none.insert(Memory::new(self.backend, self.model, ASIDE_TOKENS, None)?)
            }
            _ => &mut self.memory,
        };
        if task.is_read {
            return Ok(task.writer.next(memory)?.map(|piece| Report::Wrote { id, piece }));
        }
        if task.goal == Goal::Warm && memory.holds(&task.prompt) {
            return Ok(None);
        }
        let tokens = memory.read_toward(&task.prompt)?;
        task.is_read = task.goal != Goal::Warm && memory.holds(&task.prompt);
        Ok(Some(Report::Read { id, tokens }))
    }
}
