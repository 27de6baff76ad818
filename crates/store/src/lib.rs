//! Skippy's record: one SQLite file, all the SQL, and who may read what.
//!
//! A [`Store`] knows the household. What was said is reached only through a [`Record`], which is
//! bound to one audience, so no caller can forget to say who is asking.

pub mod backups;
pub mod calendar;
mod conversations;
pub mod doors;
mod failure;
pub mod files;
pub mod follow;
pub mod ids;
mod items;
pub mod jobs;
mod latency;
pub mod limits;
mod lists;
pub mod memory;
mod people;
mod receipts;
mod record;
mod remote;
mod spending;
mod store;
pub mod tasks;
mod tokens;
mod turns;
mod window;

pub use items::{Among, Edit, Thing, find};
pub use lists::is_open_twin;
pub use people::{Person, PersonId, Speaker, language_named};
pub use receipts::{Cause, summaries};
pub use record::{AudienceId, Changed, Record, Scope};
pub use remote::Claimed;
pub use store::Store;
pub use turns::{NewTurn, Outcome, Reply, Step, StepCall};
pub use window::{Said, Window};
