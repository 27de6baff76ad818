//! Language model providers behind one streaming interface.

mod provider;

pub use provider::{Event, Message, Provider, Request};
