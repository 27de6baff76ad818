//! Clients for what lies outside the household.

pub mod ical;
pub mod weather;
