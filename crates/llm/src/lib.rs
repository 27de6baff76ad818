//! Language model providers behind one streaming interface.

mod anthropic;
mod built_in;
mod openai;
mod price;
mod provider;
mod remote;
mod reply;

pub use anthropic::{ANTHROPIC_URL, Anthropic, anthropic_model};
pub use built_in::{BuiltIn, wire};
pub use openai::OpenAi;
pub use provider::{
    Call, CallResult, Event, Message, Part, Picture, Provider, Request, Steer, ToolSpec, Usage,
};
