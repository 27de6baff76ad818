//! Keeps the front end's types in step with this crate's.

use std::{collections::BTreeMap, env, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use crate::{app::*, *};

/// What the front end's routes take and give. The types inside them are found from there.
type Bodies = (
    (Ask, ReplyEvent, CallRequest, CallControl, CallEvent, Prepare, Notice, Error),
    (Conversation, ConversationWrite, Message, Latency, Trace, UndoRequest),
    (Items<Todo>, TodoWrite, Board, CardWrite, Note, NoteWrite, Goal, GoalWrite),
    (Occurrence, CalendarWrite, CalendarImport, Reminder, ReminderWrite, Inbox, InboxWrite),
    (Fact, FactWrite, Word, WordWrite, Forget, Recalled, Archive, ImportTally),
    (Tasks, TaskWrite, FollowThrough, FollowWrite, Status),
    (People, Profile, TokenInfo, TokenRequest, NewToken, TokenRevocation),
    (NewFile, HubStatus, InvitationRequest, Invitation, Pairing, Dial, FromDevice, ToDevice),
    (SettingsView, SettingsChange, ServerCheck, Devices, ModelInfo, Doors, DoorWrite, DoorTest),
);

/// By name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        // Only a type with a name of its own has a path: not a string, a list or a tuple.
        if T::output_path().is_some() {
            let declaration = format!("export {}\n", T::decl(&config));
            if self.0.insert(T::ident(&config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_front_end_has_current_types() {
    let mut found = Declarations::default();
    Bodies::visit_generics(&mut found);
    let declarations = Vec::from_iter(found.0.into_values()).join("\n");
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
