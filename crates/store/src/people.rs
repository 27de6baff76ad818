//! Who lives here.

use jiff::tz::TimeZone;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::{AudienceId, Store, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct PersonId(pub(crate) i64);

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Person {
    pub id: PersonId,
    /// Empty until they say.
    pub name: String,
    pub owner: bool,
    /// An IANA name. None follows the machine.
    pub zone: Option<String>,
    /// The id of a persona.
    pub persona: String,
    pub(crate) work_id: AudienceId,
    pub(crate) test_id: AudienceId,
}

impl Person {
    pub fn time_zone(&self) -> TimeZone {
        let own = self.zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        own.unwrap_or_else(TimeZone::system)
    }
}

impl Store {
    /// The owner exists from the first start.
    pub async fn owner(&self) -> Result<Person> {
        let owner = sqlx::query_as("SELECT * FROM people WHERE owner");
        self.attempt("look up its owner", owner.fetch_one(&self.readers)).await
    }

    /// Finds a person by name, in any case.
    pub async fn person_named(&self, name: &str) -> Result<Person> {
        limits::check("name", name, limits::NAME)?;
        let name = limits::one_line(name);
        let people = sqlx::query_as("SELECT * FROM people WHERE name <> '' ORDER BY id");
        let people: Vec<Person> =
            self.attempt("look up who lives here", people.fetch_all(&self.readers)).await?;

        // SQLite folds the case of ASCII letters only.
        let wanted = name.to_lowercase();
        let found = people.iter().find(|person| person.name.to_lowercase() == wanted);
        found.cloned().ok_or_else(|| nobody_called(&name, &people))
    }

    /// An empty name takes the name away.
    pub async fn rename_person(&self, person: &Person, name: &str) -> Result<()> {
        limits::check_length("name", name, limits::NAME)?;
        let rename = sqlx::query("UPDATE people SET name = ? WHERE id = ?")
            .bind(limits::one_line(name))
            .bind(person.id);
        self.attempt("save the name", rename.execute(&self.writer)).await?;
        Ok(())
    }
}

fn nobody_called(name: &str, people: &[Person]) -> Error {
    let names: Vec<&str> = people.iter().map(|person| person.name.as_str()).collect();
    let advice = if names.is_empty() {
        "There is only the owner, who has given no name. Leave the name out to be the owner."
            .to_owned()
    } else {
        format!("Choose from: {}.", names.join(", "))
    };
    Error::new(ErrorCode::NotFound, format!("Nobody here is called \"{name}\". {advice}"))
}
