//! Finding and reading the files that people sent, and handing files back.

mod find;
mod share;
mod sheet;

use skippy_store::files::{File, Passage};

use crate::memory::quoting::quoted;
use crate::{Effect, Tool, tool};

pub fn tools() -> Vec<Tool> {
    vec![
        tool(
            "read_files",
            "Find or read a file or photo that was sent earlier. Without an id it lists the files \
             that match. With one it reads that file, or searches it for the query, and shows a \
             photo again.",
            Effect::Read,
            find::read,
        ),
        tool(
            "share_file",
            "Hand the person a file to open. It is shown under your reply with an Open button, so \
             write no link. It goes to nobody else.",
            Effect::Write,
            share::share,
        ),
    ]
}

/// A file as a model is told of it.
pub fn titled(File { info, .. }: &File) -> String {
    format!("{} [id {}]", quoted(&info.name, usize::MAX), info.id)
}

/// Passages in their order. Each unbroken run is one quotation, and says where it lies.
pub fn excerpts(file: &File, mut passages: Vec<Passage>) -> String {
    passages.sort_by_key(|passage| passage.number);
    passages.dedup();
    let runs = passages.chunk_by(|one, next| one.number + 1 == next.number).map(|run| {
        let text = quoted(&run.iter().map(|it| it.text.as_str()).collect::<String>(), usize::MAX);
        let (first, count) = (run.first().map_or(0, |it| it.number) + 1, run.len() as u32);
        match count {
            _ if count == file.passages => format!("All its text: {text}"),
            1 => format!("Part {first} of {}: {text}", file.passages),
            _ => format!("Parts {first} to {} of {}: {text}", first + count - 1, file.passages),
        }
    });
    runs.collect::<Vec<_>>().join("\n")
}
