//! Calls as the small model writes them: `@add_todo(name="milk", list="shopping")`. That takes about
//! half the tokens of JSON, and the first one already tells a call from words.

use serde_json::{Map, Value};

use super::wire::CALL_MARK;
use crate::{Call, ToolSpec};

pub(super) struct Signature<'t> {
    pub name: &'t str,
    purpose: &'t str,
    /// The required ones come first.
    pub arguments: Vec<Argument<'t>>,
}

pub(super) struct Argument<'t> {
    pub name: &'t str,
    pub schema: &'t Value,
    pub required: bool,
}

impl<'t> Signature<'t> {
    pub fn of(tool: &'t ToolSpec) -> Self {
        let required = tool.parameters["required"].as_array().map_or(&[][..], Vec::as_slice);
        let place = |name: &str| required.iter().position(|it| it == name);
        let properties = tool.parameters["properties"].as_object().into_iter().flatten();
        let mut arguments: Vec<_> = properties
            .map(|(name, schema)| Argument { name, schema, required: place(name).is_some() })
            .collect();
        arguments.sort_by_key(|argument| place(argument.name).unwrap_or(usize::MAX));
        Self { name: &tool.name, purpose: first_sentence(&tool.description), arguments }
    }

    /// The tool's line in the prompt.
    pub fn describe(&self) -> String {
        let names: Vec<_> = self.arguments.iter().map(|argument| argument.name).collect();
        format!("{CALL_MARK}{}({}) {}", self.name, names.join(", "), self.purpose)
    }
}

/// A call that this model made comes out just as it wrote it, so it is not read again.
pub(super) fn write(call: &Call) -> String {
    let given: Map<String, Value> = serde_json::from_str(&call.arguments).unwrap_or_default();
    let mut given: Vec<_> = given.iter().filter(|(_, value)| !value.is_null()).collect();
    // The map has lost their order.
    given.sort_by_key(|(name, _)| call.arguments.find(&format!("\"{name}\":")));
    let given: Vec<_> = given.iter().map(|(name, value)| format!("{name}={value}")).collect();
    format!("{CALL_MARK}{}({})", call.name, given.join(", "))
}

/// The name in a line, and its arguments as JSON. An unfinished line gives unfinished JSON.
pub(super) fn read(line: &str) -> Option<(&str, String)> {
    let (name, rest) = line.strip_prefix(CALL_MARK)?.split_once('(')?;
    let mut json = String::from(if rest == ")" { "{" } else { "{\"" });
    let (mut quoted, mut escaped) = (false, false);
    for character in rest.chars() {
        match character {
            '=' if !quoted => json += "\":",
            ' ' if !quoted => json.push('"'),
            ')' if !quoted => json.push('}'),
            _ => json.push(character),
        }
        quoted ^= character == '"' && !escaped;
        escaped = character == '\\' && !escaped;
    }
    Some((name, json))
}

fn first_sentence(text: &str) -> &str {
    let line = text.trim().lines().next().unwrap_or_default();
    line.split_inclusive(". ").next().unwrap_or(line).trim_end()
}

#[cfg(test)]
pub(super) mod tests {
    use serde_json::json;

    use super::*;

    pub fn add() -> ToolSpec {
        let properties = json!({
            "count": { "type": ["integer", "null"] },
            "list": { "anyOf": [{ "oneOf": [{ "const": "own" }, { "enum": ["shop"] }] }, { "type": "null" }] },
            "name": { "type": "string" },
        });
        ToolSpec {
            name: "add_todo".into(),
            description: "Add an item. Call it once for each.".into(),
            parameters: json!({ "type": "object", "properties": properties, "required": ["name"] }),
        }
    }

    fn call(name: &str, arguments: &str) -> Call {
        Call { id: String::new(), name: name.into(), arguments: arguments.into() }
    }

    #[test]
    fn a_tool_is_its_names_and_its_first_sentence() {
        assert_eq!(Signature::of(&add()).describe(), "@add_todo(name, count, list) Add an item.");
    }

    #[test]
    fn a_call_is_replayed_as_it_was_written() {
        for line in [
            r#"@add_todo(name="milk", list="shop", count=-2)"#,
            r#"@add_todo(name="a=b, c) \"Zoë\" \\")"#,
            r#"@other(on=true, tags=["a b","c"])"#,
            "@undo()",
        ] {
            let (name, arguments) = read(line).unwrap();
            assert_eq!(write(&call(name, &arguments)), line);
        }
        assert_eq!(read(r#"@add(name="a b", n=1)"#).unwrap().1, r#"{"name":"a b","n":1}"#);
    }

    #[test]
    fn another_models_call_is_shown_in_this_ones_form() {
        let shown = |arguments| write(&call("add_todo", arguments));
        let theirs = r#"{ "list": "own", "count": null, "name": "a\nb" }"#;
        assert_eq!(shown(theirs), r#"@add_todo(list="own", name="a\nb")"#);
        assert_eq!(shown(r#"{"name": "mi"#), "@add_todo()");
    }

    #[test]
    fn an_unfinished_call_has_no_usable_arguments() {
        let (_, arguments) = read(r#"@add_todo(name="milk""#).unwrap();
        assert!(serde_json::from_str::<Value>(&arguments).is_err());
    }
}
