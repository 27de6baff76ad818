//! Who can take a card.

use skippy_protocol::app::Actor;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::limits;

use crate::Scene;
use crate::wording::is_word;

pub struct Roster {
    pub speaker: Actor,
    /// The household's people, and then Skippy.
    pub everyone: Vec<Actor>,
}

impl Roster {
    pub async fn of(scene: &Scene) -> Result<Self> {
        let people = scene.store.people().await?;
        let skippy = Actor { person: None, name: "Skippy".into() };
        let everyone = people.iter().map(Actor::from).chain([skippy]).collect();
        Ok(Self { speaker: Actor::from(&scene.person), everyone })
    }

    /// Reads a name, "me" or "none".
    pub fn assignee(&self, name: &str) -> Result<Option<Actor>> {
        limits::check_length("assignee's name", name, limits::NAME)?;
        let name = limits::one_line(name);
        let wanted = name.to_lowercase();
        let is_called = |actor: &&Actor| actor.name.to_lowercase() == wanted;
        match self.everyone.iter().find(is_called) {
            Some(actor) => Ok(Some(actor.clone())),
            None if is_word(&name, "me") => Ok(Some(self.speaker.clone())),
            None if is_word(&name, "none") => Ok(None),
            None => {
                let names: Vec<_> = self.everyone.iter().map(|actor| actor.name.as_str()).collect();
                let message =
                    format!("Nobody here is called \"{name}\". Choose from: {}.", names.join(", "));
                Err(Error::new(ErrorCode::Invalid, message))
            }
        }
    }

    pub fn rename(&self, actor: &mut Actor) {
        if let Some(today) = self.everyone.iter().find(|other| other.person == actor.person) {
            actor.name.clone_from(&today.name);
        }
    }
}
