//! Skippy's record: one SQLite file, all the SQL, and who may read what.
//!
//! A [`Store`] knows the household. What was said is reached only through a [`Record`], which is
//! bound to one audience, so no caller can forget to say who is asking.

mod conversations;
mod failure;
mod latency;
pub mod limits;
mod people;
mod record;
mod store;
mod turns;
mod window;

pub use people::{Person, PersonId};
pub use record::Record;
pub use store::Store;
pub use turns::{NewTurn, Outcome, Reply};
pub use window::{Said, Window};
