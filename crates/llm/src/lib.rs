//! Language model providers behind one streaming interface.

mod built_in;
mod openai;
mod provider;
mod reply;

pub use built_in::{BuiltIn, wire};
pub use openai::OpenAi;
pub use provider::{Event, Message, Provider, Request};
