//! The types that cross Skippy's boundaries: between its crates, over its routes, and into the
//! front end, whose TypeScript is generated from them.
//!
//! What is documented here is on offer to other programs, and it only grows:
//!
//! - A struct may gain fields, each with a default.
//! - An enum that is `#[non_exhaustive]` may gain variants. A value that this version does not know
//!   is read as the variant that says so. An unknown [`ReplyEvent`] is an error to be skipped, as
//!   `skippy-client` does.
//! - [`Role`] and [`TurnState`] gain no variants, and no variant gains fields.
//!
//! What is hidden from the documentation is Skippy's own, and may change in any release.

mod call;
mod conversation;
mod error;
mod file;
#[cfg(test)]
mod growth;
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

pub use conversation::{Conversation, Message, Role};
pub use error::{Error, ErrorCode, Result};
pub use file::{FileInfo, NewFile};
pub use outlet::Alert;
pub use receipt::{Action, ItemKind, Receipt, Undo};
pub use timing::{Stage, StageName, Timing};
pub use turn::{Answer, Ask, ReplyEvent, Surface, TurnState};
// The seams between Skippy's own crates, and parts of `app`'s bodies. They are not promised either.
#[doc(hidden)]
pub use {
    call::{CallEvent, CallState},
    conversation::ConversationChange,
    outlet::{Medium, Outlet},
    turn::{Brain, Turn},
};
