//! What Skippy can do. Each area offers its tools to the model, and the same changes to the
//! screens, so both keep one set of rules.

pub mod approvals;
pub mod board;
pub mod calendar;
mod due;
pub mod files;
mod look_ups;
pub mod mcp;
pub mod memory;
pub mod messages;
pub mod notes;
mod provenance;
pub mod reminders;
pub mod tasks;
pub mod todos;
mod tool;
mod toolbox;
mod undo;
pub mod weather;
pub mod when;
mod wording;
mod world;

pub use look_ups::editing_tool;
pub use provenance::{Provenance, Source};
pub use tool::{Effect, Outcome, Scene, Tool, schema, tool};
pub use toolbox::{Toolbox, Workshop};
pub use world::{Outside, World, expanded};
