//! iCalendar (RFC 5545): reading and writing a file, and working out when its events take place.
//!
//! The recurrence crates walk a rule from its first day and bring a second date library, and the
//! parsers give no line numbers and guess a `VTIMEZONE` from its name. So this is built on jiff.

mod event;
mod import;
mod lines;
mod nearby;
mod reshape;
mod rule;
mod series;
mod value;
mod work;
mod writing;
mod zone;
mod zone_names;

pub use import::{Calendar, Incoming, read};
pub use series::{Entry, Instance, Length, Series};
pub use work::Work;
pub use writing::write;
pub use zone::Zone;
