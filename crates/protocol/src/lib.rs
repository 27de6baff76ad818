//! The types that cross Skippy's boundaries: between its crates, over its routes, and into the
//! front end, whose TypeScript is generated from them.

mod call;
mod conversation;
mod error;
mod outlet;
mod receipt;
mod timing;
mod turn;
#[cfg(test)]
mod typescript;

// What Skippy's own screens need. It changes with them, so it is not part of the promised surface.
#[doc(hidden)]
pub mod app;

pub use call::{CallEvent, CallState};
pub use conversation::{Conversation, ConversationChange, Message, Role};
pub use error::{Error, ErrorCode, Result};
pub use outlet::*;
pub use receipt::{Action, ItemKind, Receipt, Undo};
pub use timing::{Stage, StageName, Timing};
pub use turn::{Answer, Ask, Brain, ReplyEvent, Surface, Turn, TurnState};
