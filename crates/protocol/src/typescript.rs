//! Keeps the front end's types in step with this crate's.

use std::{env, fs, path::Path};

use ts_rs::{Config, TS};

use crate::{app::*, *};

macro_rules! declarations {
    ($($type:ty),* $(,)?) => {
        [$(format!("export {}\n", <$type>::decl(&Config::default()))),*].join("\n")
    };
}

#[test]
fn the_front_end_has_current_types() {
    let declarations = declarations![
        Answer,
        Ask,
        CallEvent,
        CallRequest,
        CallState,
        Conversation,
        ConversationWrite,
        Device,
        Devices,
        Error,
        ErrorCode,
        Latency,
        Message,
        ModelInfo,
        ModelKind,
        Notice,
        Prepare,
        Progress,
        ReplyEvent,
        Role,
        Server,
        ServerCheck,
        Settings,
        SettingsChange,
        SettingsView,
        Stage,
        StageName,
        Step,
        Surface,
        Timing,
    ];
    let current = format!("// Generated from crates/protocol. Do not edit.\n\n{declarations}");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/protocol.ts");
    if env::var_os("UPDATE_TYPESCRIPT").is_some() {
        fs::write(&path, &current).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == current,
        "ui/src/protocol.ts is stale: run this test with UPDATE_TYPESCRIPT=1"
    );
}
