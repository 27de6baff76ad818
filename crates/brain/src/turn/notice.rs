//! The few things that code says: to the person when a model cannot be left to, and to the model.

use skippy_protocol::app::Tier;
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt};
use skippy_store::summaries;

pub(super) const NO_DEEPER: &str = "There is no deeper model to be had. Answer as well as you can.";
pub(super) const ONLY_BUILT_IN: &str = "No deeper model is set up, so this is my built-in one. ";
pub(super) const UNSEEN: &str = "I can't see the picture itself, only any text in it.";
pub(super) const ABRIDGED: &str =
    "That was more than my model can read, so it has only the start and the end. ";

pub(super) const TOLD_ALREADY: &str =
    "\n(The person has been told of the changes that you made. Do not repeat them.)";

/// Whether it is a hand-off's, and the reply lacks the time that its last sentence gives.
pub(super) fn leaves_untimed(said: &str, receipt: &Receipt) -> bool {
    let numbers = |text: &str| {
        Vec::from_iter(text.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u32>))
    };
    let (time, given) = (receipt.summary.rsplit(". ").next().unwrap_or_default(), numbers(said));
    (receipt.kind, receipt.action) == (ItemKind::Task, Action::Added)
        && !(said.contains(time)
            || time.starts_with("Expect") && numbers(time).iter().all(|it| given.contains(it)))
}

pub(super) fn carried_on(changed: &str, hand_off: &Receipt) -> String {
    format!("{changed} This needs longer than I can take now. {}", hand_off.summary)
}

/// Tells the model which of its words were stopped.
pub(super) fn correction(unbacked: &str) -> String {
    format!(
        "(The person was not given this, as no tool has done it: \"{unbacked}\" If a tool can do \
         it, call that tool now. If not, say what is true. Do not mention this note.)"
    )
}

pub(super) fn unbacked(receipts: &[Receipt]) -> String {
    match receipts {
        [] => "Sorry, I couldn't do that. Nothing was changed.".into(),
        _ => format!("{} Nothing else was changed.", summaries(receipts)),
    }
}

pub(super) fn out_of_steps(receipts: &[Receipt]) -> String {
    match receipts {
        [] => "Sorry, I couldn't work that out. Nothing was changed.".into(),
        _ => format!("{} I couldn't finish, and nothing else was changed.", summaries(receipts)),
    }
}

/// The model acted, and then failed or fell silent.
pub(super) fn left_untold(receipts: &[Receipt], error: &Error) -> String {
    match error.code {
        ErrorCode::ModelEmpty => summaries(receipts),
        ErrorCode::SpendingCap => {
            format!("{} Then I reached today's spending cap, and stopped.", summaries(receipts))
        }
        _ => format!("{} Then my model failed, so nothing else was changed.", summaries(receipts)),
    }
}

pub(super) fn fell_back(from: Tier, to: Tier, error: &Error) -> String {
    let name = |tier| match tier {
        Tier::Everyday => "everyday",
        Tier::Deep => "deep",
        Tier::SuperDeep => "deepest",
    };
    let trouble = match error.code {
        ErrorCode::SpendingCap => "would go past today's spending cap",
        _ => "couldn't answer",
    };
    format!("My {} model {trouble}, so I'm asking the {} one. ", name(from), name(to))
}
