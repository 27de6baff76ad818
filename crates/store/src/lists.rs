//! Who may read to-dos, cards, notes and goals.

use skippy_protocol::app::{Actor, Card, Goal, Note, Todo, TodoList};
use skippy_protocol::{Error, ErrorCode, ItemKind, Result};

use crate::{Person, Record, Thing};

impl Thing for Todo {
    const KIND: ItemKind = ItemKind::Todo;
    const NOUN: &str = "to-do";

    fn is_shared(&self) -> bool {
        self.list != TodoList::Own
    }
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
}

impl From<&Person> for Actor {
    fn from(person: &Person) -> Self {
        Self { person: Some(person.id.0), name: person.handle().into() }
    }
}
