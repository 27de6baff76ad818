//! What Skippy can do. Each area offers its tools to the model, and the same changes to the
//! screens, so both keep one set of rules.

pub mod approvals;
pub mod board;
pub mod calendar;
mod due;
pub mod files;
pub mod memory;
pub mod messages;
pub mod notes;
pub mod reminders;
pub mod todos;
mod tool;
mod toolbox;
mod undo;
pub mod weather;
pub mod when;
mod wording;

pub use tool::{Effect, Outcome, Scene, Tool, tool};
pub use toolbox::{Toolbox, Workshop};
