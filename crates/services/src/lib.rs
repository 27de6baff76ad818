//! Clients for what lies outside the household.

pub mod address;
mod archive;
pub mod calendars;
mod fault;
pub mod http;
pub mod ical;
pub mod mcp;
pub mod process;
pub mod weather;
pub mod web;

pub use archive::{Archive, Excerpt};
pub use fault::Fault;
