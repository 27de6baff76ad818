//! The router, and the household behind it. Every shell reaches both through a [`Link`].

mod attachments;
mod awake;
mod call;
mod callers;
mod checkup;
mod chores;
mod connections;
mod health;
mod home;
mod host;
mod household;
mod hub;
mod link;
mod names;
mod outlets;
mod personas;
mod post;
mod qr;
mod routes;
pub mod settings;
mod setup;
mod speech;
mod thinkers;
mod throttle;

pub use checkup::{Check, Verdict, checkup};
pub use chores::{backups, restore};
pub use home::Home;
pub use link::Link;
