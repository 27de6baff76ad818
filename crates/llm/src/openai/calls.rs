//! Puts streamed calls together. Servers differ in how they cut, number and name them.

use serde_json::Value;

use crate::{Call, remote::filled};

#[derive(Default)]
pub(super) struct Calls(Vec<(Option<u64>, Call)>);

impl Calls {
    /// Takes one entry of `tool_calls`, and says how many bytes of it the model wrote.
    pub fn push(&mut self, piece: &Value) -> usize {
        let (index, function) = (piece["index"].as_u64(), &piece["function"]);
        let (id, name) = (filled(&piece["id"]), filled(&function["name"]));
        let arguments = match &function["arguments"] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            whole => whole.to_string(),
        };
        let latest = self.0.iter_mut().rev().find(|(at, _)| index.is_none() || *at == index);
        let continued = latest.map(|(_, call)| call).filter(|call| match id {
            Some(id) if !call.id.is_empty() => id == call.id,
            // Without ids, only a name shows that another call has begun at the same index.
            _ => name.is_none_or(|name| {
                call.name.is_empty() || (name == call.name && !is_whole(&call.arguments))
            }),
        });
        let (id, name) = (id.unwrap_or_default().to_owned(), name.unwrap_or_default().to_owned());
        let written = name.len() + arguments.len();
        let Some(call) = continued else {
            self.0.push((index, Call { id, name, arguments }));
            return written;
        };
        call.arguments += &arguments;
        for (field, given) in [(&mut call.id, id), (&mut call.name, name)] {
            if field.is_empty() {
                *field = given;
            }
        }
        written
    }

    /// Arguments that do not parse stay as they are, whatever reason the server gave for stopping.
    /// No tool runs on them, and the model is told so.
    pub fn take(&mut self) -> Vec<Call> {
        // An entry with nothing in it is a server's padding.
        let is_call = |call: &Call| !(call.name.is_empty() && call.arguments.is_empty());
        self.0.drain(..).map(|(_, call)| call).filter(is_call).collect()
    }
}

fn is_whole(arguments: &str) -> bool {
    serde_json::from_str::<Value>(arguments).is_ok()
}
