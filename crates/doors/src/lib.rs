//! The router, and the household behind it. Every shell reaches both through a [`Link`].

mod call;
mod checkup;
mod home;
mod host;
mod household;
mod link;
mod preferences;
mod routes;
mod speech;
mod thinker;

pub use checkup::{Check, Verdict, checkup};
pub use home::Home;
pub use link::Link;
pub use preferences::Preferences;
