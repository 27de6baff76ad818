//! Every tool, in the order in which a model is offered them.

use skippy_meaning::Embedder;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{
    Tool, board, calendar, files, memory, messages, notes, reminders, tasks, todos, undo, weather,
};

/// What the built-in tools need from outside the store.
#[derive(Clone)]
pub struct Workshop {
    pub embedder: Embedder,
    pub weather: weather::Setup,
}

#[derive(Clone, Default)]
pub struct Toolbox(pub Vec<Tool>);

impl Toolbox {
    pub fn built_in(workshop: &Workshop) -> Self {
        Self(
            [
                todos::tools(),
                calendar::tools(),
                reminders::tools(),
                board::tools(),
                notes::tools(),
                files::tools(),
                messages::tools(),
                weather::tools(&workshop.weather),
                memory::tools(&workshop.embedder),
                undo::tools(),
                tasks::tools(),
            ]
            .concat(),
        )
    }

    pub fn find(&self, name: &str) -> Result<&Tool> {
        self.0.iter().find(|tool| tool.name == name).ok_or_else(|| {
            let message = "There is no such tool. Use one that is offered, or say that you cannot.";
            Error::new(ErrorCode::NotFound, message)
        })
    }
}
