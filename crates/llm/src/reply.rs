//! Takes from a model's output what a person should not meet: `<think>` blocks, leading space,
//! and the ids that it has copied from a tool's result.

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";
/// An item's and a turn's. Each `#` is a lower-case letter or a digit.
const IDS: [&str; 2] = ["[id ########]", "[id ############]"];

#[derive(Default)]
pub(crate) struct Reply {
    /// The end of the output so far, while it could be the start of a tag.
    held: String,
    thinking: bool,
    begun: bool,
}

impl Reply {
    /// Takes the next piece of output and gives the text that is now safe to show.
    pub fn push(&mut self, piece: &str) -> Option<String> {
        let mut text = String::new();
        for character in piece.chars() {
            if matches!(character, '<' | '[') {
                self.release(&mut text);
            }
            self.held.push(character);
            if self.held == OPEN || self.held == CLOSE {
                self.thinking = self.held == OPEN;
                self.held.clear();
            } else if IDS.iter().any(|id| self.held.len() == id.len() && fits(&self.held, id)) {
                self.held.clear();
            } else if ![OPEN, CLOSE].iter().chain(&IDS).any(|tag| fits(&self.held, tag)) {
                self.release(&mut text);
            }
        }
        (!text.is_empty()).then_some(text)
    }

    /// Gives what was held back in case it began a tag.
    pub fn finish(&mut self) -> Option<String> {
        let mut text = String::new();
        self.release(&mut text);
        (!text.is_empty()).then_some(text)
    }

    /// Some text has been given.
    pub fn has_begun(&self) -> bool {
        self.begun
    }

    fn release(&mut self, text: &mut String) {
        if !self.thinking {
            text.push_str(if self.begun { &self.held } else { self.held.trim_start() });
            self.begun |= !text.is_empty();
        }
        self.held.clear();
    }
}

/// Whether `text` is the tag, or the start of it.
fn fits(text: &str, tag: &str) -> bool {
    let same = |(given, wanted): (u8, u8)| match wanted {
        b'#' => given.is_ascii_lowercase() || given.is_ascii_digit(),
        _ => given == wanted,
    };
    text.len() <= tag.len() && text.bytes().zip(tag.bytes()).all(same)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_is_the_same_wherever_the_output_is_cut() {
        let cases = [
            ("<think>Is 1 < 2? </thin yes</think>\n\nIt is.", "It is."),
            ("Café <think>hm</think>time", "Café time"),
            ("<<think>a</think>b", "<b"),
            ("</think> Hello", "Hello"),
            ("1 < 2, <b>and</b> <thin", "1 < 2, <b>and</b> <thin"),
            ("<think>never finished</thi", ""),
            (" \n", ""),
            ("Oat milk [id k7m2qx9a]\nLeeks [[id 23456789]", "Oat milk \nLeeks ["),
            ("You said so. [id wuem5q9h2jjb]", "You said so. "),
            (
                "[id 5], [ideas](a), [id k7m2qx9a2] [id k7",
                "[id 5], [ideas](a), [id k7m2qx9a2] [id k7",
            ),
        ];
        for (output, expected) in cases {
            for (cut, _) in output.char_indices() {
                let mut reply = Reply::default();
                let pieces =
                    [reply.push(&output[..cut]), reply.push(&output[cut..]), reply.finish()];
                assert_eq!(
                    pieces.into_iter().flatten().collect::<String>(),
                    expected,
                    "cut at {cut}"
                );
                assert_eq!(reply.has_begun(), !expected.is_empty());
            }
        }
    }

    #[test]
    fn ordinary_text_is_not_held_back() {
        assert_eq!(Reply::default().push("Hi, ").as_deref(), Some("Hi, "));
    }
}
