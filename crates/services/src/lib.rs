//! Clients for what lies outside the household.

pub mod address;
pub mod calendars;
mod fault;
pub mod http;
pub mod ical;
pub mod weather;

pub use fault::Fault;
