//! The types that cross Skippy's boundaries: between its crates, over its routes, and into the
//! front end, whose TypeScript is generated from them.

mod call;
mod conversation;
mod error;
mod file;
mod outlet;
mod receipt;
mod timing;
mod turn;
#[cfg(test)]
mod typescript;

// What Skippy's own screens need, and no part of the promised Rust surface. Items and settings are
// stored as these types' JSON, so a new field needs a default.
#[doc(hidden)]
pub mod app;

pub use call::{CallEvent, CallState};
pub use conversation::{Conversation, ConversationChange, Message, Role};
pub use error::{Error, ErrorCode, Result};
pub use file::{FileInfo, NewFile};
pub use outlet::Alert;
pub use receipt::{Action, ItemKind, Receipt, Undo};
pub use timing::{Stage, StageName, Timing};
pub use turn::{Answer, Ask, ReplyEvent, Surface, TurnState};
// The seams between Skippy's own crates, which are not promised either.
#[doc(hidden)]
pub use {
    outlet::{Medium, Outlet},
    turn::{Brain, Turn},
};
