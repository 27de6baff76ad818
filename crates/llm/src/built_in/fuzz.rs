//! Whatever the small model writes, and whatever comes down the helper's pipe.

use serde_json::{Map, Value, json};
use skippy_fuzzing::fuzz;

use super::{
    signature,
    wire::{Report, Script},
};
use crate::{Call, Request, ToolSpec, reply::Reply};

#[test]
fn a_written_call_reads_back() {
    let arguments = json!({ "name": "milk (2 l) = \"good\", \\", "count": 2, "urgent": true });
    fuzz(2_000, |case| {
        let Value::Object(given) = case.json(&arguments, &["\\", "\"", ")", "\n@undo()"]) else {
            return false;
        };
        let call = Call { id: "1".into(), name: "add".into(), arguments: json!(given).to_string() };
        let line = signature::write(&call);
        let (name, read) = signature::read(&line).unwrap();
        let given: Map<_, _> = given.into_iter().filter(|(_, value)| !value.is_null()).collect();
        assert_eq!((name, line.lines().count()), ("add", 1));
        assert_eq!(serde_json::from_str(&read).ok(), Some(given));
        true
    });
}

#[test]
fn any_output_gives_the_same_words_however_it_is_cut() {
    let outputs = [
        "<think>Is 1 < 2?</think>\n It is.",
        "@add(name=\"tea\", count=2)\n@undo()",
        "Tea [id k7m2qx9a].",
    ];
    fuzz(2_000, |case| {
        let output =
            case.text(&outputs, &["<think>", "</think>", "<", "[id ", "]", "@", "(", ")", "="]);
        let words = |pieces: &[&str]| {
            let mut reply = Reply::default();
            let said: String = pieces.iter().filter_map(|piece| reply.push(piece)).collect();
            said + &reply.finish().unwrap_or_default()
        };
        let cut = output.split_at(output.floor_char_boundary(case.random.usize(..=output.len())));
        let whole = words(&[&output]);
        assert_eq!(words(&[cut.0, cut.1]), whole);
        assert!(whole.len() <= output.len());
        let calls = Vec::from_iter(output.lines().filter_map(signature::read));
        assert!(calls.iter().all(|(_, arguments)| arguments.len() <= 2 * output.len()));
        !whole.is_empty()
    });
}

#[test]
fn any_schema_gives_a_script_that_fits_on_one_line() {
    let tool = signature::tests::add();
    fuzz(200, |case| {
        let parameters = case.json(&tool.parameters, &["integer", "array", "object", "name"]);
        let tools = vec![ToolSpec { parameters, ..tool.clone() }];
        let script = Script::from(&Request { tools, ..Request::default() });
        let line = serde_json::to_string(&script).unwrap();
        assert!(!line.contains('\n') && script.grammar.is_some());
        assert_eq!(serde_json::from_str::<Script>(&line).unwrap(), script);
        true
    });
}

#[test]
fn a_report_that_is_read_is_written_the_same() {
    let reports = [
        json!({ "loaded": { "Err": { "code": "internal", "message": "No memory." } } }),
        json!({ "accepted": { "id": 1, "tokens": 900 } }),
        json!({ "wrote": { "id": 1, "piece": { "words": "é\n" } } }),
    ];
    fuzz(2_000, |case| {
        let report = case.pick(&reports);
        let line = case.json(report, &[]).to_string();
        let Ok(report) = serde_json::from_str::<Report>(&line) else { return false };
        assert_eq!(serde_json::from_value::<Report>(json!(report)).unwrap(), report);
        true
    });
}
