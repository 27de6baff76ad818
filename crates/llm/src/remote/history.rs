//! Makes any history one that a strict server takes. Its calls may be another provider's,
//! malformed, or cut off from their results.

use std::collections::HashSet;

use serde_json::{Map, Value};
use skippy_protocol::Role;

use crate::{Call, CallResult, Message, Part, Request};

/// The shorter of OpenAI's and Anthropic's limits, each.
const LONGEST_ID: usize = 40;
const LONGEST_NAME: usize = 64;
const NO_RESULT: &str = "No result was kept.";

/// No part is blank and no message is empty. Every call has a well-formed name, an object for its
/// arguments and an id of its own, and the next message opens with its result. Appending to the
/// request changes nothing that came before, on which caches and signatures depend.
pub(crate) fn mended(request: &Request) -> Vec<Message> {
    let mut messages = Vec::new();
    let mut ids = HashSet::new();
    // The calls that await results, as the id that they came with and the id that they now have.
    let mut open: Vec<(&str, String)> = Vec::new();
    for message in &request.messages {
        let mut results: Vec<_> = message.results().collect();
        let answers = open.drain(..).map(|(given, id)| {
            let found = results.iter().position(|result| result.id == given);
            answer(id, found.map(|index| results.remove(index)))
        });
        let mut parts: Vec<_> = answers.collect();
        // A result without a call still tells the model something.
        parts.extend(results.iter().map(|result| Part::Text(format!("[Result: {}]", result.text))));
        if message.role != Role::User {
            messages.push(Message { role: Role::User, parts: std::mem::take(&mut parts) });
        }
        for part in &message.parts {
            match part {
                Part::Text(text) if !text.trim().is_empty() => parts.push(part.clone()),
                Part::Thought(_) | Part::Picture(_) => parts.push(part.clone()),
                // Some servers refuse calls in a request that offers no tools.
                Part::Call(call) if !request.tools.is_empty() => {
                    let sound = sound(call, &mut ids);
                    open.push((&call.id, sound.id.clone()));
                    parts.push(Part::Call(sound));
                }
                _ => {}
            }
        }
        messages.push(Message { role: message.role, parts });
    }
    let parts = open.into_iter().map(|(_, id)| answer(id, None)).collect();
    messages.push(Message { role: Role::User, parts });
    messages.retain(|message| !message.parts.is_empty());
    messages
}

fn answer(id: String, result: Option<&CallResult>) -> Part {
    Part::Result(match result {
        Some(result) if !result.text.trim().is_empty() => CallResult { id, ..result.clone() },
        _ => CallResult { id, text: NO_RESULT.into(), failed: result.is_none_or(|it| it.failed) },
    })
}

fn sound(call: &Call, ids: &mut HashSet<String>) -> Call {
    let mut id = identifier(&call.id, LONGEST_ID);
    let mut number = ids.len();
    while !ids.insert(id.clone()) {
        id = format!("call_{number}");
        number += 1;
    }
    let is_object = serde_json::from_str::<Map<String, Value>>(&call.arguments).is_ok();
    let arguments = if is_object { call.arguments.clone() } else { "{}".into() };
    Call { id, name: identifier(&call.name, LONGEST_NAME), arguments }
}

fn identifier(text: &str, longest: usize) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    if text.is_empty() {
        "unnamed".into()
    } else {
        text.chars().map(allowed).take(longest).collect()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::ToolSpec;

    fn any_message(random: &mut Rng) -> Message {
        let role = if random.bool() { Role::User } else { Role::Assistant };
        let parts = (0..random.usize(..4)).map(|_| {
            let long = "x".repeat(70);
            let [id, text] = [(); 2].map(|()| {
                let texts = ["", " ", "call_1", "a.b:0", "é", "{}", "[1]", "{\"a\":", &long];
                random.choice(texts).unwrap().to_owned()
            });
            match (random.bool(), role) {
                (true, _) => Part::Text(text),
                (_, Role::User) => Part::Result(CallResult { id, text, failed: false }),
                _ => Part::Call(Call { id, name: text.clone(), arguments: text }),
            }
        });
        Message { role, parts: parts.collect() }
    }

    fn any_request(random: &mut Rng) -> Request {
        let tool =
            ToolSpec { name: "t".into(), description: String::new(), parameters: Value::Null };
        let messages = (0..random.usize(..8)).map(|_| any_message(random)).collect();
        Request { tools: vec![tool], messages, ..Request::default() }
    }

    #[test]
    fn any_history_becomes_a_valid_one() {
        let mut random = Rng::with_seed(1);
        let is_plain = |text: &str, longest| {
            (1..=longest).contains(&text.len())
                && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b))
        };
        for _ in 0..2000 {
            let messages = mended(&any_request(&mut random));
            let (mut ids, mut open) = (HashSet::new(), Vec::new());
            for message in &messages {
                let answered: Vec<_> = message.results().map(|result| &result.id).collect();
                assert_eq!(answered, open);
                assert!(message.parts[..open.len()].iter().all(|it| matches!(it, Part::Result(_))));
                assert!(open.is_empty() || message.role == Role::User);
                assert!(!message.parts.is_empty() && message.texts().all(|it| it.trim() != ""));
                for call in message.calls() {
                    assert!(is_plain(&call.id, 40) && is_plain(&call.name, 64), "{call:?}");
                    assert!(ids.insert(&call.id) && call.arguments == "{}");
                }
                open = message.calls().map(|call| &call.id).collect();
            }
            assert!(open.is_empty());
        }
    }

    #[test]
    fn what_was_sent_stays_the_same_as_the_history_grows() {
        let mut random = Rng::with_seed(2);
        for _ in 0..500 {
            let mut request = any_request(&mut random);
            request
                .messages
                .push(Message { role: Role::User, parts: vec![Part::Text("Hi".into())] });
            let before = mended(&request);
            request.messages.extend(any_request(&mut random).messages);
            assert!(mended(&request).starts_with(&before));
        }
    }
}
