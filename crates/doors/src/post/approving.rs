//! An approval, given by text. Code reads it, and no model is asked.

use skippy_protocol::app::Notice;
use skippy_store::Person;
use skippy_tools::approvals;

use super::Porter;

/// So much of an approval's id is its code.
pub(super) const CODE: usize = 4;

impl Porter {
    /// If the text begins with an answer to an approval, gives what came of it and the rest.
    pub(super) async fn take_approval(
        &self,
        text: &str,
        speaker: &Person,
    ) -> Option<(String, String)> {
        let (approves, code, rest) = read(text)?;
        let (household, scene) = (&self.household, self.household.mind.scene(speaker));
        // With no such approval it is an ask, as "approve mine" is.
        let id = scene.record.own_approval(&code).await.ok()??;
        let outcome = match approves {
            true => household.after_forgetting(approvals::approve(&scene, &id).await).await,
            false => approvals::decline(&scene, &id).await,
        };
        household.announce(Some(speaker.id), Notice::InboxChanged);
        Some((outcome.map_or_else(|error| error.message, |receipt| receipt.summary), rest.into()))
    }
}

/// Whether it approves, the code, and what follows.
fn read(text: &str) -> Option<(bool, String, &str)> {
    let is_mark = |it: char| !it.is_alphanumeric();
    let (verb, rest) = text.trim_start_matches(is_mark).split_once(char::is_whitespace)?;
    let (code, rest) = rest.trim_start().split_at_checked(CODE)?;
    let approves = verb.eq_ignore_ascii_case("approve");
    let is_answer = approves || verb.eq_ignore_ascii_case("decline");
    let is_code = !code.contains(is_mark)
        && rest.chars().next().is_none_or(is_mark)
        && !rest.starts_with('?');
    (is_answer && is_code)
        .then(|| (approves, code.to_lowercase(), rest.trim_start_matches(is_mark)))
}

pub(super) fn is_only_a_sign_off(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with("Sent from ") && !rest.contains('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_verb_and_a_whole_code_at_the_start_answer() {
        assert_eq!(read("“Approve 7K2F”. Add milk"), Some((true, "7k2f".into(), "Add milk")));
        assert_eq!(read("decline 7k2f"), Some((false, "7k2f".into(), "")));
        for text in [
            "approve",
            "yes",
            "don't approve 7k2f",
            "approve 7k2fx",
            "approve 7k2f?",
            "approve 日本語",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
