//! A spoken call: hearing, turn-taking and speaking. It reaches the brain only through
//! [`skippy_protocol::Brain`].

mod call;
mod engine;
mod hearing;
pub mod hosted;
mod script;
mod speaking;
mod turn_taker;

pub use call::{Alerts, Call, CallOutlet};
pub use hearing::{Hearing, Hints, Recogniser, transcribe_file};
pub use speaking::{Stretch, Synthesiser, Voice, play, recite};
