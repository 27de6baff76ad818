//! What happens to a message between its door and the brain, and to the reply on its way back.

mod alerts;
mod answering;
mod approving;
mod doorstep;
mod enclosures;
mod relaying;
mod sending;
mod wording;

use std::{sync::Arc, time::Duration};

use skippy_messengers::Door;
use skippy_protocol::Surface;
use skippy_store::{
    Store,
    doors::{Connection, Destination, Way},
};

pub(crate) use self::alerts::carry_alerts;
use crate::{connections::Vitals, household::Household};

/// Such as a full disk.
const AFTER_A_FAILURE: Duration = Duration::from_secs(10);

/// Minds one door.
pub(crate) struct Porter {
    household: Arc<Household>,
    door: Arc<dyn Door>,
    surface: Surface,
    vitals: Vitals,
}

impl Porter {
    pub fn new(household: Arc<Household>, door: Arc<dyn Door>, vitals: Vitals) -> Arc<Self> {
        let surface = vitals.connection.door().unwrap_or(Surface::Mail);
        Arc::new(Self { household, door, surface, vitals })
    }

    fn store(&self) -> &Store {
        &self.household.store
    }

    fn connection(&self) -> &Connection {
        &self.vitals.connection
    }

    fn way(&self, destination: Destination) -> Way {
        Way { door: self.surface, connection: self.connection().id.clone(), destination }
    }
}
