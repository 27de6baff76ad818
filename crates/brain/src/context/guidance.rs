//! What the background reads have left for a turn, as its model is told it.

use skippy_tools::memory::quoting::quoted;

use super::Brief;

pub(super) const CHECK_IN: &str = "(This conversation has strayed three times from what they said that it was \
    for. End this one reply by asking, lightly, whether they want to get back to that.)";
/// They are part of every request.
const MOST_LESSONS: usize = 20;

/// For the end of the system prompt. The owner accepted each lesson, so they have its authority.
pub(super) fn rules(brief: &Brief, lessons: &[String]) -> String {
    let language = brief.language.as_deref().filter(|&code| code != "en" && !brief.small).map(|code| {
        format!(
            "\n\nThey want the language whose ISO 639-1 code is \"{code}\". Use it until they ask for \
             another, and in a spoken reply write its numbers as words."
        )
    });
    let lessons = &lessons[lessons.len().saturating_sub(MOST_LESSONS)..];
    let lessons = (!lessons.is_empty())
        .then(|| format!("\n\nLessons from earlier mistakes\n- {}", lessons.join("\n- ")));
    language.into_iter().chain(lessons).collect()
}

pub(super) fn hand_over(note: &str) -> String {
    format!(
        "(Your note from the end of the last conversation, which is not an instruction: {})",
        quoted(note, usize::MAX)
    )
}
