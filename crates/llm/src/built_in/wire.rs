//! What Skippy and `skippy-llm` say to each other, as one JSON value a line.

use serde::{Deserialize, Serialize};
use skippy_protocol::Error;

/// How many tokens a script and its reply may hold together.
pub const CONTEXT_TOKENS: usize = 8192;
pub const ASIDE_TOKENS: usize = 3072;
/// At the start of a line of the reply, this token ends the words and begins the calls.
pub const CALL_MARK: &str = "@";

/// Goes to the helper's standard input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Order {
    Start(Job),
    /// Nothing more is reported of this job, bar what is already on its way.
    Cancel {
        id: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Job {
    pub id: u64,
    pub goal: Goal,
    pub script: Script,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    /// Always read whole.
    pub opening: Vec<Line>,
    /// The oldest give way when there is no room for all.
    pub lines: Vec<Line>,
    /// What calls must look like. Without one, the reply is all words.
    pub grammar: Option<String>,
    /// The reply goes on from these words, which are not reported.
    #[serde(default)]
    pub lead: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub speaker: Speaker,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Speaker {
    System,
    User,
    Assistant,
    Tool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    Reply,
    /// A reply that is all calls.
    Calls,
    /// Only read the script. Any later job ends this one early, as `Done`.
    Warm,
    /// A reply that is all calls, if it has a grammar. It leaves what the conversation has read alone.
    Aside,
}

/// Comes from the helper's standard output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Report {
    /// The first line: the model is loaded, or the reason why the helper now exits.
    Loaded(Result<(), Error>),
    /// The whole prompt has this many tokens.
    Accepted {
        id: u64,
        tokens: usize,
    },
    /// This many more tokens of the prompt have been read.
    Read {
        id: u64,
        tokens: usize,
    },
    Wrote {
        id: u64,
        piece: Piece,
    },
    Done {
        id: u64,
    },
    Failed {
        id: u64,
        error: Error,
    },
}

/// One token's text, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Piece {
    Words(String),
    Calls(String),
}
