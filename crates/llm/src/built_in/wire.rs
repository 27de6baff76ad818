//! What Skippy and `skippy-llm` say to each other, as one JSON value a line.

use serde::{Deserialize, Serialize};
use skippy_protocol::Error;

use crate::Request;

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
    pub request: Request,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    Reply,
    /// Only read the request. Any later job ends this one early, as `Done`.
    Warm,
}

/// Comes from the helper's standard output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Report {
    /// The first line: the model is loaded, or the reason why the helper now exits.
    Loaded(Result<(), Error>),
    /// This many more tokens of the prompt have been read.
    Read {
        id: u64,
        tokens: usize,
    },
    Text {
        id: u64,
        text: String,
    },
    Done {
        id: u64,
    },
    Failed {
        id: u64,
        error: Error,
    },
}
