//! A turn: context, model, tools and claim check. Also the jobs that outlive a turn. The brain knows
//! no audio and no door.

mod attention;
mod background;
mod context;
pub mod follow;
pub mod indexer;
pub mod jobs;
mod line;
mod mind;
mod persona;
mod purse;
mod tasks;
mod thread;
mod tiers;
mod turn;

pub use mind::{Faculties, Mind};
pub use persona::{Persona, Personas};
pub use purse::Tab;
pub use tasks::check_agent;
pub use tiers::Tiers;
