//! Messages as a background read is shown them.

use jiff::ZonedDateTime;
use skippy_store::follow::{Line, Transcript};
use skippy_store::summaries;
use skippy_tools::memory::quoting::quoted;

use super::Study;

/// In bytes.
const A_MESSAGE: usize = 1_200;
const A_SMALL_MESSAGE: usize = 200;

impl Study {
    /// The person's new messages are numbered from 1, as `numbered` gives them.
    pub(super) fn transcript(&self, Transcript { earlier, new }: &Transcript) -> String {
        let mut numbers = 1..;
        let new = new.iter().map(|line| match line.author.as_ref().and_then(|_| numbers.next()) {
            Some(number) => format!("[{number}] {}", self.line(line)),
            None => self.line(line),
        });
        let earlier = earlier.iter().map(|line| format!("Earlier, {}", self.line(line)));
        earlier.chain(new).collect::<Vec<_>>().join("\n")
    }

    pub(super) fn lines(&self, lines: &[Line]) -> String {
        lines.iter().map(|line| self.line(line)).collect::<Vec<_>>().join("\n")
    }

    /// A worker's result is outside text, and so is never shown.
    fn line(
        &self,
        Line { at, author, text, unasked, outside, failed, receipts, .. }: &Line,
    ) -> String {
        let who = match author {
            None if *outside => return "(A task's result came back.)".into(),
            None if *unasked => "Skippy, following up unasked",
            None => "Skippy",
            Some((_, name)) if name.is_empty() => "They",
            Some((_, name)) => name,
        };
        let (when, most) = match self.is_small() {
            true => (String::new(), A_SMALL_MESSAGE),
            false => {
                (self.now.time_zone().to_datetime(*at).strftime("%a %H:%M ").to_string(), A_MESSAGE)
            }
        };
        let failed = if *failed && author.is_some() { " (Skippy failed to answer.)" } else { "" };
        let done = if receipts.is_empty() {
            String::new()
        } else {
            format!(" (Done: {})", quoted(&summaries(receipts), most))
        };
        format!("{when}{who}: {}{done}{failed}", quoted(text, most))
    }
}

pub(super) fn clock(now: &ZonedDateTime) -> String {
    now.strftime("It is %A %-d %B %Y, %H:%M.").to_string()
}

pub(super) fn numbered(transcript: &Transcript, number: usize) -> Option<&Line> {
    transcript.new.iter().filter(|line| line.author.is_some()).nth(number.checked_sub(1)?)
}

/// Leaves out a section that has no rows.
pub(super) fn section(heading: &str, rows: impl IntoIterator<Item = String>) -> String {
    rows.into_iter().map(|row| format!("{heading}: {row}\n")).collect()
}
