//! Seeded mutation of valid samples, for the tests of Skippy's own parsers. It needs no nightly
//! compiler and no build of its own, so every target runs with the other tests.

mod bytes;
mod case;
mod json;
mod rounds;

pub use case::Case;
pub use rounds::fuzz;
