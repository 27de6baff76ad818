//! A request as the small model reads it. What changes least comes first, so the tools are read once
//! and serve every person and conversation.

use skippy_protocol::Role;

use super::{
    grammar::grammar,
    signature::{self, Signature},
    wire::{Line, Script, Speaker},
};
use crate::{Message, Request, Steer};

/// A small model that has begun to repeat itself does not stop.
const MOST_CALLS: usize = 6;

/// Paragraphs: what goes before the tools, and then the examples.
const LESSON: &str = include_str!("../../../../assets/prompts/tools-small.txt");

impl From<&Request> for Script {
    fn from(request: &Request) -> Self {
        let tools: Vec<_> = request.tools.iter().map(Signature::of).collect();
        let lines = request.messages.iter().flat_map(lines).collect();
        if tools.is_empty() {
            return Self {
                opening: vec![system(request.system.clone())],
                lines,
                ..Self::default()
            };
        }
        let (grammar, lead) = match &request.steer {
            Steer::Free if is_going_round(&request.messages) => (None, ""),
            Steer::Free => (Some(grammar(&tools, MOST_CALLS)), ""),
            Steer::Words { lead } => (None, lead.as_str()),
            Steer::Call(tool) => (Some(grammar(&[Signature::of(tool)], 1)), ""),
        };
        Self { opening: opening(&request.system, &tools), lines, grammar, lead: lead.into() }
    }
}

impl Script {
    /// For a background read, whose prompt ends in examples of its own.
    pub(super) fn aside(request: &Request) -> Self {
        let tools: Vec<_> = request.tools.iter().map(Signature::of).collect();
        let (examples, rules): (Vec<_>, Vec<_>) =
            request.system.split("\n\n").partition(|it| it.starts_with("user: "));
        let rules =
            rules.into_iter().map(String::from).chain(tools.iter().map(Signature::describe));
        let mut opening = vec![system(rules.collect::<Vec<_>>().join("\n"))];
        opening.extend(
            examples.into_iter().map(example).filter(|lines| suits(lines, &tools)).flatten(),
        );
        let lines = request.messages.iter().flat_map(lines).collect();
        let grammar = (!tools.is_empty()).then(|| grammar(&tools, MOST_CALLS));
        Self { opening, lines, grammar, ..Self::default() }
    }
}

/// Whether its latest step only repeated calls of this turn. It would go on like that, so it is left
/// only words.
fn is_going_round(messages: &[Message]) -> bool {
    let asks = |message: &Message| message.role == Role::User && message.texts().next().is_some();
    let turn = messages.iter().rev().take_while(|message| !asks(message));
    let mut steps = turn.filter(|message| message.role == Role::Assistant);
    let Some(latest) = steps.next() else { return false };
    let earlier: Vec<_> = steps.flat_map(Message::calls).map(signature::write).collect();
    latest.calls().all(|call| earlier.contains(&signature::write(call)))
}

/// The examples lead straight into the conversation. With a system prompt in between, the model
/// stops calling tools.
fn opening(prompt: &str, tools: &[Signature]) -> Vec<Line> {
    let mut paragraphs = LESSON.trim().split("\n\n");
    let introduction = paragraphs.next().unwrap_or_default();
    let listing: Vec<_> = tools.iter().map(Signature::describe).collect();
    let mut opening = vec![system(format!("{introduction}\n{}\n\n{prompt}", listing.join("\n")))];
    opening.extend(paragraphs.map(example).filter(|lines| suits(lines, tools)).flatten());
    opening
}

/// A row that names no speaker continues the one before.
fn example(paragraph: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for row in paragraph.lines() {
        let (speaker, text) = match row.split_once(": ") {
            Some(("user", text)) => (Speaker::User, text),
            Some(("assistant", text)) => (Speaker::Assistant, text),
            Some(("tool", text)) => (Speaker::Tool, text),
            _ => {
                if let Some(last) = lines.last_mut() {
                    last.text = format!("{}\n{row}", last.text);
                }
                continue;
            }
        };
        lines.push(Line { speaker, text: text.into() });
    }
    lines
}

/// An example must not teach a tool that is not offered.
fn suits(example: &[Line], tools: &[Signature]) -> bool {
    let mut calls = example.iter().flat_map(|line| line.text.lines()).filter_map(signature::read);
    calls.all(|(name, _)| tools.iter().any(|tool| tool.name == name))
}

fn lines(message: &Message) -> Vec<Line> {
    let results = message
        .results()
        .map(|result| format!("{}{}", if result.failed { "Error: " } else { "" }, result.text));
    let texts = message.texts().map(|text| text.trim().to_owned());
    let calls = message.calls().map(signature::write);
    let speaker = if message.role == Role::User { Speaker::User } else { Speaker::Assistant };
    [(Speaker::Tool, Vec::from_iter(results)), (speaker, texts.chain(calls).collect())]
        .into_iter()
        .filter(|(_, rows)| !rows.is_empty())
        .map(|(speaker, rows)| Line { speaker, text: rows.join("\n") })
        .collect()
}

fn system(text: String) -> Line {
    Line { speaker: Speaker::System, text }
}

#[cfg(test)]
mod tests {
    use super::{signature::tests::add, *};
    use crate::{Call, CallResult, Part, ToolSpec};

    fn offering(names: &[&str], system: &str) -> Request {
        let tools = names.iter().map(|&name| ToolSpec { name: name.into(), ..add() }).collect();
        Request { system: system.into(), tools, ..Request::default() }
    }

    #[test]
    fn the_tools_come_before_the_prompt() {
        let opening = Script::from(&offering(&["undo"], "You are Sam.")).opening;
        assert!(opening[0].text.ends_with("@undo(name, count, list) Add an item.\n\nYou are Sam."));
    }

    #[test]
    fn an_example_is_shown_only_with_its_tools() {
        let teaches = |names| {
            let opening = Script::from(&offering(names, "")).opening;
            opening[1..].iter().any(|line| line.text.contains("@set_reminder("))
        };
        assert!(teaches(&["set_reminder"]) && !teaches(&["weather"]));
    }

    #[test]
    fn without_tools_there_is_no_lesson_and_no_grammar() {
        let script = Script::from(&offering(&[], "Be brief."));
        assert_eq!((script.opening, script.grammar), (vec![system("Be brief.".into())], None));
    }

    #[test]
    fn a_model_that_repeats_a_call_must_answer_in_words() {
        let step = |(id, name): (usize, &&str)| {
            let call = Call { id: id.to_string(), name: (*name).into(), arguments: "{}".into() };
            let result = CallResult { id: id.to_string(), text: "None.".into(), failed: false };
            [
                Message { role: Role::Assistant, parts: vec![Part::Call(call)] },
                Message { role: Role::User, parts: vec![Part::Result(result)] },
            ]
        };
        let may_call = |names: &[&str], then: Option<&str>| {
            let mut messages: Vec<_> = names.iter().enumerate().flat_map(step).collect();
            let asks =
                |text: &str| Message { role: Role::User, parts: vec![Part::Text(text.into())] };
            messages.extend(then.map(asks));
            Script::from(&Request { messages, ..offering(&["undo"], "") }).grammar.is_some()
        };
        assert!(may_call(&["agenda"], None) && may_call(&["agenda", "weather"], None));
        assert!(!may_call(&["agenda", "weather", "agenda"], None));
        assert!(may_call(&["agenda", "agenda"], Some("And tomorrow?")));
    }

    #[test]
    fn a_steer_changes_what_may_be_written_and_nothing_that_is_read() {
        let free = offering(&["undo", "weather"], "");
        let steered = |steer| Script::from(&Request { steer, ..free.clone() });
        let words = steered(Steer::Words { lead: "Which".into() });
        assert_eq!((words.grammar, words.lead.as_str()), (None, "Which"));
        let call = steered(Steer::Call(free.tools[1].clone()));
        assert!(call.grammar.is_some_and(|it| it.contains("weather(") && !it.contains("undo(")));
        assert_eq!(call.opening, Script::from(&free).opening);
    }

    #[test]
    fn results_are_not_the_persons_words() {
        let call = Call { id: "1".into(), name: "undo".into(), arguments: "{}".into() };
        let result = CallResult { id: "1".into(), text: "Nothing to undo.".into(), failed: true };
        let messages = vec![
            Message {
                role: Role::Assistant,
                parts: vec![Part::Text("Hm.\n".into()), Part::Call(call)],
            },
            Message {
                role: Role::User,
                parts: vec![Part::Result(result), Part::Text("Hi".into())],
            },
        ];
        let lines = Script::from(&Request { messages, ..offering(&["undo"], "") }).lines;
        assert_eq!(
            lines,
            example("assistant: Hm.\n@undo()\ntool: Error: Nothing to undo.\nuser: Hi")
        );
        assert_eq!(lines.len(), 3);
    }
}
