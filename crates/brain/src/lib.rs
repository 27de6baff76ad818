//! A turn: context, model and record. The brain knows no audio and no door.

mod context;
mod line;
mod mind;
mod turn;

pub use mind::{Changed, Mind};
