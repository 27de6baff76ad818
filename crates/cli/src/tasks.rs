use skippy_protocol::{
    Receipt, Result,
    app::{Task, TaskWrite, Tasks},
};

use crate::{console, session::Session};

#[derive(clap::Args)]
pub struct Options {
    /// Stop the task with this id
    #[arg(long, value_name = "ID")]
    cancel: Option<String>,
}

pub async fn run(session: &Session, Options { cancel }: Options) -> Result<()> {
    if let Some(id) = cancel {
        let receipt: Receipt = session.post("/api/task-write", &TaskWrite::Cancel { id }).await?;
        return console::print(format_args!("{}\n", receipt.summary));
    }
    let Tasks { items } = session.get("/api/tasks").await?;
    for Task { id, what, state, progress, result, .. } in items {
        let news = result.or(progress.filter(|_| state.is_open())).map(|news| format!("{news}\n"));
        console::print(format_args!("{id}  {state:?}  {what}\n{}\n", news.unwrap_or_default()))?;
    }
    Ok(())
}
