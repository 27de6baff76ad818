//! What Settings shows of the doors, and changes in them.

use std::{mem::discriminant, sync::Arc};

use jiff::Timestamp;
use skippy_protocol::{
    Error, ErrorCode, Result, Surface,
    app::{self, DoorWrite, Doors, Health, Service},
};
use skippy_services::Fault;
use skippy_store::{Person, doors::Connection, ids, limits};

use super::{
    client::{Client, LINKED},
    keychain::{self, Secrets},
    lock,
};
use crate::household::Household;

const MOST: usize = 40;

impl Household {
    pub async fn doors_for(&self, reader: &Person) -> Result<Doors> {
        let contacts = self.store.contacts(reader).await?;
        if !reader.owner {
            return Ok(Doors {
                contacts,
                connections: Vec::new(),
                strangers: Vec::new(),
                groups: Vec::new(),
            });
        }
        let people = self.store.people().await?;
        let shown = |Connection { id, service, person, .. }| {
            let running = lock(&self.connections.running);
            let health =
                running.get(&id).map_or(Health::Stopped, |it| it.vitals.health.borrow().clone());
            let person =
                people.iter().find(|it| Some(it.id) == person).map(|it| it.handle().into());
            app::Connection { tools: self.tools_of(&id), id, service, person, health }
        };
        let connections = self.store.connections().await?.into_iter().map(shown).collect();
        let mut strangers = lock(&self.connections.strangers).clone();
        strangers.retain(|it| {
            contacts.iter().all(|known| (known.door, &known.address) != (it.door, &it.address))
        });
        Ok(Doors { connections, contacts, strangers, groups: self.store.groups().await? })
    }

    pub async fn change_doors(self: &Arc<Self>, me: &Person, write: DoorWrite) -> Result<()> {
        let (_editing, store) = (self.connections.editing.lock().await, &self.store);
        match write {
            DoorWrite::Connect { id, service, person, secrets } => {
                let person = match person {
                    Some(name) => Some(store.person_named(&name).await?.id),
                    None => None,
                };
                let new =
                    Connection { id: ids::turn_id(), service, person, since: Timestamp::now() };
                self.connect(id.as_deref(), new, secrets).await?;
            }
            DoorWrite::Disconnect { id } => self.disconnect(&self.connection(&id).await?).await?,
            DoorWrite::Vouch { door, address, person } => {
                store
                    .vouch(
                        door,
                        &canonical(door, &address)?,
                        store.person_named(&person).await?.id,
                        None,
                    )
                    .await?;
            }
            DoorWrite::Unvouch { door, address } => {
                store.unvouch(door, &canonical(door, &address)?).await?
            }
            DoorWrite::Prefer { door, address, preferred } => {
                store.prefer(me, door, &canonical(door, &address)?, preferred).await?;
            }
            DoorWrite::Mark { door, id, company } => store.mark_group(door, &id, company).await?,
            DoorWrite::Class { id, tool, class } => {
                self.class_tool(&self.connection(&id).await?, tool, class).await?
            }
            _ => return Err(invalid("This Skippy cannot do that.")),
        }
        store.announce_doors();
        Ok(())
    }

    /// Says in a sentence what works. A calendar is brought up to date.
    pub async fn test_connection(self: &Arc<Self>, id: &str) -> Result<String> {
        let connection = self.connection(id).await?;
        let test = async {
            let running = lock(&self.connections.running).get(id).and_then(|it| it.client.clone());
            let client = match running {
                Some(client) => client,
                None => self.client_for(&connection).await?,
            };
            match client {
                Client::Door(door) => door.test().await,
                Client::Calendar(calendar) => {
                    self.mind.calendars().sync(&self.store, &connection, &*calendar).await
                }
                Client::Search(engine) => engine
                    .search("weather", "", None)
                    .await
                    .map(|found| format!("A search found {} pages.", found.len())),
                Client::Mcp(server) => self.list_tools(&connection, &server).await,
                Client::Google(_) => Err(Fault::later("nobody has signed in yet")),
            }
        };
        let failed = |fault| format!("{} is not working: {fault}.", connection.name());
        let outcome =
            test.await.map_err(|fault| Error::new(ErrorCode::ServiceFailed, failed(fault)));
        // A calendar would not find out until it next looks.
        let health =
            lock(&self.connections.running).get(id).map(|it| it.vitals.health.borrow().clone());
        let is_news = matches!(
            (health, &outcome),
            (Some(Health::Connected), Err(_)) | (Some(Health::Failing { .. }), Ok(_))
        );
        if is_news && connection.door().is_none() {
            self.start_connection(connection);
        }
        outcome
    }

    async fn connect(
        self: &Arc<Self>,
        replaced: Option<&str>,
        mut new: Connection,
        secrets: Secrets,
    ) -> Result<()> {
        if let Some(id) = replaced {
            let old = self.connection(id).await?;
            if !is_same_account(&old, &new) {
                return Err(invalid("That is another account. Disconnect this one, and add that."));
            }
            new = Connection { service: new.service, ..old };
        }
        let mut others = self.store.connections().await?;
        others.retain(|other| other.id != new.id);
        if others.iter().any(|other| clashes(other, &new)) {
            return Err(invalid(
                "There is such a connection already. Replace its keys, or disconnect it.",
            ));
        } else if others.len() >= MOST {
            return Err(invalid(&format!(
                "Skippy takes {MOST} connections. Disconnect one first."
            )));
        }
        let client = Client::new(&self.home, &new, &secrets)
            .map_err(|fault| invalid(&format!("{fault}.")))?;
        keychain::write(&self.home, &new.id, Some(secrets)).await?;
        self.store.put_connection(&new).await?;
        self.offer(&new, &client).await?;
        if self.is_resident() {
            self.start_connection(new);
        }
        Ok(())
    }

    async fn disconnect(&self, connection: &Connection) -> Result<()> {
        let running = lock(&self.connections.running).remove(&connection.id);
        self.mind.calendars().set(connection, None);
        self.mind.world().connect(connection, None);
        if let Some(vitals) = running.map(|it| it.vitals) {
            vitals.withdraw().await?;
        }
        self.store.remove_connection(&connection.id).await?;
        // A restore on another machine brings the connection, and not its keys.
        let keys = self.home.file(LINKED);
        if matches!(connection.service, Service::WhatsappLinked { .. }) && keys.exists() {
            let removed = tokio::fs::remove_dir_all(keys).await;
            removed.map_err(|cause| Error::io("delete the linked device's keys", &cause))?;
        }
        keychain::write(&self.home, &connection.id, None).await
    }

    async fn connection(&self, id: &str) -> Result<Connection> {
        let found = self.store.connections().await?.into_iter().find(|it| it.id == id);
        found.ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such connection."))
    }
}

/// What it has read and mirrored must still be true of it.
fn is_same_account(old: &Connection, new: &Connection) -> bool {
    old.person == new.person
        && match (&old.service, &new.service) {
            (Service::Mail { address: old, .. }, Service::Mail { address: new, .. }) => old == new,
            (
                Service::Caldav { url, login, calendar: None },
                Service::Caldav { url: new_url, login: new_login, .. },
            ) => (url, login) == (new_url, new_login),
            // The owner classed the tools of that server, and of no other.
            (one @ (Service::McpProgram { .. } | Service::McpHttp { .. }), other) => one == other,
            (one @ (Service::Caldav { .. } | Service::GoogleCalendar { .. }), other) => {
                one == other
            }
            (one, other) => discriminant(one) == discriminant(other),
        }
}

/// The two would each answer, or each hold, the same things.
fn clashes(one: &Connection, other: &Connection) -> bool {
    match (&one.service, &other.service) {
        (Service::Mail { address: one, .. }, Service::Mail { address: other, .. }) => {
            one.trim().eq_ignore_ascii_case(other.trim())
        }
        (a, b) if one.door().is_some() => {
            discriminant(a) == discriminant(b) && one.person == other.person
        }
        (Service::Subscription { .. }, _) => false,
        (
            Service::BraveSearch { .. } | Service::Searxng { .. },
            Service::BraveSearch { .. } | Service::Searxng { .. },
        ) => true,
        (Service::McpProgram { .. } | Service::McpHttp { .. }, _) => {
            one.name().eq_ignore_ascii_case(&other.name())
        }
        (a, b) => a == b,
    }
}

/// An address as its door gives it.
fn canonical(door: Surface, address: &str) -> Result<String> {
    limits::check("address", address, limits::ID)?;
    let address = address.trim();
    let digits = address.replace(|it: char| " +-().".contains(it) || !it.is_ascii(), "");
    let is_number = digits.len() > 6
        && !digits.starts_with('0')
        && digits.bytes().all(|it| it.is_ascii_digit());
    match door {
        Surface::Slack if address.bytes().all(|it| it.is_ascii_alphanumeric()) => {
            Ok(address.to_uppercase())
        }
        Surface::Slack => {
            Err(invalid("Give their member ID, which is in their Slack profile under More."))
        }
        Surface::Whatsapp if address.ends_with("@lid") || address.starts_with("user:") => {
            Ok(address.into())
        }
        Surface::Whatsapp if is_number => Ok(digits),
        Surface::Whatsapp => {
            Err(invalid("Give the number with its country code, such as +44 7700 900123."))
        }
        Surface::Mail if address.contains('@') && !address.contains([' ', '<']) => {
            Ok(address.to_lowercase())
        }
        Surface::Mail => Err(invalid("Give only the address, such as rosa@example.com.")),
        _ => Err(invalid("The doors are slack, whatsapp and mail.")),
    }
}

fn invalid(message: &str) -> Error {
    Error::new(ErrorCode::Invalid, message)
}
