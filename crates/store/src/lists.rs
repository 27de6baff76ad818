//! Who may read to-dos, cards, notes and goals.

use skippy_protocol::app::{Actor, Card, Goal, Note, Todo, TodoList};
use skippy_protocol::{Error, ErrorCode, ItemKind, Result};
use sqlx::SqliteConnection;

use crate::items::Snapshot;
use crate::{Among, Person, Record, Thing, limits};

impl Thing for Todo {
    const KIND: ItemKind = ItemKind::Todo;
    const NOUN: &str = "to-do";

    fn is_shared(&self) -> bool {
        self.list != TodoList::Own
    }
}

/// Both are open on one list under the same name, which a list never allows.
pub fn is_open_twin(one: &Todo, other: &Todo) -> bool {
    !one.done && !other.done && one.list == other.list && limits::are_twins(&one.name, &other.name)
}

impl Thing for Card {
    const KIND: ItemKind = ItemKind::Card;
    const NOUN: &str = "card";

    fn is_shared(&self) -> bool {
        true
    }
}

impl Thing for Note {
    const KIND: ItemKind = ItemKind::Note;
    const NOUN: &str = "note";

    fn is_shared(&self) -> bool {
        self.shared
    }
}

impl Thing for Goal {
    const KIND: ItemKind = ItemKind::Goal;
    const NOUN: &str = "goal";

    fn is_shared(&self) -> bool {
        true
    }
}

impl Record {
    /// A shared list that is out of reach must not be reported as empty.
    pub fn check_sees_household(&self) -> Result<()> {
        self.household.map(drop).ok_or_else(|| {
            let message = "This persona cannot see what the household shares. \
                           Change persona in Settings.";
            Error::new(ErrorCode::Forbidden, message)
        })
    }

    /// Whether putting a to-do back as it was would give it an open twin.
    pub(crate) async fn would_twin(
        &self,
        connection: &mut SqliteConnection,
        id: &str,
        was: &Snapshot,
    ) -> sqlx::Result<bool> {
        let Some(was) = was.body.as_deref().and_then(|body| serde_json::from_str(body).ok()) else {
            return Ok(false);
        };
        let mut twins = self.items_in::<Todo>(Among::Unfinished, connection).await?;
        twins.retain(|todo| is_open_twin(&todo.body, &was));
        Ok(!twins.is_empty() && twins.iter().all(|twin| twin.id != id))
    }
}

impl From<&Person> for Actor {
    fn from(person: &Person) -> Self {
        Self { person: Some(person.id.0), name: person.handle().into() }
    }
}
