//! The calls that the tools' schemas allow, in llama.cpp's grammar notation.

use serde_json::{Value, json};

use super::{
    signature::{Argument, Signature},
    wire::CALL_MARK,
};

/// Each value has one spelling, which is also `serde_json`'s.
const VALUES: &str = r#"string ::= "\"" ([^"\\\x00-\x1f] | "\\" ["\\n])+ "\""
integer ::= "0" | "-"? [1-9] [0-9]{0,8}
number ::= integer ("." [0-9]{0,3} [1-9])?
boolean ::= "true" | "false"
"#;

pub(super) fn grammar(tools: &[Signature], most_calls: usize) -> String {
    let calls = tools.iter().map(|tool| {
        format!("{} {} \")\"", literal(&format!("{}(", tool.name)), arguments(&tool.arguments))
    });
    let (more, mark) = (most_calls.saturating_sub(1), literal(CALL_MARK));
    format!("root ::= call (\"\\n\" call){{0,{more}}}\ncall ::= {mark} {}\n{VALUES}", one_of(calls))
}

/// The required ones in their order, and then the others in any.
fn arguments(all: &[Argument]) -> String {
    let pairs = |required: bool| -> Vec<_> {
        let wanted = all.iter().filter(|it| it.required == required);
        wanted
            .map(|it| format!("{} {}", literal(&format!("{}=", it.name)), value(it.schema)))
            .collect()
    };
    let (required, optional) = (pairs(true).join(r#" ", " "#), pairs(false));
    let (most, any) = (optional.len(), one_of(optional));
    match most {
        0 => required,
        _ if !required.is_empty() => format!(r#"{required} (", " {any}){{0,{most}}}"#),
        1 => format!("{any}?"),
        _ => format!(r#"({any} (", " {any}){{0,{}}})?"#, most - 1),
    }
}

/// What has no flat form is left to the tool to refuse.
fn value(schema: &Value) -> String {
    let forms = forms(schema);
    if forms.is_empty() { "string".into() } else { one_of(forms) }
}

/// Null is not among them: the model leaves the argument out.
fn forms(schema: &Value) -> Vec<String> {
    let constants: Vec<_> = each(&schema["enum"]).iter().chain([&schema["const"]]).collect();
    if constants.iter().any(|constant| !constant.is_null()) {
        let given = constants.into_iter().filter(|constant| !constant.is_null());
        return given.map(|constant| literal(&constant.to_string())).collect();
    }
    let branches = ["anyOf", "oneOf", "allOf"].into_iter().flat_map(|key| each(&schema[key]));
    let types = each(&schema["type"]).iter().filter_map(|name| match name.as_str()? {
        name @ ("string" | "integer" | "number" | "boolean") => Some(name.to_owned()),
        "array" => Some(format!(r#""[" {0} ("," {0})* "]""#, value(&schema["items"]))),
        _ => None,
    });
    let branches: Vec<_> = branches.flat_map(forms).collect();
    if branches.is_empty() { types.collect() } else { branches }
}

/// A schema's keyword may hold a list, one value or nothing.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(values) => values,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn one_of(forms: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(forms).join(" | "))
}

fn literal(text: &str) -> String {
    json!(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::{super::signature::tests::add, *};

    #[test]
    fn arguments_keep_their_types_and_choices() {
        assert_eq!(
            arguments(&Signature::of(&add()).arguments),
            r#""name=" (string) (", " ("count=" (integer) | "list=" ("\"own\"" | "\"shop\""))){0,2}"#
        );
    }

    #[test]
    fn any_optional_argument_may_come_first() {
        let schema = json!({ "type": "boolean" });
        let optional = ["a", "b"].map(|name| Argument { name, schema: &schema, required: false });
        let any = r#"("a=" (boolean) | "b=" (boolean))"#;
        assert_eq!(arguments(&optional), format!(r#"({any} (", " {any}){{0,1}})?"#));
    }
}
