//! Who lives here.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use skippy_protocol::app::{Notice, OWNER, Profile};
use skippy_protocol::{Error, ErrorCode, Result};
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection};

use crate::{AudienceId, Store, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, sqlx::Type)]
#[sqlx(transparent)]
pub struct PersonId(pub(crate) i64);

#[derive(Clone, Debug, PartialEq, Eq, sqlx::FromRow)]
pub struct Person {
    pub id: PersonId,
    /// No two are alike. The owner's is empty until they say.
    pub name: String,
    pub owner: bool,
    /// The stand-in for whoever is at a shared device, or for a group.
    pub shared: bool,
    /// A group with outsiders in it, which does not reach what the household shares.
    pub walled: bool,
    /// Who is writing in a group.
    #[sqlx(skip)]
    pub speaker: Option<Speaker>,
    /// An IANA name. None follows the machine.
    pub zone: Option<String>,
    /// The id of a persona.
    pub persona: String,
    /// Two letters of ISO 639-1.
    pub language: Option<String>,
    /// What the last read found, if that was another.
    pub language_heard: Option<String>,
    pub(crate) work_id: AudienceId,
    pub(crate) test_id: AudienceId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speaker {
    pub id: PersonId,
    pub name: String,
}

impl Person {
    /// A group's stand-in, with one of its members writing.
    #[must_use]
    pub fn voiced_by(self, Person { id, name, zone, .. }: Person) -> Self {
        Self { speaker: Some(Speaker { id, name }), zone, ..self }
    }

    pub fn time_zone(&self) -> TimeZone {
        let own = self.zone.as_deref().and_then(|name| TimeZone::get(name).ok());
        own.unwrap_or_else(TimeZone::system)
    }

    /// A name by which [`Store::person_named`] finds them. It is never empty.
    pub fn handle(&self) -> &str {
        if self.name.is_empty() { OWNER } else { &self.name }
    }

    /// Not asked of SQLite, which folds the case of ASCII letters only.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.handle().to_lowercase() == name || self.owner && name == OWNER
    }
}

impl Store {
    /// The owner exists from the first start.
    pub async fn owner(&self) -> Result<Person> {
        let owner = sqlx::query_as("SELECT * FROM people WHERE owner");
        self.attempt("look up its owner", owner.fetch_one(&self.readers)).await
    }

    pub async fn shared_device(&self) -> Result<Person> {
        // It is older than any group's.
        let stand_in = sqlx::query_as("SELECT * FROM people WHERE shared ORDER BY id LIMIT 1");
        self.attempt("look up the shared devices", stand_in.fetch_one(&self.readers)).await
    }

    /// In the order in which they came, so the owner is first.
    pub async fn people(&self) -> Result<Vec<Person>> {
        let read = async { everybody(&mut *self.readers.acquire().await?).await };
        self.attempt("look up who lives here", read).await
    }

    /// With the stand-ins for shared devices and for groups, each under its group's name.
    pub async fn all_with_records(&self) -> Result<Vec<(String, Person)>> {
        let read = sqlx::query(
            "SELECT p.*, g.name AS place FROM people p LEFT JOIN groups g ON g.stand_in = p.id ORDER BY p.id",
        );
        let read = read.try_map(|row: SqliteRow| {
            let (person, place) =
                (Person::from_row(&row)?, row.try_get::<Option<String>, _>("place")?);
            Ok((place.unwrap_or_else(|| person.handle().into()), person))
        });
        self.attempt("look up who lives here", read.fetch_all(&self.readers)).await
    }

    pub async fn person(&self, id: PersonId) -> Result<Person> {
        let read = sqlx::query_as("SELECT * FROM people WHERE id = ?").bind(id);
        let found = self.attempt("look up the person", read.fetch_optional(&self.readers)).await?;
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "That person does not live here."))
    }

    /// Finds a person by name, in any case.
    pub async fn person_named(&self, name: &str) -> Result<Person> {
        limits::check("name", name, limits::NAME)?;
        let (name, people) = (limits::one_line(name), self.people().await?);
        people.iter().find(|person| person.answers_to(&name)).cloned().ok_or_else(|| {
            let names = people.iter().map(Person::handle).collect::<Vec<_>>().join(", ");
            let message = format!(
                "Nobody here is called \"{name}\". Choose from: {names}. \
                 `skippy people add` adds a person."
            );
            Error::new(ErrorCode::NotFound, message)
        })
    }

    pub async fn add_person(&self, name: &str) -> Result<Person> {
        self.put_person(None, &Profile { name: Some(name.into()), ..Profile::default() }).await
    }

    /// Changes a person, or with no id adds one. The store does not know which personas exist.
    pub async fn put_person(&self, id: Option<PersonId>, profile: &Profile) -> Result<Person> {
        limits::check_length("name", profile.name.as_deref().unwrap_or_default(), limits::NAME)?;
        let name = profile.name.as_deref().map(limits::one_line);
        let zone = profile.zone.as_deref().map(zone_named).transpose()?;
        let language = profile.language.as_deref().map(language_named).transpose()?;
        let write = async {
            let mut transaction = self.begin().await?;
            let id = match id {
                Some(id) => id,
                None => enrol(&mut transaction).await?,
            };
            let person = sqlx::query_as(
                "UPDATE people SET name = coalesce(?, name), zone = nullif(coalesce(?, zone), ''),
                                   persona = coalesce(?, persona), language = nullif(coalesce(?, language), '')
                 WHERE id = ? RETURNING *",
            )
            .bind(name)
            .bind(zone)
            .bind(&profile.persona).bind(language)
            .bind(id)
            .fetch_one(&mut *transaction)
            .await?;
            if let Err(refusal) = check_name(&person, &everybody(&mut transaction).await?) {
                return Ok(Err(refusal));
            }
            transaction.commit().await?;
            self.announce_people();
            Ok(Ok(person))
        };
        self.attempt("save the person", write).await?
    }

    pub async fn note_language(
        &self,
        person: PersonId,
        wanted: Option<&str>,
        heard: Option<&str>,
    ) -> Result<()> {
        let write = sqlx::query("UPDATE people SET language = ?, language_heard = ? WHERE id = ?");
        self.attempt(
            "save the language",
            write.bind(wanted).bind(heard).bind(person).execute(&self.writer),
        )
        .await?;
        self.announce_people();
        Ok(())
    }

    pub(crate) fn announce_people(&self) {
        self.tell(None, Notice::PeopleChanged);
    }
}

async fn everybody(connection: &mut SqliteConnection) -> sqlx::Result<Vec<Person>> {
    sqlx::query_as("SELECT * FROM people WHERE NOT shared ORDER BY id").fetch_all(connection).await
}

/// Makes a nameless person, with their audiences: their own, one for work and one for tests.
pub(crate) async fn enrol(connection: &mut SqliteConnection) -> sqlx::Result<PersonId> {
    let mut audiences = [0; 3];
    for audience in &mut audiences {
        let insert = sqlx::query("INSERT INTO audiences DEFAULT VALUES");
        *audience = insert.execute(&mut *connection).await?.last_insert_rowid();
    }
    let [own, work, test] = audiences;
    sqlx::query("INSERT INTO people (id, name, work_id, test_id) VALUES (?, '', ?, ?)")
        .bind(own)
        .bind(work)
        .bind(test)
        .execute(connection)
        .await?;
    Ok(PersonId(own))
}

fn check_name(person: &Person, everybody: &[Person]) -> Result<()> {
    if !person.owner {
        limits::check("name", &person.name, limits::NAME)?;
    }
    let name = person.handle();
    if everybody.iter().any(|other| other.id != person.id && other.answers_to(name)) {
        let message = format!("Somebody here is already called \"{name}\". Choose another name.");
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    Ok(())
}

/// The zone's name as the database spells it. An empty name stays empty.
fn zone_named(name: &str) -> Result<String> {
    limits::check_length("time zone", name, limits::NAME)?;
    let name = name.trim();
    if name.is_empty() {
        return Ok(String::new());
    }
    let spelled = TimeZone::get(name).ok().and_then(|zone| zone.iana_name().map(str::to_owned));
    spelled.ok_or_else(|| {
        let message =
            format!("There is no time zone called \"{name}\". Give one such as Europe/London.");
        Error::new(ErrorCode::Invalid, message)
    })
}

/// An empty code stays empty.
pub fn language_named(code: &str) -> Result<String> {
    let code = code.trim().to_ascii_lowercase();
    let is_code =
        code.is_empty() || code.len() == 2 && code.bytes().all(|it| it.is_ascii_lowercase());
    is_code.then_some(code).ok_or_else(|| {
        Error::new(ErrorCode::Invalid, "Give a language as two letters, such as fr.")
    })
}
