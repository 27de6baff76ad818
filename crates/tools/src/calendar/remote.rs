//! Calendars on a server are mirrored in the store, so that reading them waits for no network. A
//! change stands only once its server has been read and agrees.

use std::borrow::Borrow;
use std::sync::{Arc, Mutex, PoisonError};

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use skippy_protocol::{Action, Error, ErrorCode, ItemKind, Receipt, Result};
use skippy_services::Fault;
use skippy_services::calendars::{Caldav, Calendar, Resource};
use skippy_services::ical::{self, Series, Work};
use skippy_store::Store;
use skippy_store::doors::{Connection, Mirror, Unsynced};

use super::{Event, event, words};
use crate::Scene;

/// What is read back is compared over this long, from the event's start and from now.
const COMPARED: SignedDuration = SignedDuration::from_hours(400 * 24);

#[derive(Clone, Default)]
pub struct Calendars(Arc<Shared>);

#[derive(Default)]
struct Shared {
    all: Mutex<Vec<(Connection, Arc<dyn Calendar>)>>,
    /// Held from a change until its server has answered, so that no sync sees it half made.
    changing: tokio::sync::Mutex<()>,
}

impl Calendars {
    /// None removes it.
    pub fn set(&self, connection: &Connection, calendar: Option<Arc<dyn Calendar>>) {
        let mut all = self.0.all.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|(other, _)| other.id != connection.id);
        all.extend(calendar.map(|calendar| (connection.clone(), calendar)));
        all.sort_by_key(|(connection, _)| connection.since);
    }

    /// Sends what a kill left unsent, takes what has changed there, and says how it stands.
    pub async fn sync(
        &self,
        store: &Store,
        connection: &Connection,
        calendar: &dyn Calendar,
    ) -> Result<String, Fault> {
        let mirrored =
            Mirrored { store, connection, calendar, home: home_of(store, connection).await? };
        let _changing = self.0.changing.lock().await;
        for unsynced in store.unsynced(connection, self.takes_new(connection)).await? {
            match mirrored.push(unsynced).await {
                // The server's own version is taken next, if it has changed.
                Ok(()) | Err(Fault::Rejected(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        mirrored.pull().await
    }

    /// Makes a change, which stands only if the server of each event that it touched takes it.
    pub(crate) async fn confirming<T: Borrow<Receipt>>(
        &self,
        scene: &Scene,
        change: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let mut all = self.all();
        if all.is_empty() || scene.record.is_test() {
            return change.await;
        }
        let _changing = self.0.changing.lock().await;
        let made = change.await?;
        let receipt = made.borrow();
        if receipt.kind != ItemKind::Event || receipt.action == Action::Unchanged {
            return Ok(made);
        }
        // Twice over, as an event that moves must leave one calendar before it enters another.
        all.extend(all.clone());
        for (connection, calendar) in &all {
            let store = &scene.store;
            let mirrored = Mirrored {
                store,
                connection,
                calendar: &**calendar,
                home: home_of(store, connection).await?,
            };
            let unsynced = store.unsynced(connection, self.takes_new(connection)).await?;
            let Some(own) =
                unsynced.into_iter().find(|it| Some(&it.item_id) == receipt.item_id.as_ref())
            else {
                continue;
            };
            let Err(fault) = mirrored.push(own).await else { continue };
            scene.record.retract(receipt).await?;
            let outcome = if let Fault::Unknown(_) = fault {
                "It may or may not have been changed there. Look again in a few minutes"
            } else {
                "Nothing was changed"
            };
            if let Fault::Rejected(_) = fault {
                mirrored.pull().await.ok();
            }
            let message = format!("{} did not confirm it: {fault}. {outcome}.", connection.name());
            return Err(Error::new(ErrorCode::ServiceFailed, message));
        }
        Ok(made)
    }

    /// A new event goes to the first of its person's calendars that can be written.
    fn takes_new(&self, connection: &Connection) -> bool {
        let first = self
            .all()
            .into_iter()
            .find(|(other, it)| other.person == connection.person && it.desk().is_some());
        first.is_some_and(|(first, _)| first.id == connection.id)
    }

    fn all(&self) -> Vec<(Connection, Arc<dyn Calendar>)> {
        self.0.all.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

struct Mirrored<'a> {
    store: &'a Store,
    connection: &'a Connection,
    calendar: &'a dyn Calendar,
    home: TimeZone,
}

impl Mirrored<'_> {
    async fn pull(&self) -> Result<String, Fault> {
        let known = self.store.etags(self.connection).await?;
        let there = self.calendar.events(&known, &self.home).await?;
        let gone = known.into_keys().filter(|href| !there.contains_key(href));
        let mut news: Vec<_> = gone
            .map(|href| Mirror { href, etag: None, source: String::new(), event: None })
            .collect();
        let count = words::count(there.len() as i64, "event");
        for (href, resource) in there {
            let Some(Resource { etag, source, series }) = resource else { continue };
            let event = series.map(|series| event(series, self.connection.person.is_none(), None));
            news.push(Mirror { href, etag: Some(etag), source, event });
        }
        self.store.adopt(self.connection, news).await?;
        Ok(format!("The calendar has {count}, and Skippy is up to date."))
    }

    async fn push(&self, Unsynced { item_id, event, held }: Unsynced<Event>) -> Result<(), Fault> {
        let desk: &Caldav =
            self.calendar.desk().ok_or_else(|| Fault::Rejected("it can only be read".into()))?;
        let uid = format!("skippy-{}-{item_id}", self.connection.id);
        let (href, etag, source) = match held {
            Some(Mirror { href, etag, source, .. }) => {
                (href, etag, Some(source).filter(|it| !it.is_empty()))
            }
            None => (desk.place_for(&uid).await.map_err(Fault::repeatable)?, None, None),
        };
        let wanted = event.map(|event| event.series);
        let write =
            |series| ical::write(series, source.as_deref(), &uid, &self.home, Timestamp::now());
        let text =
            wanted.as_ref().map(write).transpose().map_err(|it| Fault::Rejected(it.message))?;

        let written = desk.write(&href, etag.as_deref(), text.as_deref()).await;
        if let Err(fault @ (Fault::LockedOut(_) | Fault::Later(..))) = written {
            return Err(fault);
        }
        // Even after a refusal, which a write that was made before a kill would meet.
        let there = desk.get(&href, &self.home).await;
        let there = there
            .map_err(|fault| written.clone().err().unwrap_or(Fault::Unknown(fault.to_string())))?;
        if !self.agree(wanted.as_ref(), there.as_ref().and_then(|it| it.series.as_ref())) {
            return Err(match written {
                Ok(()) => Fault::Unknown("it keeps something other than what it was sent".into()),
                Err(fault) => Fault::Rejected(fault.to_string()),
            });
        }
        let (etag, source) = match there.filter(|_| wanted.is_some()) {
            Some(there) => (Some(there.etag), there.source),
            None => (None, source.unwrap_or_default()),
        };
        Ok(self
            .store
            .agree(self.connection, &item_id, Mirror { href, etag, source, event: None })
            .await?)
    }

    /// A server may spell the same times in its own way.
    fn agree(&self, ours: Option<&Series>, theirs: Option<&Series>) -> bool {
        let Some((ours, theirs)) = ours.zip(theirs) else {
            return ours.is_none() && theirs.is_none();
        };
        let seen =
            |series: &Series, from: Timestamp| {
                let all = series.instances(
                    &(from..from.checked_add(COMPARED).ok()?),
                    &self.home,
                    &Work::default(),
                )?;
                Some(Vec::from_iter(all.iter().map(|it| {
                    (it.start, it.end, it.entry.title.clone(), it.entry.location.clone())
                })))
            };
        let starts = [ours.first().instance(&self.home).start, Timestamp::now()];
        starts.into_iter().all(|from| seen(ours, from) == seen(theirs, from))
    }
}

async fn home_of(store: &Store, connection: &Connection) -> Result<TimeZone> {
    Ok(match connection.person {
        Some(person) => store.person(person).await?.time_zone(),
        None => store.owner().await?.time_zone(),
    })
}
