//! All that the commands write.

use std::{
    collections::HashMap,
    fmt::Display,
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

use indicatif::{HumanBytes, MultiProgress, ProgressBar, ProgressStyle};
use skippy_protocol::{
    Error, ItemKind, Receipt, Result,
    app::{Progress, Step},
};

/// Writes a result at once. Unlike `print!`, it does not panic when the reader has gone.
pub fn print(text: impl Display) -> Result<()> {
    let mut output = io::stdout().lock();
    let written = output.write_all(printable(text).as_bytes()).and_then(|()| output.flush());
    written.map_err(|cause| Error::io("write its output", &cause))
}

pub fn remark(text: impl Display) {
    // With standard error gone, there is nowhere to say so.
    let _ = io::stderr().write_all(printable(text).as_bytes());
}

pub fn receipt(Receipt { summary, kind, item_id, .. }: &Receipt) {
    match item_id.as_ref().filter(|_| *kind == ItemKind::File) {
        Some(id) => remark(format_args!("[{summary} `skippy files save {id}` saves it.]\n")),
        None => remark(format_args!("[{summary}]\n")),
    }
}

pub fn complain(error: &Error) {
    remark(format_args!("skippy: {error}\n"));
}

/// A model's words must not be able to steer the terminal.
fn printable(text: impl Display) -> String {
    text.to_string()
        .replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "")
}

/// A bar for each model on a terminal, and a line for each step elsewhere.
#[derive(Default)]
pub struct Downloads {
    screen: MultiProgress,
    bars: Mutex<HashMap<String, ProgressBar>>,
}

impl Downloads {
    pub fn show(&self, Progress { model, step, done, total }: Progress) {
        let mut bars = self.bars.lock().unwrap_or_else(PoisonError::into_inner);
        let doing = match step {
            Step::Downloading => "Downloading",
            Step::Checking => "Checking",
            Step::Converting => "Converting",
            Step::Loading | Step::Finished => {
                return bars.remove(&model).iter().for_each(ProgressBar::finish_and_clear);
            }
        };
        let message = format!("{doing} {model}");
        let bar = bars.entry(model).or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}");
            self.screen.add(
                ProgressBar::no_length()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar())),
            )
        });
        if self.screen.is_hidden() && bar.message() != message {
            remark(format_args!("{message} ({})\n", HumanBytes(total)));
        }
        bar.set_message(message);
        bar.set_length(total);
        bar.set_position(done);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_not_printed() {
        assert_eq!(printable("a\u{1b}[2J\u{7}b\tç\r\n"), "a[2Jb\tç\n");
    }
}
