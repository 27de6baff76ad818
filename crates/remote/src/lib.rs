//! Another device's way to Skippy: pairing, and both ends of a call over the network. A phone links
//! this, `audio`, `client` and `protocol`, and holds no model.

mod caller;
mod clock;
mod device;
mod link;
mod route;
mod saving;
mod tether;

pub use caller::{Caller, LONGEST_OUTAGE};
pub use device::Joining;
pub use link::{PairingLink, fingerprint};
pub use route::{Credentials, Route};
pub use saving::save_file;
pub use tether::{Carrier, Packet, Parting};
