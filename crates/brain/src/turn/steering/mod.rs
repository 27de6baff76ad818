//! A small model picks the wrong tool about as often as the right one. So a classifier reads the
//! errand, and the model is left only the blanks of a call, or the words of an answer.

mod changing;
mod form;
mod naming;
mod plans;
mod search;
mod times;

use std::collections::VecDeque;

use skippy_llm::{Call, CallResult, Steer};
use skippy_meaning::reading::{Asked, Errand};
use skippy_protocol::Role;

use self::changing::DO_YOU_MEAN;
use self::form::Form;
use self::plans::Planner;
use crate::context::{Opening, Present};
use crate::thread::Thread;

/// What is left of a turn's plan. Without one, the model is free.
#[derive(Default)]
pub(super) struct Course(Option<VecDeque<Move>>);

pub(super) enum Move {
    /// The words leave nothing to choose, so no model is asked.
    Make(Call),
    Ask(Steer),
}

/// What one errand comes to.
enum Plan {
    Call(Form),
    Calls(Vec<Form>),
    /// The reply's first words.
    Say(&'static str),
    /// First words that hold something which code has worked out.
    Tell(String),
    /// A read, and the first words of the reply that draws on it.
    CallAndSay(Form, &'static str),
    Free,
}

impl Course {
    pub async fn set(thread: &Thread, present: Present<'_>, opening: &Opening) -> Self {
        let request = &opening.request;
        let (mut moves, mut lead) = (VecDeque::new(), String::new());
        let (errands, is_confirmed) = errands(thread, &present.ask.text, opening).await;
        let planner = Planner {
            thread,
            present,
            given: &request.messages,
            is_one: errands.len() == 1,
            is_confirmed,
        };
        for asked in &errands {
            let (forms, words) = match planner.plan(asked).await {
                Plan::Call(form) => (vec![form], String::new()),
                Plan::Calls(forms) => (forms, String::new()),
                Plan::Say(words) => (Vec::new(), words.into()),
                Plan::Tell(words) => (Vec::new(), words),
                Plan::CallAndSay(form, words) => (vec![form], words.into()),
                Plan::Free => return Self::default(),
            };
            for form in forms {
                let id = format!("{}_{}", present.id, moves.len());
                let Some(next) = form.as_move(&request.tools, id) else { return Self::default() };
                moves.push_back(next);
            }
            lead = if words.is_empty() { lead } else { words };
        }
        moves.push_back(Move::Ask(Steer::Words { lead }));
        Self(Some(moves))
    }

    pub fn has_moves_left(&self) -> bool {
        self.0.as_ref().is_some_and(|moves| !moves.is_empty())
    }

    pub fn is_set(&self) -> bool {
        self.0.is_some()
    }

    /// `results` are those of the last move. After a failure there is only telling of it.
    pub fn next<'r>(&mut self, mut results: impl Iterator<Item = &'r CallResult>) -> Move {
        let Some(moves) = &mut self.0 else { return Move::Ask(Steer::Free) };
        if results.any(|result| result.failed) && moves.len() == 1 {
            moves.clear();
        }
        moves.pop_front().unwrap_or(Move::Ask(Steer::Words { lead: String::new() }))
    }
}

/// "At five" and "Yes" finish the request that Skippy has just asked about. Also says whether they
/// agree to what he took it to mean.
async fn errands(thread: &Thread, words: &str, opening: &Opening) -> (Vec<Asked>, bool) {
    let (reader, today) = (&thread.shared.reader, thread.now().date());
    let alone = reader.errands(words, today).await;
    let reply = opening.request.messages.iter().rfind(|message| message.role == Role::Assistant);
    let question = reply.and_then(|it| it.texts().last()).filter(|it| it.trim().ends_with('?'));
    // These are the person's own words alone, and never a worker's or a tool's.
    let (Some(question), [.., before, _], [only]) =
        (question, &opening.provenance.vouched[..], &alone[..])
    else {
        return (alone, false);
    };
    if question.starts_with(DO_YOU_MEAN)
        && only.says(&["yes", "yeah", "yep"])
        && !only.says(&["no", "but"])
    {
        return (reader.errands(before, today).await, true);
    }
    if !matches!(only.errand, Errand::More | Errand::Other) || only.says(&["no"]) {
        return (alone, false);
    }
    let whole = format!("{} {words}", before.trim_end_matches(['.', '?', '!']));
    let together = reader.errands(&whole, today).await;
    (if together.iter().all(|it| it.errand == Errand::Talk) { alone } else { together }, false)
}
