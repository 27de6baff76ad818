//! Outside services: the accounts, who is who on them, and what comes and goes by them.

mod connections;
mod contacts;
mod groups;
mod letters;
mod mirrors;
mod parcels;

use skippy_protocol::app::Notice;
use tokio::sync::watch;

pub use self::connections::Connection;
pub use self::contacts::Way;
pub use self::letters::{Arrival, ThreadSoFar};
pub use self::mirrors::{Mirror, Unsynced};
pub use self::parcels::{Destination, Fate, NewParcel, Parcel};
use crate::Store;

impl Store {
    /// It changes when a letter or a parcel comes or goes.
    pub fn post_bell(&self) -> watch::Receiver<()> {
        self.post_bell.subscribe()
    }

    pub(crate) fn ring(&self) {
        self.post_bell.send_replace(());
    }

    pub fn announce_doors(&self) {
        self.tell(None, Notice::DoorsChanged);
    }
}
