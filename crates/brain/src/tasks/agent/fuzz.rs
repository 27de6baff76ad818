//! Whatever an agent prints, its progress is one short line and its outcome says something.

use serde_json::json;
use skippy_fuzzing::fuzz;

use super::*;

fn check(read: fn(&mut Account, &Value), lines: &Value, tokens: &[&str]) {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let is_line = |text: &str, most: usize| text.len() <= most && !text.contains(char::is_control);
    fuzz(1_000, |case| {
        let (output, mut account) = (case.framed(lines, ["", "\n"], tokens), Account::default());
        runtime.block_on(each_line(Some(output.as_slice()), |line| {
            read(&mut account, &serde_json::from_slice(line).unwrap_or_default());
            assert!(account.doing.take().is_none_or(|doing| is_line(&doing, 2 * DOING)));
            assert!(account.fault.as_ref().is_none_or(|fault| is_line(fault, 2 * COMPLAINT)));
        }));
        let has_finished = account.has_finished;
        let outcome = account.verdict(Some(ExitStatus::from_raw(0)), "");
        assert!(has_finished || outcome.is_err());
        let (Ok(words) | Err(words)) = outcome;
        assert!(!words.trim().is_empty());
        has_finished
    });
}

#[test]
fn claude_codes_lines() {
    let call = json!({ "type": "tool_use", "name": "Read", "input": { "file_path": "/a/née.rs" } });
    let lines = json!([
        { "type": "assistant", "message": { "content": [{ "type": "text", "text": "Hm." }, call] } },
        {
            "type": "result", "subtype": "success", "is_error": false, "result": "It builds.",
            "terminal_reason": "completed", "errors": ["Out of turns"], "permission_denials": [],
        },
    ]);
    check(claude::read, &lines, &["result", "assistant", "Edit", "..", &"é".repeat(900)]);
}

#[test]
fn codexs_lines() {
    let done = |item| json!({ "type": "item.completed", "item": item });
    let lines = json!([
        done(json!({ "type": "command_execution", "status": "completed", "exit_code": 0 })),
        done(json!({ "type": "file_change", "status": "completed", "changes": [{ "path": "a.rs" }] })),
        done(json!({ "type": "agent_message", "text": "It builds." })),
        { "type": "turn.completed", "error": { "message": "Out of turns" } },
    ]);
    check(codex::read, &lines, &["turn.failed", "declined", "failed", &"é".repeat(900)]);
}
