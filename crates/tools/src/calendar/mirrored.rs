//! Carries events between the store and one calendar's server.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use skippy_services::Fault;
use skippy_services::calendars::{Caldav, Calendar, Resource};
use skippy_services::ical::{self, Series, Work};
use skippy_store::Store;
use skippy_store::doors::{Connection, Mirror, Unsynced};

use super::{Event, event, words};

/// What is read back is compared over this long, from the event's start and from now.
const COMPARED: SignedDuration = SignedDuration::from_hours(400 * 24);

pub(super) struct Mirrored<'a> {
    store: &'a Store,
    connection: &'a Connection,
    calendar: &'a dyn Calendar,
    home: TimeZone,
}

impl<'a> Mirrored<'a> {
    pub async fn new(
        store: &'a Store,
        connection: &'a Connection,
        calendar: &'a dyn Calendar,
    ) -> Result<Self, Fault> {
        let person = match connection.person {
            Some(person) => store.person(person).await?,
            None => store.owner().await?,
        };
        Ok(Self { store, connection, calendar, home: person.time_zone() })
    }

    /// Those at the addresses `afresh` are taken though they have not changed there.
    pub async fn pull(&self, afresh: &[String]) -> Result<String, Fault> {
        let mut known = self.store.etags(self.connection).await?;
        known
            .iter_mut()
            .filter(|(href, _)| afresh.contains(href))
            .for_each(|(_, etag)| etag.clear());
        let there = self.calendar.events(&known, &self.home).await?;
        let gone = known.into_keys().filter(|href| !there.contains_key(href));
        let gone = gone.map(|href| Mirror { href, etag: None, source: String::new(), event: None });
        let mut news: Vec<_> = gone.map(|it| (it, String::new())).collect();
        let count = words::count(there.len() as i64, "event");
        for (href, resource) in there {
            let Some(Resource { etag, uid, source, series }) = resource else { continue };
            let event = series.map(|series| event(series, self.connection.person.is_none(), None));
            news.push((Mirror { href, etag: Some(etag), source, event }, uid));
        }
        self.store.adopt(self.connection, news).await?;
        Ok(format!("The calendar has {count}, and Skippy is up to date."))
    }

    pub async fn push(
        &self,
        Unsynced { item_id, event, held }: Unsynced<Event>,
    ) -> Result<(), Fault> {
        let desk: &Caldav =
            self.calendar.desk().ok_or_else(|| Fault::Rejected("it can only be read".into()))?;
        let uid = format!("skippy-{}-{item_id}", self.connection.id);
        let (href, etag, source) = match held {
            Some(Mirror { href, etag, source, .. }) => {
                (href, etag, Some(source).filter(|it| !it.is_empty()))
            }
            None => (desk.place_for(&uid).await.map_err(Fault::repeatable)?, None, None),
        };
        let has = |name| source.as_ref().is_some_and(|source| source.to_uppercase().contains(name));
        if has("\nORGANIZER") && has("\nATTENDEE") {
            let why = "it has guests, who would be mailed in a person's own name. Change it in the calendar's own app";
            return Err(Fault::Rejected(why.into()));
        }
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
        let (ours, theirs) = (wanted.as_ref(), there.as_ref().and_then(|it| it.series.as_ref()));
        if ours != theirs
            && !(written.is_ok() && ours.zip(theirs).is_some_and(|both| self.agree(both)))
        {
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
    fn agree(&self, (ours, theirs): (&Series, &Series)) -> bool {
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
        starts
            .into_iter()
            .all(|from| seen(ours, from).is_some_and(|it| Some(it) == seen(theirs, from)))
    }
}
